package celltext

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// SecondsPerDay ignores leap seconds, as timestamps do.
const SecondsPerDay = 24 * 60 * 60

// A DateOrder says what 3/4/2026 is.
type DateOrder int

const (
	MonthFirst DateOrder = iota
	DayFirst
)

var (
	numericDate = Pattern(`^(\d{4}|\d\d?)([-/.年]) ?(\d\d?)[-/.月] ?(\d{4}|\d\d?)日?(?:$|[t ,.]+)`)
	wordedDate  = Pattern(`^(?:\pL+,? )??(?:(\d\d?)(?:st|nd|rd|th)?[ -](\pL{3})\pL*\.?|(\pL{3})\pL*\.? (\d\d?)(?:st|nd|rd|th)?),?[ -](\d{4}|\d\d)(?:$|[ ,]+(?:at )?)`)
	clock       = Pattern(`^(\d\d?)[:.](\d\d)(?:[:.](\d\d(?:\.\d+)?))?[ \x{202f}]*(?:([ap])\.?[ \x{a0}\x{202f}]?m\.?)? *(?:[a-z]{1,5})? *(?:([-+])(\d\d?):?(\d\d)?)?(?: *\(\w+\))?$`)
	months      = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")
)

// IsTimestamp reports whether a cell is a date, a time of day or both.
func IsTimestamp(cell string) bool {
	if len(cell) < 4 || len(cell) > 60 || !strings.ContainsAny(cell, "0123456789") || !couldBeTime(cell) || IsNumber(cell) {
		return false
	}
	_, ok := ParseTime(cell, MonthFirst)
	if !ok {
		_, ok = ParseTime(cell, DayFirst)
	}
	return ok
}

// IsSerial reports whether a number could be a workbook's timestamp, in days, from 2009 to 2064.
func IsSerial(number string) bool {
	return len(number) > 6 && number[5] == '.' && number[0] >= '4' && number[0] <= '5'
}

// couldBeTime spares most entries the patterns: a timestamp has a mark between its numbers, or a month's name.
func couldBeTime(cell string) bool {
	if strings.ContainsAny(cell, "-/.:年") {
		return true
	}
	cell = strings.ToLower(cell)
	return strings.Contains(cell, " ") && slices.ContainsFunc(months, func(month string) bool { return strings.Contains(cell, month) })
}

// ParseTime returns a number that puts timestamps in order: seconds since 1970.
func ParseTime(cell string, order DateOrder) (seconds float64, ok bool) {
	if x, ok := Number(cell); ok {
		const spreadsheetDaysTo1970, latestDay = 25569, 200_000
		if x < latestDay {
			return (x - spreadsheetDaysTo1970) * SecondsPerDay, true
		}
		return x, true
	}
	cell = strings.ToLower(cell)
	date, rest, dated := parseDate(cell, order)
	if !dated {
		date, rest = time.Unix(0, 0), cell
	}
	if rest == "" {
		return float64(date.Unix()), dated
	}
	parts := clock().FindStringSubmatch(rest)
	if parts == nil || !dated && !strings.Contains(rest, ":") {
		return 0, false
	}
	hour := Atoi(parts[1])
	if parts[4] != "" {
		if hour %= 12; parts[4] == "p" {
			hour += 12
		}
	}
	offset := Atoi(parts[6])*60 + Atoi(parts[7])
	if parts[5] == "-" {
		offset = -offset
	}
	second, _ := strconv.ParseFloat(parts[3], 64)
	return float64(date.Unix()+int64(hour*60+Atoi(parts[2])-offset)*60) + second, true
}

// ParseClock returns the seconds in a time of day that has no date. A workbook gives it as a part of a day.
func ParseClock(cell string) (seconds float64, ok bool) {
	if x, ok := Number(cell); ok {
		return x * SecondsPerDay, x < 1
	}
	seconds, ok = ParseTime(cell, MonthFirst)
	return seconds, ok && seconds < 2*SecondsPerDay // a zone may take it past midnight
}

// parseDate reads the date that a timestamp starts with.
func parseDate(cell string, order DateOrder) (date time.Time, rest string, ok bool) {
	var year, month, day int
	parts := numericDate().FindStringSubmatch(cell)
	switch {
	case parts == nil:
		if parts = wordedDate().FindStringSubmatch(cell); parts == nil {
			return date, "", false
		}
		year, month, day = Atoi(parts[5]), slices.Index(months, parts[2]+parts[3])+1, Atoi(parts[1]+parts[4])
	case len(parts[1]) == 4:
		year, month, day = Atoi(parts[1]), Atoi(parts[3]), Atoi(parts[4])
	case order == DayFirst || parts[2] == ".":
		year, month, day = Atoi(parts[4]), Atoi(parts[3]), Atoi(parts[1])
	default:
		year, month, day = Atoi(parts[4]), Atoi(parts[1]), Atoi(parts[3])
	}
	if year < 100 {
		year += 2000
	}
	date = time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return date, cell[len(parts[0]):], int(date.Month()) == month && date.Day() == day
}

// Atoi reads digits that a pattern has matched. None are 0.
func Atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

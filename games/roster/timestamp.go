package roster

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

const secondsADay = 24 * 60 * 60

// A dateOrder says what 3/4/2026 is.
type dateOrder int

const (
	monthFirst dateOrder = iota
	dayFirst
)

var (
	numericDate = pattern(`^(\d{4}|\d\d?)([-/.年]) ?(\d\d?)[-/.月] ?(\d{4}|\d\d?)日?(?:$|[t ,.]+)`)
	wordedDate  = pattern(`^(?:\pL+,? )??(?:(\d\d?)(?:st|nd|rd|th)?[ -](\pL{3})\pL*\.?|(\pL{3})\pL*\.? (\d\d?)(?:st|nd|rd|th)?),?[ -](\d{4}|\d\d)(?:$|[ ,]+(?:at )?)`)
	clock       = pattern(`^(\d\d?)[:.](\d\d)(?:[:.](\d\d(?:\.\d+)?))?[ \x{202f}]*(?:([ap])\.?[ \x{a0}\x{202f}]?m\.?)? *(?:[a-z]{1,5})? *(?:([-+])(\d\d?):?(\d\d)?)?(?: *\(\w+\))?$`)
	months      = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")
)

func isTimestamp(cell string) bool {
	if len(cell) < 4 || len(cell) > 60 || !strings.ContainsAny(cell, "0123456789") || !couldBeTime(cell) || isNumber(cell) {
		return false
	}
	_, ok := parseTime(cell, monthFirst)
	if !ok {
		_, ok = parseTime(cell, dayFirst)
	}
	return ok
}

// isSerial reports whether a number could be a workbook's timestamp, in days, from 2009 to 2064.
func isSerial(number string) bool {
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

// parseTime returns a number that puts timestamps in order: seconds since 1970.
func parseTime(cell string, order dateOrder) (seconds float64, ok bool) {
	if x, ok := numberIn(cell); ok {
		const spreadsheetDaysTo1970, latestDay = 25569, 200_000
		if x < latestDay {
			return (x - spreadsheetDaysTo1970) * secondsADay, true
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
	hour := atoi(parts[1])
	if parts[4] != "" {
		if hour %= 12; parts[4] == "p" {
			hour += 12
		}
	}
	offset := atoi(parts[6])*60 + atoi(parts[7])
	if parts[5] == "-" {
		offset = -offset
	}
	second, _ := strconv.ParseFloat(parts[3], 64)
	return float64(date.Unix()+int64(hour*60+atoi(parts[2])-offset)*60) + second, true
}

// parseClock returns the seconds in a time of day that has no date. A workbook gives it as a part of a day.
func parseClock(cell string) (seconds float64, ok bool) {
	if x, ok := numberIn(cell); ok {
		return x * secondsADay, x < 1
	}
	seconds, ok = parseTime(cell, monthFirst)
	return seconds, ok && seconds < 2*secondsADay // a zone may take it past midnight
}

// parseDate reads the date that a timestamp starts with.
func parseDate(cell string, order dateOrder) (date time.Time, rest string, ok bool) {
	var year, month, day int
	parts := numericDate().FindStringSubmatch(cell)
	switch {
	case parts == nil:
		if parts = wordedDate().FindStringSubmatch(cell); parts == nil {
			return date, "", false
		}
		year, month, day = atoi(parts[5]), slices.Index(months, parts[2]+parts[3])+1, atoi(parts[1]+parts[4])
	case len(parts[1]) == 4:
		year, month, day = atoi(parts[1]), atoi(parts[3]), atoi(parts[4])
	case order == dayFirst || parts[2] == ".":
		year, month, day = atoi(parts[4]), atoi(parts[3]), atoi(parts[1])
	default:
		year, month, day = atoi(parts[4]), atoi(parts[1]), atoi(parts[3])
	}
	if year < 100 {
		year += 2000
	}
	date = time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return date, cell[len(parts[0]):], int(date.Month()) == month && date.Day() == day
}

// atoi reads digits that a pattern has matched. None are 0.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

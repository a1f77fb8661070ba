package celltext

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// SecondsPerDay ignores leap seconds, as timestamps do.
const SecondsPerDay = 24 * 60 * 60

// A DateOrder says what 3/4/2026 is.
type DateOrder int

const (
	MonthFirst DateOrder = iota
	DayFirst
)

// A Time puts timestamps in order.
type Time struct {
	Seconds float64 // since 1970
	// Timed says that it has a time of day. If it is Zoned too, its own clock is Ahead of those Seconds.
	Timed, Zoned bool
	Ahead        float64
	// Unknown holds any words that were not understood. They may name a zone or half of the day.
	Unknown string
}

var (
	numericDate = Pattern(`(?:^| )(\d{4}|\d\d?)([-/.年년]) ?(\d\d?)[-/.月월] ?(\d{4}|\d\d?)(?:$|[日일t ,.]+)`)
	wordedDate  = Pattern(`^(?:[\pL-]+\.?,? )??(?:(\d\d?)(?:st|nd|rd|th|er|\.)?[ -](?:de )?(\pL{3,})\.?|(\pL{3,})\.? (\d\d?)(?:st|nd|rd|th)?),?[ -](?:de )?(\d{4}|\d\d)(?:$|[ ,]+)`)
	clock       = Pattern(`(\d\d?)(?:[:.h]|[時时시] ?)(\d\d)(?:(?:[:.]|[分분] ?)(\d\d(?:[.,]\d+)?))?[分분秒초]?`)
	zoneOffset  = Pattern(`([-+])(\d\d?):?(\d\d)?(?: *[(\[].*[)\]])?`)

	// months has the start of each month's name in the languages of western Europe.
	months = strings.Split("jan ene gen,feb fév fev,mar mär mrz maa mrt,apr avr abr,may mai mag mei,jun juin giu,jul juil lug,aug aoû ago,sep set,oct okt ott out,nov,dec dez déc dic", ",")
	// zones has the hours that each zone is ahead of UTC.
	zones = map[int]string{
		0: "z utc gmt ut wet wez", 1: "cet mez bst west wesz", 2: "cest mesz eet oez", 3: "eest oesz msk мск", 9: "jst kst", 10: "aest", 11: "aedt",
		-3: "brt adt", -4: "edt hae ast", -5: "est hne cdt hac", -6: "cst hnc mdt har", -7: "mst hnr pdt hap", -8: "pst hnp",
	}
)

// The words beside a time of day, without their points.
const (
	morning   = "am 午前 上午 早上 凌晨 오전 vorm ص πμ öö sa fm ap de dop дп לפנהצ पूर्वाह्न ก่อนเที่ยง manhã mañana pg"
	afternoon = "pm 午後 下午 中午 晚上 오후 nachm م μμ ös ch em ip du odp пп אחהצ अपराह्न หลังเที่ยง tarde noite noche ptg"
	joining   = "at à às a las la da um om alle ore kl klo uhr h г в"
)

// IsTimestamp reports whether a cell is a date, a time of day or both.
func IsTimestamp(cell string) bool {
	// These tests spare most entries the patterns.
	if len(cell) < 4 || len(cell) > 100 || !strings.ContainsAny(cell, "0123456789") || IsNumber(cell) ||
		!strings.ContainsAny(cell, "-/.:") && (!strings.Contains(cell, " ") || Letters(cell) == "") {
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

var timeSpelling = strings.NewReplacer("−", "-", "–", "-", "\u200e", "", "\u200f", "", "a. m", "am", "p. m", "pm", "״", "", `"`, "")

// ParseTime reads a date, a time of day and the words around them, in any order.
func ParseTime(cell string, order DateOrder) (t Time, ok bool) {
	if x, ok := Number(cell); ok {
		const spreadsheetDaysTo1970, latestDay = 25569, 200_000
		if x < latestDay {
			x = (x - spreadsheetDaysTo1970) * SecondsPerDay
		}
		return Time{Seconds: x, Timed: math.Mod(x, SecondsPerDay) != 0}, true
	}
	date, rest, dated := cutDate(timeSpelling.Replace(strings.ToLower(norm.NFKC.String(cell))), order)
	parts := clock().FindStringSubmatch(rest)
	if parts == nil || !dated && !strings.Contains(parts[0], ":") {
		return Time{Seconds: float64(date)}, dated && Squash(rest) == ""
	}
	before, after, _ := strings.Cut(rest, parts[0])
	hour, ahead, late := Atoi(parts[1]), 0, false
	offset := zoneOffset().FindStringSubmatch(after)
	for _, word := range strings.Fields(strings.ReplaceAll(before+" "+zoneOffset().ReplaceAllString(after, " "), ",", " ")) {
		word = strings.Trim(strings.ReplaceAll(word, ".", ""), "()-")
		known := word == "" || Among(word, joining+" "+morning+" "+afternoon)
		for hours, names := range zones {
			if Among(word, names) {
				ahead, known, t.Zoned = 60*hours, true, true
			}
		}
		switch {
		case Among(word, afternoon):
			hour, late = hour%12+12, true
		case Among(word, morning) && !late:
			hour %= 12
		case !known && (strings.ContainsAny(word, "0123456789") || !dated && before != ""):
			return t, false
		case !known:
			t.Unknown = strings.TrimSpace(t.Unknown + " " + word)
		}
	}
	if offset != nil {
		ahead, t.Zoned = Atoi(offset[1]+"1")*(Atoi(offset[2])*60+Atoi(offset[3])), true
	}
	minutes := hour*60 + Atoi(parts[2]) - ahead
	second, _ := Number(strings.Replace(parts[3], ",", ".", 1))
	t.Seconds, t.Timed, t.Ahead = float64(date+int64(minutes)*60)+second, true, float64(60*ahead)
	return t, true
}

// ParseClock reads a time of day that has no date. A workbook gives it as a part of a day.
func ParseClock(cell string) (t Time, ok bool) {
	if x, ok := Number(cell); ok {
		return Time{Seconds: x * SecondsPerDay, Timed: true}, x < 1
	}
	t, ok = ParseTime(cell, MonthFirst)
	return t, ok && t.Seconds < 2*SecondsPerDay // a zone may take it past midnight
}

// cutDate returns the date in a timestamp, in seconds, and the text around it.
func cutDate(cell string, order DateOrder) (seconds int64, rest string, ok bool) {
	var year, month, day int
	parts := numericDate().FindStringSubmatch(cell)
	switch {
	case parts == nil:
		if parts = wordedDate().FindStringSubmatch(cell); parts == nil {
			return 0, cell, false
		}
		year, day = Atoi(parts[5]), Atoi(parts[1]+parts[4])
		month = 1 + slices.IndexFunc(months, func(starts string) bool {
			return slices.ContainsFunc(strings.Fields(starts), func(start string) bool { return strings.HasPrefix(parts[2]+parts[3], start) })
		})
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
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(date.Month()) != month || date.Day() != day {
		return 0, cell, false
	}
	return date.Unix(), strings.Replace(cell, parts[0], " ", 1), true
}

// Atoi reads digits that a pattern has matched. None are 0.
func Atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

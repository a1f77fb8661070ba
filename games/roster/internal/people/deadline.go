package people

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/internal/text"
)

// A Deadline is the last moment at which a row is on time.
type Deadline struct{ celltext.Time }

// A time with no date is read as one on the first day of 1970, or in some zones the second.
const firstDate = 2 * celltext.SecondsPerDay

// ParseDeadline reads a date, which stands for the end of that day, or a date and a time.
func ParseDeadline(words string) (Deadline, error) {
	t, ok := celltext.ParseTime(words, celltext.MonthFirst)
	if other, also := celltext.ParseTime(words, celltext.DayFirst); !ok {
		t, ok = other, also
	} else if also && other != t {
		return Deadline{}, fmt.Errorf("Options.Deadline %s could have the day or the month first; write it as 2026-03-04 17:00", text.Quote(words))
	}
	if !ok || t.Unknown != "" || t.Seconds < firstDate || celltext.IsNumber(strings.TrimSpace(words)) {
		return Deadline{}, fmt.Errorf("Options.Deadline %s cannot be read; write it as 2026-03-04, 2026-03-04 17:00 or 2026-03-04 17:00 +01:00", text.Quote(words))
	}
	if !t.Timed {
		t.Seconds += celltext.SecondsPerDay - 0.001
	}
	return Deadline{t}, nil
}

// Missed reports which rows were sent after the deadline. One with no timestamp was not.
func (d Deadline) Missed(rows []Submission) ([]bool, error) {
	late, orders := make([]bool, len(rows)), likelyOrders(rows)
	for i, row := range rows {
		for k := 0; k < len(orders) && row.Time != ""; k++ {
			missed, doubt := d.missedBy(row, orders[k])
			if doubt == "" && k > 0 && missed != late[i] {
				doubt = "whether the day or the month comes first; write times as 2026-03-04 13:05"
			}
			if late[i] = missed; doubt != "" {
				return nil, fmt.Errorf("line %d: whether %s is late depends on %s", row.Line, text.Quote(row.Shown()), doubt)
			}
		}
	}
	return late, nil
}

// missedBy reports whether a row is late, or else what that depends on.
func (d Deadline) missedBy(row Submission, order celltext.DateOrder) (late bool, doubt string) {
	sent, ok := row.sent(order)
	if !d.Zoned {
		sent.Seconds += sent.Ahead
	}
	after := math.Round(1000*(sent.Seconds-d.Seconds)) / 1000 // a workbook's times are not exact
	switch near := math.Abs(after) < celltext.SecondsPerDay; {
	case !ok || sent.Seconds < firstDate:
		doubt = "its date, which cannot be read; write times as 2026-03-04 13:05"
	case near && sent.Unknown != "":
		doubt = "what " + text.Quote(sent.Unknown) + " means; write times as 2026-03-04 13:05"
	case near && d.Zoned && !sent.Zoned:
		doubt = "its time zone; give Options.Deadline without a zone, by the timestamps' own clock"
	case near && after < 0 && d.Timed && !sent.Timed:
		doubt = "its time of day; add that, or give Options.Deadline as a date alone"
	}
	return after > 0, doubt
}

// Shown returns the timestamp as it was typed, or as a date if it is a workbook's number.
func (s Submission) Shown() string {
	if t, ok := s.sent(celltext.MonthFirst); ok && celltext.IsNumber(s.Time) {
		return time.Unix(int64(math.Round(t.Seconds)), 0).UTC().Format(time.DateTime)
	}
	return s.stamp()
}

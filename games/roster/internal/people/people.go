// Package people tells which rows one person sent, which of them is the latest, and which missed a deadline.
package people

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/internal/text"
)

// A Submission is who sent a row, and when.
type Submission struct {
	Line            int
	ID, Email, Name string
	Time            string
	Clock           string // the time of day, if that is apart from the date
}

func (s Submission) stamp() string { return strings.TrimSpace(s.Time + " " + s.Clock) }

func (s Submission) sent(order celltext.DateOrder) (celltext.Time, bool) {
	t, ok := celltext.ParseTime(s.Time, order)
	if ok && s.Clock != "" && math.Mod(t.Seconds, celltext.SecondsPerDay) == 0 {
		day := t.Seconds
		t, ok = celltext.ParseClock(s.Clock)
		t.Seconds += day
	}
	return t, ok
}

// Group groups rows by person. An id says who someone is, or failing that an
// address, or failing that a name. A row that has only a weaker one of these goes
// with the one person who has used it, if there is one.
func Group(rows []Submission) [][]int {
	persons := make([]string, len(rows))
	for kind, mark := range []func(Submission) string{
		func(s Submission) string { return strings.TrimLeft(celltext.Squash(text.FoldName(s.ID)), "0") },
		func(s Submission) string { return s.Email },
		func(s Submission) string { return text.FoldName(s.Name) },
	} {
		marks, only := make([]string, len(rows)), map[string]string{}
		for i, person := range persons {
			marks[i] = mark(rows[i])
			if known, used := only[marks[i]]; person != "" && used && known != person {
				only[marks[i]] = ""
			} else if person != "" {
				only[marks[i]] = person
			}
		}
		for i, person := range persons {
			if person == "" && marks[i] != "" {
				persons[i] = cmp.Or(only[marks[i]], strconv.Itoa(kind)+marks[i])
			}
		}
	}
	var groups [][]int
	index := map[string]int{}
	for i, person := range persons {
		g, known := index[person]
		if !known || person == "" {
			g, index[person], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	return groups
}

const mend = "write times as 2026-03-04 13:05, or keep each person's last row with Options.Keep=last-row"

// Latest returns the index of each person's latest row, in the file's order. Unless timed, that is their last.
func Latest(rows []Submission, timed bool) (kept []int, err error) {
	var orders []celltext.DateOrder
	if timed {
		orders = likelyOrders(rows)
	}
	for _, group := range Group(rows) {
		latest := group[len(group)-1]
		for i := 0; i < len(orders) && len(group) > 1; i++ {
			other := latest
			if latest, err = latestOf(rows, group, orders[i]); err != nil {
				return nil, err
			} else if s := rows[min(latest, other)]; i > 0 && latest != other {
				return nil, fmt.Errorf("line %d: whether %s is the latest depends on whether the day or the month comes first; %s", s.Line, text.Quote(s.Time), mend)
			}
		}
		kept = append(kept, latest)
	}
	slices.Sort(kept)
	return kept, nil
}

// latestOf returns the latest of one person's rows.
func latestOf(rows []Submission, group []int, order celltext.DateOrder) (int, error) {
	times, latest := make([]celltext.Time, len(group)), 0
	for g, i := range group {
		t, ok := rows[i].sent(order)
		if !ok {
			return 0, fmt.Errorf("line %d: the timestamp %s cannot be read; %s", rows[i].Line, text.Quote(rows[i].stamp()), mend)
		}
		if times[g] = t; t.Seconds >= times[latest].Seconds {
			latest = g
		}
	}
	for g, t := range times {
		if last := times[latest]; t.Unknown != last.Unknown && last.Seconds-t.Seconds < celltext.SecondsPerDay {
			return 0, fmt.Errorf("line %d: whether it is later than line %d depends on what %s means; %s",
				rows[group[latest]].Line, rows[group[g]].Line, text.Quote(cmp.Or(last.Unknown, t.Unknown)), mend)
		}
	}
	return group[latest], nil
}

// likelyOrders returns the order of day and month that fits the timestamps better, or both.
// More dates that exist decide it; failing that, rows in the order of their times.
func likelyOrders(rows []Submission) []celltext.DateOrder {
	const enoughToShowOrder = 5
	orders := []celltext.DateOrder{celltext.MonthFirst, celltext.DayFirst}
	var fit [2]int
	for _, order := range orders {
		var times []float64
		for _, s := range rows {
			if t, ok := celltext.ParseTime(s.Time, order); ok {
				times = append(times, t.Seconds)
			}
		}
		if fit[order] = 2 * len(times); len(rows) >= enoughToShowOrder && slices.IsSorted(times) {
			fit[order]++
		}
	}
	return slices.DeleteFunc(orders, func(order celltext.DateOrder) bool { return fit[order] < slices.Max(fit[:]) })
}

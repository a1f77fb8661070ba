// Package people tells which rows one person sent, and which of them is the latest.
package people

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/internal/text"
)

// A Submission is who sent a row, and when.
type Submission struct {
	Line              int
	Name, Email, Time string
	Clock             string // the time of day, if that is apart from the date
}

// Group groups rows by person. An address says who someone is; a row without
// one goes with the only address that has used its name, if there is one.
func Group(rows []Submission) [][]int {
	fold := func(name string) string {
		return strings.TrimSuffix(strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(name)), " ")), ".")
	}
	addresses := map[string]string{}
	for _, s := range rows {
		if s.Email == "" || s.Name == "" {
			continue
		}
		if known, ok := addresses[fold(s.Name)]; ok && known != s.Email {
			addresses[fold(s.Name)] = ""
		} else if !ok {
			addresses[fold(s.Name)] = s.Email
		}
	}
	var groups [][]int
	index := map[string]int{}
	for i, s := range rows {
		person := s.Email
		if person == "" {
			if person = addresses[fold(s.Name)]; person == "" {
				person = fold(s.Name)
			}
		}
		g, known := index[person]
		if !known || person == "" {
			g, index[person], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[g] = append(groups[g], i)
	}
	return groups
}

// Latest returns the index of each person's latest row, in the file's order.
func Latest(rows []Submission, timed bool) ([]int, error) {
	groups := Group(rows)
	if !timed {
		return pickLatest(groups, make([]float64, len(rows))), nil
	}
	const mend = "write dates as 2026-03-04, or keep each person's last row with Options.Keep=last-row"
	orders := likelyOrders(rows)
	var kept []int
	for _, order := range orders {
		times := make([]float64, len(rows))
		for _, group := range groups {
			for _, i := range group {
				var ok bool
				if times[i], ok = celltext.ParseTime(rows[i].Time, order); !ok && len(group) > 1 {
					return nil, fmt.Errorf("line %d: the timestamp %s cannot be read; %s", rows[i].Line, text.Quote(rows[i].Time), mend)
				}
				if seconds, ok := celltext.ParseClock(rows[i].Clock); ok && math.Mod(times[i], celltext.SecondsPerDay) == 0 {
					times[i] += seconds
				}
			}
		}
		picked := pickLatest(groups, times)
		for k := range kept {
			if kept[k] != picked[k] {
				s := rows[min(kept[k], picked[k])]
				return nil, fmt.Errorf("line %d: whether %s is the latest depends on whether the day or the month comes first; %s", s.Line, text.Quote(s.Time), mend)
			}
		}
		kept = picked
	}
	return kept, nil
}

func pickLatest(groups [][]int, times []float64) []int {
	kept := make([]int, len(groups))
	for g, group := range groups {
		kept[g] = group[0]
		for _, i := range group {
			if times[i] >= times[kept[g]] {
				kept[g] = i
			}
		}
	}
	slices.Sort(kept)
	return kept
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
				times = append(times, t)
			}
		}
		if fit[order] = 2 * len(times); len(rows) >= enoughToShowOrder && slices.IsSorted(times) {
			fit[order]++
		}
	}
	return slices.DeleteFunc(orders, func(order celltext.DateOrder) bool { return fit[order] < slices.Max(fit[:]) })
}

package roster

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/contender/contender/internal/text"
)

// A sender is who sent a row, and when.
type sender struct {
	line              int
	name, email, time string
	clock             string // the time of day, if that is apart from the date
}

// people groups rows by person. An address says who someone is; a row without
// one goes with the only address that has used its name, if there is one.
func people(senders []sender) [][]int {
	fold := func(name string) string {
		return strings.TrimSuffix(strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(name)), " ")), ".")
	}
	addresses := map[string]string{}
	for _, s := range senders {
		if s.email == "" || s.name == "" {
			continue
		}
		if known, ok := addresses[fold(s.name)]; ok && known != s.email {
			addresses[fold(s.name)] = ""
		} else if !ok {
			addresses[fold(s.name)] = s.email
		}
	}
	var groups [][]int
	index := map[string]int{}
	for i, s := range senders {
		person := s.email
		if person == "" {
			if person = addresses[fold(s.name)]; person == "" {
				person = fold(s.name)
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

// latest returns the index of each person's latest row, in the file's order.
func latest(senders []sender, timed bool) ([]int, error) {
	groups := people(senders)
	if !timed {
		return pickLatest(groups, make([]float64, len(senders))), nil
	}
	const mend = "write dates as 2026-03-04, or keep each person's last row with --keep last-row"
	orders := likelyOrders(senders)
	var kept []int
	for _, order := range orders {
		times := make([]float64, len(senders))
		for _, group := range groups {
			for _, i := range group {
				var ok bool
				if times[i], ok = parseTime(senders[i].time, order); !ok && len(group) > 1 {
					return nil, fmt.Errorf("line %d: the timestamp %s cannot be read; %s", senders[i].line, text.Quote(senders[i].time), mend)
				}
				if seconds, ok := parseClock(senders[i].clock); ok && math.Mod(times[i], secondsADay) == 0 {
					times[i] += seconds
				}
			}
		}
		picked := pickLatest(groups, times)
		for k := range kept {
			if kept[k] != picked[k] {
				s := senders[min(kept[k], picked[k])]
				return nil, fmt.Errorf("line %d: whether %s is the latest depends on whether the day or the month comes first; %s", s.line, text.Quote(s.time), mend)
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
func likelyOrders(senders []sender) []dateOrder {
	var readable [2]int
	sorted := [2]bool{true, true}
	for _, order := range []dateOrder{monthFirst, dayFirst} {
		previous := 0.0
		for _, s := range senders {
			if t, ok := parseTime(s.time, order); ok {
				readable[order]++
				sorted[order], previous = sorted[order] && t >= previous, t
			}
		}
	}
	const enoughToShowOrder = 5
	switch {
	case readable[monthFirst] > readable[dayFirst]:
		return []dateOrder{monthFirst}
	case readable[dayFirst] > readable[monthFirst]:
		return []dateOrder{dayFirst}
	case sorted[monthFirst] == sorted[dayFirst] || len(senders) < enoughToShowOrder:
		return []dateOrder{monthFirst, dayFirst}
	case sorted[monthFirst]:
		return []dateOrder{monthFirst}
	}
	return []dateOrder{dayFirst}
}

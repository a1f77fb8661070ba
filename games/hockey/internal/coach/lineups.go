package coach

import "slices"

// lineups lists all the ways to form a team's lines. Players of equal skill
// are interchangeable, so a typical team has a few hundred lines and a few
// thousand splits.
type lineups struct {
	lines  []Line
	splits []split
}

// A split is three lines, by their places in the list, that use every player once.
type split = [LineCount]uint16

func newLineups(players Team) *lineups {
	all := &lineups{}
	all.listLines(players[:], Line{}, 0)
	counts := make([]uint64, len(all.lines))
	for i, l := range all.lines {
		counts[i] = players.headcount(l[:])
	}
	// Three lines are a split if their headcounts add up to the team's. The counts
	// fall along the list, so a split's lines in that order are each at least a fair
	// share of what is left.
	whole := players.headcount(players[:])
	for i := 0; i < len(counts) && 3*counts[i] >= whole; i++ {
		rest, k := whole-counts[i], len(counts)-1
		for j := i; j < len(counts) && 2*counts[j] >= rest; j++ {
			second, third := counts[j], rest-counts[j]
			if second > rest || (rest^second^third)&0x1111111111111111 != 0 {
				continue // it borrows, so takes more of some skill than is left
			}
			for counts[k] < third {
				k--
			}
			all.splits = append(all.splits, split{uint16(i), uint16(j), uint16(k)})
		}
	}
	return all
}

// Lines returns every different line that players, strongest first, can form.
func Lines(players []uint8) []Line {
	var all lineups
	all.listLines(players, Line{}, 0)
	return all.lines
}

// listLines adds, strongest first, each line that fills the rest of partial from players.
func (all *lineups) listLines(players []uint8, partial Line, filled int) {
	if filled == LineSize {
		all.lines = append(all.lines, partial)
		return
	}
	for i, skill := range players {
		if i == 0 || skill != players[i-1] {
			partial[filled] = skill
			all.listLines(players[i+1:], partial, filled+1)
		}
	}
}

// headcount packs the number of some of a team's players who have each skill
// into four bits apiece, the greatest skill highest.
func (t Team) headcount(players []uint8) uint64 {
	var count uint64
	for _, skill := range players {
		count += 1 << (4 * (TeamSize - 1 - slices.Index(t[:], skill)))
	}
	return count
}

func (all *lineups) lineup(s split) Lineup {
	return Lineup{all.lines[s[0]], all.lines[s[1]], all.lines[s[2]]}
}

// byFirstLine returns, for each line, the splits that have it, with that line
// first. Each list has the capacity for a whole number of words.
func (all *lineups) byFirstLine() [][]split {
	counts := make([]int, len(all.lines))
	for _, s := range all.splits {
		for _, line := range s {
			counts[line]++
		}
	}
	lists, free := make([][]split, len(all.lines)), make([]split, LineCount*len(all.splits)+splitsPerWord)
	for i, count := range counts {
		lists[i], free = free[:0], free[count:]
	}
	for _, s := range all.splits {
		for i, turned := range [...]split{s, {s[1], s[2], s[0]}, {s[2], s[0], s[1]}} {
			if first := turned[0]; i == 0 || first != s[i-1] {
				lists[first] = append(lists[first], turned)
			}
		}
	}
	return lists
}

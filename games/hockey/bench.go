package hockey

import "slices"

// A bench lists all the ways to form a team's lines. Players of equal skill
// are interchangeable, so a typical team has a few hundred lines and a few
// thousand splits.
type bench struct {
	lines  []line
	splits []split
}

// A split is three of a bench's lines that use every player once.
type split [lineCount]uint16

func newBench(players team) *bench {
	b := &bench{}
	b.listLines(players[:], line{}, 0)
	counts := make([]uint64, len(b.lines))
	for i, l := range b.lines {
		counts[i] = players.headcount(l[:])
	}
	// Three lines are a split if their headcounts add up to the team's. The
	// counts fall along the list, so two fingers find the pairs that complete a line.
	whole := players.headcount(players[:])
	for i, first := range counts {
		for j, k := i, len(counts)-1; j <= k; {
			switch rest := counts[j] + counts[k]; {
			case rest > whole-first:
				j++
			case rest < whole-first:
				k--
			default:
				b.splits = append(b.splits, split{uint16(i), uint16(j), uint16(k)})
				j++
			}
		}
	}
	return b
}

// listLines adds, strongest first, each line that fills the rest of partial from players.
func (b *bench) listLines(players []uint8, partial line, filled int) {
	if filled == lineSize {
		b.lines = append(b.lines, partial)
		return
	}
	for i, skill := range players {
		if i == 0 || skill != players[i-1] {
			partial[filled] = skill
			b.listLines(players[i+1:], partial, filled+1)
		}
	}
}

// headcount packs the number of some of a team's players who have each skill
// into four bits apiece, the greatest skill highest.
func (t team) headcount(players []uint8) uint64 {
	var count uint64
	for _, skill := range players {
		count += 1 << (4 * (teamSize - 1 - slices.Index(t[:], skill)))
	}
	return count
}

func (b *bench) lineup(s split) lineup { return lineup{b.lines[s[0]], b.lines[s[1]], b.lines[s[2]]} }

// byFirstLine returns, for each line, the splits that have it, with that line first.
func (b *bench) byFirstLine() [][]split {
	lists := make([][]split, len(b.lines))
	for _, s := range b.splits {
		for i, first := range s {
			if i == 0 || first != s[i-1] {
				lists[first] = append(lists[first], split{first, s[(i+1)%lineCount], s[(i+2)%lineCount]})
			}
		}
	}
	return lists
}

package coach

import (
	"cmp"
	"slices"

	"github.com/contender/contender/internal/matrixgame"
	"github.com/contender/contender/internal/reuse"
)

// The larger a mix, the more replies it will take to settle. Each step of the
// solver adds one, and one more for every so many moves in the other side's mix.
const (
	awayMovesPerReply = 16
	homeMovesPerReply = 8
)

// A quick search tries this many first lines that served lately, and at least
// as many others: one for each split of home's mix, as a large mix has more weak spots.
const quickSearchLines = 25

// improveHome adds splits that earn more than ceiling against away's mix, if
// there are any. It takes the best of each stretch of the list, for variety.
func (s *solver) improveHome(ceiling float64) bool {
	used := s.weighHomeSplits()
	known, stretch := len(s.homeMoves), len(s.home.splits)/(1+used/awayMovesPerReply)+1
	for start := 0; start < len(s.home.splits); start += stretch {
		end := min(start+stretch, len(s.home.splits))
		if best := matrixgame.LeastBelow(s.awayEarns[start:end], -ceiling); best >= 0 {
			s.addHomeMove(start + best)
		}
	}
	return len(s.homeMoves) > known
}

// weighHomeSplits works out awayEarns, and returns the size of away's mix.
func (s *solver) weighHomeSplits() int {
	// The kernels read whole vectors, so the splits are padded with one that cannot be played.
	n := wholeVectors(len(s.home.splits))
	splits := append(s.home.splits, make([]split, n-len(s.home.splits))...)
	s.home.splits, s.terms = splits[:len(s.home.splits)], s.terms[:0]
	for _, g := range s.awayMoves {
		if g.chance > 0 {
			if len(g.payoffs) == 0 {
				g.payoffs = reuse.Unset(g.payoffs, n)
				tabulate(g.payoffs, g.records, len(s.home.lines), splits)
			}
			s.terms = append(s.terms, term{g.payoffs, g.chance})
		}
	}
	used := len(s.terms)
	for len(s.terms)%4 != 0 {
		s.terms = append(s.terms, term{s.terms[used-1].payoffs, 0})
	}
	s.awayEarns = reuse.Zeros(s.awayEarns, n)
	for four := range slices.Chunk(s.terms, 4) {
		subtractFour(s.awayEarns, (*[4]term)(four))
	}
	return used
}

// A threat is a first line and a mix of its splits that hold home to a value.
type threat struct {
	first  int
	shares []float64
	value  float64
}

// improveAway adds awayMoves that hold home's mix below floor. It glances at a few
// first lines, and if thorough, goes on through them all until it finds one.
func (s *solver) improveAway(floor float64, thorough bool) (bool, error) {
	s.setMix()
	mix := len(s.mix)
	wanted, recent := 1+mix/homeMovesPerReply, min(quickSearchLines, len(s.awayMoves), len(s.firstLines))
	var threats []threat
	searched := 0
	for _, first := range s.firstLines {
		if searched >= recent+max(quickSearchLines, mix) && (len(threats) > 0 || !thorough) {
			break
		}
		searched++
		value, shares, err := s.answerer.solve(s.openings[first], floor)
		if err != nil {
			return false, err
		}
		if value < floor {
			threats = append(threats, threat{first, slices.Clone(shares), value})
			slices.SortStableFunc(threats, func(a, b threat) int { return cmp.Compare(a.value, b.value) })
			if len(threats) >= wanted {
				threats, floor = threats[:wanted], threats[wanted-1].value
			}
		}
	}
	// Lines that served go to the front of the queue, and those that did not to the back.
	s.firstLines = slices.Delete(append(s.firstLines, s.firstLines[recent:searched]...), recent, searched)
	for _, t := range threats {
		s.addAwayMove(s.openings[t.first], t.shares)
		i := slices.Index(s.firstLines, t.first)
		s.firstLines = slices.Insert(slices.Delete(s.firstLines, i, i+1), 0, t.first)
	}
	return len(threats) > 0, nil
}

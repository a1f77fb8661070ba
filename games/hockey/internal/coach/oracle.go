package coach

import (
	"cmp"
	"slices"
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
	used := slices.DeleteFunc(slices.Clone(s.awayMoves), func(g *awayMove) bool { return g.chance == 0 })
	earned, known := earnings(used), len(s.homeMoves)
	stretch := len(earned)/(1+len(used)/awayMovesPerReply) + 1
	for start := 0; start < len(earned); start += stretch {
		best, most := -1, ceiling
		for i := start; i < min(start+stretch, len(earned)); i++ {
			if earned[i] > most {
				best, most = i, earned[i]
			}
		}
		if best >= 0 {
			s.addHomeMove(best)
		}
	}
	return len(s.homeMoves) > known
}

// earnings returns the payoff of each of home's splits against a mix of awayMoves.
func earnings(mix []*awayMove) []float64 {
	earned := make([]float64, len(mix[0].payoffs))
	// Adding four at a time saves most of the trips to memory.
	for len(mix)%4 != 0 {
		mix = append(mix, &awayMove{payoffs: mix[0].payoffs})
	}
	for n, k := len(earned), 0; k < len(mix); k += 4 {
		g := mix[k : k+4]
		a, b, c, d := g[0].payoffs[:n], g[1].payoffs[:n], g[2].payoffs[:n], g[3].payoffs[:n]
		p, q, r, s := g[0].chance, g[1].chance, g[2].chance, g[3].chance
		for i := range earned {
			earned[i] += float64(p*a[i]) + float64(q*b[i]) + (float64(r*c[i]) + float64(s*d[i]))
		}
	}
	return earned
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
	mix := s.mix()
	wanted, recent := 1+len(mix)/homeMovesPerReply, min(quickSearchLines, len(s.awayMoves), len(s.firstLines))
	var threats []threat
	searched := 0
	for _, first := range s.firstLines {
		if searched >= recent+max(quickSearchLines, len(mix)) && (len(threats) > 0 || !thorough) {
			break
		}
		searched++
		value, shares, err := s.answerer.solve(mix, s.openings[first], floor)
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
	s.firstLines = slices.Concat(s.firstLines[:recent], s.firstLines[searched:], s.firstLines[recent:searched])
	for _, t := range threats {
		s.addAwayMove(s.newAwayMove(s.openings[t.first], t.shares))
		i := slices.Index(s.firstLines, t.first)
		s.firstLines = slices.Insert(slices.Delete(s.firstLines, i, i+1), 0, t.first)
	}
	return len(threats) > 0, nil
}

// unit is the fixed point in which an awayMove's payoffs are added up.
const unit = 1 << 52

// newAwayMove works out an awayMove's payoff against each of home's splits.
//
// If home keeps lines b and c, it ends with b against away's third line and c
// against the second, or gains the difference in their leanings by swapping
// them. A line's leaning is its payoff against the second less the third.
func (s *solver) newAwayMove(splits []split, shares []float64) *awayMove {
	g := &awayMove{payoffs: make([]float64, len(s.home.splits))}
	for i, share := range shares {
		if share > 1e-12 {
			g.splits, g.shares = append(g.splits, splits[i]), append(g.shares, share)
		}
	}
	// A line's record holds its payoff against the thirds, what it gains by
	// meeting the first instead, and its leanings.
	width, first := 2+len(g.splits), s.rounds[splits[0][0]]
	records := make([]int64, len(first)*width)
	for l, payoff := range first {
		record := records[l*width:][:width]
		for k, away := range g.splits {
			share, third := int64(g.shares[k]*unit), int64(s.rounds[away[2]][l])
			record[0] += share * third
			record[2+k] = share * (int64(s.rounds[away[1]][l]) - third)
		}
		record[1] = int64(payoff)*unit - record[0]
	}
	for i, home := range s.home.splits {
		a, b, c := int(home[0])*width, int(home[1])*width, int(home[2])*width
		g.payoffs[i] = float64(bestAnswer(records[a:][:width], records[b:][:width], records[c:][:width])) / unit
	}
	return g
}

// bestAnswer returns a split's payoff against an awayMove, from its lines' records.
func bestAnswer(a, b, c []int64) int64 {
	b, c = b[:len(a)], c[:len(a)]
	byA, byB, byC := a[1], b[1], c[1]
	for k := 2; k < len(a); k++ {
		byA, byB, byC = byA+max(b[k], c[k]), byB+max(a[k], c[k]), byC+max(a[k], b[k])
	}
	return a[0] + b[0] + c[0] + max(byA, byB, byC)
}

package hockey

import (
	"cmp"
	"slices"
)

// The larger a mix, the more replies it will take to settle. Each step of the
// solver adds one, and one more for every so many moves in the other side's mix.
const (
	gambitsAReply    = 16
	candidatesAReply = 8
)

// glance is the number of first lines in a quick search, half of which served lately.
const glance = 50

// improveHome adds splits that earn more than ceiling against away's mix, if
// there are any. It takes the best of each stretch of the list, for variety.
func (s *solver) improveHome(ceiling float64) bool {
	used := slices.DeleteFunc(slices.Clone(s.gambits), func(g *gambit) bool { return g.chance == 0 })
	earned, known := earnings(used), len(s.candidates)
	stretch := len(earned)/(1+len(used)/gambitsAReply) + 1
	for start := 0; start < len(earned); start += stretch {
		best, most := -1, ceiling
		for i := start; i < min(start+stretch, len(earned)); i++ {
			if earned[i] > most {
				best, most = i, earned[i]
			}
		}
		if best >= 0 {
			s.addCandidate(best)
		}
	}
	return len(s.candidates) > known
}

// earnings returns the payoff of each of home's splits against a mix of gambits.
func earnings(mix []*gambit) []float64 {
	earned := make([]float64, len(mix[0].payoffs))
	// Adding four at a time saves most of the trips to memory.
	for len(mix)%4 != 0 {
		mix = append(mix, &gambit{payoffs: mix[0].payoffs})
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

// improveAway adds gambits that hold home's mix below floor. It glances at a few
// first lines, and if thorough, goes on through them all until it finds one.
func (s *solver) improveAway(floor float64, thorough bool) (bool, error) {
	mix := s.mix()
	wanted, recent := 1+len(mix)/candidatesAReply, min(glance/2, len(s.gambits), len(s.firstLines))
	var threats []threat
	searched := 0
	for _, first := range s.firstLines {
		if searched >= recent+glance/2 && (len(threats) > 0 || !thorough) {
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
		s.addGambit(s.newGambit(s.openings[t.first], t.shares))
		i := slices.Index(s.firstLines, t.first)
		s.firstLines = slices.Insert(slices.Delete(s.firstLines, i, i+1), 0, t.first)
	}
	return len(threats) > 0, nil
}

func (s *solver) newGambit(splits []split, shares []float64) *gambit {
	g := &gambit{payoffs: make([]float64, len(s.home.splits))}
	var rests [][2][]uint8
	for i, share := range shares {
		if share > 1e-12 {
			g.splits, g.shares = append(g.splits, splits[i]), append(g.shares, share)
			rests = append(rests, [2][]uint8{s.rounds[splits[i][1]], s.rounds[splits[i][2]]})
		}
	}
	opening := s.rounds[splits[0][0]]
	for i, home := range s.home.splits {
		first := spread(opening, home)
		var a, b, c float64
		for k, share := range g.shares {
			payoffs := finish(first, spread(rests[k][0], home), spread(rests[k][1], home))
			a += float64(share * float64(byteAt(payoffs, 0)))
			b += float64(share * float64(byteAt(payoffs, 1)))
			c += float64(share * float64(byteAt(payoffs, 2)))
		}
		g.payoffs[i] = max(a, b, c)
	}
	return g
}

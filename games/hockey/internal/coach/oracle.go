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
	for _, g := range used {
		if len(g.payoffs) == 0 {
			g.payoffs = reused(g.payoffs, len(s.home.splits))
			bestAnswers(g.payoffs, g.records, len(s.home.lines), s.home.splits)
		}
	}
	s.earned = resized(s.earned, len(s.home.splits))
	earned, known := s.earned, len(s.homeMoves)
	addEarnings(earned, used)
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

// addEarnings adds the payoff of each of home's splits against a mix of awayMoves.
func addEarnings(earned []float64, mix []*awayMove) {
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
	s.firstLines = slices.Delete(append(s.firstLines, s.firstLines[recent:searched]...), recent, searched)
	for _, t := range threats {
		s.addAwayMove(s.newAwayMove(s.openings[t.first], t.shares))
		i := slices.Index(s.firstLines, t.first)
		s.firstLines = slices.Insert(slices.Delete(s.firstLines, i, i+1), 0, t.first)
	}
	return len(threats) > 0, nil
}

// unit is the fixed point in which an awayMove's payoffs are added up.
const unit = 1 << 52

// newAwayMove works out the records from which an awayMove's payoffs follow.
//
// If home keeps lines b and c, it ends with b against away's third line and c
// against the second, or gains the difference in their leanings by swapping
// them. A line's leaning is its payoff against the second less the third.
func (s *solver) newAwayMove(splits []split, shares []float64) *awayMove {
	g := spareAwayMoves.Get().(*awayMove)
	*g = awayMove{splits: g.splits[:0], shares: g.shares[:0], records: g.records, payoffs: g.payoffs[:0]}
	for i, share := range shares {
		if share > 1e-12 {
			g.splits, g.shares = append(g.splits, splits[i]), append(g.shares, share)
		}
	}
	// The first page of records holds each line's payoff against the thirds, and what
	// it gains by meeting the first instead. Each later page holds two of its leanings.
	first := s.rounds[splits[0][0]]
	records := resized(g.records, len(first)*(1+(len(g.splits)+1)/2))
	for l, payoff := range first {
		records[l][1] = int64(payoff) * unit
	}
	for k, away := range g.splits {
		share, seconds, thirds := int64(g.shares[k]*unit), s.rounds[away[1]], s.rounds[away[2]]
		page := records[len(first)*(1+k/2):]
		for l, third := range thirds {
			last := share * int64(third)
			page[l][k&1] = share*int64(seconds[l]) - last
			records[l] = [2]int64{records[l][0] + last, records[l][1] - last}
		}
	}
	g.records = records
	return g
}

// payoff returns what one of home's splits earns against an awayMove.
func (s *solver) payoff(split int, g *awayMove) float64 {
	if len(g.payoffs) > 0 {
		return g.payoffs[split]
	}
	var payoff [1]float64
	bestAnswers(payoff[:], g.records, len(s.home.lines), s.home.splits[split:])
	return payoff[0]
}

// plainBestAnswers fills at least one payoff, each that of a split against an
// awayMove, from its pages of records for so many lines.
func plainBestAnswers(payoffs []float64, records [][2]int64, lines int, splits []split) {
	for n := range payoffs {
		i, j, k := int(splits[n][0]), int(splits[n][1]), int(splits[n][2])
		a, b, c := &records[i], &records[j], &records[k]
		thirds, byA, byB, byC := a[0]+b[0]+c[0], a[1], b[1], c[1]
		for page := lines; page < len(records); page += lines {
			a, b, c = &records[page+i], &records[page+j], &records[page+k]
			byA += max(b[0], c[0]) + max(b[1], c[1])
			byB += max(a[0], c[0]) + max(a[1], c[1])
			byC += max(a[0], b[0]) + max(a[1], b[1])
		}
		payoffs[n] = float64(thirds+max(byA, byB, byC)) / unit
	}
}

package coach

import "github.com/contender/contender/internal/reuse"

// An awayMove is a first line of away's and a mix of ways to split the other ten
// players, with its chance in the present mix.
type awayMove struct {
	splits []split
	shares []float64
	use
	// records is in pages, each with a record for each of home's lines. The first page holds a line's payoff against
	// away's third lines, and what it gains by meeting the first instead. Each later page holds two of its leanings.
	records []record
	payoffs []float64 // against each of home's splits; empty until it has had a chance
}

type record [2]int64

// unit is the fixed point in which an awayMove's payoffs are added up.
const unit = 1 << 52

// lift keeps gains and leanings above zero, where a kernel can compare them as floats.
// A split's payoff then holds it twice, so each of the three lines gives back a third of that.
const lift = 12

// set works out the records of a mix of splits, in the memory of an earlier move.
//
// If home keeps lines b and c, it ends with b against away's third line and c
// against the second, or gains the difference in their leanings by swapping
// them. A line's leaning is its payoff against the second less the third.
func (g *awayMove) set(rounds [][]uint8, splits []split, shares []float64) {
	*g = awayMove{splits: g.splits[:0], shares: g.shares[:0], records: g.records, payoffs: g.payoffs[:0]}
	for i, share := range shares {
		if share > 1e-12 {
			g.splits, g.shares = append(g.splits, splits[i]), append(g.shares, share)
		}
	}
	first := rounds[splits[0][0]]
	g.records = reuse.Zeros(g.records, len(first)*(1+(len(g.splits)+1)/2))
	head := g.records[:len(first)]
	for l, payoff := range first {
		head[l][1] = int64(payoff) * unit
	}
	for k, away := range g.splits {
		share, page := int64(g.shares[k]*unit), g.records[len(head)*(1+k/2):][:len(head)]
		seconds, thirds := rounds[away[1]][:len(head)], rounds[away[2]][:len(head)]
		for l := range head {
			second, third := int64(seconds[l]), int64(thirds[l])
			head[l][0] += share * (third - 2*lift/LineCount)
			head[l][1] += share * (lift - third)
			page[l][k&1] = share * (lift + second - third)
		}
	}
}

// payoff returns what a split of home's earns by its best answer, from an awayMove's records for so many lines.
func payoff(records []record, lines int, home split) float64 {
	i, j, k := int(home[0]), int(home[1]), int(home[2])
	a, b, c := &records[i], &records[j], &records[k]
	thirds, byA, byB, byC := a[0]+b[0]+c[0], a[1], b[1], c[1]
	for page := lines; page < len(records); page += lines {
		a, b, c = &records[page+i], &records[page+j], &records[page+k]
		byA += max(b[0], c[0]) + max(b[1], c[1])
		byB += max(a[0], c[0]) + max(a[1], c[1])
		byC += max(a[0], b[0]) + max(a[1], b[1])
	}
	return float64(thirds+max(byA, byB, byC)) / unit
}

// plainTabulate fills in the payoff of each split.
func plainTabulate(payoffs []float64, records []record, lines int, splits []split) {
	for n, home := range splits {
		payoffs[n] = payoff(records, lines, home)
	}
}

// A term is an awayMove's payoffs and its chance.
type term struct {
	payoffs []float64
	chance  float64
}

// plainSubtractFour takes the sum of four terms from each of the sums. Four at a time saves most of the trips to memory.
func plainSubtractFour(sums []float64, terms *[4]term) {
	n := len(sums)
	a, b, c, d := terms[0].payoffs[:n], terms[1].payoffs[:n], terms[2].payoffs[:n], terms[3].payoffs[:n]
	p, q, r, s := terms[0].chance, terms[1].chance, terms[2].chance, terms[3].chance
	for i := range sums {
		sums[i] -= float64(p*a[i]) + float64(q*b[i]) + (float64(r*c[i]) + float64(s*d[i]))
	}
}

package sunburn

import (
	"math"
	"sort"
)

// An opening is the distribution of a fight's starting range: a normal draw,
// rounded, and at least 1.
type opening struct {
	nearest int
	// atMost[i] is the chance of starting at nearest+i or closer. The last is 1.
	atMost []float64
}

// tail is the number of deviations beyond which a normal draw has a chance below 1e-13.
const tail = 7.4

func newOpening(r Rules) opening {
	spread := float64(tail * r.RangeDeviation)
	nearest := max(1, int(math.Round(r.RangeMean-spread)))
	farthest := max(1, int(math.Round(r.RangeMean+spread)))
	if r.RangeDeviation > 0 && nearest > 1 {
		nearest-- // a mean halfway between two ranges splits evenly, however small the deviation
	}
	o := opening{nearest: nearest}
	below := 0.0
	for at := nearest; at < farthest; at++ {
		below = max(below, normalBelow((float64(at)+0.5-r.RangeMean)/r.RangeDeviation))
		o.atMost = append(o.atMost, below)
	}
	o.atMost = append(o.atMost, 1)
	return o
}

func (o opening) farthest() int { return o.nearest + len(o.atMost) - 1 }

// chance returns the probability of starting at a range from nearest to farthest.
func (o opening) chance(at int) float64 {
	i := at - o.nearest
	if i == 0 {
		return o.atMost[0]
	}
	return o.atMost[i] - o.atMost[i-1]
}

// pick turns a uniform number in [0, 1) into a starting range.
func (o opening) pick(u float64) int {
	return o.nearest + sort.Search(len(o.atMost), func(i int) bool { return u < o.atMost[i] })
}

// normalBelow returns the chance that a standard normal draw is below x. It
// sums the series ½ + φ(x)·(x + x³/3 + x⁵/(3·5) + …), and φ's exponential too,
// because the last bit of math.Erf and math.Exp depends on the CPU.
func normalBelow(x float64) float64 {
	switch {
	case x < -tail:
		return 0
	case x > tail:
		return 1
	}
	square := float64(x * x)
	series, exponential := 0.0, 0.0
	term, power := x, 1.0
	for n := 1.0; n < 120; n++ {
		series += term
		exponential += power
		term = term * square / (n + n + 1)
		power = power * square / (n + n)
	}
	return min(max(0.5+series/(exponential*math.Sqrt2*math.SqrtPi), 0), 1)
}

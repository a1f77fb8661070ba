package ranges

import (
	"math"
	"sort"
)

// An Opening is the distribution of a fight's starting range: a normal draw,
// rounded, and at least 1.
type Opening struct {
	Nearest int
	// atMost[i] is the chance of starting at Nearest+i or closer. The last is 1.
	atMost []float64
}

// tail is the number of deviations beyond which a normal draw has a chance below 1e-13.
const tail = 7.4

// NewOpening takes the normal distribution's parameters.
func NewOpening(mean, deviation float64) Opening {
	spread := float64(tail * deviation)
	nearest := max(1, int(math.Round(mean-spread)))
	farthest := max(1, int(math.Round(mean+spread)))
	if deviation > 0 && nearest > 1 {
		nearest-- // a mean halfway between two ranges splits evenly, however small the deviation
	}
	o := Opening{Nearest: nearest}
	below := 0.0
	for at := nearest; at < farthest; at++ {
		below = max(below, normalBelow((float64(at)+0.5-mean)/deviation))
		o.atMost = append(o.atMost, below)
	}
	o.atMost = append(o.atMost, 1)
	return o
}

// Farthest returns the longest starting range.
func (o Opening) Farthest() int { return o.Nearest + len(o.atMost) - 1 }

// Count returns the number of starting ranges.
func (o Opening) Count() int { return len(o.atMost) }

// Chance returns the probability of starting at a range from Nearest to Farthest.
func (o Opening) Chance(at int) float64 {
	i := at - o.Nearest
	if i == 0 {
		return o.atMost[0]
	}
	return o.atMost[i] - o.atMost[i-1]
}

// Pick turns a uniform number in [0, 1) into a starting range.
func (o Opening) Pick(u float64) int {
	return o.Nearest + sort.Search(len(o.atMost), func(i int) bool { return u < o.atMost[i] })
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

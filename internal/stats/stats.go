// Package stats summarises samples, gives 95% intervals, compares samples, and
// rounds. No function returns NaN or an infinity, and results are alike on every CPU.
package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// Level is the chance that a 95% interval misses, and the p below which a test rejects.
const Level = 0.05

// Largest is the greatest size of value that a Sample takes. Sums of its square stay finite.
const Largest = 1e100

// A Sample gathers values one at a time, by Welford's method (Technometrics 4, 1962).
type Sample struct {
	count         int
	mean, squares float64
}

// Add adds a value, unless it is NaN, which stands for a missing one, or beyond Largest.
func (s *Sample) Add(x float64) {
	if !(math.Abs(x) <= Largest) {
		return
	}
	s.count++
	step := x - s.mean
	s.mean += step / float64(s.count)
	s.squares += float64(step * (x - s.mean))
}

// Count returns the number of values.
func (s Sample) Count() int { return s.count }

// Mean returns their mean, or 0 if there are none.
func (s Sample) Mean() float64 { return s.mean }

// Deviation returns their standard deviation, or 0 if there are fewer than two.
func (s Sample) Deviation() float64 { return math.Sqrt(s.variance()) }

// Spread is Deviation for values that are a whole population, not a sample of one.
func (s Sample) Spread() float64 { return math.Sqrt(s.squares / float64(max(s.count, 1))) }

func (s Sample) variance() float64 {
	if s.count < 2 {
		return 0
	}
	return s.squares / float64(s.count-1)
}

// MeanVariance is the square of the mean's standard error.
func (s Sample) MeanVariance() float64 { return s.variance() / float64(max(s.count, 1)) }

// Margin returns half the width of Student's interval for the mean, or 0 if there are fewer than two values.
func (s Sample) Margin() float64 {
	if s.count < 2 {
		return 0
	}
	return float64(critical(float64(s.count-1)) * math.Sqrt(s.MeanVariance()))
}

// z is the margin of a normal distribution with a variance of 1. Seeded
// tournaments publish figures that depend on its having just these digits.
const z = 1.96

// Margin returns half the width of the interval for a sum of many samples, given its variance.
func Margin(variance float64) float64 { return z * math.Sqrt(variance) }

// An Estimate is a value with its 95% interval.
type Estimate struct {
	Value, Low, High float64
	// Count is the number of values behind it. Of a difference, it is the smaller sample's.
	Count int
	// Firm is false where the data are too few for the interval to mean
	// anything. It may then be the value alone.
	Firm bool
}

func estimate(value, margin float64, count int, firm bool) Estimate {
	return Estimate{Round(value), Round(value - margin), Round(value + margin), count, firm}
}

// Estimate returns the mean with Student's interval. If all values are equal
// the interval is a point, firm once a sign test would reject any other median.
func (s Sample) Estimate() Estimate {
	if s.MeanVariance() == 0 {
		return estimate(s.mean, 0, s.count, math.Ldexp(2, -s.count) < Level)
	}
	return estimate(s.mean, s.Margin(), s.count, true)
}

// Wilson returns the 95% score interval of a share seen in n trials (Wilson,
// "Probable inference, the law of succession, and statistical inference",
// 1927). Unlike the normal interval, it does not call an unseen event
// impossible. Unlike [Bounded.Estimate] it takes trials that are partly won, for
// which it errs on the wide side.
func Wilson(share float64, n int) (low, high float64) {
	k := z * z / float64(n)
	centre := share + float64(k/2)
	spread := math.Sqrt(float64(k*share*(1-share)) + float64(k*k/4))
	return min(share, max(0, (centre-spread)/(1+k))), max(share, min(1, (centre+spread)/(1+k)))
}

func critical(freedom float64) float64 {
	return Round(distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(1 - Level/2))
}

// The tests that a Difference may come from.
const (
	NoTest      = "none"
	Welch       = "welch"
	Permutation = "permutation"
	Fisher      = "fisher"
)

// A Difference is one sample's mean less another's.
type Difference struct {
	Estimate
	Test string
	P    float64 // two-sided; 1 if there is no test
	// Effect is Hedges' g. It is nil except under Welch's test.
	Effect *float64
}

// Compare tests a against b by Welch's t (Biometrika 34, 1947). If neither
// varies, t does not exist and an exact permutation test takes its place. A
// sample of fewer than two allows no test.
func Compare(a, b Sample) Difference {
	gap, count := a.mean-b.mean, min(a.count, b.count)
	va, vb := a.MeanVariance(), b.MeanVariance()
	na, nb := float64(a.count), float64(b.count)
	switch {
	case a.count < 2 || b.count < 2:
		return Difference{Estimate: estimate(gap, 0, count, false), Test: NoTest, P: 1}
	case va+vb == 0:
		p := leastP(a.count, b.count)
		d := Difference{Estimate: estimate(gap, 0, count, p < Level), Test: Permutation, P: p}
		if gap == 0 {
			d.P = 1
		}
		return d
	}
	// Shares of the variance cannot overflow or vanish when squared.
	sa, sb := va/(va+vb), vb/(va+vb)
	freedom := 1 / (float64(sa*sa)/(na-1) + float64(sb*sb)/(nb-1))
	standardError := math.Sqrt(va + vb)
	pooled := math.Sqrt(a.squares+b.squares) / math.Sqrt(na+nb-2)
	// Hedges, Journal of Educational Statistics 6 (1981), corrects for small samples.
	correction := 1 - 3/(float64(4*(na+nb))-9)
	return Difference{
		Estimate: estimate(gap, float64(critical(freedom)*standardError), count, true),
		Test:     Welch,
		P:        Round(2 * distuv.StudentsT{Sigma: 1, Nu: freedom}.CDF(-min(math.Abs(gap)/standardError, Largest))),
		Effect:   new(Round(correction * gap / pooled)),
	}
}

// leastP is the p of an exact test of two samples that do not overlap. Only one
// split of the values is so uneven, and its mirror if the sizes agree.
func leastP(na, nb int) float64 {
	p := math.Exp(-combin.LogGeneralizedBinomial(float64(na+nb), float64(na)))
	if na == nb {
		p *= 2
	}
	return Round(p)
}

// Holm returns p-values adjusted for being tested together (Scandinavian
// Journal of Statistics 6, 1979).
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	adjusted := make([]float64, len(p))
	highest := 0.0
	for rank, i := range order {
		highest = max(highest, min(1, p[i]*float64(len(p)-rank)))
		adjusted[i] = Round(highest)
	}
	return adjusted
}

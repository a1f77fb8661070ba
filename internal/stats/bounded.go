package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Range holds the least and greatest values that a quantity can take. The zero value says that they are unknown.
type Range struct{ Low, High float64 }

// Known reports whether the range has two different, finite ends.
func (r Range) Known() bool { return r.Low < r.High && r.High-r.Low <= Largest }

// at returns the value that is a share of the way through the range.
func (r Range) at(share float64) float64 { return r.Low + float64(share*(r.High-r.Low)) }

// A Bounded is a sample of a quantity whose range may be known. That gives it a
// sound interval where Student's is too narrow: if each value is one of the
// range's ends, as in a share of runs, or if all values are equal.
type Bounded struct {
	Sample
	Range
}

// share returns how far through the range the mean lies. It also reports
// whether every value is at an end, which is when they vary the most that they
// can (Bhatia and Davis, American Mathematical Monthly 107, 2000).
func (b Bounded) share() (share float64, atEnds bool) {
	if !b.Known() || b.count < 2 {
		return math.NaN(), false
	}
	n, width := float64(b.count), b.High-b.Low
	share = (b.mean - b.Low) / width
	if math.Abs(b.squares/width/width/n-float64(share*(1-share))) > 1e-7 { // values have been rounded
		return share, false
	}
	return math.Round(share*n) / n, true
}

// isConstant reports whether the values are all equal, and inside a known range.
func (b Bounded) isConstant() bool {
	share, _ := b.share()
	return b.squares == 0 && share >= 0 && share <= 1
}

// Estimate returns the mean with its interval. For values at the range's ends
// that is Clopper and Pearson's (Biometrika 26, 1934). For equal values it
// allows that a share of others, too small to have been seen, lies at either end.
func (b Bounded) Estimate() Estimate {
	n := float64(b.count)
	share, atEnds := b.share()
	low, high := 0.0, 1.0
	switch {
	case atEnds:
		ones := math.Round(share * n)
		if ones > 0 {
			low = distuv.Beta{Alpha: ones, Beta: n - ones + 1}.Quantile(Level / 2)
		}
		if ones < n {
			high = distuv.Beta{Alpha: ones + 1, Beta: n - ones}.Quantile(1 - Level/2)
		}
	case b.isConstant():
		seen := math.Pow(Level/2, 1/n)
		low, high = share*seen, 1-float64((1-share)*seen)
	default:
		return b.Sample.Estimate()
	}
	return Estimate{Round(b.mean), Round(b.at(Round(low))), Round(b.at(Round(high))), b.count, true}
}

// Compare is the function [Compare], unless Student's interval is too narrow for
// either sample. The interval then joins the two samples' own, with Wilson's for
// a share (Newcombe, Statistics in Medicine 17, 1998, method 10). Two shares are
// tested by Fisher's exact test.
func (b Bounded) Compare(other Bounded) Difference {
	d := Compare(b.Sample, other.Sample)
	shareA, atEndsA := b.share()
	shareB, atEndsB := other.share()
	if d.Test == NoTest || !atEndsA && !atEndsB && !b.isConstant() && !other.isConstant() {
		return d
	}
	belowA, aboveA := b.margins()
	belowB, aboveB := other.margins()
	gap := b.mean - other.mean
	if atEndsA && atEndsB {
		gap = b.at(shareA) - other.at(shareB)
		if b.Range == other.Range {
			d.Test, d.P, d.Effect = Fisher, fisher(shareA, b.count, shareB, other.count), nil
		}
	}
	d.Value, d.Low, d.High = Round(gap), Round(gap-math.Hypot(belowA, aboveB)), Round(gap+math.Hypot(aboveA, belowB))
	// The interval is approximate, and not to be trusted on values so few that no exact test could reject.
	d.Firm = leastP(b.count, other.count) < Level
	return d
}

// margins returns how far the interval that Compare uses reaches below the mean and above it.
func (b Bounded) margins() (below, above float64) {
	if share, atEnds := b.share(); atEnds {
		low, high := Wilson(share, b.count)
		return b.at(share) - b.at(low), b.at(high) - b.at(share)
	}
	e := b.Estimate()
	return e.Value - e.Low, e.High - e.Value
}

// fisher returns the two-sided p of two shares: the chance of the splits of
// their ones that are no likelier than the one seen.
func fisher(shareA float64, countA int, shareB float64, countB int) float64 {
	na, nb := float64(countA), float64(countB)
	seen := math.Round(shareA * na)
	ones := seen + math.Round(shareB*nb)
	logChance := func(inA float64) float64 {
		return combin.LogGeneralizedBinomial(na, inA) + combin.LogGeneralizedBinomial(nb, ones-inA) - combin.LogGeneralizedBinomial(na+nb, ones)
	}
	const rounding = 1e-7 // lets splits that are equally likely on paper count as such
	p, most := 0.0, logChance(seen)+rounding
	for inA := max(0, ones-nb); inA <= min(na, ones); inA++ {
		if chance := logChance(inA); chance <= most {
			p += math.Exp(chance)
		}
	}
	return Round(min(p, 1))
}

package stats

import (
	"math"
	"testing"
)

func shareOf(ones, n int) Bounded {
	b := Bounded{Range: Range{0, 1}}
	for i := range n {
		if i < ones {
			b.Add(1)
		} else {
			b.Add(0)
		}
	}
	return b
}

// The intervals are those of Newcombe's table II, and the p are from exact fractions.
func TestDifferenceOfShares(t *testing.T) {
	for _, c := range []struct {
		a, m, b, n   int
		low, high, p float64
	}{
		{56, 70, 48, 80, 0.0524, 0.3339, -1}, {9, 10, 3, 10, 0.1705, 0.8090, 0.0197665}, {6, 7, 2, 7, 0.0582, 0.8062, 0.1025641},
		{5, 56, 0, 29, -0.0381, 0.1926, -1}, {0, 10, 0, 20, -0.1611, 0.2775, 1}, {10, 10, 0, 10, 0.6075, 1, 2.0 / 184756},
		{0, 4, 0, 4, -0.4899, 0.4899, 1},
	} {
		d := shareOf(c.a, c.m).Compare(shareOf(c.b, c.n))
		if math.Abs(d.Low-c.low) > 1e-4 || math.Abs(d.High-c.high) > 1e-4 || c.p >= 0 && math.Abs(d.P-c.p) > 1e-6 || d.Test != Fisher || !d.Firm {
			t.Errorf("%+v gives %+v", c, d)
		}
	}
	if d := shareOf(2, 2).Compare(shareOf(0, 2)); d.Firm {
		t.Errorf("two values each give the firm %+v", d)
	}
}

func TestEstimateInARange(t *testing.T) {
	percent := Bounded{flat(4, 100), Range{0, 100}}.Estimate()
	near(t, "the low end for 4 of 4", percent.Low, 39.763536, 1e-5)
	// Up to 30.85% of values may differ from ten equal ones.
	middle := Bounded{flat(10, 0), Range{-1, 1}}
	near(t, "the high end for equal values", middle.Estimate().High, 0.3084971, 1e-6)
	near(t, "that of their difference", middle.Compare(middle).High, 0.3084971*math.Sqrt2, 1e-6)
	for _, b := range []Bounded{{firstDrug, Range{-10, 10}}, {flat(9, 0), Range{}}, {flat(9, 2), Range{0, 1}}, {flat(1, 0), Range{0, 1}}} {
		if got, want := b.Estimate(), b.Sample.Estimate(); got != want {
			t.Errorf("%+v gives %+v, want the plain %+v", b, got, want)
		}
	}
}

package stats

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

func sampleOf(values ...float64) (s Sample) {
	for _, x := range values {
		s.Add(x)
	}
	return s
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Student's sleep data (Biometrika 6, 1908).
var (
	firstDrug  = sampleOf(0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2)
	secondDrug = sampleOf(1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4)
)

func TestEstimate(t *testing.T) {
	e := firstDrug.Estimate()
	near(t, "mean", e.Value, 0.75, 1e-9)
	near(t, "low", e.Low, -0.5297804, 1e-6)
	near(t, "high", e.High, 2.0297804, 1e-6)
}

func TestWelch(t *testing.T) {
	d := Compare(firstDrug, secondDrug)
	near(t, "difference", d.Value, -1.58, 1e-9)
	near(t, "low", d.Low, -3.3654832, 1e-6)
	near(t, "high", d.High, 0.2054832, 1e-6)
	near(t, "p", d.P, 0.07939, 1e-5)
	near(t, "g", *d.Effect, -0.8321811*(1-3.0/71), 1e-6)
}

func TestTooLittleOrTooFlat(t *testing.T) {
	for _, c := range []struct {
		name string
		a, b Sample
		want Difference
	}{
		{"one run", flat(1, 3), firstDrug, Difference{Estimate{2.25, 2.25, 2.25, 1, false}, NoTest, 1, nil}},
		{"none", Sample{}, Sample{}, Difference{Estimate{}, NoTest, 1, nil}},
		{"three each", flat(3, 2), flat(3, 1), Difference{Estimate{1, 1, 1, 3, false}, Permutation, 0.1, nil}},
		{"three and four", flat(3, 2), flat(4, 1), Difference{Estimate{1, 1, 1, 3, true}, Permutation, 0.028571429, nil}},
		{"equal", flat(5, 0.1), flat(5, 0.1), Difference{Estimate{Count: 5, Firm: true}, Permutation, 1, nil}},
	} {
		if got := Compare(c.a, c.b); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
	for n := range 8 {
		if firm := flat(n, 1).Estimate().Firm; firm != (n >= 6) {
			t.Errorf("%d equal values: firm is %v", n, firm)
		}
	}
}

func TestExtremesStayFinite(t *testing.T) {
	samples := []Sample{
		sampleOf(math.NaN(), math.Inf(1), 1, 2), sampleOf(Largest, -Largest), sampleOf(Largest, Largest),
		sampleOf(0, 1e-160), sampleOf(0, 5e-324), sampleOf(0, 0), sampleOf(1e300, 1),
	}
	for _, a := range samples {
		for _, b := range samples {
			d, e := Compare(a, b), a.Estimate()
			for _, x := range []float64{d.Value, d.Low, d.High, d.P, *cmp.Or(d.Effect, new(0.0)), e.Value, e.Low, e.High, a.Deviation()} {
				if math.IsNaN(x) || math.IsInf(x, 0) {
					t.Errorf("%+v against %+v gives %+v and %+v", a, b, d, e)
				}
			}
		}
	}
}

func flat(n int, x float64) Sample { return sampleOf(slices.Repeat([]float64{x}, n)...) }

func TestShare(t *testing.T) {
	none := shareOf(0, 20)
	near(t, "high for 0 of 20", none.Estimate().High, 1-math.Pow(0.025, 1.0/20), 1e-7)
	two := shareOf(2, 20).Estimate()
	near(t, "low for 2 of 20", two.Low, 0.01235, 1e-5)
	near(t, "high for 2 of 20", two.High, 0.31698, 1e-5)
}

func TestHolm(t *testing.T) {
	if got, want := Holm([]float64{0.04, 0.01, 0.03, 0.6}), []float64{0.09, 0.04, 0.09, 0.6}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Two arms that differ in size and spread, but not in mean, should be told apart one time in twenty.
func TestFalseAlarms(t *testing.T) {
	const trials = 2000
	rng, alarms := games.Seed(1).Rand(), 0
	draw := func(n int, spread float64) (s Sample) {
		for range n {
			s.Add(spread * (rng.Float64() + rng.Float64() + rng.Float64() - 1.5))
		}
		return s
	}
	for range trials {
		d := Compare(draw(8, 5), draw(20, 1))
		if rejects := d.P < Level; rejects != (d.Low > 0 || d.High < 0) {
			t.Fatalf("the test and the interval disagree: %+v", d)
		} else if rejects {
			alarms++
		}
	}
	near(t, "the rate of false alarms", float64(alarms)/trials, Level, 0.015)
}

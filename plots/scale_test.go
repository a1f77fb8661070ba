package plots

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestTicks(t *testing.T) {
	for _, test := range []struct {
		axis Axis
		data []float64
		want string
	}{
		{Axis{}, []float64{0, 2}, "0 1 2"},
		{Axis{}, []float64{0, 0.5, 2}, "0 0.5 1.0 1.5 2.0"},
		{Axis{}, []float64{-10000, 10000}, "−10,000 −5,000 0 5,000 10,000"},
		{Axis{}, []float64{0.1, 0.3}, "0.10 0.15 0.20 0.25 0.30"},
		{Axis{}, []float64{7}, "6 7 8"},
		{Axis{}, []float64{0, 4e12}, "0 1e+12 2e+12 3e+12 4e+12"},
		{Axis{Percent: true, Include: []float64{0, 1}}, []float64{0.4}, "0% 20% 40% 60% 80% 100%"},
	} {
		var data extent
		data.add(test.data...)
		var labels []string
		for _, tick := range newScale(test.axis, data, 0).ticks(5) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != test.want {
			t.Errorf("%+v over %v: got %q, want %q", test.axis, test.data, got, test.want)
		}
	}
}

func TestThinningKeepsEndsSpikesAndGaps(t *testing.T) {
	const n = 100_000
	long := Series{X: positions(nil, n), Y: tabulate(n, func(i int) float64 { return math.Sin(float64(i)) })}
	long.Y[12_345], long.Y[54_321] = 9, -9
	for i := 70_000; i < 80_000; i++ {
		long.Y[i] = math.NaN()
	}
	thinned := thin(long)
	if len(thinned.X) > 2*detail+2 || !slices.IsSorted(thinned.X) {
		t.Errorf("%d points are left, or they are out of order", len(thinned.X))
	}
	for _, x := range []float64{0, 12_345, 54_321, n - 1} {
		if i := slices.Index(thinned.X, x); i < 0 || thinned.Y[i] != long.Y[int(x)] {
			t.Errorf("the point at %v is lost", x)
		}
	}
	stretches := 0
	for range unbroken(thinned.X, thinned.Y) {
		stretches++
	}
	if stretches != 2 {
		t.Errorf("the line is in %d stretches, want 2", stretches)
	}
}

func TestJoinedPartsStillAddUp(t *testing.T) {
	parts := joined(shares(numberedNames("town %d", 95), 1000, 100))
	if len(parts) != 19 || parts[18].Name != "town 91 to town 95" {
		t.Fatalf("%d parts, the last %q", len(parts), parts[len(parts)-1].Name)
	}
	for _, total := range stack(parts)[len(parts)] {
		if math.Abs(total-100) > 1e-9 {
			t.Fatalf("the parts add up to %v", total)
		}
	}
}

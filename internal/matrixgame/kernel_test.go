package matrixgame

import (
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

func TestSubtractAgreesWithItsTwinToTheLastBit(t *testing.T) {
	rng := games.Seed(1).Rand()
	for n := range 70 {
		got, rows := make([]float64, 3*n+4), make([]float64, 3*n+4)
		for i := range got {
			got[i], rows[i] = rng.Float64(), rng.Float64()
		}
		want, factors := slices.Clone(got), []float64{rng.Float64(), 0, -rng.Float64()}
		Subtract(got[:n], rows, factors)
		plainSubtract(want[:n], rows, factors)
		if !slices.Equal(got, want) {
			t.Errorf("rows of %d give %v, want %v", n, got, want)
		}
	}
}

func TestSearchesAgreeWithTheirTwins(t *testing.T) {
	rng := games.Seed(2).Rand()
	// Few different values make for ties, and these lie on both sides of each threshold.
	values := []float64{-2, -1e-13, 0, 1e-13, leastPivot, 1e-8, 0.5, 1, 1, 3}
	for round := range 2000 {
		n := round % 40
		pivots, bounds, got, want := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
		for i := range n {
			pivots[i], bounds[i] = values[rng.IntN(len(values))], values[rng.IntN(len(values))]+float64(round%3)*rng.Float64()
		}
		limit := values[rng.IntN(len(values))]
		if got, want := LeastBelow(bounds, limit), plainLeastBelow(bounds, limit); got != want {
			t.Fatalf("the least of %v below %v is at %d, want %d", bounds, limit, got, want)
		}
		sign := float64(1 - 2*rng.IntN(2))
		markLimits(got, pivots, bounds, sign)
		plainMarkLimits(want, pivots, bounds, sign)
		if !slices.Equal(got, want) {
			t.Fatalf("pivots %v and bounds %v are marked %v, want %v", pivots, bounds, got, want)
		}
	}
}

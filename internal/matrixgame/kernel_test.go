package matrixgame

import (
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

func TestSubtractAgreesWithItsTwinToTheLastBit(t *testing.T) {
	rng := games.Seed(1).Rand()
	for n := range 70 {
		got, source := make([]float64, 3*n+4), make([]float64, 3*n+4)
		for i := range got {
			got[i], source[i] = rng.Float64(), rng.Float64()
		}
		want, factors := slices.Clone(got), []float64{rng.Float64(), 0, -rng.Float64()}
		Subtract(got, source[:n], factors)
		plainSubtract(want, source[:n], factors)
		if !slices.Equal(got, want) {
			t.Errorf("rows of %d give %v, want %v", n, got, want)
		}
	}
}

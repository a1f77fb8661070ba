package matrixgame

import (
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

func TestSubtractAgreesWithItsTwinToTheLastBit(t *testing.T) {
	rng := games.Seed(1).Rand()
	for n := range 70 {
		got, source := make([]float64, n+4), make([]float64, n+4)
		for i := range got {
			got[i], source[i] = rng.Float64(), rng.Float64()
		}
		want, factor := slices.Clone(got), rng.Float64()
		subtract(got[:n], source, factor)
		plainSubtract(want[:n], source, factor)
		if !slices.Equal(got, want) {
			t.Errorf("a row of %d gives %v, want %v", n, got, want)
		}
	}
}

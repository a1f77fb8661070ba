package tournament

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

func TestRankScoresAgreesWithAStableSort(t *testing.T) {
	rng := games.Seed(1).Rand()
	odd := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), 5e-324, -5e-324, math.MaxFloat64}
	for _, draw := range []func() float64{
		func() float64 { return 7 },
		func() float64 { return float64(rng.IntN(300)) / 2 },
		func() float64 { return float64(rng.IntN(300)-150) / 3 },
		func() float64 { return odd[rng.IntN(len(odd))] },
	} {
		for _, n := range []int{0, 1, 2, 500} {
			scores, want := make([]float64, n), make([]int32, n)
			for i := range n {
				scores[i], want[i] = draw(), int32(i)
			}
			slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(scores[b], scores[a]) })
			got := make([]int32, n)
			for i, row := range rankScores(n, func(i int) float64 { return scores[i] }) {
				got[row] = int32(i)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%v are in the order %v, want %v", scores, got, want)
			}
		}
	}
}

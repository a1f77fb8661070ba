package odds

import (
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

func TestScatterMatchesItsTwin(t *testing.T) {
	rng := games.Seed(3).Rand()
	numbers := func(n int) (list []float64) {
		for range n {
			list = append(list, rng.Float64())
		}
		return list
	}
	tosses := func(n int) (list []toss) {
		for range n {
			x := numbers(4)
			list = append(list, toss{{x[0], x[1]}, {x[2], x[3]}})
		}
		return list
	}
	for range 200 {
		stride, height, columns := 1+rng.IntN(12), 1+rng.IntN(4), 1+rng.IntN(4)
		lo := rng.IntN(stride)
		source, down, across := tosses(1+rng.IntN(stride-lo)), numbers(height * stride)[lo:], numbers(columns * stride)[lo:]
		var got, want [][]toss
		for range height {
			row := tosses((columns + 2) * stride)
			got, want = append(got, row), append(want, slices.Clone(row))
		}
		scatter(got, stride+lo, stride, source, down, across)
		plainScatter(want, stride+lo, stride, source, down, across)
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%d ranges of %d, %d rows, %d columns: got %v, want %v", len(source), stride, height, columns, got, want)
		}
	}
}

package stats

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func pairsAhead(a, b []float64) (u float64) {
	for _, x := range a {
		for _, y := range b {
			if x > y {
				u++
			} else if x == y {
				u += 0.5
			}
		}
	}
	return u
}

func TestRanksAgreeWithTryingEverySplit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		all := make([]float64, 4+random.IntN(8))
		n, distinct := 2+random.IntN(len(all)-3), 1+random.IntN(20)
		for i := range all {
			all[i] = float64(random.IntN(distinct))
		}
		u, pairs := pairsAhead(all[:n], all[n:]), float64(n*(len(all)-n))
		var far, splits float64
		for split := range uint(1) << len(all) {
			if bits.OnesCount(split) != n {
				continue
			}
			var sides [2][]float64
			for i, x := range all {
				sides[split>>i&1] = append(sides[split>>i&1], x)
			}
			if splits++; math.Abs(pairsAhead(sides[1], sides[0])-pairs/2) >= math.Abs(u-pairs/2) {
				far++
			}
		}
		given := slices.Clone(all)
		if got, want := CompareRanks(all[:n], all[n:]), (RankTest{u, Round(u / pairs), Round(far / splits), true}); *got != want || !slices.Equal(all, given) {
			t.Fatalf("%v against %v: got %+v, want %+v", given[:n], given[n:], *got, want)
		}
	}
}

func TestRanksOfLargerSamples(t *testing.T) {
	run := func(from, n, each int) (values []float64) {
		for i := range n {
			values = append(values, float64(from+i/each))
		}
		return values
	}
	for _, c := range []struct {
		a, b []float64
		want RankTest
	}{
		{run(25, 25, 1), run(0, 25, 1), RankTest{625, 1, leastP(25, 25), true}},
		{run(0, 30, 30), run(0, 30, 30), RankTest{450, 0.5, 1, false}},
		// These two were worked out apart, from the usual formula: a variance of ab/12 × (n + 1 − Σ(t³ − t)/n(n − 1)) for ties of t values.
		{run(0, 30, 1), run(5, 40, 1), RankTest{312.5, 0.26041667, 0.0006572722, false}},
		{run(1, 40, 10), run(0, 30, 6), RankTest{720, 0.6, 0.14603729, false}},
	} {
		if got := CompareRanks(c.a, c.b); *got != c.want {
			t.Errorf("%v against %v: got %+v, want %+v", c.a, c.b, *got, c.want)
		}
	}
	if got := CompareRanks([]float64{1}, run(0, 5, 1)); got != nil {
		t.Errorf("one value gives %+v", got)
	}
}

// BenchmarkExactRanks times the largest exact test.
func BenchmarkExactRanks(b *testing.B) {
	values := make([]float64, MostExactRanks)
	for i := range values {
		values[i] = float64(i * i % 101)
	}
	for b.Loop() {
		CompareRanks(values[:len(values)/2], values[len(values)/2:])
	}
}

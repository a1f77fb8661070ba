package ga

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

// newIsland returns an island of numbers, each of which is its own fitness.
func newIsland(numbers ...float64) *Island[float64] {
	island := &Island[float64]{Rng: games.Seed(1).Rand(), Generation: 1}
	island.Params = Params{Size: len(numbers), CrossoverRate: 0.7, MutationRate: 0.3, Cooling: 0.9}
	island.Operators = Operators[float64]{
		Mutate: func(x float64, rng *games.Rand) float64 { return x + rng.Float64() - 0.5 },
		Cross:  func(a, b float64, _ *games.Rand) (float64, float64) { return (2*a + b) / 3, (a + 2*b) / 3 },
		Choose: Tournament[float64](2),
		Cell:   func(x float64) [2]int { return [2]int{int(x)} },
	}
	island.Score = func(_ context.Context, entries []float64, _ games.Seed) ([]float64, error) { return entries, nil }
	for _, x := range numbers {
		island.Members = append(island.Members, Member[float64]{Entry: x, Fitness: x, Trials: 1})
	}
	return island
}

func breed(t *testing.T, model Model[float64], island *Island[float64]) []float64 {
	t.Helper()
	if err := model(t.Context(), island); err != nil {
		t.Fatal(err)
	}
	island.Generation++
	return Entries(island.Members)
}

func TestEachParentsChance(t *testing.T) {
	for name, c := range map[string]struct {
		choose  Chooser[float64]
		fitness []float64
		out     int
		weights []float64
	}{
		"tournament":            {Tournament[float64](3), []float64{2, 9, 0, 1}, nobody, []float64{19, 37, 1, 7}},
		"tournament, one out":   {Tournament[float64](2), []float64{2, 9, 0, 1}, 1, []float64{5, 0, 1, 3}},
		"rank":                  {Rank[float64], []float64{2, 9, 0, 1}, nobody, []float64{3, 4, 1, 2}},
		"rank, one out":         {Rank[float64], []float64{2, 9, 0, 1}, 0, []float64{0, 3, 1, 2}},
		"roulette":              {Roulette[float64], []float64{2, 8, 0, 1}, nobody, []float64{4, 10, 2, 3}},
		"roulette, tiny scores": {Roulette[float64], []float64{2e-9, 8e-9, 0, 1e-9}, nobody, []float64{4, 10, 2, 3}},
		"roulette, negative":    {Roulette[float64], []float64{-998, -992, -1000, -999}, nobody, []float64{4, 10, 2, 3}},
		"roulette, all equal":   {Roulette[float64], []float64{5, 5, 5, 5}, nobody, []float64{1, 1, 1, 1}},
		"roulette, best out":    {Roulette[float64], []float64{0, 8, 0, 0}, 1, []float64{1, 0, 1, 1}},
	} {
		const draws = 40_000
		island, counts, total := newIsland(c.fitness...), make([]float64, 4), 0.0
		pool := newPool(island.Members, false)
		for range draws {
			counts[c.choose(pool, c.out, &island.Rng)]++
		}
		for _, weight := range c.weights {
			total += weight
		}
		for i, weight := range c.weights {
			if got, want := counts[i]/draws, weight/total; math.Abs(got-want) > 0.008 || want == 0 && got > 0 {
				t.Errorf("%s: member %d has chance %.3f, want %.3f", name, i, got, want)
			}
		}
	}
}

// eaopt leaves a crossed but unmutated second child with its parent's fitness.
func TestNoFitnessIsStaleAndTheBestIsNeverLost(t *testing.T) {
	for name, model := range map[string]Model[float64]{"steady-state": SteadyState[float64], "plus": Plus[float64], "ring": Ring[float64], "map-elites": MapElites[float64]} {
		island, best := newIsland(3, 1, 4, 1, 5, 9, 2, 6, 5), 9.0
		for range 30 {
			now := slices.Max(breed(t, model, island))
			if now < best || slices.ContainsFunc(island.Members, func(m Member[float64]) bool { return m.Fitness != m.Entry || m.Trials != 1 }) {
				t.Fatalf("%s: after a best of %v came %+v", name, best, island.Members)
			}
			best = now
		}
		if best < 9.5 {
			t.Errorf("%s: the best is only %v", name, best)
		}
	}
}

func TestSteadyStateReplacesOnlyParentsAndBreedsFromChildrenAtOnce(t *testing.T) {
	island := newIsland(0, 0, 0, 10, 0, 0, 20, 0)
	island.Choose, island.CrossoverRate, island.MutationRate = Tournament[float64](200), 0, 1
	island.Mutate = func(x float64, _ *games.Rand) float64 { return x + 100 }
	if got, want := breed(t, SteadyState, island), []float64{0, 0, 0, 410, 0, 0, 420, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPlusKeepsTheBestOfBothGenerations(t *testing.T) {
	island := newIsland(1, 7, 3, 9)
	island.Choose, island.CrossoverRate, island.MutationRate = Tournament[float64](200), 0, 1
	children := []float64{8, 2, 0, 4}
	island.Mutate = func(float64, *games.Rand) (child float64) { child, children = children[0], children[1:]; return child }
	if got, want := breed(t, Plus, island), []float64{9, 8, 7, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnIdeaSpreadsRoundARingOnePlaceAtATime(t *testing.T) {
	island := newIsland(1, 0, 0, 0, 0, 0, 0, 0)
	island.Choose, island.CrossoverRate, island.MutationRate = Tournament[float64](200), 0, 0
	for _, want := range [][]float64{{1, 1, 0, 0, 0, 0, 0, 1}, {1, 1, 1, 0, 0, 0, 1, 1}} {
		if got := breed(t, Ring, island); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAnnealingStepsDownWithBoltzmannsChance(t *testing.T) {
	for _, c := range []struct {
		generation    int
		cooling, want float64
	}{{1, 1, math.Exp(-0.5)}, {1, 0.5, math.Exp(-1)}, {2, 0.5, math.Exp(-2)}, {1, 0, 0}} {
		island := newIsland(make([]float64, 100_000)...)
		island.Generation, island.Cooling, island.FirstSpread = c.generation, c.cooling, 2/heat
		island.Mutate = func(x float64, _ *games.Rand) float64 { return x - 1 }
		trail, taken := breed(t, Annealing, island), 0.0
		for _, end := range trail[len(trail)-len(trail)/walkSteps:] {
			taken -= end / float64(len(trail))
		}
		if math.Abs(taken-c.want) > 0.005 {
			t.Errorf("%+v: %.3f of steps down were taken", c, taken)
		}
	}
}

func TestAWalkBeginsAtItsBestFounderAndThenGoesOnFromItsEnd(t *testing.T) {
	island := newIsland(1, 50, 2)
	island.FirstSpread, island.Mutate = math.Inf(1), func(x float64, _ *games.Rand) float64 { return x - 1 }
	for _, want := range [][]float64{{49, 48, 47}, {46, 45, 44}} {
		if got := breed(t, Annealing, island); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

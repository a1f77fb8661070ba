package genome

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/internal/numbers"
	"github.com/contender/contender/internal/limit"
)

// Integers returns the entries that are so many whole numbers from min to max, as "3,-1,4".
//
// Its mutations are nudge and reset, and its crossovers are uniform and two-point.
// Its traits are gene_1, gene_2 and so on.
func Integers(length, min, max int) (Genome[[]int], error) {
	return newBounded(length, min, max, 0)
}

// Reals is [Integers] for real numbers, as "0.25,1,0.9031".
//
// It reads numbers of any precision. Those that it makes are min, max, or multiples
// of the largest power of ten that cuts the range into 10,000 steps or more, so they stay short.
func Reals(length int, min, max float64) (Genome[[]float64], error) {
	const fewestSteps, mostDecimals = 10_000, 15
	for decimals := -mostDecimals; decimals <= mostDecimals; decimals++ {
		// The slack is for ranges such as 0.2 to 0.3, which come to a little under 0.1.
		if (max-min)*math.Pow10(decimals) >= fewestSteps-0.5 && math.Max(-min, max)*math.Pow10(decimals) < 1e15 {
			return newBounded(length, min, max, decimals)
		}
	}
	if _, err := newBounded(length, min, max, 0); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("min and max are too close, at %v and %v; have the game scale its numbers", min, max)
}

func newBounded[N int | float64](length int, least, most N, decimals int) (Genome[[]N], error) {
	var err error
	if !(-limit.Gene <= least && most <= limit.Gene) {
		err = fmt.Errorf("min and max must be from %d to %d, not %v and %v", -limit.Gene, limit.Gene, least, most)
	} else if least >= most {
		err = fmt.Errorf("min must be below max, and they are %v and %v", least, most)
	}
	if err := cmp.Or(checkLength(length), err); err != nil {
		return nil, err
	}
	g := bounded[N]{row: row[N]{length, least, most, games.Trait{Name: "gene", Unit: "value"}}, decimals: decimals}
	g.first = g.stepOf(least)
	g.steps = int(g.stepOf(most) - g.first)
	return g, nil
}

// A bounded genome makes numbers on a grid, by whole steps. So no rounding differs between CPUs.
type bounded[N int | float64] struct {
	row[N]
	decimals int   // a step is a tenth to this power
	first    int64 // the step that is nearest to least
	steps    int   // from there to the one that is nearest to most
}

func (g bounded[N]) stepOf(x N) int64 { return int64(math.Round(float64(x) * math.Pow10(g.decimals))) }

// at returns the number at a step, or the bound that the step has reached.
func (g bounded[N]) at(step int64) N {
	switch {
	case step <= g.first:
		return unsigned(g.least)
	case step >= g.first+int64(g.steps):
		return unsigned(g.most)
	case g.decimals < 0:
		return N(float64(step) * math.Pow10(-g.decimals))
	}
	return N(float64(step) / math.Pow10(g.decimals))
}

func (g bounded[N]) draw(rng *games.Rand) N { return g.at(g.first + int64(rng.IntN(g.steps+1))) }

func (g bounded[N]) Random(rng *games.Rand) []N {
	entry := make([]N, g.length)
	for i := range entry {
		entry[i] = g.draw(rng)
	}
	return entry
}

// Mutate mostly nudges, and sometimes draws numbers afresh.
func (g bounded[N]) Mutate(entry []N, rng *games.Rand) []N {
	if rng.IntN(4) == 0 {
		return g.reset(entry, rng)
	}
	return g.nudge(entry, rng)
}

func (g bounded[N]) Mutations() []games.Mutation[[]N] {
	return []games.Mutation[[]N]{{Name: "nudge", Mutate: g.nudge}, {Name: "reset", Mutate: g.reset}}
}

// change returns a copy with one number changed, and with an even chance each time, another.
func change[N any](entry []N, rng *games.Rand, edit func(N) N) []N {
	entry = slices.Clone(entry)
	for again := true; again; again = len(entry) > 1 && rng.IntN(2) == 0 {
		i := rng.IntN(len(entry))
		entry[i] = edit(entry[i])
	}
	return entry
}

func (g bounded[N]) reset(entry []N, rng *games.Rand) []N {
	return change(entry, rng, func(N) N { return g.draw(rng) })
}

// nudge moves numbers by up to half of the range. A move that passes a bound ends on it, since good entries often lie there.
func (g bounded[N]) nudge(entry []N, rng *games.Rand) []N {
	const finest = 256 // parts of the range; local search takes the smaller steps
	unit := max(g.steps/finest, 1)
	return change(entry, rng, func(x N) N {
		by := int64(unit*numbers.Small(g.steps/unit/2, rng) - rng.IntN(unit))
		if x == g.most || x != g.least && rng.IntN(2) == 0 {
			by = -by
		}
		return g.at(g.stepOf(x) + by)
	})
}

func (g bounded[N]) Cross(a, b []N, rng *games.Rand) ([]N, []N) {
	return numbers.Exchange[N](a, b, numbers.Coin(rng))
}

func (g bounded[N]) Crossovers() []games.Crossover[[]N] {
	return []games.Crossover[[]N]{{Name: "uniform", Cross: g.Cross}, {Name: "two-point", Cross: func(a, b []N, rng *games.Rand) ([]N, []N) {
		return numbers.Exchange[N](a, b, numbers.Stretch(g.length, rng))
	}}}
}

// Neighbours moves one number up or down by 1, 4, 16 and so on steps, as far as its bounds.
func (g bounded[N]) Neighbours(entry []N) iter.Seq[[]N] {
	return func(yield func([]N) bool) {
		for i, x := range entry {
			for _, by := range []int64{1, -1} {
				for moved := x; by > 0 && moved < g.most || by < 0 && moved > g.least; by *= 4 {
					next := slices.Clone(entry)
					moved = g.at(g.stepOf(x) + by)
					if next[i] = moved; !yield(next) {
						return
					}
				}
			}
		}
	}
}

// Distance goes by the mean difference, as a share of the range.
func (g bounded[N]) Distance(a, b []N) float64 {
	return apart(a, b) / (differentIdeas * float64(g.length) * float64(g.most-g.least))
}

package genome

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/internal/numbers"
	"github.com/contender/contender/internal/limit"
)

// Allocation returns the entries that split a total into so many whole parts, as "50,0,30,20".
//
// Its mutations are nudge, transfer, swap and abandon, and its crossovers are
// uniform, two-point and blend. Its traits are part_1, part_2 and so on.
func Allocation(length, total int) (Genome[[]int], error) {
	if err := cmp.Or(checkLength(length), limit.Check("total", total, 1, limit.Soldiers)); err != nil {
		return nil, err
	}
	return allocation{row[int]{length, 0, total, games.Trait{Name: "part", Unit: "amount", Part: true}}, total}, nil
}

type allocation struct {
	row[int]
	total int
}

func (g allocation) Parse(line string) ([]int, error) {
	entry, err := g.row.Parse(line)
	if err != nil {
		return nil, err
	}
	var sum int64
	for _, part := range entry {
		sum += int64(part)
	}
	if sum != int64(g.total) {
		return nil, fmt.Errorf("adds up to %d, not %d", sum, g.total)
	}
	return entry, nil
}

func (g allocation) Random(rng *games.Rand) []int {
	return numbers.Uniform[int](g.length, g.total, rng)
}

func (g allocation) Mutate(entry []int, rng *games.Rand) []int {
	return g.change(entry, numbers.AnyEdit[int](rng), rng)
}

func (g allocation) Mutations() []games.Mutation[[]int] { return numbers.Mutations(g.change) }

func (g allocation) change(entry []int, edit numbers.Edit[int], rng *games.Rand) []int {
	return edit.Apply(slices.Clone(entry), g.total, rng)
}

func (g allocation) Cross(a, b []int, rng *games.Rand) ([]int, []int) {
	return g.cross(a, b, numbers.EachFromEither, rng)
}

func (g allocation) Crossovers() []games.Crossover[[]int] { return numbers.Crossovers(g.cross) }

func (g allocation) cross(a, b []int, mix numbers.Mix[int], rng *games.Rand) ([]int, []int) {
	first, second := mix(a, b, rng)
	return numbers.Apportion[int](first, g.total, rng), numbers.Apportion[int](second, g.total, rng)
}

// Neighbours moves 1, 4, 16 and so on from one part to another. Each round of
// pairs reaches every part, so that a search that stops early is not confined to the first.
func (g allocation) Neighbours(entry []int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for offset := 1; offset < g.length; offset++ {
			for from, part := range entry {
				for amount := 1; amount <= part; amount *= 4 {
					next := slices.Clone(entry)
					next[from] -= amount
					next[(from+offset)%g.length] += amount
					if !yield(next) {
						return
					}
				}
			}
		}
	}
}

// Distance goes by the share of the total that must move.
func (g allocation) Distance(a, b []int) float64 {
	return apart(a, b) / (2 * differentIdeas * float64(g.total))
}

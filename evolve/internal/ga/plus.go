package ga

import (
	"cmp"
	"context"
	"math/rand"
	"slices"

	"github.com/MaxHalford/eaopt"
)

// Plus is (μ+λ) with λ = μ, by eaopt's down-to-size model: it breeds as many
// children as there are members, and keeps the best half of them all.
func Plus[E any](ctx context.Context, island *Island[E]) error {
	parents := island.newSelector(ctx, newPool(island.Members, false))
	population := eaopt.Population{RNG: parents.rng}
	for _, m := range island.Members {
		population.Individuals = append(population.Individuals, parents.wrap(m))
	}
	model := eaopt.ModDownToSize{
		NOffsprings: uint(len(island.Members)), SelectorA: parents, SelectorB: fittest{},
		CrossRate: island.CrossoverRate, MutRate: island.MutationRate,
	}
	if err := model.Apply(&population); err != nil {
		return err
	}
	unwrap(island.Members, population.Individuals)
	return nil
}

// fittest is eaopt.SelElitism with a stable sort. The children come first and so
// win ties, which lets a population drift across a plateau.
type fittest struct{}

func (fittest) Apply(n uint, all eaopt.Individuals, _ *rand.Rand) (eaopt.Individuals, []int, error) {
	slices.SortStableFunc(all, func(a, b eaopt.Individual) int { return cmp.Compare(a.Fitness, b.Fitness) })
	return all[:n], nil, nil
}

func (fittest) Validate() error { return nil }

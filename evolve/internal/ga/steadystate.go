package ga

import (
	"context"

	"github.com/MaxHalford/eaopt"
)

// SteadyState mates two members at a time, by eaopt's model. The best two of the
// parents and their two children take the parents' places, and may mate at once.
func SteadyState[E any](ctx context.Context, island *Island[E]) error {
	parents := island.newSelector(ctx, newPool(island.Members, false))
	parents.distinct = true
	model := eaopt.ModSteadyState{Selector: parents, KeepBest: true, CrossRate: island.CrossoverRate, MutRate: island.MutationRate}
	population := eaopt.Population{Individuals: make(eaopt.Individuals, len(island.Members)), RNG: parents.rng}
	for range len(island.Members) / 2 {
		if err := model.Apply(&population); err != nil {
			return err
		}
		for _, i := range parents.indexes {
			parents.pool.set(i, population.Individuals[i].Genome.(*genome[E]).Member)
		}
	}
	return nil
}

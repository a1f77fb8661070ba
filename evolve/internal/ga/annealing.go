package ga

import (
	"context"
	"slices"

	"github.com/contender/contender/internal/portable"
)

const (
	// walkSteps is about how many steps a walk takes in a generation. Fewer make more
	// walks, which try more hills and are scored together, but each climbs more slowly.
	walkSteps = 10
	// heat is generation 0's temperature, in standard deviations of its fitness.
	// More lets walks roam further, and wastes a short run on wandering.
	heat = 0.25
)

// Annealing carries on a few walks. Each step is to a mutant that is no worse, or to
// a worse one with chance exp(-loss/temperature). See Kirkpatrick, Gelatt and Vecchi,
// "Optimization by simulated annealing" (1983). eaopt has no such model.
//
// The members are where the walks stood after each step. Of n walks, the first has
// members 0, n, 2n and so on, and begins at the best of those in generation 0.
func Annealing[E any](ctx context.Context, island *Island[E]) error {
	temperature := heat * island.FirstSpread * portable.Pow(island.Cooling, float64(island.Generation))
	walks := make([]Member[E], max(len(island.Members)/walkSteps, 1))
	for i, m := range island.Members {
		if at := &walks[i%len(walks)]; island.Generation > 1 || i < len(walks) || m.Fitness > at.Fitness {
			*at = m
		}
	}
	for step := range slices.Chunk(island.Members, len(walks)) {
		for i := range step {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			step[i] = Member[E]{Entry: island.Mutate(walks[i].Entry, &island.Rng)}
		}
		if err := island.scoreNew(ctx, step); err != nil {
			return err
		}
		for i, mutant := range step {
			if loss := walks[i].Fitness - mutant.Fitness; loss <= 0 || island.Rng.Float64() < portable.Exp(-loss/temperature) {
				walks[i] = mutant
			}
		}
		copy(step, walks)
	}
	return nil
}

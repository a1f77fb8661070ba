package ga

import "context"

// HillClimbing keeps an elite and replaces everyone else with mutants of the best.
func HillClimbing[E any](ctx context.Context, island *Island[E]) error {
	return island.replaceAllButElite(ctx, func(ctx context.Context, children, ranking []Member[E]) error {
		return Fill(ctx, children, func() E { return island.Mutate(ranking[0].Entry, &island.Rng) })
	})
}

// RandomSearch keeps an elite and replaces everyone else with random entries.
func RandomSearch[E any](ctx context.Context, island *Island[E]) error {
	return island.replaceAllButElite(ctx, func(ctx context.Context, children, _ []Member[E]) error {
		return island.fillAtRandom(ctx, children)
	})
}

// Package respond evolves replies to a mix of opponents within an allowance:
// a short run of evolve, and then climbs from its best ideas.
package respond

import (
	"context"
	"math"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
)

// Sample is how many matches an entry plays for its fitness: few, so that many entries can be tried.
const Sample = 64

// Replies returns different ideas with their values, best first. A third of the
// allowance breeds them, a sixth scores them and half is for climbing. With an
// error, it returns any that it had scored.
func Replies[E any](ctx context.Context, e *search.Evaluator[E], allowance float64, seed games.Seed) ([]search.Scored[E], error) {
	bred, err := breed(ctx, e, allowance/3, seed.For("breed"))
	if err != nil {
		return nil, err
	}
	replies, err := e.Score(ctx, choose.Ideas(e.Game, bred, budget.Count(allowance/6, e.Cost(1), 2, 16)))
	until := e.Spent + allowance/2
	for i := 0; i < len(replies) && e.Spent < until && err == nil; i++ {
		replies[i], err = e.Improve(ctx, replies[i], until-e.Spent, seed.Key(i))
	}
	search.Rank(replies)
	return replies, err
}

// breed returns the last population of a run against the mix, fittest first.
func breed[E any](ctx context.Context, e *search.Evaluator[E], allowance float64, seed games.Seed) ([]E, error) {
	const breedingCost = 3000 // nanoseconds per entry, besides its matches
	field, repeats := e.Mix.Copies(4*Sample), e.Options.Repeats
	if !e.Game.Certain(field...) && !e.Game.Remembers(field...) {
		repeats = (Sample + len(field) - 1) / len(field)
	}
	entries := allowance / (float64(float64(min(len(field), Sample)*repeats)*e.MatchCost) + breedingCost + e.Game.Info.BreedCost)
	// A population twice its generations does about as well as any other shape.
	population := min(max(int(math.Sqrt(2*entries)), 16), 300)
	generations := budget.Count(entries, float64(population), 4, 100)
	e.Spent += float64(allowance * min(float64(population*generations)/entries, 1))
	result, err := evolve.Run(ctx, e.Game, evolve.Options[E]{
		Settings: evolve.Settings{
			Seed: seed, Population: population, Generations: generations, Islands: 1, Sample: Sample, Repeats: repeats,
			LocalSearch: new(0.0), Restart: new(0), Yardstick: new(0), Finalists: new(0),
		},
		Field: field, Control: evolve.Control{Workers: e.Options.Workers},
	})
	if err != nil {
		return nil, err
	}
	return result.Population, nil
}

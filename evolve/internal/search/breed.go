package search

import (
	"context"
	"math"
	"slices"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/games"
)

// Replies evolves replies to a mix, then has the best few climb. It spends
// about allowance nanoseconds, and returns different ideas, best first.
func (g *Gauge[E]) Replies(ctx context.Context, mix Mix[E], allowance float64, seed games.Seed) ([]Scored[E], error) {
	bred, err := g.breed(ctx, mix, allowance/3, seed.For("breed"))
	if err != nil {
		return nil, err
	}
	affordable := int(allowance / 6 / (g.pairCost * float64(len(mix.Entries))))
	replies, err := g.Score(ctx, choose.Ideas(g.game, bred, min(max(affordable, 2), 16)), mix)
	if err != nil {
		return nil, err
	}
	until := g.Spent + allowance/2
	for i := range replies {
		if replies[i], err = g.Climb(ctx, replies[i], mix, until-g.Spent, seed.Key(i)); err != nil {
			break
		}
	}
	Rank(replies)
	return replies, err
}

// breed returns the last population of a run against the mix, fittest first.
func (g *Gauge[E]) breed(ctx context.Context, mix Mix[E], allowance float64, seed games.Seed) ([]E, error) {
	// Besides its matches, an entry costs some breeding.
	const sample, overhead = 64, 3000
	field := mix.Copies(4 * sample)
	repeats := 1
	if !g.certain && g.game.Series != nil {
		repeats = g.info.Repeats
	} else if !g.certain {
		repeats = (sample + len(field) - 1) / len(field)
	}
	entries := allowance / (float64(float64(min(len(field), sample)*repeats)*g.info.MatchCost) + overhead)
	population := min(max(int(math.Sqrt(2*entries)), 16), 300)
	generations := min(max(int(entries)/population, 4), 100)
	g.Spent += allowance * min(float64(population*generations)/entries, 1)
	result, err := evolve.Run(ctx, g.game, evolve.Options[E]{
		Settings: evolve.Settings{
			Seed: seed, Population: population, Generations: generations, Islands: 1, Sample: sample, Repeats: repeats,
			LocalSearch: new(0.0), Restart: new(0), Yardstick: new(0), Finalists: new(0),
		},
		Field: field, Control: evolve.Control{Workers: g.opts.Workers},
	})
	if err != nil {
		return nil, err
	}
	return result.Population, nil
}

// Genomes returns all of a game's genomes, or false if they are too many to list.
func Genomes[E any](game *games.Capabilities[E]) ([]E, bool) {
	enumerator := game.Enumerator
	if enumerator == nil {
		return nil, false
	}
	all, count, ok := enumerator.Genomes()
	if !ok {
		return nil, false
	}
	return slices.AppendSeq(make([]E, 0, count), all), true
}

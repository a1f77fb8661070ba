// Package forecast models a tournament's next field from its past rounds, so
// that an entry can be evolved for the opponents that it will really meet.
//
// People read the results and adapt, so the best reply to the last round does
// badly in the next. The model is a cognitive hierarchy, after Camerer, Ho and
// Chong, "A cognitive hierarchy model of games" (2004): most people repeat the
// past, some copy its winners, some optimise against it, and some optimise
// against all of those.
package forecast

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
)

// The model's constants. A score is linear in the shares, so the best entry
// for a range of shares is the best for their mean, which these stand for.
const (
	repeaters  = 0.60 // enter something from a past round, any round alike
	copiers    = 0.10 // change one of the last round's winners a little
	optimisers = 0.15 // at each of two levels

	winners = 10  // how many of the last round's leaders get copied
	changes = 4   // the most mutations that a copier makes
	effort  = 100 // how many changes an optimiser tries
)

// Options say how to forecast. The zero value is ready to use.
type Options struct {
	Seed    games.Seed
	Workers int // 0 means one per core
	// Progress, if not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Progress func(share float64)
}

func (o Options) arena() arena.Options {
	return arena.Options{Seed: o.Seed, Workers: o.Workers, Progress: o.Progress}
}

// Field returns a modelled next field, given the past rounds, oldest first. It
// is as large as the game's speed allows, whatever the rounds' sizes. If ctx ends
// first, it returns ctx's cause with the part that it had modelled.
func Field[E any](ctx context.Context, game games.Breeder[E], rounds [][]E, opts Options) (field []E, err error) {
	defer parallel.Recover(&err)
	if len(rounds) == 0 || slices.ContainsFunc(rounds, func(round []E) bool { return len(round) == 0 }) {
		return nil, errors.New("a forecast needs at least one past round, and an entry in each")
	}
	able := games.CapabilitiesOf(game)
	m := model[E]{able, opts.arena()}
	m.opts.Seed = opts.Seed.For("forecast")
	size := min(max(math.Sqrt(budget.Optimisers/(2*optimisers*effort*m.game.Info.MatchCost)), 100), 12_000)
	count := func(share float64) int { return int(math.Ceil(share * size)) }

	for _, round := range rounds {
		field = append(field, spread(round, count(repeaters/float64(len(rounds))))...)
	}
	past, last := m.genomes(field), rounds[len(rounds)-1]
	ranked, err := standings(ctx, able, last, m.opts.Part(0, 0.1))
	if err != nil {
		return field, err
	}
	leaders := m.genomes(ranked)
	field = append(field, m.copies(leaders[:min(winners, len(leaders))], count(copiers))...)

	opponents := last
	if !able.Certain(last...) || len(last) > len(field) {
		opponents = spread(last, len(field))
	}
	for level := range 2 {
		opts := m.opts.Part(0.1+0.45*float64(level), 0.55+0.45*float64(level))
		opts.Seed = opts.Seed.For("level").Key(level)
		optimised, err := m.optimise(ctx, past, opponents, count(optimisers), opts)
		if err != nil {
			return field, err
		}
		field = append(field, optimised...)
		opponents = field
	}
	return field, nil
}

type model[E any] struct {
	game *games.Capabilities[E]
	opts arena.Options
}

// spread returns n entries taken evenly from a list, repeating them if it is shorter.
func spread[E any](list []E, n int) []E {
	taken := make([]E, n)
	for k := range taken {
		taken[k] = list[(2*k+1)*len(list)/(2*n)]
	}
	return taken
}

// genomes returns the entries that can be changed, or a random one if none can.
func (m model[E]) genomes(entries []E) []E {
	genomes := slices.DeleteFunc(slices.Clone(entries), func(e E) bool { return arena.Breedable(m.game, e) != nil })
	if len(genomes) == 0 {
		rng := m.opts.Seed.For("genome").Rand()
		return []E{m.game.Random(&rng)}
	}
	return genomes
}

// standings returns a round's entries in their finishing order.
func standings[E any](ctx context.Context, game *games.Capabilities[E], round []E, opts arena.Options) ([]E, error) {
	totals, err := arena.RoundRobin(ctx, game, round, opts)
	if err != nil {
		return nil, err
	}
	ranking := game.Info.Ranking
	ranked := make([]search.Scored[E], len(round))
	for i, total := range totals {
		ranked[i] = search.Scored[E]{Entry: round[i], Value: ranking.Score(total)}
	}
	search.Rank(ranked)
	return search.Entries(ranked), nil
}

// copies returns n slightly changed copies of the leaders.
func (m model[E]) copies(leaders []E, n int) []E {
	rng := m.opts.Seed.For("copiers").Rand()
	copies := spread(leaders, n)
	for i := range copies {
		for range 1 + rng.IntN(changes) {
			copies[i] = m.game.Mutate(copies[i], &rng)
		}
	}
	return copies
}

// optimise returns the entries of n people who each start from a past entry and
// keep any change that scores more against the opponents. They tire long before
// the optimum, as real entrants do.
func (m model[E]) optimise(ctx context.Context, past, opponents []E, n int, opts arena.Options) ([]E, error) {
	field, entries := search.NewEvaluator(m.game, m.game.Info.Ranking.Score, search.Even(opponents), opts), spread(past, n)
	count := opts.Progress.Counter(n)
	return entries, parallel.Do(ctx, opts.Workers, n, func(i int) (err error) {
		rng := opts.Seed.Key(i).Rand()
		person := field.Amateur(games.Seed(rng.Uint64()))
		// The start is scored too, and half a try keeps rounding from adding one.
		entries[i], err = person.Climb(ctx, entries[i], person.Cost(1)*(effort+0.5), &rng)
		count(1)
		return err
	})
}

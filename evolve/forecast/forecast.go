// Package forecast models the field of a contest that is yet to be played, so
// that an entry can be evolved for the opponents that it will really meet.
//
// With only the rules to go on, the field is the game's [games.CrowdModel]. Past
// rounds add to that, by their number of entries. People also read the results and
// adapt, but how many do is uncertain, so the model has several scenarios.
package forecast

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// usualEntrants is the size of a contest that has no past to tell it by.
const usualEntrants = 50

// Options say how to forecast. The zero value is ready to use.
type Options struct {
	Seed    games.Seed
	Workers int // 0 means one per core
	// Progress, if not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Progress func(share float64)

	// Entrants is the expected number of other entrants. The default is the last round's, or 50.
	Entrants int
	// Portfolio is how many entries will be sent in, if more than one.
	Portfolio int
	// Carried lists the positions of rounds that came from [games.CrowdModel.Carry].
	// Together they count for no more than the model of the crowd does.
	Carried []int
}

func (o Options) arena() arena.Options {
	return arena.Options{Seed: o.Seed, Workers: o.Workers, Progress: o.Progress}
}

// Model returns a modelled field, and how the next contest is drawn from it. Both
// go into evolve.Options. Past rounds are oldest first, and there may be none.
//
// The field is as large as the game's speed allows, whatever the rounds' sizes. If
// ctx ends first, Model returns ctx's cause with the part that it had modelled, if any.
func Model[E any](ctx context.Context, game games.Breeder[E], rounds [][]E, opts Options) (field []E, contest outlook.Contest, err error) {
	defer parallel.Recover(&err)
	if slices.ContainsFunc(rounds, func(round []E) bool { return len(round) == 0 }) {
		return nil, contest, errors.New("a forecast needs an entry in each past round")
	}
	able := games.CapabilitiesOf(game)
	if !able.Breeds {
		return nil, contest, games.ErrPlayOnly
	}
	contest = outlook.Contest{Entrants: cmp.Or(opts.Entrants, usualEntrants), Portfolio: opts.Portfolio, Worth: able.Crowd.Worth, Basis: able.Crowd.Basis}
	steps := opts.arena()
	steps.Seed = steps.Seed.For("forecast")
	m := newModel(arena.Adapt(ctx, able, slices.Concat(rounds...), false), rounds, opts.Carried, steps)
	var people people[E]
	if len(rounds) == 0 {
		people, err = m.newcomers(ctx, m.size, steps)
		contest.Scenarios = effortScenarios(float64(len(people.keen)) / float64(max(len(people.keen)+len(people.others), 1)))
	} else {
		contest.Entrants = cmp.Or(opts.Entrants, len(rounds[len(rounds)-1]))
		if contest.Scenarios, err = m.adaptationScenarios(ctx, steps.Part(0, 0.3)); err == nil || parallel.Stopped(ctx, err) {
			people, err = m.returners(ctx, m.size, meanKeen(contest.Scenarios), steps.Part(0.3, 1))
		}
	}
	field, contest.Keen = slices.Concat(people.others, people.keen), len(people.keen)
	if err == nil {
		err = contest.Check(len(field))
	}
	return field, contest, err
}

// Field returns the field of [Model].
func Field[E any](ctx context.Context, game games.Breeder[E], rounds [][]E, opts Options) (field []E, err error) {
	field, _, err = Model(ctx, game, rounds, opts)
	return field, err
}

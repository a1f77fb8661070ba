package forecast

import (
	"context"
	"math"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
)

// These are reasoned, not fitted: few contests have enough rounds to fit them to.
const (
	// mostTweaks blur a past entry, or a copy of a winner. With none, a search would
	// learn the past rounds' accidents, and with many it would lose their habits.
	mostTweaks = 2
	// leaders is how many of the last round's best get copied.
	leaders = 10
	// adapterTries is the effort of someone who optimises against the past. They
	// tire long before the optimum, as real entrants do.
	adapterTries = 100
)

// A modelled field is large enough for its scores to be good to half a percent, unless the game is slow.
const mostPeople, fewestPeople = 12_000, 200

// A model makes up the people of the round after some past ones.
type model[E any] struct {
	game    *games.Capabilities[E]
	rounds  [][]E
	carried []int
	size    int
	// stamina is the share of their tries that people make. It is below 1 in a very slow game.
	stamina float64
}

// people are the entries of a modelled field. The keen are those of [outlook.Contest.Keen].
type people[E any] struct{ others, keen []E }

func newModel[E any](game *games.Capabilities[E], rounds [][]E, carried []int, opts arena.Options) model[E] {
	const usualTries, tryCost = 50, 2000 // nanoseconds, besides a try's matches
	past := slices.Concat(rounds...)
	person := usualTries * (float64(search.Imagined*arena.MatchCost(game, past, opts)) + tryCost + game.Info.BreedCost)
	size := min(
		budget.Count(budget.Tinkering, person, fewestPeople, mostPeople),
		budget.Count(budget.Judging, 10*arena.ExpectCost(game, mostPeople, opts, past...), fewestPeople, mostPeople),
	)
	return model[E]{game, rounds, carried, size, min(2*budget.Tinkering/(person*float64(size)), 1)}
}

// newcomers returns n people who have only the rules to go on. The keen have tried
// to improve their first ideas. With an error from ctx, some have not got that far.
func (m model[E]) newcomers(ctx context.Context, n int, opts arena.Options) (p people[E], err error) {
	entries, tries := make([]E, n), make([]int, n)
	err = parallel.Do(ctx, opts.Workers, n, func(i int) error {
		entries[i], tries[i] = m.game.Crowd.Person(new(opts.Seed.For("person").Key(i).Rand()))
		return nil
	})
	if err != nil {
		return p, err
	}
	err = m.tinker(ctx, entries, slices.Clone(tries), slices.Clone(entries), opts)
	for i, entry := range entries {
		if tries[i] > 0 {
			p.keen = append(p.keen, entry)
		} else {
			p.others = append(p.others, entry)
		}
	}
	return p, err
}

func (m model[E]) tinker(ctx context.Context, entries []E, tries []int, opponents []E, opts arena.Options) error {
	for i := range tries {
		tries[i] = int(float64(tries[i]) * m.stamina)
	}
	opts.Seed = opts.Seed.For("tinker")
	return search.Tinker(ctx, m.game, entries, tries, opponents, opts)
}

// evidence returns each round's share of all that is known, and their sum. The rest is the model of the crowd.
func (m model[E]) evidence() (counts []float64, past float64) {
	worth, carried, total := m.game.Crowd.Worth, 0.0, 0.0
	for r, round := range m.rounds {
		if counts = append(counts, float64(len(round))); slices.Contains(m.carried, r) {
			carried += counts[r]
		}
	}
	for r := range counts {
		if slices.Contains(m.carried, r) {
			counts[r] = float64(counts[r] * min(worth/carried, 1))
		}
		total += counts[r]
	}
	for r := range counts {
		counts[r] /= total + worth
	}
	return counts, total / (total + worth)
}

// returners returns about n people of a contest with a past, of whom a share adapt to
// it. The others play as past entrants or newcomers did. With an error from ctx, it
// returns those that it had.
func (m model[E]) returners(ctx context.Context, n int, adapting float64, opts arena.Options) (p people[E], err error) {
	shares, past := m.evidence()
	count := func(share float64) int { return int(math.Round(float64(n) * share)) }
	soFar := 0.0 // rounded as a whole, or many small rounds would each come to nobody
	for r, round := range m.rounds {
		soFar += shares[r]
		p.others = append(p.others, choose.Spread(round, count((1-adapting)*soFar)-len(p.others))...)
	}
	if err := m.blur(ctx, p.others, opts.Seed.For("past"), opts.Workers); err != nil {
		return p, err
	}
	fresh, err := m.newcomers(ctx, count((1-adapting)*(1-past)), opts.Part(0, 0.4))
	if p.others = slices.Concat(p.others, fresh.others, fresh.keen); err != nil {
		return p, err
	}
	p.keen, err = m.adapters(ctx, p.others, max(count(adapting/3), 1), opts.Part(0.4, 1))
	return p, err
}

// adapters returns three kinds of people, so many of each, as in Camerer, Ho and
// Chong, "A cognitive hierarchy model of games" (2004). The first copy the last
// round's leaders, the second optimise against it, and the third against everyone else.
func (m model[E]) adapters(ctx context.Context, others []E, each int, opts arena.Options) ([]E, error) {
	last := m.rounds[len(m.rounds)-1]
	ranked, err := standings(ctx, m.game, last, opts.Part(0, 0.1))
	if err != nil {
		return nil, err
	}
	adapters := choose.Spread(ranked[:min(leaders, (len(ranked)+4)/5)], each)
	if err := m.blur(ctx, adapters, opts.Seed.For("copies"), opts.Workers); err != nil {
		return nil, err
	}
	opponents := last
	for level := range 2 {
		step := opts.Part(0.1+0.45*float64(level), 0.55+0.45*float64(level))
		step.Seed = step.Seed.For("level").Key(level)
		optimisers := choose.Spread(others, each)
		for i, entry := range optimisers {
			if arena.Breedable(m.game, entry) != nil {
				optimisers[i], _ = m.game.Crowd.Person(new(step.Seed.For("person").Key(i).Rand()))
			}
		}
		if err := m.tinker(ctx, optimisers, slices.Repeat([]int{adapterTries}, each), opponents, step); err != nil {
			return adapters, err
		}
		adapters = append(adapters, optimisers...)
		// Those who think this far expect as many adapters as others.
		opponents = slices.Concat(choose.Spread(others, len(adapters)), adapters)
	}
	return adapters, nil
}

// blur changes each of some entries a little, or not at all, in place.
func (m model[E]) blur(ctx context.Context, entries []E, seed games.Seed, workers int) error {
	return parallel.Do(ctx, workers, len(entries), func(i int) error {
		if rng := seed.Key(i).Rand(); arena.Breedable(m.game, entries[i]) == nil {
			for range rng.IntN(mostTweaks + 1) {
				entries[i] = m.game.Crowd.Tweak(entries[i], &rng)
			}
		}
		return nil
	})
}

// standings returns a round's entries in their finishing order. Where their round
// robin would be slow, each meets only some of the others.
func standings[E any](ctx context.Context, game *games.Capabilities[E], round []E, opts arena.Options) ([]E, error) {
	return search.NewEvaluator(game, game.Info.Ranking.Score, search.Even(round), opts).Race(ctx, round, budget.PlayedStandings, opts.Seed.For("standings"))
}

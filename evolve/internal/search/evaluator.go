// Package search holds what every search for a good reply is made of: an
// [Evaluator] of entries against a mix of opponents, one race that ranks many
// entries cheaply, and one climb that improves a single entry.
//
// Work is measured in the nanoseconds of package budget, never by the clock.
package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/payoff"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/portable"
	"github.com/contender/contender/internal/stats"
)

// FewestOpponents is the smallest sample of a mix. Fewer would rank entries by little more than chance.
const FewestOpponents = 6

// An Evaluator values entries against a mix, by the mean per match of a value
// that is linear in outcomes. It serves one goroutine, and spreads its work over others.
type Evaluator[E any] struct {
	*account[E]
	Mix   Mix[E]
	even  bool
	field *arena.Field[E] // the mix's entries
}

// An account is what an evaluator keeps when its opponents change.
type account[E any] struct {
	// Spent is the work so far, and Matches counts those played. It leaves out
	// exact odds and a game's own local search.
	Spent, Matches float64

	Game *games.Capabilities[E]
	// Options hold the length of the shortest meeting that says anything.
	Options arena.Options
	// MatchCost is the work of one played match against these opponents.
	MatchCost float64

	value func(games.Outcome) float64
	// pairCost is the work of one entry's accurate value against another.
	pairCost float64
	// expected is nil if playing a pair once gives its value.
	expected *expectations[E]
	// piece is how many of its moves a climb scores at a time.
	piece int
	// tweak, if not nil, makes all of a climb's moves, in place of the game's neighbours and its own local search.
	tweak func(E, *games.Rand) E
}

// NewEvaluator returns an evaluator against a mix. The seed of opts fixes all of
// its luck, and its repeats matter only to a game with series.
func NewEvaluator[E any](game *games.Capabilities[E], value func(games.Outcome) float64, mix Mix[E], opts arena.Options) *Evaluator[E] {
	opts.Progress = nil
	a := &account[E]{Game: game, value: value, Options: opts, MatchCost: arena.MatchCost(game, mix.Entries, opts), piece: 32}
	if a.Options.Repeats = cmp.Or(opts.Repeats, game.Info.Repeats); !game.Remembers(mix.Entries...) {
		a.Options.Repeats = 1
	}
	a.pairCost = a.MatchCost * float64(a.Options.Repeats)
	if !game.Certain(mix.Entries...) {
		a.pairCost = arena.ExpectCost(game, len(mix.Entries), opts, mix.Entries...)
		a.expected = newExpectations(game, len(mix.Entries), opts)
	}
	return (&Evaluator[E]{account: a}).Against(mix)
}

// Against returns an evaluator for other opponents of the same kind. The two share their spending.
func (e *Evaluator[E]) Against(mix Mix[E]) *Evaluator[E] {
	return &Evaluator[E]{e.account, mix, mix.isEven(), arena.NewField(e.Game, mix.Entries)}
}

// Quick returns an evaluator for one of many climbs that run side by side, with
// spending of its own. An entry's value is whatever it gets from meeting each
// opponent once, in so many matches. Every entry has the same luck, which makes
// their values comparable. The mix must be even.
func (e *Evaluator[E]) Quick(luck games.Seed, repeats int) *Evaluator[E] {
	quick := *e
	quick.account = &account[E]{
		Game: e.Game, value: e.value, Options: arena.Options{Seed: luck, Repeats: repeats, Workers: 1},
		MatchCost: e.MatchCost, pairCost: e.MatchCost * float64(repeats), piece: 1,
	}
	return &quick
}

// Cost returns the work of scoring so many entries.
func (e *Evaluator[E]) Cost(entries int) float64 {
	return float64(e.pairCost * float64(entries) * float64(len(e.Mix.Entries)))
}

// Score returns the entries with their values, best first, as accurately as
// their game allows: by playing where there is no luck, else by exact odds, else
// by many matches on a fixed seed.
func (e *Evaluator[E]) Score(ctx context.Context, entries []E) ([]Scored[E], error) {
	scored, err := e.Values(ctx, entries)
	Rank(scored)
	return scored, err
}

// Values is Score in the entries' own order.
func (e *Evaluator[E]) Values(ctx context.Context, entries []E) ([]Scored[E], error) {
	if e.even && e.expected == nil {
		return e.play(ctx, entries, e.field, e.Options)
	}
	table, err := e.Table(ctx, entries)
	if err != nil {
		return nil, err
	}
	scored := make([]Scored[E], len(entries))
	for i, row := range table {
		scored[i] = Scored[E]{entries[i], portable.Dot(row, e.Mix.Weights)}
	}
	return scored, nil
}

// Table returns each entry's accurate value against each entry of the mix.
func (e *Evaluator[E]) Table(ctx context.Context, entries []E) (payoff.Matrix, error) {
	opts := payoff.Options{Repeats: 1, Value: e.value, Workers: e.Options.Workers}
	if e.expected == nil {
		opts.Repeats = e.Options.Repeats
		opts.Value = func(meeting games.Outcome) float64 { return e.value(meeting) / float64(e.Options.Repeats) }
		e.Spent, e.Matches = e.Spent+e.Cost(len(entries)), e.Matches+float64(len(entries)*len(e.Mix.Entries)*opts.Repeats)
		return payoff.Between(ctx, e.Game, entries, e.Mix.Entries, opts)
	}
	table, err := payoff.Between(ctx, e.expected.game, entries, e.Mix.Entries, opts)
	pairs, matches := e.expected.settle()
	e.Spent, e.Matches = e.Spent+float64(e.pairCost*float64(pairs)), e.Matches+matches
	return table, err
}

// estimate values entries, in their order, as surely as an allowance buys: by
// Values if that is affordable, and otherwise by playing some or all of the mix.
func (e *Evaluator[E]) estimate(ctx context.Context, entries []E, allowance float64, seed games.Seed) (scored []Scored[E], accurate bool, err error) {
	opts := e.Options
	opts.Seed = seed
	meetings := budget.Count(allowance, e.MatchCost*float64(opts.Repeats*len(entries)), FewestOpponents, math.MaxInt32)
	if e.Cost(len(entries)) <= allowance || e.expected == nil && meetings >= len(e.Mix.Entries) {
		scored, err = e.Values(ctx, entries)
		return scored, true, err
	}
	opponents := e.Mix.sample(meetings, seed.For("opponents"))
	if e.expected != nil && !e.Game.Remembers(opponents...) {
		opts.Repeats = min(meetings/len(opponents), 100_000)
	}
	scored, err = e.play(ctx, entries, arena.NewField(e.Game, opponents), opts)
	return scored, false, err
}

// play values entries, in their order, by one meeting with each of some opponents.
func (e *Evaluator[E]) play(ctx context.Context, entries []E, opponents *arena.Field[E], opts arena.Options) ([]Scored[E], error) {
	matches := float64(len(opponents.Entries)) * float64(opts.Repeats)
	e.Matches += float64(matches * float64(len(entries)))
	e.Spent += float64(e.MatchCost * matches * float64(len(entries)))
	totals, err := opponents.Play(ctx, entries, opts)
	if err != nil {
		return nil, err
	}
	scored := make([]Scored[E], len(entries))
	for i, total := range totals {
		scored[i] = Scored[E]{entries[i], e.value(total) / matches}
	}
	return scored, nil
}

// Sample plays an entry against opponents drawn from the mix, in so many meetings
// of the usual length, on luck that no search has seen. It returns the mean
// outcome per match, and the margin of its value. If ctx ends first, it returns those of the
// meetings that it has finished, or ctx's cause if they are too few for a margin.
func (e *Evaluator[E]) Sample(ctx context.Context, entry E, meetings int) (mean games.Outcome, margin float64, err error) {
	game, outcomes, repeats := e.Game.WithContext(ctx), make([]*games.Outcome, meetings), e.Options.Repeats
	err = parallel.Do(ctx, e.Options.Workers, meetings, func(i int) error {
		rng := e.Options.Seed.For("sample").Key(i).Rand()
		opponent := e.Mix.Entries[rng.IntN(len(e.Mix.Entries))]
		if !e.even {
			opponent = e.Mix.At(rng.Float64())
		}
		outcomes[i] = new(game.Meet(entry, opponent, games.Seed(rng.Uint64()), repeats).Times(1 / float64(repeats)))
		return nil
	})
	outcomes = slices.DeleteFunc(outcomes, func(o *games.Outcome) bool { return o == nil })
	if err != nil && (len(outcomes) < 2 || !parallel.Stopped(ctx, err)) {
		return mean, 0, err
	}
	e.Matches += float64(len(outcomes) * repeats)
	var values stats.Sample
	for _, outcome := range outcomes {
		mean.Add(*outcome)
		values.Add(e.value(*outcome))
	}
	return mean.Times(1 / float64(len(outcomes))), values.Margin(), nil
}

// Meetings returns how many meetings of [Evaluator.Sample] an allowance buys.
func (e *Evaluator[E]) Meetings(allowance float64) int {
	// An interval needs several, and past the most it is narrower than anyone reads.
	const fewest, most = 8, 200_000
	return budget.Count(allowance, e.MatchCost*float64(e.Options.Repeats), fewest, most)
}

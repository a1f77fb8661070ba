package payoff

import (
	"context"
	"errors"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/progress"
	"github.com/contender/contender/internal/stats"
)

// An Expectation is what each entry can expect to score per match against each, itself included.
type Expectation struct {
	Matrix
	// Margins are half the widths of the 95% intervals, or nil if nothing was sampled.
	Margins Matrix
	// Method says whether the payoffs are exact or sampled, and by which way of playing if the game has several.
	Method string
	// Matches is how many each pair played, if they were sampled.
	Matches int
}

// Expect returns the expected payoffs of entries against each other. They are exact if there is no
// luck, or if the game can work out all the odds in a minute or so. It does not use [Options].Value.
func Expect[E any](ctx context.Context, game games.Game[E], entries []E, opts Options) (e Expectation, err error) {
	defer parallel.Recover(&err)
	able := games.CapabilitiesOf(game)
	opts.Value = nil
	pairs := float64(len(entries)) * float64(len(entries)+1) / 2
	if able.Expecter != nil && pairs*able.Info.ExpectCost <= budget.ExactPayoffs {
		if m, err := Among(ctx, onlyOdds(able), entries, opts); !errors.Is(err, errNoOdds) {
			return Expectation{Matrix: m, Method: arena.Method(able, false)}, err
		}
	}
	if able.Certain(entries...) || len(entries) == 0 {
		m, err := Among(ctx, able, entries, opts)
		return Expectation{Matrix: m, Method: arena.Method(arena.AsPlayed(able), false)}, err
	}
	return sample(ctx, able, entries, pairs, opts)
}

var errNoOdds = errors.New("a pair has no exact odds")

// onlyOdds returns the game whose every match ends in its expectation, or else in errNoOdds.
func onlyOdds[E any](game *games.Capabilities[E]) *games.Capabilities[E] {
	odds := arena.Variant(game, func(_ context.Context, a, b E, _ games.Seed, repeats int) games.Outcome {
		outcome, ok := game.Odds(a, b)
		if !ok {
			games.Fail(errNoOdds)
		}
		return outcome.Times(float64(repeats))
	})
	odds.Info.MatchCost = game.Info.ExpectCost
	return odds
}

// sample plays several round robins, and takes each payoff's interval from how they differ.
func sample[E any](ctx context.Context, game *games.Capabilities[E], entries []E, pairs float64, opts Options) (Expectation, error) {
	const leastRounds, mostRounds, mostMatches = 4, 30, 100_000
	length := max(opts.Repeats, 1)
	if opts.Repeats == 0 && game.Remembers(entries...) {
		length = game.Info.Repeats
	}
	cost := pairs * arena.MatchCost(game, entries, arena.Options{Repeats: length})
	matches := budget.Count(budget.SampledPayoffs, cost, 1, mostMatches)
	rounds := min(max(matches/length, leastRounds), mostRounds)
	if !game.Remembers(entries...) { // where it does, a longer meeting is another game
		length = max(length, matches/rounds)
	}

	n := len(entries)
	samples := make([]stats.Sample, n*n)
	for round := range rounds {
		part := Options{Seed: opts.Seed.Key(round), Repeats: length, Workers: opts.Workers, Progress: progress.Func(opts.Progress).Step(round, rounds)}
		t, err := newTable(game, 0, entries, part)
		if err != nil {
			return Expectation{}, err
		}
		err = t.play(ctx, entries, true, func(i, j int, theirs games.Outcome) {
			mine, yours := t.Value(theirs.Flip()), t.Value(theirs)
			if i == j { // both seats are the same entry's, and this way a constant sum stays one
				samples[i*n+i].Add((mine + yours) / 2)
				return
			}
			samples[i*n+j].Add(mine)
			samples[j*n+i].Add(yours)
		})
		if err != nil {
			return Expectation{}, err
		}
	}
	e := Expectation{Matrix: newMatrix(n, n), Margins: newMatrix(n, n), Method: arena.SampleMethod(game), Matches: rounds * length}
	for k, margin := range stats.Margins(samples) {
		e.Matrix[k/n][k%n], e.Margins[k/n][k%n] = samples[k].Mean(), margin
	}
	return e, nil
}

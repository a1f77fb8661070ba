package arena

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/stats"
)

// An Estimate is an expected total, exact or sampled.
type Estimate struct {
	games.Outcome
	// Sampled reports that some of it comes from sampled matches.
	Sampled bool
	// Margin is half the width of the 95% interval of its score.
	Margin float64
	// Played counts the matches that it took.
	Played float64
}

// Expect returns each entry's expected total against the whole field. A meeting
// is worked out exactly where the game can, and otherwise averaged over enough
// samples for at least 10,000 matches per entry, or as few as 1,000 if they are slow.
// As in a batch, points may be left out if the ranking does not count them.
func Expect[E any](ctx context.Context, game *games.Capabilities[E], entries, field []E, opts Options) (estimates []Estimate, err error) {
	defer parallel.Recover(&err)
	estimates = make([]Estimate, len(entries))
	if playIsExact(game, entries) && playIsExact(game, field) {
		totals, err := NewField(game, field).Play(ctx, entries, opts)
		for i, total := range totals {
			estimates[i] = Estimate{Outcome: total, Played: total.Matches()}
		}
		return estimates, err
	}
	err = expectEach(ctx, game, entries, field, opts, func(i int, total Estimate, _ []games.Outcome) { estimates[i] = total })
	return estimates, err
}

// ExpectPair is Expect for one meeting. It never leaves out the points.
func ExpectPair[E any](ctx context.Context, game *games.Capabilities[E], a, b E, opts Options) (estimate Estimate, err error) {
	defer parallel.Recover(&err)
	if playIsExact(game, []E{a, b}) {
		return Estimate{Outcome: game.WithContext(ctx).Meet(a, b, opts.Seed, opts.repeats(game.Info))}, nil
	}
	if game.Cost.Prepare != nil {
		jobs := game.Cost.Prepare(a, b)
		if err := parallel.Do(ctx, opts.Workers, len(jobs), func(i int) error { jobs[i](); return nil }); err != nil {
			return Estimate{}, err
		}
	}
	err = expectEach(ctx, game, []E{a}, []E{b}, opts, func(_ int, total Estimate, _ []games.Outcome) { estimate = total })
	return estimate, err
}

// expectEach tells visit each entry's total in turn, with each opponent's side of their meeting.
func expectEach[E any](ctx context.Context, game *games.Capabilities[E], entries, field []E, opts Options, visit func(i int, total Estimate, theirs []games.Outcome)) error {
	pairs := newEstimator(game, len(field), opts)
	meetings := len(entries) * len(field)
	count := opts.Progress.Counter(meetings)
	// Meetings go a piece at a time, which bounds memory and fills the cores
	// whether the entries or the opponents are many.
	parts := make([]pairEstimate, min(4096, meetings))
	theirs := make([]games.Outcome, len(field))
	var total Estimate
	variance := 0.0
	for first := 0; first < meetings; first += len(parts) {
		parts = parts[:min(len(parts), meetings-first)]
		err := parallel.Do(ctx, opts.Workers, len(parts), func(k int) error {
			i, j := (first+k)/len(field), (first+k)%len(field)
			parts[k] = pairs.estimate(ctx, entries[i], field[j], opts.Seed.Key(i).Key(j))
			count(1)
			return nil
		})
		if err != nil {
			return err
		}
		for k, part := range parts {
			i, j := (first+k)/len(field), (first+k)%len(field)
			total.Add(part.mean)
			total.Played += part.played
			total.Sampled = total.Played > 0
			variance += part.variance
			theirs[j] = part.mean.Flip()
			if j == len(field)-1 {
				total.Margin = stats.Margin(variance)
				visit(i, total, theirs)
				total, variance = Estimate{}, 0
			}
		}
	}
	return nil
}

// ExpectRoundRobin returns each entry's expected total in a round robin, and
// whether any meeting had to be sampled.
func ExpectRoundRobin[E any](ctx context.Context, game *games.Capabilities[E], entries []E, opts Options) (totals []games.Outcome, sampled bool, err error) {
	defer parallel.Recover(&err)
	if playIsExact(game, entries) {
		totals, err = RoundRobin(ctx, game, entries, opts)
		return totals, false, err
	}
	pairs := newEstimator(game, len(entries), opts)
	var anySampled atomic.Bool
	expected := Variant(game, func(ctx context.Context, a, b E, seed games.Seed, _ int) games.Outcome {
		part := pairs.estimate(ctx, a, b, seed)
		if part.played > 0 {
			anySampled.Store(true)
		}
		return part.mean
	})
	totals, err = roundRobin(ctx, NewBatch(ctx, expected, entries, 1), entries, blockSize(len(entries), pairs.cost(entries), expected), pairs.repeats, opts)
	return totals, anySampled.Load(), err
}

// ExpectCost returns roughly the nanoseconds that Expect spends on one meeting
// with an entry of a field of this size, if its entries are like these.
func ExpectCost[E any](game *games.Capabilities[E], fieldSize int, opts Options, like ...E) float64 {
	return newEstimator(game, fieldSize, opts).cost(like)
}

// ExpectMeeting returns the function by which Expect works out one meeting with
// an entry of a field of this size, scaled to a single match. It also returns
// how many matches it had to play.
func ExpectMeeting[E any](game *games.Capabilities[E], fieldSize int, opts Options) func(ctx context.Context, a, b E, seed games.Seed) (games.Outcome, float64) {
	pairs := newEstimator(game, fieldSize, opts)
	return func(ctx context.Context, a, b E, seed games.Seed) (games.Outcome, float64) {
		part := pairs.estimate(ctx, a, b, seed)
		return part.mean.Times(1 / float64(pairs.repeats)), part.played
	}
}

// playIsExact reports whether playing these entries once gives their expectation.
func playIsExact[E any](game *games.Capabilities[E], entries []E) bool {
	return game.Expecter == nil && game.Certain(entries...)
}

// An estimator works out single meetings.
type estimator[E any] struct {
	game    *games.Capabilities[E]
	info    games.Info
	repeats int
	// A meeting that must be sampled is played this many times, at this length.
	samples, length int
}

type pairEstimate struct {
	mean     games.Outcome
	variance float64 // of the mean's score
	played   float64 // matches; none if the mean is exact
}

func newEstimator[E any](game *games.Capabilities[E], fieldSize int, opts Options) estimator[E] {
	e := estimator[E]{game: game, info: game.Info}
	e.repeats = opts.repeats(e.info)
	fieldSize = max(fieldSize, 1)
	matches := budget.Count(budget.Samples, e.info.MatchCost, cmp.Or(opts.FewestSamples, UsualFewestSamples), 10_000)
	e.samples, e.length = max(4, matches/fieldSize, e.repeats), 1
	if game.Series != nil {
		// Only whole series are independent, and an interval needs a few dozen.
		e.samples, e.length = max(4, 40/fieldSize, matches/(fieldSize*e.repeats)), e.repeats
	}
	return e
}

func (e estimator[E]) cost(opponents []E) float64 {
	matches := float64(e.length * e.samples)
	switch {
	case costsExtra(e.game, opponents): // so some meetings are sampled
		return e.info.ExpectCost + float64(MatchCost(e.game, opponents, Options{Repeats: e.repeats})*matches)
	case e.game.Expecter != nil:
		return e.info.ExpectCost
	case e.info.Certain:
		return e.info.MatchCost
	}
	return e.info.MatchCost * matches
}

func (e estimator[E]) estimate(ctx context.Context, a, b E, seed games.Seed) pairEstimate {
	if outcome, ok := e.game.Odds(a, b); ok {
		return pairEstimate{mean: outcome.Times(float64(e.repeats))}
	}
	var total games.Outcome
	var scores stats.Sample
	game := e.game.WithContext(ctx)
	add := func(outcome games.Outcome) {
		total.Add(outcome)
		scores.Add(e.info.Ranking.Score(outcome))
	}
	const mostPipelined = 100_000 // samples, which then all take memory at once
	if game.Pipeliner != nil && e.samples <= mostPipelined {
		// The samples are a row's meetings with copies of b, which have the same seeds.
		theirs := make([]games.Outcome, e.samples)
		games.PlainBatch(game, slices.Repeat([]E{b}, e.samples)).Play([]games.Row[E]{{Entry: a, Seed: seed, To: e.samples}}, e.length, theirs)
		for _, outcome := range theirs {
			add(outcome.Flip())
		}
	} else {
		for s := range e.samples {
			add(game.Meet(a, b, seed.Key(s), e.length))
		}
	}
	scale := float64(e.repeats / e.length)
	return pairEstimate{total.Times(scale / float64(e.samples)), scale * scale * scores.MeanVariance(), float64(e.samples) * float64(e.length)}
}

// Odds returns the variant of a game whose every match ends in its expectation,
// wherever that can be worked out.
func Odds[E any](game *games.Capabilities[E]) *games.Capabilities[E] {
	odds := Variant(game, func(ctx context.Context, a, b E, seed games.Seed, repeats int) games.Outcome {
		if outcome, ok := game.Odds(a, b); ok {
			return outcome.Times(float64(repeats))
		}
		return game.WithContext(ctx).Meet(a, b, seed, repeats)
	})
	odds.Info.MatchCost, odds.Cost.ExtraCost = game.Info.ExpectCost, nil
	return odds
}

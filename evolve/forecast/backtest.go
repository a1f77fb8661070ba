package forecast

import (
	"context"
	"errors"
	"slices"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/evolve/reply"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// A Trial is how some entries, each chosen from the earlier rounds alone, would have done in a round.
type Trial[E any] struct {
	// Forecast is the first entry that [evolve.Run], by default and with the same
	// seed, finds for the [Model] of the earlier rounds. Outlook is what it expected.
	Forecast Placing[E]
	Outlook  outlook.Outlook
	// Portfolio is the best placed of the Options.Portfolio entries, or else the forecast.
	Portfolio Placing[E]
	// LastWinner won the round before. LastReply is the best reply to that round, and PooledReply
	// to all earlier rounds. ModelAlone is the forecast from no rounds. All are zero if there were none.
	LastWinner, LastReply, PooledReply, ModelAlone Placing[E]
	// Of counts the round's entries and the newcomer.
	Of int
}

// A Placing is an entry's record and place if it alone had joined a round.
type Placing[E any] struct {
	reply.Record[E]
	Place int
	// Rough reports that the place rests on sampled or approximate scores.
	Rough bool
}

// Backtest returns a trial for each round but the first and the carried. Rounds are oldest
// first. With an error, it returns the trials that it had finished.
func Backtest[E any](ctx context.Context, game games.Breeder[E], rounds [][]E, opts Options) (trials []Trial[E], err error) {
	if len(rounds) < 2 {
		return nil, errors.New("a backtest needs at least two rounds")
	}
	for r, whole := 1, opts.arena().Progress; r < len(rounds); r++ {
		if slices.Contains(opts.Carried, r) {
			continue
		}
		opts.Progress = whole.Step(r-1, len(rounds)-1)
		trial, err := Try(ctx, game, rounds[:r], rounds[r], opts)
		if err != nil {
			return trials, err
		}
		trials = append(trials, trial)
	}
	return trials, nil
}

// Try returns the trial of one round, after some past ones or none. All that it
// lets the forecast know of the round is its number of entrants.
func Try[E any](ctx context.Context, game games.Breeder[E], past [][]E, round []E, opts Options) (trial Trial[E], err error) {
	defer parallel.Recover(&err)
	if len(round) == 0 {
		return trial, errors.New("a backtest needs an entry in each round")
	}
	able, steps := games.CapabilitiesOf(game), opts.arena()
	opts.Entrants, opts.Progress = len(round), steps.Part(0, 0.3).Progress
	run, err := evolveFor(ctx, able, past, opts)
	if err != nil {
		return trial, err
	}
	var entries []E
	if len(past) > 0 {
		opts.Portfolio, opts.Progress = 0, steps.Part(0.3, 0.9).Progress
		if entries, err = baselines(ctx, able, past, opts); err != nil {
			return trial, err
		}
	}
	ours := len(entries)
	for _, finalist := range run.Best[:min(max(run.Contest.Portfolio, 1), len(run.Best))] {
		entries = append(entries, finalist.Entry)
	}
	placings, err := arena.Place(ctx, able, entries, round, steps.Part(0.9, 1))
	if err != nil {
		return trial, err
	}
	placed := make([]Placing[E], len(entries))
	for i, p := range placings {
		placed[i] = Placing[E]{reply.Record[E]{Entry: entries[i], Total: p.Outcome, Method: arena.Method(able, p.Sampled), Margin: p.Margin}, p.Place, p.Rough}
	}
	trial = Trial[E]{Forecast: placed[ours], Outlook: run.Outlook.Entries[0], Of: len(round) + 1}
	trial.Portfolio = slices.MinFunc(placed[ours:], func(a, b Placing[E]) int { return a.Place - b.Place })
	if len(past) > 0 {
		trial.LastWinner, trial.LastReply, trial.PooledReply, trial.ModelAlone = placed[0], placed[1], placed[2], placed[3]
	}
	return trial, nil
}

// evolveFor does what the command line's evolve does with a forecast.
func evolveFor[E any](ctx context.Context, game *games.Capabilities[E], past [][]E, opts Options) (*evolve.Result[E], error) {
	steps := opts.arena()
	opts.Progress = steps.Part(0, 0.3).Progress
	field, contest, err := Model(ctx, game, past, opts)
	if err != nil {
		return nil, err
	}
	return evolve.Run(ctx, game, evolve.Options[E]{
		Settings: evolve.Settings{Seed: opts.Seed},
		Field:    field, Contest: &contest, Control: evolve.Control{Workers: opts.Workers, Progress: steps.Part(0.3, 1).Progress},
	})
}

// baselines returns a Trial's LastWinner, LastReply, PooledReply and ModelAlone, in that order.
func baselines[E any](ctx context.Context, game *games.Capabilities[E], past [][]E, opts Options) ([]E, error) {
	steps, last := opts.arena(), past[len(past)-1]
	ranked, err := standings(ctx, game, last, steps)
	if err != nil {
		return nil, err
	}
	entries := ranked[:1:1]
	var best *reply.Result[E]
	for i, field := range [][]E{last, slices.Concat(past...)} {
		if i == 0 || len(past) > 1 {
			if best, err = reply.Best(ctx, game, field, reply.Options{Seed: opts.Seed, Workers: opts.Workers, Progress: steps.Progress.Step(i, 3)}); err != nil {
				return nil, err
			}
		}
		entries = append(entries, best.Entry)
	}
	opts.Progress = steps.Progress.Step(2, 3)
	alone, err := evolveFor(ctx, game, nil, opts)
	if err != nil {
		return nil, err
	}
	return append(entries, alone.Best[0].Entry), context.Cause(ctx)
}

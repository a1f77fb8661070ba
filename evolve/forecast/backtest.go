package forecast

import (
	"context"
	"errors"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/evolve/reply"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// A Trial is how three entries, each chosen from the earlier rounds alone, would have done in a round.
type Trial[E any] struct {
	// Forecast is the best entry that [evolve.Run], by default and with the same
	// seed, finds against the [Field] modelled from the earlier rounds.
	Forecast Placing[E]
	// LastWinner won the round before, and LastReply is the best reply to that round.
	LastWinner, LastReply Placing[E]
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

// Backtest returns a trial for each round but the first. Rounds are oldest first.
// With an error, it returns the trials that it had finished.
func Backtest[E any](ctx context.Context, game games.Breeder[E], rounds [][]E, opts Options) (trials []Trial[E], err error) {
	defer parallel.Recover(&err)
	if len(rounds) < 2 {
		return nil, errors.New("a backtest needs at least two rounds")
	}
	able := games.CapabilitiesOf(game)
	for r := 1; r < len(rounds); r++ {
		steps := opts.arena().Part(float64(r-1)/float64(len(rounds)-1), float64(r)/float64(len(rounds)-1))
		entries, err := contenders(ctx, able, rounds[:r], steps.Part(0, 0.9))
		if err != nil {
			return trials, err
		}
		placings, err := arena.Place(ctx, able, entries, rounds[r], steps.Part(0.9, 1))
		if err != nil {
			return trials, err
		}
		placed := func(i int) Placing[E] {
			p := placings[i]
			return Placing[E]{reply.Record[E]{Entry: entries[i], Total: p.Outcome, Method: arena.Method(able, p.Sampled), Margin: p.Margin}, p.Place, p.Rough}
		}
		trials = append(trials, Trial[E]{placed(0), placed(1), placed(2), len(rounds[r]) + 1})
	}
	return trials, nil
}

// contenders returns the forecast entry, the last winner and the best reply to the last round.
func contenders[E any](ctx context.Context, game *games.Capabilities[E], past [][]E, opts arena.Options) ([]E, error) {
	field, err := Field(ctx, game, past, Options{opts.Seed, opts.Workers, opts.Part(0, 0.15).Progress})
	if err != nil {
		return nil, err
	}
	run, err := evolve.Run(ctx, game, evolve.Options[E]{
		Settings: evolve.Settings{Seed: opts.Seed},
		Field:    field, Control: evolve.Control{Workers: opts.Workers, Progress: opts.Part(0.15, 0.5).Progress},
	})
	if err != nil {
		return nil, err
	}
	last := past[len(past)-1]
	ranked, err := standings(ctx, game, last, opts.Part(0.5, 0.55))
	if err != nil {
		return nil, err
	}
	best, err := reply.Best(ctx, game, last, reply.Options{Seed: opts.Seed, Workers: opts.Workers, Progress: opts.Progress.Part(0.55, 1)})
	if err != nil {
		return nil, err
	}
	return []E{run.Best[0].Entry, ranked[0], best.Entry}, context.Cause(ctx)
}

package evolve

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/require"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/progress"
)

// prepare fits the run's game and start entries to its inputs and any requirement.
func (r *run[E]) prepare(ctx context.Context, opts Options[E]) error {
	ctx, cancel := r.timed(ctx, overtime)
	defer cancel()
	err := parallel.Guard(func() error { return r.adapt(ctx, opts) })
	if err == nil && (opts.Require != "" || r.game.Info.BreedCost > 0) {
		err = context.Cause(ctx) // a search for entries that was cut short would give another run
	}
	if errors.Is(err, errEnough) {
		return errNoTime
	}
	return err
}

func (r *run[E]) adapt(ctx context.Context, opts Options[E]) error {
	game, known := r.given, slices.Concat(opts.Start, opts.Field)
	r.unlimited = arena.Adapt(ctx, game, known, false)
	if r.game = r.unlimited; opts.Require == "" {
		return nil
	}
	requirement, err := require.Parse(ctx, game, opts.Require, known)
	if err != nil {
		return mark(ErrSettings, err)
	}
	rng := opts.Seed.For("mending").Rand()
	r.start = nil
	for _, entry := range opts.Start {
		if mended, ok := requirement.Mend(ctx, entry, &rng); ok {
			r.start = append(r.start, mended)
		}
	}
	members, err := requirement.Find(ctx, slices.Concat(r.start, opts.Field))
	if err != nil {
		return err
	}
	r.game = requirement.Game(members)
	return nil
}

// needsRivals reports whether a requirement would otherwise limit the opponents too.
func (o Options[E]) needsRivals() bool {
	return o.Require != "" && len(o.Field) == 0 && o.Opponents == ""
}

// againstRivals coevolves a field without the requirement, and returns the run against that.
func (r *run[E]) againstRivals(ctx context.Context, opts *Options[E]) (*run[E], error) {
	const mostRivals = 100 // from the champions, and again from the last population
	report := progress.Func(opts.Progress)
	free := Options[E]{
		Settings: Settings{Seed: opts.Seed.For("rivals"), Yardstick: new(0), Finalists: new(0)},
		Control:  Control{Workers: opts.Workers, Time: opts.Time / 2, Progress: report.Part(0, 0.5)},
	}
	rivals, err := Run(ctx, r.unlimited, free)
	if err != nil {
		return nil, err
	}
	opts.Field = slices.Concat(choose.Spaced(rivals.Champions[1:], mostRivals), choose.Drawn(rivals.Population, mostRivals, free.Seed))
	opts.FieldLabel, opts.Progress = "a field that coevolved without the requirement", report.Part(0.5, 1)
	if opts.Time > 0 {
		opts.Time = max(opts.Time-time.Since(r.began), opts.Time/4) // what is left, but never nothing
	}
	return newRun(ctx, r.given, *opts)
}

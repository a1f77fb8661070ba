package reply

import (
	"context"
	"math"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// evolve returns the best entries of one run against the field, best first.
// There is at least one, however soon ctx ends.
func (s seeker[E]) evolve(ctx context.Context, seed games.Seed, opts arena.Options) ([]E, error) {
	run, err := evolve.Run(ctx, s.game, evolve.Options[E]{
		Settings: evolve.Settings{Seed: seed, Finalists: new(3)},
		Field:    s.field, Control: evolve.Control{Workers: opts.Workers, Progress: opts.Progress},
	})
	if err = parallel.UnlessStopped(ctx, err); err != nil {
		return nil, err
	}
	if run == nil || len(run.Best) == 0 {
		rng := seed.Rand()
		return []E{s.game.Random(&rng)}, nil
	}
	var best []E
	for _, finalist := range run.Best {
		best = append(best, finalist.Entry)
	}
	return best, nil
}

// fallback breeds an entry to report if trying all of so many genomes is stopped
// early. It returns nil if trying them is quick, or ctx ends at once.
func (s seeker[E]) fallback(ctx context.Context, genomes int) (*E, error) {
	const quick = 2e9 // nanoseconds
	if float64(genomes*len(s.field))*s.info.MatchCost < quick {
		return nil, nil
	}
	run, err := evolve.Run(ctx, s.game, evolve.Options[E]{
		Settings: evolve.Settings{Seed: s.opts.Seed, Population: 40, Generations: 25, Finalists: new(0)},
		Field:    s.field, Control: evolve.Control{Workers: s.opts.Workers},
	})
	if run == nil {
		return nil, parallel.UnlessStopped(ctx, err)
	}
	return &run.Population[0], nil
}

// search evolves a reply, challenges it with shorter independent runs, and has
// the leaders climb on accurate scores.
func (s seeker[E]) search(ctx context.Context) (*Result[E], error) {
	leaders, err := s.evolve(ctx, s.opts.Seed, s.opts.Part(0, 0.3))
	if err != nil {
		return nil, err
	}
	best, err := s.challenge(ctx, leaders)
	if err = parallel.UnlessStopped(ctx, err); err != nil {
		return nil, err
	}
	// The record takes other luck than the search did, and is wanted even after a stop.
	records, err := s.expected(context.WithoutCancel(ctx), []E{best}, s.opts.Part(1, 1))
	if err != nil {
		return nil, err
	}
	return &Result[E]{Record: records[0], Bound: math.Inf(1)}, nil
}

// challenge returns the best entry that it knows of, even with an error.
func (s seeker[E]) challenge(ctx context.Context, leaders []E) (E, error) {
	const rivals, allowance = 6, 1.5e9 // nanoseconds each
	opts := s.opts.Part(0.3, 1)
	opts.Seed = opts.Seed.For("challenge")
	gauge, field := search.NewGauge(s.game, s.info.Ranking.Score, s.field, opts), search.Even(s.field)
	ranked, err := gauge.Score(ctx, leaders, field)
	if err != nil {
		return leaders[0], err
	}
	for i := 0; i < rivals && err == nil && gauge.Spent < 2*rivals*allowance; i++ {
		var replies []search.Scored[E]
		replies, err = gauge.Replies(ctx, field, allowance, opts.Seed.Key(i))
		ranked = append(ranked, replies...)
		search.Rank(ranked)
		opts.Progress.Report(float64(i+1) / (rivals + 3))
	}
	finalists := ranked[:min(3, len(ranked))]
	for i := 0; i < len(finalists) && err == nil; i++ {
		finalists[i], err = gauge.Climb(ctx, finalists[i], field, allowance, opts.Seed.Key(rivals+i))
		opts.Progress.Report(float64(rivals+i+1) / (rivals + 3))
	}
	search.Rank(finalists)
	return finalists[0].Entry, err
}

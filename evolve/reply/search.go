package reply

import (
	"context"
	"math"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/evolve/internal/respond"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/progress"
)

// Quick returns a good reply to a field from one short search, which tries a few
// thousand entries. It suits a caller who needs many. If ctx ends first, it returns ctx's cause.
func Quick[E any](ctx context.Context, game games.Breeder[E], field []E, opts Options) (entry E, err error) {
	defer parallel.Recover(&err)
	s, err := newSeeker(ctx, game, field, opts)
	if err != nil {
		return entry, err
	}
	replies, err := s.quick(ctx)
	if err != nil {
		return entry, err
	}
	return replies[0].Entry, nil
}

// quick returns the replies of one short search, best first. With an error there may be none.
func (s seeker[E]) quick(ctx context.Context) ([]search.Scored[E], error) {
	const tries = 3000
	e := s.evaluator("quick")
	matches := tries * min(len(s.field), respond.Sample) * e.Options.Repeats
	return respond.Replies(ctx, e, max(budget.QuickReply, float64(matches)*e.MatchCost), e.Options.Seed)
}

func (s seeker[E]) evaluator(purpose string) *search.Evaluator[E] {
	opts := s.opts
	opts.Seed = opts.Seed.For(purpose)
	return search.NewEvaluator(s.game, s.game.Info.Ranking.Score, search.Even(s.field), opts)
}

// evolved returns what evolve finds by default with the same seed, best first, so
// that no reply is worse than that. There is at least one, however soon ctx ends.
func (s seeker[E]) evolved(ctx context.Context, report progress.Func) ([]E, error) {
	repeats := 0
	if s.game.Remembers(s.field...) {
		repeats = s.opts.Repeats
	}
	run, err := evolve.Run(ctx, s.game, evolve.Options[E]{
		Settings: evolve.Settings{Seed: s.opts.Seed, Repeats: repeats, Finalists: new(3)},
		Field:    s.field, Control: evolve.Control{Workers: s.opts.Workers, Progress: report},
	})
	if err = parallel.UnlessStopped(ctx, err); err != nil {
		return nil, err
	}
	if run == nil {
		return []E{s.game.Random(new(s.opts.Seed.Rand()))}, nil
	}
	var best []E
	for _, finalist := range run.Best {
		best = append(best, finalist.Entry)
	}
	return best, nil
}

// search evolves a reply, challenges it with shorter independent runs, and has
// the leaders climb on accurate scores.
func (s seeker[E]) search(ctx context.Context) (*Result[E], error) {
	leaders, err := s.evolved(ctx, s.opts.Progress.Part(0, 0.3))
	if err != nil {
		return nil, err
	}
	best, err := s.challenge(ctx, leaders, s.opts.Progress.Part(0.3, 1))
	if err = parallel.UnlessStopped(ctx, err); err != nil {
		return nil, err
	}
	record, err := s.record(ctx, s.game, best)
	return &Result[E]{Record: record, Bound: math.Inf(1)}, err
}

// challenge returns the best entry that it knows of, even with an error.
func (s seeker[E]) challenge(ctx context.Context, leaders []E, report progress.Func) (E, error) {
	const rivals, climbers = 6, 3
	e := s.evaluator("challenge")
	ranked, err := e.Score(ctx, leaders)
	if err != nil {
		return leaders[0], err
	}
	// A slow game overspends on each search, and then gets fewer.
	for i := 0; i < rivals && err == nil && e.Spent < 2*rivals*budget.Challenge; i++ {
		var replies []search.Scored[E]
		replies, err = respond.Replies(ctx, e, budget.Challenge, e.Options.Seed.Key(i))
		ranked = append(ranked, replies...)
		search.Rank(ranked)
		report.Step(i, rivals+climbers).Report(1)
	}
	finalists := ranked[:min(climbers, len(ranked))]
	for i := 0; i < len(finalists) && err == nil; i++ {
		finalists[i], err = e.Improve(ctx, finalists[i], budget.Challenge, e.Options.Seed.Key(rivals+i))
		report.Step(rivals+i, rivals+climbers).Report(1)
	}
	search.Rank(finalists)
	return finalists[0].Entry, err
}

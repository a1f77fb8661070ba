package reply

import (
	"context"
	"math"
	"slices"

	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
)

// prove hands the game's own proof a strong entry to start from.
func (s seeker[E]) prove(ctx context.Context) (*Result[E], error) {
	start, err := s.evolved(ctx, s.opts.Progress.Part(0, 0.1))
	if err != nil {
		return nil, err
	}
	proof, err := s.game.Prover.Prove(ctx, s.field, start[0], games.ProofOptions{Workers: s.opts.Workers, Progress: s.opts.Progress.Part(0.1, 1)})
	if err != nil {
		return nil, err
	}
	return s.conclude(ctx, proof.Entry, proof.Bound*float64(s.opts.Repeats), proof.Proved)
}

// tryAll plays every genome against the field. If that will be slow it first
// finds a quick reply, to report in case of a stop.
func (s seeker[E]) tryAll(ctx context.Context, all []E) (*Result[E], error) {
	var found []search.Scored[E]
	var err error
	e := s.evaluator("listing")
	if e.Cost(len(all)) > budget.QuickListing {
		found, err = s.quick(ctx)
	}
	var listed []search.Scored[E]
	count := s.opts.Progress.Part(0, 0.9).Counter(len(all))
	for some := range slices.Chunk(all, budget.Count(budget.Stretch, e.Cost(1), parallel.Workers(s.opts.Workers), len(all))) {
		if err != nil {
			break
		}
		var scored []search.Scored[E]
		scored, err = e.Score(ctx, some)
		listed = append(listed, scored...)
		count(len(some))
	}
	// Equal scores go to the earlier genome, so a finished search does not depend on the seed.
	search.Rank(listed)
	if parallel.Stopped(ctx, err) {
		found = append(append(found, listed...), search.Scored[E]{Entry: all[0], Value: math.Inf(-1)})
		search.Rank(found)
		return s.conclude(ctx, found[0].Entry, math.Inf(1), false)
	} else if err != nil {
		return nil, err
	}
	result, err := s.conclude(ctx, listed[0].Entry, listed[0].Value*float64(len(s.field)*s.opts.Repeats), true)
	if err == nil && arena.Approximates(s.game) {
		leaders := listed[:budget.Count(budget.RecheckReplies, s.game.Info.ExpectCost*float64(len(s.field)), 1, min(10, len(listed)))]
		result.Rechecked, err = s.expected(ctx, s.game, search.Entries(leaders), s.opts.Part(0.9, 1))
	}
	return result, parallel.UnlessStopped(ctx, err)
}

// conclude returns the result of a search among all genomes. Its record comes
// from playing, as the search's scores did.
func (s seeker[E]) conclude(ctx context.Context, best E, bound float64, proved bool) (*Result[E], error) {
	record, err := s.record(ctx, arena.AsPlayed(s.game), best)
	if proved && record.Margin == 0 {
		bound = s.game.Info.Ranking.Score(record.Total) // the same sum, to the last bit
	}
	result := &Result[E]{Record: record, Bound: math.Inf(1)}
	if !math.IsInf(bound, 1) {
		result.Proof = &Proof{s.game.Genomes(), bound, proved}
	}
	if s.game.Genomes() == games.AllEntries {
		result.Proved, result.Bound = proved, bound
	}
	return result, err
}

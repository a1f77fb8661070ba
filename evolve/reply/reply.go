// Package reply finds the entry that scores most against a known field, and
// proves it the best where the game allows.
package reply

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
)

// Options say how to search. The zero value is ready to use.
type Options struct {
	Seed    games.Seed
	Repeats int // matches against each opponent; 0 means the game's default
	Workers int // 0 means one a core
	// Progress, if not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Progress func(share float64)
}

// A Record is an entry's expected total against the whole field.
type Record[E any] struct {
	Entry E
	Total games.Outcome
	// Method says what kind of number Total is, such as "exact" or "sampled".
	// Margin is half the width of a sampled score's 95% interval.
	Method string
	Margin float64
}

// A Result is the best reply found.
type Result[E any] struct {
	Record[E]
	// Proved reports that no entry that could be bred scores more.
	Proved bool
	// Bound is a score that no such entry exceeds, or +Inf if none is known.
	Bound float64
	// Rechecked is for a game that was searched by a fast approximation, as hockey
	// is by its fast coach. It holds the leading entries scored the slow way, best first.
	Rechecked []Record[E]
}

// Best returns the best reply to a field. If ctx ends first, it returns the best
// so far and no error. A search that finishes does not depend on opts.Workers.
func Best[E any](ctx context.Context, game games.Breeder[E], field []E, opts Options) (result *Result[E], err error) {
	defer parallel.Recover(&err)
	if len(field) == 0 {
		return nil, errors.New("a reply needs a field of at least one entry")
	}
	if err := limit.Check("repeats", opts.Repeats, 0, limit.Repeats); err != nil {
		return nil, err
	}
	able := games.CapabilitiesOf(game)
	s := seeker[E]{game: able, info: able.Info, field: field}
	s.opts = arena.Options{Seed: opts.Seed, Workers: opts.Workers, Progress: opts.Progress}
	s.opts.Repeats = cmp.Or(opts.Repeats, s.info.Repeats)
	if able.Certain(field...) {
		if prover := able.Prover; prover != nil {
			return s.prove(ctx, prover)
		}
		if all, ok := search.Genomes(able); ok {
			return s.tryAll(ctx, all)
		}
	}
	return s.search(ctx)
}

// A seeker is one search for a reply.
type seeker[E any] struct {
	game  *games.Capabilities[E]
	info  games.Info
	field []E
	opts  arena.Options
}

// prove hands the game's own proof a strong entry to start from.
func (s seeker[E]) prove(ctx context.Context, prover games.Prover[E]) (*Result[E], error) {
	start, err := s.evolve(ctx, s.opts.Seed, s.opts.Part(0, 0.1))
	if err != nil {
		return nil, err
	}
	proof, err := prover.Prove(ctx, s.field, start[0], games.ProofOptions{Workers: s.opts.Workers, Progress: s.opts.Progress.Part(0.1, 1)})
	if err != nil {
		return nil, err
	}
	record, err := s.played(ctx, proof.Entry)
	return &Result[E]{Record: record, Proved: proof.Proved, Bound: proof.Bound * float64(s.opts.Repeats)}, err
}

// tryAll plays every genome against the field, in random order so that an early stop has seen a fair sample.
func (s seeker[E]) tryAll(ctx context.Context, all []E) (*Result[E], error) {
	fallback, err := s.fallback(ctx, len(all))
	if err != nil {
		return nil, err
	}
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	rng := s.opts.Seed.For("order").Rand()
	rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	shuffled := make([]E, len(all))
	for k, i := range order {
		shuffled[k] = all[i]
	}
	totals, err := arena.NewField(s.game, s.field).Play(ctx, shuffled, s.opts.Part(0, 0.9))
	if err = parallel.UnlessStopped(ctx, err); err != nil {
		return nil, err
	}
	// Equal scores go to the earlier genome, so a finished search does not depend on the seed.
	ranked, proved := make([]search.Scored[E], len(all)), true
	for k, i := range order {
		ranked[i] = search.Scored[E]{Entry: all[i], Value: s.info.Ranking.Score(totals[k])}
		if totals[k].Matches() == 0 {
			ranked[i].Value, proved = math.Inf(-1), false
		}
	}
	search.Rank(ranked)
	record, err := s.played(ctx, ranked[0].Entry)
	if err != nil {
		return nil, err
	}
	if !proved && fallback != nil {
		bred, err := s.played(ctx, *fallback)
		if err != nil {
			return nil, err
		}
		if s.info.Ranking.Score(bred.Total) > s.info.Ranking.Score(record.Total) {
			record = bred
		}
	}
	result := &Result[E]{Record: record, Proved: proved, Bound: math.Inf(1)}
	if proved {
		result.Bound = ranked[0].Value
	}
	if arena.Approximates(s.game) {
		const budget = 8e9 // nanoseconds
		affordable := int(budget / (s.info.ExpectCost * float64(len(s.field))))
		leaders := search.Entries(ranked[:min(max(affordable, 1), 10, len(ranked))])
		result.Rechecked, err = s.expected(ctx, leaders, s.opts.Part(0.9, 1))
	}
	return result, parallel.UnlessStopped(ctx, err)
}

// played returns an entry's record by playing, which must be free of luck. It does so even after ctx ends.
func (s seeker[E]) played(ctx context.Context, entry E) (Record[E], error) {
	ctx = context.WithoutCancel(ctx)
	if !arena.Approximates(s.game) {
		// The same record, from every core.
		records, err := s.expected(ctx, []E{entry}, s.opts.Part(1, 1))
		if err != nil {
			return Record[E]{}, err
		}
		return records[0], nil
	}
	totals, err := arena.NewField(s.game, s.field).Play(ctx, []E{entry}, arena.Options{Repeats: s.opts.Repeats})
	return Record[E]{Entry: entry, Total: totals[0], Method: arena.PlayMethod(s.game)}, err
}

// expected returns entries' records on exact odds or fresh matches, best first.
func (s seeker[E]) expected(ctx context.Context, entries []E, opts arena.Options) ([]Record[E], error) {
	estimates, err := arena.Expect(ctx, s.game, entries, s.field, opts)
	if err != nil {
		return nil, err
	}
	records := make([]Record[E], len(entries))
	for i, e := range estimates {
		records[i] = Record[E]{entries[i], e.Outcome, arena.Method(s.game, e.Sampled), e.Margin}
	}
	slices.SortStableFunc(records, func(a, b Record[E]) int {
		return cmp.Compare(s.info.Ranking.Score(b.Total), s.info.Ranking.Score(a.Total))
	})
	return records, nil
}

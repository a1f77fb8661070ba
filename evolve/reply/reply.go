// Package reply finds the entry that scores most against a known field, and
// proves it the best where the game allows.
package reply

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/contender/contender/evolve/internal/require"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
)

// Options say how to search. The zero value is ready to use.
type Options struct {
	Seed    games.Seed
	Repeats int // matches against each opponent; 0 means the game's default
	Workers int // 0 means one per core
	// Progress, if not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Progress func(share float64)
	// Require, if not empty, limits the reply as evolve.Settings.Require does.
	// All that a result says of legal entries is then of those that meet it.
	Require string
	// Time is how long the caller will wait, by default a minute. Where a game is a
	// [games.Sifter], [Best] tries every genome if that is expected to fit. It does not stop the search.
	Time time.Duration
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
	// Proved reports that no legal entry scores more.
	Proved bool
	// Bound is a score that no legal entry exceeds, or +Inf if none is known.
	Bound float64
	// Proof is what the search showed of the genomes, which may be fewer than the
	// legal entries. It is nil if nothing is known.
	Proof *Proof
	// Listing, if not 0, is the [Options.Time] that would have had every genome tried.
	Listing time.Duration
	// Rechecked is for a game that was searched by a fast approximation, as hockey
	// is by its fast coach. It holds the leading entries scored the slow way, best first.
	Rechecked []Record[E]
	// Stopped reports that the context ended before the work was done.
	Stopped bool
}

// A Proof bounds the score of every genome.
type Proof struct {
	// Covers names the genomes, as [games.Capabilities.Genomes] does.
	Covers string
	Bound  float64
	// Reached reports that the reply scores Bound, and so is the best of them.
	Reached bool
}

// Best returns the best reply to a field. If ctx ends first, it returns the best
// so far and no error, unless meetings are too long to score even that in a second or two.
// A search that finishes does not depend on opts.Workers.
func Best[E any](ctx context.Context, game games.Breeder[E], field []E, opts Options) (result *Result[E], err error) {
	defer parallel.Recover(&err)
	s, err := newSeeker(ctx, game, field, opts)
	if err == nil {
		result, err = s.best(ctx)
	}
	if err != nil {
		return nil, search.ExplainStop(ctx, err)
	}
	result.Stopped = ctx.Err() != nil
	return result, nil
}

func (s seeker[E]) best(ctx context.Context) (*Result[E], error) {
	if s.game.Certain(s.field...) {
		single := !s.game.Remembers(s.field...) // a proof is over single matches
		if pool, ok := s.game.Pool(s.field); ok && single {
			proof := pool.BestReply(ctx, slices.Repeat([]float64{1}, len(s.field)))
			if proof.Proved || s.game.Prover == nil {
				return s.conclude(ctx, proof.Entry, proof.Bound*float64(s.opts.Repeats), proof.Proved)
			}
		}
		if s.game.Prover != nil && single {
			return s.prove(ctx)
		}
		if s.requirement != nil && s.unlimited.Prover != nil && single {
			return s.proveLimited(ctx)
		}
		return s.listOrSearch(ctx)
	}
	return s.search(ctx)
}

// A seeker is one search for a reply.
type seeker[E any] struct {
	game  *games.Capabilities[E]
	field []E
	opts  arena.Options
	time  time.Duration

	// The game keeps to the requirement, if there is one, and unlimited does not.
	requirement *require.Requirement[E]
	unlimited   *games.Capabilities[E]
	covers      string // names the game's genomes
}

func newSeeker[E any](ctx context.Context, game games.Breeder[E], field []E, opts Options) (s seeker[E], err error) {
	s = seeker[E]{game: games.CapabilitiesOf(game), field: field, time: opts.Time}
	s.opts = arena.Options{Seed: opts.Seed, Repeats: cmp.Or(opts.Repeats, s.game.Info.Repeats), Workers: opts.Workers, Progress: opts.Progress}
	if !s.game.Breeds {
		return s, games.ErrPlayOnly
	} else if len(field) == 0 {
		return s, errors.New("a reply needs a field of at least one entry")
	}
	if err = limit.Check("repeats", opts.Repeats, 0, limit.Repeats); err == nil {
		err = parallel.Guard(func() error { return s.adapt(ctx, opts.Require) })
	}
	return s, err
}

// record returns an entry's record in a game, on other luck than any search's.
// It is wanted even after ctx ends, and then comes from a sample if it would be slow.
func (s seeker[E]) record(ctx context.Context, game *games.Capabilities[E], entry E) (Record[E], error) {
	n, opts := len(s.field), s.opts.Part(1, 1)
	if arena.ExpectCost(game, n, opts, s.field...)*float64(n) <= budget.AfterStop {
		var cancel context.CancelFunc
		ctx, cancel = parallel.Linger(ctx, search.Grace)
		defer cancel()
	}
	records, err := s.expected(ctx, game, []E{entry}, opts)
	if err == nil {
		return records[0], nil
	} else if !parallel.Stopped(ctx, err) {
		return Record[E]{}, err
	}
	e, matches := s.evaluator("record"), float64(n)*float64(s.opts.Repeats)
	ctx, cancel := parallel.Linger(ctx, search.Grace)
	defer cancel()
	mean, margin, err := e.Sample(ctx, entry, e.Meetings(budget.AfterStop))
	return Record[E]{entry, mean.Times(matches), arena.SampleMethod(game), margin * matches}, err
}

// expected returns entries' records on exact odds or fresh matches, best first.
func (s seeker[E]) expected(ctx context.Context, game *games.Capabilities[E], entries []E, opts arena.Options) ([]Record[E], error) {
	estimates, err := arena.Expect(ctx, game, entries, s.field, opts)
	if err != nil {
		return nil, err
	}
	records := make([]Record[E], len(entries))
	for i, e := range estimates {
		records[i] = Record[E]{entries[i], e.Outcome, arena.Method(game, e.Sampled), e.Margin}
	}
	score := game.Info.Ranking.Score
	slices.SortStableFunc(records, func(a, b Record[E]) int { return cmp.Compare(score(b.Total), score(a.Total)) })
	return records, nil
}

package reply

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
)

const (
	// mostAtOnce candidates are sifted before they are scored, which bounds a listing's memory.
	mostAtOnce = 1 << 15
	// mostLeaders are kept from a listing, to be scored again by a game's slow method.
	mostLeaders = 10
)

// A listing is all of a game's genomes, as a [games.Sifter] gives them.
type listing[E any] struct {
	candidates int64
	sift       func(from, to int64) iter.Seq[E]
	// cost is the work of sifting them and scoring the genomes.
	cost float64
	// affordable reports that the search is to do that work.
	affordable bool
}

// listing returns the zero value if the genomes cannot be listed in any time.
func (s seeker[E]) listing(ctx context.Context) listing[E] {
	score := s.evaluator("listing").Cost(1)
	if all, ok := search.Genomes(ctx, s.game, limit.Genomes); ok {
		sift := func(from, to int64) iter.Seq[E] { return slices.Values(all[from:to]) }
		cost := score * float64(len(all))
		// A game that only enumerates has judged its genomes few enough.
		return listing[E]{int64(len(all)), sift, cost, s.game.Sifter == nil || s.affords(cost)}
	} else if s.game.Sifter == nil {
		return listing[E]{}
	}
	count, test, ok := s.game.Sifter.Candidates()
	if !ok {
		return listing[E]{}
	}
	// A fixed sample tells what share of the candidates are genomes.
	const entryCost = 300
	samples := budget.Count(budget.Stretch, test, 20, 2000)
	rng, passed := games.Seed(0).For("sifting").Rand(), 0.0
	for i := 0; i < samples && ctx.Err() == nil; i++ {
		at := int64(rng.Uint64() % uint64(count))
		for range s.game.Sifter.Sift(at, at+1) {
			passed++
		}
	}
	cost := float64(count) * (test + float64(passed/float64(samples)*(score+entryCost)))
	return listing[E]{count, s.game.Sifter.Sift, cost, s.affords(cost)}
}

// affords goes by the caller's time if there is one, since a listing that is cut short finds less than a search.
func (s seeker[E]) affords(cost float64) bool {
	return cost <= max(cmp.Or(float64(s.time), budget.Listing), budget.QuickListing)
}

// genomes returns those among some candidates, in order.
func (l listing[E]) genomes(ctx context.Context, from, to int64, workers int) ([]E, error) {
	parts := make([][]E, parallel.Workers(workers))
	bound := func(i int) int64 { return from + (to-from)*int64(i)/int64(len(parts)) }
	err := parallel.Do(ctx, workers, len(parts), func(i int) error {
		parts[i] = slices.Collect(l.sift(bound(i), bound(i+1)))
		return nil
	})
	return slices.Concat(parts...), err
}

// leaders scores every genome and returns the best few, or with an error the best so far.
// Equal scores go to the earlier genome, so they depend on neither the seed nor the workers.
func (s seeker[E]) leaders(ctx context.Context, l listing[E]) (leaders []search.Scored[E], err error) {
	e, report := s.evaluator("listing"), s.opts.Progress.Part(0, 0.9)
	size := int64(budget.Count(budget.Stretch, l.cost/float64(l.candidates+1), parallel.Workers(s.opts.Workers), mostAtOnce))
	for from := int64(0); from < l.candidates; from += size {
		to := min(from+size, l.candidates)
		some, err := l.genomes(ctx, from, to, s.opts.Workers)
		if err != nil {
			return leaders, err
		}
		scored, err := e.Values(ctx, some)
		if err != nil {
			return leaders, err
		}
		for _, entry := range scored {
			if len(leaders) < mostLeaders || entry.Value > leaders[mostLeaders-1].Value {
				leaders = append(leaders[:min(len(leaders), mostLeaders-1)], entry)
				search.Rank(leaders)
			}
		}
		report.Report(float64(to) / float64(l.candidates))
	}
	return leaders, nil
}

// tryAll plays every genome against the field. If that will be slow it first
// finds a reply, to report in case of a stop.
func (s seeker[E]) tryAll(ctx context.Context, l listing[E]) (*Result[E], error) {
	var found, listed []search.Scored[E]
	var err error
	if l.cost > budget.QuickListing {
		found, err = s.quick(ctx)
	}
	if err == nil && l.cost > budget.LongListing {
		var evolved []E
		var scored []search.Scored[E]
		if evolved, err = s.evolved(ctx, nil); err == nil {
			scored, err = s.evaluator("listing").Values(ctx, evolved)
		}
		found = append(found, scored...)
	}
	if err == nil {
		listed, err = s.leaders(ctx, l)
	}
	if parallel.Stopped(ctx, err) || err == nil && len(listed) == 0 {
		// A game with no genome says why, when it is asked for one.
		found = append(append(found, listed...), search.Scored[E]{Entry: s.game.Random(new(s.opts.Seed.Rand())), Value: math.Inf(-1)})
		search.Rank(found)
		return s.conclude(ctx, found[0].Entry, math.Inf(1), false)
	} else if err != nil {
		return nil, err
	}
	result, err := s.conclude(ctx, listed[0].Entry, listed[0].Value*float64(len(s.field)*s.opts.Repeats), true)
	if err == nil && arena.Approximates(s.game) {
		leaders := listed[:budget.Count(budget.RecheckReplies, s.game.Info.ExpectCost*float64(len(s.field)), 1, len(listed))]
		result.Rechecked, err = s.expected(ctx, s.game, search.Entries(leaders), s.opts.Part(0.9, 1))
	}
	return result, parallel.UnlessStopped(ctx, err)
}

// listOrSearch lists the genomes if that is affordable, and otherwise says how long it would take.
func (s seeker[E]) listOrSearch(ctx context.Context) (*Result[E], error) {
	l := s.listing(ctx)
	if l.affordable {
		return s.tryAll(ctx, l)
	}
	result, err := s.search(ctx)
	if err == nil {
		result.Listing = l.duration()
	}
	return result, err
}

func (l listing[E]) duration() time.Duration { return time.Duration(min(l.cost, math.MaxInt64/2)) }

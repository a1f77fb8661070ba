// Package arena plays matches in bulk, by the fastest path that a game offers,
// on many cores and with results that do not depend on how many.
//
// Seeds form a tree. Under a seed s, entry i meets opponent j with
// s.Key(i).Key(j), and their match r has that seed's Key(r).
package arena

import (
	"context"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/progress"
)

// Options say how to play.
type Options struct {
	Seed     games.Seed
	Repeats  int // matches per meeting; 0 means the game's default
	Workers  int // 0 means one per core
	Progress progress.Func
	// FewestSamples is the fewest matches that stand in for one entry's exact odds,
	// however slow they are. 0 means UsualFewestSamples.
	FewestSamples int
}

// UsualFewestSamples give a share of wins to within about 3%.
const UsualFewestSamples = 1000

// Part returns o for a step that makes up the given stretch of the progress.
func (o Options) Part(from, to float64) Options {
	o.Progress = o.Progress.Part(from, to)
	return o
}

func (o Options) repeats(info games.Info) int {
	if o.Repeats > 0 {
		return o.Repeats
	}
	return info.Repeats
}

// Breedable says why an entry cannot be a genome, or returns nil.
func Breedable[E any](game *games.Capabilities[E], entry E) error {
	if screener := game.Screener; screener != nil {
		return screener.Breedable(entry)
	}
	return nil
}

// NewBatch prepares opponents for meetings of so many matches, which stop when ctx ends.
func NewBatch[E any](ctx context.Context, game *games.Capabilities[E], opponents []E, repeats int) games.Batch[E] {
	return NewField(game, opponents).batch(ctx, repeats)
}

// batch returns the fastest way to play the field that still stops soon after ctx ends.
func (f *Field[E]) batch(ctx context.Context, repeats int) games.Batch[E] {
	game, cost := f.game, f.game.Info.MatchCost*float64(repeats)
	once := game.Info.Certain && game.Cost.UsesLuck == nil && game.Series == nil
	if once {
		cost = game.Info.MatchCost
	}
	// A game's own batch cannot stop in the middle of a long meeting.
	if f.Batch == nil || !once && cost > 5*budget.Stretch {
		return games.PlainBatch(game.WithContext(ctx), f.Entries)
	}
	if stretch := budget.Count(budget.Stretch, cost, 1, len(f.Entries)); stretch < len(f.Entries) {
		return stoppableBatch[E]{f.Batch, ctx, stretch}
	}
	return f.Batch
}

// A stoppableBatch plays a very slow row a stretch of opponents at a time, and
// calls [games.Fail] between two if its context has ended.
type stoppableBatch[E any] struct {
	games.Batch[E]
	ctx     context.Context
	stretch int
}

func (b stoppableBatch[E]) Play(rows []games.Row[E], repeats int, theirs []games.Outcome) {
	if !slices.ContainsFunc(rows, func(row games.Row[E]) bool { return row.To-row.From > b.stretch }) {
		b.Batch.Play(rows, repeats, theirs)
		return
	}
	for i, whole := range rows {
		for from := whole.From; from < whole.To; from += b.stretch {
			if b.ctx.Err() != nil {
				games.Fail(context.Cause(b.ctx))
			}
			rows[i].From, rows[i].To = from, min(from+b.stretch, whole.To)
			b.Batch.Play(rows[i:i+1], repeats, theirs)
		}
		rows[i].From, rows[i].To = whole.From, whole.To
	}
}

// A Meet plays a meeting of so many matches, and returns soon after ctx ends.
type Meet[E any] func(ctx context.Context, a, b E, seed games.Seed, repeats int) games.Outcome

// Variant returns a game whose meetings are decided by meet, and which is otherwise the same.
func Variant[E any](game *games.Capabilities[E], meet Meet[E]) *games.Capabilities[E] {
	variant := *game
	rules := variantRules[E]{game.Breeder, meet}
	variant.Breeder, variant.LongSeries, variant.Batcher, variant.Pipeliner = rules, rules, nil, nil
	return &variant
}

type variantRules[E any] struct {
	games.Breeder[E]
	meet Meet[E]
}

func (v variantRules[E]) Play(a, b E, seed games.Seed) games.Outcome {
	return v.PlaySeries(a, b, seed, 1)
}

func (v variantRules[E]) PlaySeries(a, b E, seed games.Seed, repeats int) games.Outcome {
	return v.meet(context.Background(), a, b, seed, repeats)
}

func (v variantRules[E]) PlaySeriesUntil(ctx context.Context, a, b E, seed games.Seed, repeats int) games.Outcome {
	return v.meet(ctx, a, b, seed, repeats)
}

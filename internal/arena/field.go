package arena

import (
	"context"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
)

// A Field is a fixed list of opponents, prepared once for scoring many entries.
type Field[E any] struct {
	Entries []E
	Batch   games.Batch[E]
	// Improver is the batch's own local search, or nil.
	Improver games.Improver[E]
	info     games.Info
}

// NewField prepares opponents. It keeps the slice.
func NewField[E any](game *games.Capabilities[E], opponents []E) *Field[E] {
	batch := NewBatch(game, opponents)
	improver, _ := batch.(games.Improver[E])
	return &Field[E]{opponents, batch, improver, game.Info}
}

// Play returns each entry's total against the whole field.
func (f *Field[E]) Play(ctx context.Context, entries []E, opts Options) ([]games.Outcome, error) {
	repeats := opts.repeats(f.info)
	rowCost := f.info.MatchCost*float64(len(f.Entries)*repeats) + 100
	size := int(budget.Job/rowCost) + 1
	// A very slow row is played a stretch at a time, so that an interrupt is prompt.
	stretch := int(min(budget.Stretch/f.info.MatchCost, float64(len(f.Entries)))) + 1
	totals := make([]games.Outcome, len(entries))
	count := opts.Progress.Counter(len(entries))
	err := parallel.Do(ctx, opts.Workers, (len(entries)+size-1)/size, func(job int) error {
		first := job * size
		rows := make([]games.Row[E], min(size, len(entries)-first))
		for i := range rows {
			rows[i] = games.Row[E]{Entry: entries[first+i], Seed: opts.Seed.Key(first + i)}
		}
		for from := 0; from < len(f.Entries); from += stretch {
			if from > 0 && ctx.Err() != nil {
				return context.Cause(ctx)
			}
			for i := range rows {
				rows[i].From, rows[i].To = from, min(from+stretch, len(f.Entries))
			}
			f.Batch.Play(rows, repeats, nil)
		}
		for i := range rows {
			totals[first+i] = rows[i].Total
		}
		count(len(rows))
		return nil
	})
	return totals, err
}

package arena

import (
	"context"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
)

// A Field is a fixed list of opponents, prepared once for scoring many entries.
type Field[E any] struct {
	Entries []E
	// Batch is the game's own, or nil to play one meeting at a time.
	Batch games.Batch[E]
	// Improver is that batch's local search, or nil.
	Improver games.Improver[E]
	game     *games.Capabilities[E]
}

// NewField prepares opponents. It keeps the slice.
func NewField[E any](game *games.Capabilities[E], opponents []E) *Field[E] {
	f := &Field[E]{Entries: opponents, game: game}
	if game.Batcher != nil {
		f.Batch = game.Batcher.Batch(opponents)
		f.Improver, _ = f.Batch.(games.Improver[E])
	}
	return f
}

// Play returns each entry's total against the whole field.
func (f *Field[E]) Play(ctx context.Context, entries []E, opts Options) ([]games.Outcome, error) {
	repeats := opts.repeats(f.game.Info)
	batch := f.batch(ctx, repeats)
	const rowCost = 100 // nanoseconds, besides its meetings
	meetingCost := f.game.Info.MatchCost * float64(repeats)
	size := int(JobCost(f.game)/(float64(meetingCost*float64(len(f.Entries)))+rowCost)) + 1
	totals := make([]games.Outcome, len(entries))
	count := opts.Progress.Counter(len(entries))
	err := parallel.Do(ctx, opts.Workers, (len(entries)+size-1)/size, func(job int) error {
		first := job * size
		rows := make([]games.Row[E], min(size, len(entries)-first))
		for i := range rows {
			rows[i] = games.Row[E]{Entry: entries[first+i], Seed: opts.Seed.Key(first + i), To: len(f.Entries)}
		}
		batch.Play(rows, repeats, nil)
		for i := range rows {
			totals[first+i] = rows[i].Total
		}
		count(len(rows))
		return nil
	})
	return totals, err
}

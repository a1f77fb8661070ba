// Package payoff tabulates how each of some entries does against each other, and works
// out from that what would survive among them: an equilibrium, replicator dynamics and a Moran process.
//
// One seed gives one matrix, whatever the number of workers.
package payoff

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/progress"
)

// A Matrix has a row for each entry and a column for each opponent.
type Matrix [][]float64

func newMatrix(rows, columns int) Matrix {
	m, cells := make(Matrix, rows), make([]float64, rows*columns)
	for i := range m {
		m[i] = cells[i*columns:][:columns:columns]
	}
	return m
}

// checkSquare refuses a matrix that is not of some entries against each other.
func (m Matrix) checkSquare() error {
	if len(m) == 0 || slices.ContainsFunc(m, func(row []float64) bool { return len(row) != len(m) }) {
		return errors.New("the payoffs must be those of at least one entry against each, as Among gives them")
	} else if low, high := m.bounds(); !(high-low <= math.MaxFloat64) {
		return errors.New("the payoffs must be finite")
	}
	return nil
}

// Span returns the greatest payoff less the least, or 1 if they are all the same.
func (m Matrix) Span() float64 {
	if low, high := m.bounds(); low < high {
		return high - low
	}
	return 1
}

func (m Matrix) bounds() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, row := range m {
		for _, payoff := range row {
			low, high = min(low, payoff), max(high, payoff)
		}
	}
	return low, high
}

// Options say how to play, and what to tabulate. The zero value is ready to use.
type Options struct {
	Seed    games.Seed
	Repeats int // matches per meeting; 0 means the game's default
	// Value turns a whole meeting, from the row's side, into a cell. The default
	// is the mean score per match, by the game's ranking. Points may be missing
	// from the meeting if that ranking does not count them.
	Value   func(meeting games.Outcome) float64
	Workers int // 0 means one per core
	// Progress, if not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Progress func(share float64)
}

// Between returns each entry's payoff against each opponent.
func Between[E any](ctx context.Context, game games.Game[E], entries, opponents []E, opts Options) (m Matrix, err error) {
	defer parallel.Recover(&err)
	t, err := newTable(game, len(entries), opponents, opts)
	if err != nil {
		return nil, err
	}
	return t.cells, t.play(ctx, entries, false, func(i, j int, theirs games.Outcome) { t.cells[i][j] = t.Value(theirs.Flip()) })
}

// Among returns the payoffs of entries against each other, with self-play on
// the diagonal. Two entries meet once, as they do in a round robin with this seed.
func Among[E any](ctx context.Context, game games.Game[E], entries []E, opts Options) (m Matrix, err error) {
	defer parallel.Recover(&err)
	t, err := newTable(game, len(entries), entries, opts)
	if err != nil {
		return nil, err
	}
	return t.cells, t.play(ctx, entries, true, t.setBoth)
}

// Excerpt returns the chosen rows and columns of what [Among] would, in the
// order given, and plays only their meetings.
func Excerpt[E any](ctx context.Context, game games.Game[E], entries []E, chosen []int, opts Options) (m Matrix, err error) {
	defer parallel.Recover(&err)
	able := games.CapabilitiesOf(game)
	// The excerpt is a game between positions in the list, which keep their seats and seeds.
	positions := games.CapabilitiesOf(excerpt[E]{able.WithContext(ctx), entries, opts.Seed})
	for _, i := range chosen {
		if err := limit.Check("a chosen position", i, 0, len(entries)-1); err != nil {
			return nil, err
		}
	}
	return Among(ctx, positions, chosen, opts)
}

type excerpt[E any] struct {
	game    *games.Capabilities[E]
	entries []E
	seed    games.Seed
}

func (e excerpt[E]) Info() games.Info                          { return e.game.Info }
func (e excerpt[E]) Parse(string) (int, error)                 { return 0, errors.ErrUnsupported }
func (e excerpt[E]) Format(i int) string                       { return e.game.Format(e.entries[i]) }
func (e excerpt[E]) Play(i, j int, _ games.Seed) games.Outcome { return e.PlaySeries(i, j, 0, 1) }

func (e excerpt[E]) PlaySeries(i, j int, _ games.Seed, repeats int) games.Outcome {
	if i > j {
		return e.PlaySeries(j, i, 0, repeats).Flip()
	}
	return e.game.Meet(e.entries[i], e.entries[j], arena.PairSeed(e.seed, i, j), repeats)
}

// A table is a matrix that is being filled.
type table[E any] struct {
	Options   // with their defaults
	game      *games.Capabilities[E]
	opponents []E
	cells     Matrix
}

func newTable[E any](game games.Game[E], rows int, opponents []E, opts Options) (*table[E], error) {
	t := &table[E]{opts, games.CapabilitiesOf(game), opponents, newMatrix(rows, len(opponents))}
	t.Repeats = cmp.Or(t.Repeats, t.game.Info.Repeats)
	if t.Value == nil {
		t.Value = func(meeting games.Outcome) float64 { return t.game.Info.Ranking.Score(meeting) / float64(t.Repeats) }
	}
	return t, limit.Check("Options.Repeats", opts.Repeats, 0, limit.Repeats)
}

func (t *table[E]) setBoth(i, j int, theirs games.Outcome) {
	t.cells[j][i] = t.Value(theirs)
	t.cells[i][j] = t.Value(theirs.Flip())
}

// play has each entry meet the opponents, or with triangle only those from its
// own position on, and tells set the opponent's side of each meeting.
func (t *table[E]) play(ctx context.Context, entries []E, triangle bool, set func(i, j int, theirs games.Outcome)) error {
	n, batch := len(t.opponents), arena.NewBatch(ctx, t.game, t.opponents, t.Repeats)
	// Cells are handed out in reading order, so many at a time as make a job.
	const cellCost = 20 // nanoseconds to tabulate one
	size := int(arena.JobCost(t.game)/(float64(t.game.Info.MatchCost*float64(t.Repeats))+cellCost)) + 1
	jobs := (len(entries)*n + size - 1) / size
	count := progress.Func(t.Progress).Counter(jobs)
	spare := sync.Pool{New: func() any { return new(make([]games.Outcome, n)) }}
	return parallel.Do(ctx, t.Workers, jobs, func(job int) error {
		theirs := spare.Get().(*[]games.Outcome)
		defer spare.Put(theirs)
		first, end := job*size, min((job+1)*size, len(entries)*n)
		for i := first / n; i*n < end; i++ {
			row := games.Row[E]{Entry: entries[i], Seed: t.Seed.Key(i), From: max(first-i*n, 0), To: min(end-i*n, n)}
			if triangle {
				row.From = min(max(row.From, i), row.To)
			}
			batch.Play([]games.Row[E]{row}, t.Repeats, *theirs)
			for j := row.From; j < row.To; j++ {
				set(i, j, (*theirs)[j])
			}
			clear((*theirs)[row.From:row.To])
		}
		count(1)
		return nil
	})
}

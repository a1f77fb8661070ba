package arena

import (
	"context"
	"math"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
)

// PairSeed returns the seed of the round-robin meeting of entries i < j, in which i sits as a.
func PairSeed(seed games.Seed, i, j int) games.Seed { return seed.Key(i).Key(j) }

// RoundRobin has every two entries meet once and returns each entry's total.
func RoundRobin[E any](ctx context.Context, game *games.Capabilities[E], entries []E, opts Options) (totals []games.Outcome, err error) {
	defer parallel.Recover(&err)
	info := game.Info
	repeats := opts.repeats(info)
	batch, cost := NewBatch(ctx, game, entries, repeats), MatchCost(game, entries, opts)*float64(repeats)
	size := blockSize(len(entries), cost, game)
	if c, ok := batch.(Counter); ok && c.OnlyCounts() {
		size = max(size, wideBlockSize(len(entries), cost, opts.Workers))
	}
	return roundRobin(ctx, batch, entries, size, repeats, opts)
}

// roundRobin cuts the entries into blocks, which themselves play a round robin:
// in round r, blocks a and b meet if a+b = r modulo their count. A block plays its
// rounds one at a time and in order, so totals are added in an order that no worker
// count changes, and memory grows only with the entries.
func roundRobin[E any](ctx context.Context, batch games.Batch[E], entries []E, size, repeats int, opts Options) ([]games.Outcome, error) {
	n := len(entries)
	blocks := (n + size - 1) / size
	rows := make([][]games.Row[E], blocks) // each made by the first job that needs it
	totals := make([]games.Outcome, n)
	count := opts.Progress.Counter(blocks * (blocks + 1) / 2)
	turns := newTurns(blocks)
	// A round's pairs go outward from its middle, which moves by half a block. So
	// the jobs that one must wait for were started nearly a whole round before it.
	perRound := blocks/2 + 1
	err := parallel.Do(ctx, opts.Workers, blocks*perRound, func(job int) error {
		round, out := job/perRound, job%perRound
		low, high := round/2-out, (round+1)/2+out
		if high-low > blocks {
			return nil
		}
		low, high = (low+blocks)%blocks, high%blocks
		a, b := min(low, high), max(low, high)
		turns.await(round, a, b)
		defer turns.finish(round, a, b)
		if rows[a] == nil {
			rows[a] = make([]games.Row[E], min(size, n-a*size))
			for i := range rows[a] {
				rows[a][i] = games.Row[E]{Entry: entries[a*size+i], Seed: opts.Seed.Key(a*size + i)}
			}
		}
		tile := rows[a]
		for i := range tile {
			tile[i].From, tile[i].To = max(b*size, a*size+i+1), min(n, (b+1)*size)
		}
		batch.Play(tile, repeats, totals)
		count(1)
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i := range totals {
		totals[i].Add(rows[i/size][i%size].Total)
	}
	return totals, nil
}

// turns holds the round that each block plays next. Waiting for two blocks, and
// not for a whole round, keeps cores busy. Jobs start in order, so whatever one
// waits for has already started.
type turns struct {
	changed *sync.Cond
	next    []int
}

func newTurns(blocks int) turns { return turns{sync.NewCond(new(sync.Mutex)), make([]int, blocks)} }

func (t turns) await(round, a, b int) {
	t.changed.L.Lock()
	defer t.changed.L.Unlock()
	for t.next[a] < round || t.next[b] < round {
		t.changed.Wait()
	}
}

func (t turns) finish(round, a, b int) {
	t.changed.L.Lock()
	defer t.changed.L.Unlock()
	t.next[a], t.next[b] = round+1, round+1
	t.changed.Broadcast()
}

// blockSize returns a power of two, so that blocks start on a vector's boundary.
// A tile should be worth a job, yet short enough for an interrupt to be prompt,
// and there should be blocks enough for many cores. The size sets the order
// in which totals are added, so a change to it may change their last bits.
func blockSize[E any](n int, meetingCost float64, game *games.Capabilities[E]) int {
	blocks := 32.0
	if game.Pipeliner != nil {
		blocks = 8 // such a game stands idle between two tiles
	}
	return fitBlock(min(max(math.Sqrt(2*JobCost(game)/meetingCost), float64(n)/blocks), 2048), meetingCost)
}

// A Counter is a batch that may add nothing but small whole numbers, whose totals are the same in any order.
type Counter interface{ OnlyCounts() bool }

// wideBlockSize is for a [Counter]. It leaves only blocks enough for these workers,
// because setting up a row can cost as much as hundreds of its meetings.
func wideBlockSize(n int, meetingCost float64, workers int) int {
	return fitBlock(min(float64(n)/float64(parallel.Workers(workers))/4, 8192), meetingCost)
}

// fitBlock returns the greatest power of two, up to wanted, whose tile is short enough.
func fitBlock(wanted, meetingCost float64) int {
	wanted = min(wanted, math.Sqrt(budget.Stretch/2/meetingCost))
	size := 1
	for float64(2*size) <= wanted {
		size *= 2
	}
	return size
}

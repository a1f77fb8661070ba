package blotto

import (
	"slices"
	"sort"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/kernel"
)

// A batch is opponents laid out for the kernels, with the codes that stand for their amounts.
type batch struct {
	kernel.Field
	game      *game
	opponents []Entry
	// fractional lists, for each town, the opponents' amounts that are not
	// whole, distinct and in order. It is nil if there are none at all.
	fractional [][]amount
}

// Batch keeps the slice of opponents.
func (g *game) Batch(opponents []Entry) games.Batch[Entry] {
	if g.ranking != games.ByWinsAndTies {
		return games.PlainBatch(g, opponents)
	}
	return g.newBatch(opponents)
}

func (g *game) newBatch(opponents []Entry) *batch {
	for i := range opponents {
		g.admit(&opponents[i])
	}
	b := &batch{game: g, opponents: opponents, fractional: fractionalAmounts(opponents, g.towns())}
	var highestCode int64
	for town := range g.weights {
		highestCode = max(highestCode, b.code(town, int32(g.rules.Soldiers)))
	}
	b.Field = kernel.NewField(g.weights, highestCode, len(opponents))
	b.fill()
	return b
}

func fractionalAmounts(entries []Entry, towns int) [][]amount {
	var amounts [][]amount
	for i := range entries {
		for town, fraction := range entries[i].fractions {
			if amounts == nil {
				amounts = make([][]amount, towns)
			}
			if fraction != "" {
				amounts[town] = append(amounts[town], entries[i].at(town))
			}
		}
	}
	for town, list := range amounts {
		slices.SortFunc(list, amount.compare)
		amounts[town] = slices.Compact(list)
	}
	return amounts
}

// fill writes the opponents' codes into the columns.
func (b *batch) fill() {
	columns, stride := b.Columns, b.Stride
	codes := make([]uint64, len(b.Weights))
	for j := range b.opponents {
		word, bit := b.Locate(j)
		if b.fractional == nil {
			for _, sent := range b.opponents[j].soldiers {
				columns[word] |= uint64(sent+1) << bit
				word += stride
			}
			continue
		}
		b.encode(b.opponents[j], codes)
		for town, code := range codes {
			columns[word+town*stride] |= code & b.Mask << bit
		}
	}
}

// code returns the code of whole soldiers: their place, from 1, among all whole
// numbers and the town's fractional amounts.
func (b *batch) code(town int, soldiers int32) int64 {
	if b.fractional == nil {
		return int64(soldiers) + 1
	}
	code, _ := b.rank(town, amount{whole: soldiers})
	return code
}

// rank is code for any amount. A fractional one has a code only if an opponent sent it.
func (b *batch) rank(town int, sent amount) (code int64, ok bool) {
	list := b.fractional[town]
	below := sort.Search(len(list), func(i int) bool {
		return list[i].whole > sent.whole || list[i].whole == sent.whole && (sent.fraction == "" || list[i].fraction >= sent.fraction)
	})
	listed := below < len(list) && list[below] == sent
	code = int64(sent.whole) + int64(below) + 1
	if listed {
		code++
	}
	return code, listed || sent.fraction == ""
}

// encode writes an entry's codes, splatted, and reports whether it has them all.
func (b *batch) encode(entry Entry, codes []uint64) bool {
	if b.fractional == nil {
		for town, sent := range entry.soldiers {
			codes[town] = uint64(sent+1) * b.Ones
		}
		return entry.fractions == nil
	}
	for town := range codes {
		code, ok := b.rank(town, entry.at(town))
		if !ok {
			return false
		}
		codes[town] = b.Splat(code)
	}
	return true
}

// mostRows is how many rows a tile can count in lanes of one byte.
const mostRows = 255

// A tile is the working space for playing some rows against one stretch of opponents.
type tile struct {
	margins [kernel.StretchWords]uint64
	// beaten and beating count the rows that each opponent lost to and beat.
	beaten, beating [kernel.StretchWords]uint64
	first, from, to int // the stretch's first opponent, and those that any row meets
}

// Tiles come from the heap, which aligns their vectors. On the stack half of
// the kernels' stores would straddle two cache lines.
var tiles = sync.Pool{New: func() any { return new(tile) }}

// Play goes through the opponents a stretch at a time, so that all the rows find it in the cache.
func (b *batch) Play(rows []games.Row[Entry], repeats int, theirs []games.Outcome) {
	t := tiles.Get().(*tile)
	defer tiles.Put(t)
	var room [16]uint64
	codes := slices.Grow(room[:0], len(b.Weights))[:len(b.Weights)]
	stretch := b.Lanes(kernel.StretchWords)
	for some := range slices.Chunk(rows, mostRows) {
		for i := range some {
			b.game.admit(&some[i].Entry)
		}
		from, to := span(some)
		for t.first = from - from%stretch; t.first < to; t.first += stretch {
			t.from, t.to = max(from, t.first), min(to, t.first+stretch)
			if theirs != nil {
				clear(t.beaten[:])
				clear(t.beating[:])
			}
			for i := range some {
				b.playRow(t, &some[i], codes, float64(repeats))
			}
			if theirs != nil {
				b.credit(t, some, float64(repeats), theirs)
			}
		}
	}
}

// span returns the smallest range of opponents that holds all that the rows meet.
func span(rows []games.Row[Entry]) (from, to int) {
	for i := range rows {
		switch row := &rows[i]; {
		case row.From >= row.To:
		case to == 0:
			from, to = row.From, row.To
		default:
			from, to = min(from, row.From), max(to, row.To)
		}
	}
	return from, to
}

// meets returns the lanes of the stretch that a row meets.
func (t *tile) meets(row *games.Row[Entry]) (from, to int) {
	return max(row.From, t.from) - t.first, min(row.To, t.to) - t.first
}

func (b *batch) playRow(t *tile, row *games.Row[Entry], codes []uint64, repeats float64) {
	from, to := t.meets(row)
	if from >= to {
		return
	}
	start, _ := b.Locate(from)
	start &^= kernel.BlockWords - 1
	margins := t.margins[start:b.Words(to)]
	if b.encode(row.Entry, codes) {
		offset, _ := b.Locate(t.first)
		b.Margins(margins, b.Columns[offset+start:], b.Stride, codes, b.Weights)
		b.Keep(margins, from-b.Lanes(start), to-b.Lanes(start))
	} else {
		clear(margins)
		for lane := from; lane < to; lane++ {
			outcome := b.game.Play(row.Entry, b.opponents[t.first+lane], 0)
			b.Put(t.margins[:], lane, uint64(int64(outcome.Wins-outcome.Losses))&b.Mask)
		}
	}
	wins, losses := b.Tally(margins, t.beaten[start:], t.beating[start:])
	record(&row.Total, wins, losses, to-from, repeats)
}

// credit moves the opponents' side of the rows' matches from the tile to theirs.
func (b *batch) credit(t *tile, rows []games.Row[Entry], repeats float64, theirs []games.Outcome) {
	// arrivals holds the change, from one lane to the next, in the count of rows that meet it.
	var arrivals [8*kernel.StretchWords + 1]int16
	for i := range rows {
		if from, to := t.meets(&rows[i]); from < to {
			arrivals[from]++
			arrivals[to]--
		}
	}
	met := 0
	for j := t.from; j < t.to; j++ {
		lane := j - t.first
		if met += int(arrivals[lane]); met > 0 {
			record(&theirs[j], int(b.Get(t.beating[:], lane)), int(b.Get(t.beaten[:], lane)), met, repeats)
		}
	}
}

func record(total *games.Outcome, wins, losses, meetings int, repeats float64) {
	total.Wins += float64(float64(wins) * repeats)
	total.Ties += float64(float64(meetings-wins-losses) * repeats)
	total.Losses += float64(float64(losses) * repeats)
}

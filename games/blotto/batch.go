package blotto

import (
	"slices"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/kernel"
)

// A batch is opponents laid out for the kernels, with the codes that stand for their amounts.
type batch struct {
	kernel.Field
	game      *game
	opponents []Entry
	// orders gives the codes where fractions or points need one between every two
	// amounts. Otherwise it is nil, and a code is one more than the soldiers.
	orders []townOrder
	// goal and tables are made for the first search that needs them.
	goal   func() *goal
	tables func() []townTable
}

// Batch keeps the slice of opponents.
func (g *game) Batch(opponents []Entry) games.Batch[Entry] { return g.newBatch(opponents) }

func (g *game) newBatch(opponents []Entry) *batch {
	b := &batch{game: g, opponents: opponents}
	ordered := g.rules.Fractions || g.countsPoints()
	for i := range opponents {
		g.admit(&opponents[i])
		ordered = ordered || opponents[i].fractions != nil
	}
	if ordered {
		b.orders = g.orderTowns(opponents)
	}
	b.Field = b.layOut(g.weights)
	b.goal, b.tables = sync.OnceValue(b.newGoal), sync.OnceValue(b.newTables)
	return b
}

// OnlyCounts tells a round robin whether it may add up the totals in any order.
func (b *batch) OnlyCounts() bool { return !b.game.countsPoints() }

// layOut returns a field of the opponents' codes. Any columns beyond the towns are left empty.
func (b *batch) layOut(weights []int64) kernel.Field {
	if b.orders == nil {
		f := kernel.NewField(weights, max(int64(b.game.rules.Soldiers)+1, handicapCode+1), len(b.opponents))
		for j := range b.opponents {
			word, bit := f.Locate(j)
			for _, sent := range b.opponents[j].soldiers {
				f.Columns[word] |= uint64(sent+1) << bit
				word += f.Stride
			}
		}
		return f
	}
	var highestCode int64
	for _, order := range b.orders {
		highestCode = max(highestCode, codeAt(len(order.amounts))-1)
	}
	f := kernel.NewField(weights, highestCode, len(b.opponents))
	for town, order := range b.orders {
		column := f.Column(town)
		for j, place := range order.places {
			f.Put(column, j, uint64(codeAt(int(place))))
		}
	}
	return f
}

// code returns the code of an amount, which must be whole unless there are orders.
func (b *batch) code(town int, sent amount) int64 {
	if b.orders == nil {
		return int64(sent.whole) + 1
	}
	return b.orders[town].code(sent)
}

// encode writes an entry's codes, splatted, and reports whether it has them all.
func (b *batch) encode(entry Entry, codes []uint64) bool {
	if b.orders == nil {
		for town, sent := range entry.soldiers {
			codes[town] = uint64(sent+1) * b.Ones
		}
		return entry.fractions == nil
	}
	for town := range codes {
		codes[town] = b.Splat(b.orders[town].code(entry.at(town)))
	}
	return true
}

// A goal is a field against which wins less losses rise and fall with the score.
type goal struct {
	kernel.Field
	weights []int64
}

// handicapCode is every entry's code in a goal's extra town.
const handicapCode = 1

// newGoal turns ties into losses, if only wins count. It doubles every town's
// weight, and adds a town of weight 1 that the opponents always take.
func (b *batch) newGoal() *goal {
	if b.game.ranking != games.ByWins {
		return &goal{b.Field, b.game.weights}
	}
	var weights []int64
	for _, weight := range b.game.weights {
		weights = append(weights, 2*weight)
	}
	weights = append(weights, 1)
	f := b.layOut(weights)
	f.SIMD = b.SIMD
	for j := range b.opponents {
		f.Put(f.Column(b.game.towns()), j, handicapCode+1)
	}
	return &goal{f, weights}
}

// score returns an entry's score over one match with each opponent.
func (b *batch) score(entry Entry) float64 {
	rows := []games.Row[Entry]{{Entry: entry, To: len(b.opponents)}}
	b.Play(rows, 1, nil)
	return b.game.ranking.Score(rows[0].Total)
}

// mostRows is how many rows a tile can count in lanes of one byte.
const mostRows = 255

// A tile is the working space for playing some rows against one stretch of opponents.
type tile struct {
	margins [kernel.StretchWords]uint64
	// beaten and beating count the rows that each opponent lost to and beat.
	beaten, beating [kernel.StretchWords]uint64
	first, from, to int // the stretch's first opponent, and those that any row meets
	// leads adds up the rows' margins over each opponent, and tiesWon the margins
	// that they would have if they took every tied town. Only points need them.
	leads, tiesWon kernel.Sums
}

// Tiles come from the heap, which aligns their vectors. On the stack half of
// the kernels' stores would straddle two cache lines.
var tiles = sync.Pool{New: func() any { return new(tile) }}

func (b *batch) Play(rows []games.Row[Entry], repeats int, theirs []games.Outcome) {
	low, high := span(rows)
	b.playWithin(low, high, rows, float64(repeats), theirs)
}

// playWithin plays the rows' matches with the opponents from low to high-1, by tables as far as it can.
func (b *batch) playWithin(low, high int, rows []games.Row[Entry], repeats float64, theirs []games.Outcome) {
	if low >= high {
		return
	}
	if !b.suitsTable(len(rows), high-low) {
		b.playByMargins(low, high, rows, repeats, theirs)
	} else if from, to := b.playByTable(low, high, rows, repeats, theirs); from < to {
		b.playWithin(low, from, rows, repeats, theirs)
		b.playWithin(to, high, rows, repeats, theirs)
	} else { // as when a block meets itself, and no opponent is common to all its rows
		b.playWithin(low, high, rows[:len(rows)/2], repeats, theirs)
		b.playWithin(low, high, rows[len(rows)/2:], repeats, theirs)
	}
}

// playByMargins is playWithin, row by row. It takes the opponents a
// stretch at a time, so that all the rows find it in the cache.
func (b *batch) playByMargins(low, high int, rows []games.Row[Entry], repeats float64, theirs []games.Outcome) {
	t := tiles.Get().(*tile)
	defer tiles.Put(t)
	var room [16]uint64
	codes := slices.Grow(room[:0], len(b.Weights))[:len(b.Weights)]
	stretch := b.Lanes(kernel.StretchWords)
	for some := range slices.Chunk(rows, mostRows) {
		from, to := span(some)
		if from, to = max(from, low), min(to, high); from >= to {
			continue
		}
		for i := range some {
			b.game.admit(&some[i].Entry)
		}
		for t.first = from - from%stretch; t.first < to; t.first += stretch {
			t.from, t.to = max(from, t.first), min(to, t.first+stretch)
			if theirs != nil {
				clear(t.beaten[:])
				clear(t.beating[:])
				if b.game.countsPoints() {
					clear(t.leads[:])
					clear(t.tiesWon[:])
				}
			}
			for i := range some {
				b.playRow(t, &some[i], codes, repeats)
			}
			if theirs != nil {
				b.credit(t, some, repeats, theirs)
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
	offset, _ := b.Locate(t.first)
	play := func() {
		b.Margins(margins, b.Columns[offset+start:], b.Stride, codes, b.Weights)
		b.Keep(margins, from-b.Lanes(start), to-b.Lanes(start))
	}
	if b.encode(row.Entry, codes) {
		play()
	} else {
		clear(margins)
		for lane := from; lane < to; lane++ {
			outcome := b.game.Play(row.Entry, b.opponents[t.first+lane], 0)
			b.Put(t.margins[:], lane, uint64(int64(outcome.Wins-outcome.Losses))&b.Mask)
		}
	}
	wins, losses := b.Tally(margins, t.beaten[start:], t.beating[start:])
	record(&row.Total, wins, losses, to-from, repeats)
	if !b.game.countsPoints() {
		return
	}
	lead, tied := b.Add(&t.leads, start, margins), int64(0)
	if b.game.tieShare == 0 {
		for town := range codes {
			codes[town] |= b.Ones // the code just above any that ties
		}
		play()
		tied = b.Add(&t.tiesWon, start, margins) - lead
	}
	b.game.recordPoints(&row.Total, lead, tied, to-from, repeats)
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
			if b.game.countsPoints() {
				lead, tied := b.Sum(&t.leads, lane), int64(0)
				if b.game.tieShare == 0 {
					tied = b.Sum(&t.tiesWon, lane) - lead
				}
				b.game.recordPoints(&theirs[j], -lead, tied, met, repeats)
			}
		}
	}
}

// recordPoints adds the points of some meetings, given the weight by which this
// side led in them all, and the weight of the towns that paid nobody.
func (g *game) recordPoints(total *games.Outcome, lead, unpaid int64, meetings int, repeats float64) {
	paid := g.totalWeight*int64(meetings) - unpaid
	half := float64(g.pointsPerWeight/2) * repeats
	total.Points[0] += float64(float64(paid+lead) * half)
	total.Points[1] += float64(float64(paid-lead) * half)
}

func record(total *games.Outcome, wins, losses, meetings int, repeats float64) {
	total.Wins += float64(float64(wins) * repeats)
	total.Ties += float64(float64(meetings-wins-losses) * repeats)
	total.Losses += float64(float64(losses) * repeats)
}

// A townOrder puts in order the amounts that some opponents send to one town.
// A match depends only on where an entry's own amount falls among them.
type townOrder struct {
	amounts []amount // distinct and rising, from 0 even if nobody sends that
	places  []int32  // of each opponent's amount in amounts
}

func (g *game) orderTowns(opponents []Entry) []townOrder {
	for i := range opponents {
		g.admit(&opponents[i])
	}
	orders, found := make([]townOrder, g.towns()), map[amount]int32{}
	for town := range orders {
		// Amounts are numbered as they are met, and then again once they are sorted.
		clear(found)
		found[amount{}] = 0
		o := townOrder{[]amount{{}}, make([]int32, len(opponents))}
		for j := range opponents {
			sent := opponents[j].at(town)
			number, ok := found[sent]
			if !ok {
				number = int32(len(o.amounts))
				found[sent], o.amounts = number, append(o.amounts, sent)
			}
			o.places[j] = number
		}
		slices.SortFunc(o.amounts, amount.compare)
		sorted := make([]int32, len(o.amounts))
		for place, sent := range o.amounts {
			sorted[found[sent]] = int32(place)
		}
		for j, number := range o.places {
			o.places[j] = sorted[number]
		}
		orders[town] = o
	}
	return orders
}

// codeAt returns the code of the amount at a place. These are the even codes,
// and each odd one stands for all the amounts between two of them.
func codeAt(place int) int64 { return 2*int64(place) + 2 }

// code returns the code of any amount.
func (o *townOrder) code(sent amount) int64 {
	place, tied := slices.BinarySearchFunc(o.amounts, sent, amount.compare)
	if tied {
		return codeAt(place)
	}
	return codeAt(place) - 1
}

package blotto

import (
	"cmp"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/kernel"
)

const (
	// mostSplits is the most ways to split two towns' soldiers that are tried in one scan.
	mostSplits = 128
	// climbBudget bounds the splits that a climb tries. Ten towns and 100
	// soldiers need a twentieth of it; it keeps a climb short with hundreds of towns.
	climbBudget = 60_000
)

// Improve takes two towns at a time and splits their soldiers in the best way,
// until no two towns gain by it.
func (b *batch) Improve(entry Entry, rng *games.Rand) Entry {
	g := b.game
	units := g.toUnits(entry, func() int { return rng.IntN(g.towns()) })
	if len(b.opponents) == 0 {
		return g.fromUnits(units)
	}
	if g.rules.Fractions && entry.fractions == nil {
		// This pays in all the towns together, which no two of them would find.
		breakTies(units, slices.Index(units, slices.Max(units)))
	}
	b.newClimber(units, rng).climb()
	end := g.fromUnits(units)
	if g.rules.Fractions && b.score(end) <= b.score(entry) {
		return entry
	}
	return end
}

// A townTable is what a climb needs to know of a town, in a batch with orders.
type townTable struct {
	// doubled holds twice the units of each amount in the order, plus one if that was rounded down.
	doubled []int64
	// stops are the units worth sending: none, and just enough to beat or, in whole soldiers, to tie.
	stops []int64
	// scores holds what each code scores, if the ranking counts points.
	scores []float64
}

func (b *batch) newTables() []townTable {
	tables, decimals := make([]townTable, len(b.orders)), b.game.decimals()
	ones := slices.Repeat([]float64{1}, len(b.opponents))
	for town, order := range b.orders {
		t := &tables[town]
		for _, sent := range order.amounts {
			units := sent.units(decimals)
			if t.doubled = append(t.doubled, 2*units); len(sent.fraction) > decimals {
				t.doubled[len(t.doubled)-1]++
			} else if decimals == 0 || units == 0 {
				t.stops = append(t.stops, units)
			}
			t.stops = append(t.stops, units+1)
		}
		t.stops = slices.Compact(t.stops)
		if b.game.countsPoints() {
			t.scores = b.game.townScores(town, order, ones)
		}
	}
	return tables
}

// A climber keeps an entry's margin over every opponent, so that trying a change
// to two towns costs two columns of the batch and not all of them. Points need
// no margins, since each town scores on its own.
type climber struct {
	*goal
	tables   []townTable // empty if the batch has no orders
	rng      *games.Rand
	soldiers []int64  // in units
	lead     []uint64 // the margins, or nil if points count
	spent    int      // splits tried
	scratch  []uint64
	splits   []split
}

// A split is one way to share soldiers between two towns.
type split struct {
	first        int64 // soldiers for the first town
	codeA, codeB int64
	score        float64 // the two towns' points, or else wins less losses with the padding included
}

func (b *batch) newClimber(soldiers []int64, rng *games.Rand) *climber {
	c := &climber{goal: b.goal(), tables: b.tables(), rng: rng, soldiers: soldiers, splits: make([]split, 0, mostSplits+2)}
	if !b.game.countsPoints() {
		codes := slices.Repeat([]uint64{c.Splat(handicapCode)}, len(c.weights))
		for town, sent := range soldiers {
			codes[town] = c.Splat(c.code(town, sent))
		}
		c.lead, c.scratch = c.MarginsOf(codes), make([]uint64, kernel.StretchWords)
	}
	return c
}

// code is the batch's code for so many units.
func (c *climber) code(town int, units int64) int64 {
	if len(c.tables) == 0 {
		return units + 1
	}
	place, tied := slices.BinarySearch(c.tables[town].doubled, 2*units)
	if tied {
		return codeAt(place)
	}
	return codeAt(place) - 1
}

// stop returns the nth number of units that is worth sending to a town. Without orders, every number is.
func (c *climber) stop(town int, n int64) int64 {
	if len(c.tables) == 0 {
		return n
	}
	return c.tables[town].stops[n]
}

// lastStop returns the place of the highest stop within so many units.
func (c *climber) lastStop(town int, units int64) int64 {
	if len(c.tables) == 0 {
		return units
	}
	above, _ := slices.BinarySearch(c.tables[town].stops, units+1)
	return int64(above - 1)
}

// climb goes round the pairs of towns in a random order, until a whole round brings no gain.
func (c *climber) climb() {
	towns := len(c.soldiers)
	order := make([]int, towns)
	for i := range order {
		order[i] = i
	}
	c.rng.Shuffle(towns, func(i, j int) { order[i], order[j] = order[j], order[i] })
	pairs := towns * (towns - 1) / 2
	for settled, turn := 0, 0; settled < pairs && c.spent < climbBudget; turn++ {
		// Pairs come in order of their gap around the ring, so every town has an early turn.
		pair := turn % pairs
		i, gap := pair%towns, pair/towns+1
		if c.resplit(order[i], order[(i+gap)%towns]) {
			settled = 0
		}
		settled++
	}
}

// resplit shares two towns' soldiers in the best way, and reports whether that gained anything.
func (c *climber) resplit(a, b int) (gained bool) {
	pooled := c.soldiers[a] + c.soldiers[b]
	if pooled == 0 {
		return false
	}
	// Until the end, lead leaves these two towns out.
	c.include(a, b, -1)
	// What the first town does not need moves on, and so gathers until it is enough to use.
	if need := c.stop(a, c.lastStop(a, c.soldiers[a])); c.code(a, need) == c.code(a, c.soldiers[a]) {
		move(c.soldiers, a, b, c.soldiers[a]-need)
	}
	// Among more splits than one scan takes, each scan closes in on the best of the last.
	last := c.lastStop(a, pooled)
	for low, high := int64(0), last; ; {
		step := (high-low)/mostSplits + 1
		c.splits = c.splits[:0]
		c.propose(a, b, c.soldiers[a])
		for n := low + int64(c.rng.IntN(int(step))); n <= high; n += step {
			if first := c.stop(a, n); first != c.soldiers[a] {
				c.propose(a, b, first)
			}
		}
		c.scan(a, b)
		if best := slices.MaxFunc(c.splits, func(x, y split) int { return cmp.Compare(x.score, y.score) }); best.first != c.soldiers[a] {
			move(c.soldiers, b, a, best.first-c.soldiers[a])
			gained = true
		}
		if step == 1 {
			break
		}
		here := c.lastStop(a, c.soldiers[a])
		low, high = max(here-step, 0), min(here+step, last)
	}
	c.include(a, b, +1)
	return gained
}

func (c *climber) propose(a, b int, first int64) {
	s := split{first: first, codeA: c.code(a, first), codeB: c.code(b, c.soldiers[a]+c.soldiers[b]-first)}
	if c.lead == nil {
		s.score = c.tables[a].scores[s.codeA] + c.tables[b].scores[s.codeB]
	}
	c.splits = append(c.splits, s)
}

// scan scores the splits of two towns that lead leaves out.
func (c *climber) scan(a, b int) {
	c.spent += len(c.splits)
	for at := 0; at < len(c.lead); at += kernel.StretchWords {
		rest, columnA, columnB := kernel.Stretch(c.lead, at), c.Column(a)[at:], c.Column(b)[at:]
		for i := range c.splits {
			s := &c.splits[i]
			s.score += float64(c.Shift(c.scratch[:len(rest)], rest, columnA, columnB, c.Splat(s.codeA), c.Weights[a], c.Splat(s.codeB), c.Weights[b]))
		}
	}
}

// include adds two towns to lead if sign is 1, and takes them out if it is -1.
func (c *climber) include(a, b int, sign int64) {
	codeA, weightA := c.Splat(c.code(a, c.soldiers[a])), c.Splat(sign*c.weights[a])
	codeB, weightB := c.Splat(c.code(b, c.soldiers[b])), c.Splat(sign*c.weights[b])
	for at := 0; at < len(c.lead); at += kernel.StretchWords {
		lead := kernel.Stretch(c.lead, at)
		c.Shift(lead, lead, c.Column(a)[at:], c.Column(b)[at:], codeA, weightA, codeB, weightB)
	}
}

package blotto

import (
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
	soldiers := b.game.copySendingAll(entry, rng)
	if len(b.opponents) > 0 {
		b.newClimber(soldiers, rng).climb()
	}
	return Entry{soldiers: soldiers}
}

// A climber keeps an entry's margin over every opponent, so that trying a change
// to two towns costs two columns of the batch and not all of them.
type climber struct {
	*batch
	rng      *games.Rand
	soldiers []int32
	lead     []uint64 // the margins
	spent    int      // splits tried
	scratch  []uint64
	splits   []split
}

// A split is one way to share soldiers between two towns.
type split struct {
	first        int32 // soldiers for the first town
	codeA, codeB uint64
	net          int // wins less losses, the padding included
}

func (b *batch) newClimber(soldiers []int32, rng *games.Rand) *climber {
	codes := make([]uint64, len(soldiers))
	b.encode(Entry{soldiers: soldiers}, codes)
	return &climber{
		batch: b, rng: rng, soldiers: soldiers, lead: b.MarginsOf(codes),
		scratch: make([]uint64, kernel.StretchWords), splits: make([]split, 0, mostSplits+2),
	}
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
	// Among more splits than one scan takes, each scan closes in on the best of the last.
	for low, high := int32(0), pooled; ; {
		step := (high-low)/mostSplits + 1
		c.splits = c.splits[:0]
		c.propose(a, b, c.soldiers[a])
		for first := low + int32(c.rng.IntN(int(step))); first <= high; first += step {
			if first != c.soldiers[a] {
				c.propose(a, b, first)
			}
		}
		c.scan(a, b)
		if best := slices.MaxFunc(c.splits, func(x, y split) int { return x.net - y.net }); best.first != c.soldiers[a] {
			move(c.soldiers, b, a, best.first-c.soldiers[a])
			gained = true
		}
		if step == 1 {
			break
		}
		low, high = max(c.soldiers[a]-step, 0), min(c.soldiers[a]+step, pooled)
	}
	c.include(a, b, +1)
	return gained
}

func (c *climber) propose(a, b int, first int32) {
	second := c.soldiers[a] + c.soldiers[b] - first
	c.splits = append(c.splits, split{first: first, codeA: c.Splat(c.code(a, first)), codeB: c.Splat(c.code(b, second))})
}

// scan scores the splits of two towns that lead leaves out.
func (c *climber) scan(a, b int) {
	c.spent += len(c.splits)
	for at := 0; at < c.Length; at += kernel.StretchWords {
		rest, columnA, columnB := kernel.Stretch(c.lead, at), c.Column(a)[at:], c.Column(b)[at:]
		for i := range c.splits {
			s := &c.splits[i]
			s.net += c.Shift(c.scratch[:len(rest)], rest, columnA, columnB, s.codeA, c.Weights[a], s.codeB, c.Weights[b])
		}
	}
}

// include adds two towns to lead if sign is 1, and takes them out if it is -1.
func (c *climber) include(a, b int, sign int64) {
	codeA, weightA := c.Splat(c.code(a, c.soldiers[a])), c.Splat(sign*c.game.weights[a])
	codeB, weightB := c.Splat(c.code(b, c.soldiers[b])), c.Splat(sign*c.game.weights[b])
	for at := 0; at < c.Length; at += kernel.StretchWords {
		lead := kernel.Stretch(c.lead, at)
		c.Shift(lead, lead, c.Column(a)[at:], c.Column(b)[at:], codeA, weightA, codeB, weightB)
	}
}

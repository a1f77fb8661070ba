package throws

import (
	"iter"

	"github.com/contender/contender/games"
)

// A gene is one rule of a table. The first five are the fighting moves, by result.
type gene int

const (
	openGene gene = results + iota
	quitGene
	forgiveGene
	stayGene
	lastGene
	behindGene

	genes = results + 6
)

// The counts that operators choose from. Values between them play much alike.
var (
	quitChoices    = []int{0, 1, 2, 3, 5, 10, never}
	forgiveChoices = []int{0, 2, 3, 5, 10, 20, 50}
	behindChoices  = []int{0, 2, 5, 10, 20}
)

// with returns e with one gene taken from donor.
func (e Entry) with(which gene, donor Entry) Entry {
	switch which {
	case openGene:
		e.openLow, e.openHigh = donor.openLow, donor.openHigh
	case quitGene:
		e.quit = donor.quit
	case forgiveGene:
		e.forgive = donor.forgive
	case stayGene:
		e.stay = donor.stay
	case lastGene:
		e.surprise, e.last = donor.surprise, donor.last
	case behindGene:
		e.behind = donor.behind
	default:
		e.fight[which] = donor.fight[which]
	}
	return e
}

// Random makes three tables in four fighters, which never offer turns, so that
// cooperation has to spread by paying.
func (g *game) Random(rng *games.Rand) Entry {
	e := g.anyTable(rng)
	if rng.IntN(4) > 0 {
		e.quit, e.forgive, e.stay = 0, 0, false
	} else {
		e.quit = pick(quitChoices[1:], rng)
	}
	return e
}

func (g *game) anyTable(rng *games.Rand) Entry {
	one, other := g.anyThrow(rng), g.anyThrow(rng)
	e := Entry{
		openLow: min(one, other), openHigh: max(one, other),
		quit: pick(quitChoices, rng), forgive: pick(forgiveChoices, rng), stay: rng.IntN(2) == 0,
	}
	for i := range e.fight {
		e.fight[i] = g.anyMove(rng)
	}
	if e.surprise = rng.IntN(2) == 0; e.surprise {
		e.last = g.anyMove(rng)
	}
	if rng.IntN(2) == 0 {
		e.behind = pick(behindChoices[1:], rng)
	}
	return e
}

func (g *game) anyMove(rng *games.Rand) move {
	m := move{verb: verb(rng.IntN(verbs))}
	if m.numbered() {
		m.number = g.anyThrow(rng)
	}
	return m
}

func (m move) numbered() bool { return m.verb == fixed || m.verb == adapt }

// anyThrow favours landmarks, which a uniform draw would all but never hit.
func (g *game) anyThrow(rng *games.Rand) int {
	if landmarks := g.landmarks(); rng.IntN(2) == 0 {
		return pick(landmarks[:], rng)
	}
	return 1 + rng.IntN(g.rules.Highest)
}

// landmarks are the throws of taking turns, the one that steals a turn, the two that beat that, and the spoiler.
func (g *game) landmarks() [6]int {
	steal := g.legal(g.half - 1)
	return [...]int{g.rules.Highest, g.half, steal, g.legal(steal * g.rules.Ratio), g.legal((steal - 1) / g.rules.Ratio), 1}
}

func (g *game) legal(throw int) int { return min(max(throw, 1), g.rules.Highest) }

func pick(choices []int, rng *games.Rand) int { return choices[rng.IntN(len(choices))] }

// Mutate replaces one rule, or one time in three moves one of its throws a little.
func (g *game) Mutate(e Entry, rng *games.Rand) Entry {
	for {
		child := e
		if rng.IntN(3) == 0 {
			throws := child.throws()
			throw := throws[rng.IntN(len(throws))]
			reach := max(g.rules.Highest>>(2+rng.IntN(12)), 1) // every size of step is as likely
			*throw = g.legal(*throw + rng.IntN(2*reach+1) - reach)
			child = child.ordered()
		} else {
			child = e.with(gene(rng.IntN(genes)), g.anyTable(rng))
		}
		if child != e {
			return child
		}
	}
}

// throws returns the numbers in the table that are throws.
func (e *Entry) throws() []*int {
	throws := []*int{&e.openLow, &e.openHigh}
	for _, m := range e.moves() {
		if m.numbered() {
			throws = append(throws, &m.number)
		}
	}
	return throws
}

// moves returns the fighting moves, then the last throw's.
func (e *Entry) moves() [results + 1]*move {
	return [...]*move{&e.fight[0], &e.fight[1], &e.fight[2], &e.fight[3], &e.fight[4], &e.last}
}

// ordered returns e with its opening range the right way round.
func (e Entry) ordered() Entry {
	e.openLow, e.openHigh = min(e.openLow, e.openHigh), max(e.openLow, e.openHigh)
	return e
}

// Cross swaps each rule on the toss of a coin.
func (g *game) Cross(a, b Entry, rng *games.Rand) (Entry, Entry) {
	for which := range gene(genes) {
		if rng.IntN(2) == 0 {
			a, b = a.with(which, b), b.with(which, a)
		}
	}
	return a, b
}

// Neighbours changes one rule, skipping changes that could make no difference.
func (g *game) Neighbours(e Entry) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		seen := map[Entry]bool{e.essence(): true}
		for _, neighbour := range append(g.otherRules(e), g.otherThrows(e)...) {
			if essence := neighbour.essence(); !seen[essence] {
				seen[essence] = true
				if !yield(neighbour) {
					return
				}
			}
		}
	}
}

// otherRules returns e with each rule set to each of its usual values.
func (g *game) otherRules(e Entry) []Entry {
	var others []Entry
	try := func(which gene, donor Entry) { others = append(others, e.with(which, donor)) }
	for _, quit := range quitChoices {
		try(quitGene, Entry{quit: quit})
	}
	for _, forgive := range forgiveChoices {
		try(forgiveGene, Entry{forgive: forgive})
	}
	for _, behind := range behindChoices {
		try(behindGene, Entry{behind: behind})
	}
	try(stayGene, Entry{stay: !e.stay})
	try(lastGene, Entry{})
	try(openGene, g.redDevils())

	moves := []move{g.redDevils().fight[wonLow]}
	for v := range adapt {
		moves = append(moves, move{verb: v})
	}
	for _, throw := range g.landmarks() {
		moves = append(moves, move{fixed, throw})
		try(openGene, always(throw))
	}
	for _, m := range moves {
		for which := range gene(results) {
			try(which, Entry{fight: everyCase(m)})
		}
		try(lastGene, Entry{surprise: true, last: m})
	}
	return others
}

// otherThrows returns e with each of its throws moved up and down, by a lot and a little.
func (g *game) otherThrows(e Entry) []Entry {
	var others []Entry
	for i := range e.throws() {
		for _, step := range []int{g.rules.Highest / 8, g.rules.Highest / 128, 1} {
			for _, sign := range []int{-1, +1} {
				other := e
				throw := other.throws()[i]
				*throw = g.legal(*throw + sign*step)
				others = append(others, other.ordered())
			}
		}
	}
	return others
}

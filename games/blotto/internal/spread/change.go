package spread

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/contender/contender/games"
)

// A Changer proposes entries near others. What it proposes is in its space, and may be illegal.
type Changer struct {
	Space
	// grain divides every difference between legal entries of whole soldiers, as far as is known.
	grain int64
	// seen holds the amounts in some legal entries, for rules such as "only primes".
	seen []int64
}

// Changer returns one that has learnt from some legal entries.
func (s Space) Changer(legal [][]int64) *Changer {
	c := &Changer{Space: s}
	var first []int64
	for _, entry := range legal {
		c.seen = append(c.seen, entry...)
		if slices.ContainsFunc(entry, func(amount int64) bool { return amount%s.Unit != 0 }) {
			continue
		} else if first == nil {
			first = entry
		}
		for town, amount := range entry {
			c.grain = gcd(c.grain, amount-first[town])
		}
	}
	c.grain = max(c.grain, s.Unit)
	c.seen = append(c.seen, 0)
	slices.Sort(c.seen)
	c.seen = slices.Compact(c.seen)
	return c
}

// Change returns an entry near another, and different from it if the space has room.
func (c *Changer) Change(entry []int64, rng *games.Rand) []int64 {
	const tries = 8
	for try := 0; try < tries && c.places() > 1 && c.Soldiers > 0; try++ {
		places := c.withHome(entry)
		c.change(places, rng)
		if changed := places[:c.towns()]; slices.Min(places) >= 0 && !slices.Equal(changed, entry) {
			return changed
		}
	}
	return entry
}

// change keeps the places' sum, and may leave one below zero.
func (c *Changer) change(places []int64, rng *games.Rand) {
	towns, step := places[:c.towns()], c.grain
	if c.Unit > 1 && rng.IntN(6) == 0 {
		step = 1
	} else if rng.IntN(8) == 0 {
		step = c.Unit // the grain is only a guess
	}
	switch roll := rng.IntN(20); {
	case roll < 6:
		transfer(places, step, rng)
	case roll < 8:
		transfer(places, step, rng)
		transfer(places, step, rng)
	case roll < 10:
		before := slices.Clone(towns)
		transfer(places, step, rng)
		arrangeLike(towns, before)
	case roll < 12:
		scatter(places, step, rng)
	case roll < 15:
		c.transferBetweenGroups(places, step, rng)
	case roll < 17:
		c.relevel(places, step, rng)
	case roll < 18:
		swap(towns, rng)
	case roll < 19 && c.Unit > 1:
		c.sprinkle(places, rng)
	default:
		c.reuseAmounts(places, rng)
	}
}

// occupied returns a random place that has soldiers, if any has.
func occupied(places []int64, rng *games.Rand) int {
	place := rng.IntN(len(places))
	for try := 0; places[place] <= 0 && try < 4*len(places); try++ {
		place = rng.IntN(len(places))
	}
	return place
}

func another(place, places int, rng *games.Rand) int {
	return (place + 1 + rng.IntN(places-1)) % places
}

// portion returns a multiple of step up to most. Each order of magnitude is about as likely.
func portion(most, step int64, rng *games.Rand) int64 {
	steps := max(most, 0) / step
	if steps == 0 || rng.IntN(8) == 0 {
		return steps * step
	}
	steps >>= rng.IntN(bits.Len64(uint64(steps)))
	return step * (1 + int64(rng.Uint64()%uint64(steps)))
}

func transfer(places []int64, step int64, rng *games.Rand) {
	from := occupied(places, rng)
	amount := portion(places[from], step, rng)
	places[from] -= amount
	places[another(from, len(places), rng)] += amount
}

// scatter moves soldiers from one place to several, or from several to one.
func scatter(places []int64, step int64, rng *games.Rand) {
	hub, gathers := rng.IntN(len(places)), rng.IntN(2) == 0
	for range 2 + rng.IntN(3) {
		from, to := hub, another(hub, len(places), rng)
		if gathers {
			from, to = to, from
		}
		amount := portion(places[from], step, rng)
		places[from] -= amount
		places[to] += amount
	}
}

// swap exchanges two towns, and at times their mirror images too.
func swap(towns []int64, rng *games.Rand) {
	a, b := rng.IntN(len(towns)), rng.IntN(len(towns))
	towns[a], towns[b] = towns[b], towns[a]
	if a, b = len(towns)-1-a, len(towns)-1-b; rng.IntN(4) == 0 {
		towns[a], towns[b] = towns[b], towns[a]
	}
}

// level returns a place and the towns that equal it. Home equals none.
func (c *Changer) level(places []int64, place int) (level []int) {
	for other, amount := range places {
		if other == place || amount == places[place] && max(place, other) < c.towns() {
			level = append(level, other)
		}
	}
	return level
}

// transferBetweenGroups changes all the towns of a group alike: equal towns, mirror images, or a run.
func (c *Changer) transferBetweenGroups(places []int64, step int64, rng *games.Rand) {
	kind := rng.IntN(4)
	group := func(place int) []int {
		switch mirror := c.towns() - 1 - place; {
		case kind < 2 || place == c.towns():
			return c.level(places, place)
		case kind == 2:
			return slices.Compact([]int{place, mirror})
		}
		run := []int{place}
		for end := place + rng.IntN(c.towns()-place); place < end; place++ {
			run = append(run, place+1)
		}
		return run
	}
	from := occupied(places, rng)
	givers, takers := group(from), group(another(from, len(places), rng))
	common := gcd(int64(len(givers)), int64(len(takers)))
	gives, takes := int64(len(takers))/common, int64(len(givers))/common
	amount := portion(places[from]/gives, step, rng)
	add(places, givers, -amount*gives)
	add(places, takers, amount*takes)
}

func add(places []int64, group []int, each int64) {
	for _, place := range group {
		places[place] += each
	}
}

// relevel makes a town or two equal to another, or empty, and pays for that from
// one or two whole levels. So the entry has no more different amounts than before.
func (c *Changer) relevel(places []int64, step int64, rng *games.Rand) {
	before := slices.Clone(places)
	amount := places[rng.IntN(c.towns())] * int64(min(rng.IntN(4), 1))
	town := rng.IntN(c.towns())
	places[town] = amount
	if roll := rng.IntN(4); roll < 2 {
		places[[]int{c.towns() - 1 - town, rng.IntN(c.towns())}[roll]] = amount
	}
	spare := c.army() - sum(places)
	first, second := c.level(places, rng.IntN(len(places))), c.level(places, rng.IntN(len(places)))
	// One of as many shifts as the second level has places leaves it a whole number of steps each, if any does.
	shift := step * int64(2*rng.IntN(2)-1)
	for n := range int64(len(second)) {
		if rest := spare - n*shift*int64(len(first)); rest%(step*int64(len(second))) == 0 {
			add(places, first, n*shift)
			add(places, second, rest/int64(len(second)))
			return
		}
	}
	copy(places, before)
}

// reuseAmounts gives a few towns amounts that have been seen, and one place the difference.
func (c *Changer) reuseAmounts(places []int64, rng *games.Rand) {
	for range 1 + rng.IntN(3) {
		town := rng.IntN(c.towns())
		at, _ := slices.BinarySearch(c.seen, places[town])
		places[town] = c.seen[max(0, min(at+rng.IntN(7)-3, len(c.seen)-1))]
	}
	places[rng.IntN(len(places))] += c.army() - sum(places)
}

// Cross returns a child with each town from either parent, or else halfway between them.
func (c *Changer) Cross(a, b []int64, rng *games.Rand) []int64 {
	child, halfway := slices.Clone(a), rng.IntN(4) == 0
	for town := range child {
		if halfway {
			child[town] += (b[town] - a[town]) / (2 * c.grain) * c.grain
		} else if rng.IntN(2) == 0 {
			child[town] = b[town]
		}
	}
	for spare := c.army() - sum(child); spare < 0 || spare > 0 && !c.HoldBack; {
		town, amount := rng.IntN(len(child)), spare
		if spare < 0 {
			amount = -min(-spare, child[town])
		}
		child[town], spare = child[town]+amount, spare-amount
	}
	return child
}

// Approach moves from a legal entry towards a target, by changes that keep it legal.
func (c *Changer) Approach(entry, target []int64, legal func([]int64) bool, rng *games.Rand) []int64 {
	const tries = 300 // more would end nearer, and later
	apart := func(entry []int64) (total int64) {
		for town, amount := range entry {
			total += max(amount-target[town], target[town]-amount)
		}
		return total
	}
	least := apart(entry)
	for try := range tries {
		var next []int64
		switch try % 4 {
		case 0:
			next = c.Change(target, rng)
		case 1:
			next = c.Cross(entry, target, rng)
		default:
			next = c.Change(entry, rng)
		}
		if distance := apart(next); distance < least && legal(next) {
			entry, least = next, distance
		}
	}
	return entry
}

// mostNeighbours is about how many an entry has. More would find narrower peaks, in slower steps.
const mostNeighbours = 2000

// Neighbours yields entries that move soldiers from one place to another, all in
// one slice. They move every number or, where those are too many, ever fewer of the larger.
func (c *Changer) Neighbours(entry []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		places := c.withHome(entry)
		offer := func(from, to int, amount int64) bool {
			places[from], places[to] = places[from]-amount, places[to]+amount
			more := yield(places[:c.towns()])
			places[from], places[to] = places[from]+amount, places[to]-amount
			return more
		}
		n := len(places)
		others := min(n-1, max(mostNeighbours/(4*n), 1))
		sparseness := c.army() // the numbers moved are about one part in so many apart
		if c.army()/c.grain*int64(others) > mostNeighbours {
			sparseness = int64(max(mostNeighbours/(n*others*bits.Len64(uint64(c.army()/c.grain))/2+1), 1))
		}
		for from := range places {
			for gap := 1; gap <= others; gap++ {
				to, most := (from+gap)%n, places[from]/c.grain
				if c.Unit > 1 && places[from] > 0 && !offer(from, to, 1) {
					return
				}
				for steps := most; steps > 0; steps -= 1 + steps/(sparseness+1) {
					if !offer(from, to, steps*c.grain) {
						return
					}
				}
			}
		}
	}
}

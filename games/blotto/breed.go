package blotto

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/contender/contender/games"
)

// Breedable accepts every entry that is legal under these rules. The children
// of one that holds soldiers back send them, since more soldiers never hurt.
func (g *game) Breedable(entry Entry) error {
	if g.rules.Fractions {
		return nil
	}
	for town, fraction := range entry.fractions {
		if fraction != "" {
			return fmt.Errorf("town %d has %s soldiers, and only whole numbers can evolve", town+1, entry.at(town))
		}
	}
	return nil
}

// Random draws half of its entries evenly from all that there are. The others
// look more like people's: they give up some towns and favour valuable ones.
func (g *game) Random(rng *games.Rand) Entry {
	if rng.IntN(2) == 0 {
		return g.uniform(rng)
	}
	shares := make([]uint64, g.towns())
	richest := uint64(slices.Max(g.weights))
	for town, weight := range g.weights {
		worth := 1 + uint64(weight)*1000/richest
		shares[town] = worth * uint64(1+rng.IntN(100))
		if rng.IntN(5) < 2 {
			shares[town] /= 8
		}
	}
	return g.apportion(shares, rng)
}

// uniform puts towns-1 bars among the soldiers, at places chosen by Floyd's
// algorithm, so that every entry is equally likely.
func (g *game) uniform(rng *games.Rand) Entry {
	places := g.rules.Soldiers + g.towns() - 1
	bars := make([]int32, 0, g.towns())
	for last := g.rules.Soldiers; last < places; last++ {
		bar := int32(rng.IntN(last + 1))
		at, taken := slices.BinarySearch(bars, bar)
		if taken {
			at, bar = len(bars), int32(last)
		}
		bars = slices.Insert(bars, at, bar)
	}
	soldiers := append(bars, int32(places))
	for town := len(soldiers) - 1; town > 0; town-- {
		soldiers[town] -= soldiers[town-1] + 1
	}
	return Entry{soldiers: soldiers}
}

// apportion sends all of the soldiers, in proportion to shares. Rounding the
// running total from a random offset keeps each town within one of its due.
func (g *game) apportion(shares []uint64, rng *games.Rand) Entry {
	var total uint64
	for _, share := range shares {
		total += share
	}
	if total == 0 {
		return g.uniform(rng)
	}
	soldiers := make([]int32, len(shares))
	carried, _ := bits.Mul64(rng.Uint64(), total)
	for town, share := range shares {
		carried += share * uint64(g.rules.Soldiers)
		soldiers[town] = int32(carried / total)
		carried %= total
	}
	return Entry{soldiers: soldiers}
}

// spare returns the soldiers that an allocation leaves at home.
func (g *game) spare(soldiers []int32) int32 {
	spare := int32(g.rules.Soldiers)
	for _, sent := range soldiers {
		spare -= sent
	}
	return spare
}

// copySendingAll returns a copy of a genome's whole soldiers, with any held back sent to a random town.
func (g *game) copySendingAll(entry Entry, rng *games.Rand) []int32 {
	soldiers := slices.Clone(entry.soldiers)
	if spare := g.spare(soldiers) - entry.divided(); spare > 0 {
		soldiers[rng.IntN(len(soldiers))] += spare
	}
	return soldiers
}

// Mutate mostly nudges, and sometimes makes one of the larger changes. It never
// brings in fractions, as it also stands for the changes that people make, and
// few people use them. Climbs do.
func (g *game) Mutate(entry Entry, rng *games.Rand) Entry {
	if entry.fractions != nil && rng.IntN(5) == 0 {
		return g.moveFraction(entry, rng)
	}
	switch rng.IntN(10) {
	case 0:
		return g.swap(entry, rng)
	case 1:
		return g.abandon(entry, rng)
	case 2, 3:
		return g.transfer(entry, rng)
	}
	return g.nudge(entry, rng)
}

func (g *game) Mutations() []games.Mutation[Entry] {
	return []games.Mutation[Entry]{
		{Name: "nudge", Mutate: g.nudge},
		{Name: "transfer", Mutate: g.transfer},
		{Name: "swap", Mutate: g.swap},
		{Name: "abandon", Mutate: g.abandon},
	}
}

// change applies edit to a copy of a genome's whole soldiers, and leaves its fractions
// where they are. It passes a town that has some and another town, if there are two such.
func (g *game) change(entry Entry, rng *games.Rand, edit func(soldiers []int32, from, to int)) Entry {
	soldiers := g.copySendingAll(entry, rng)
	if g.towns() > 1 && slices.Max(soldiers) > 0 {
		from := rng.IntN(g.towns())
		for soldiers[from] == 0 {
			from = rng.IntN(g.towns())
		}
		edit(soldiers, from, g.otherTown(from, rng))
	}
	return Entry{soldiers, entry.fractions}
}

func (g *game) otherTown(town int, rng *games.Rand) int {
	return (town + 1 + rng.IntN(g.towns()-1)) % g.towns()
}

func move[N int32 | int64](soldiers []N, from, to int, count N) {
	soldiers[from] -= count
	soldiers[to] += count
}

// nudge moves a few soldiers: up to a third of an even share. Small counts are
// the likeliest, so that large armies can be fine-tuned too.
func (g *game) nudge(entry Entry, rng *games.Rand) Entry {
	return g.change(entry, rng, func(soldiers []int32, from, to int) {
		most := max(g.rules.Soldiers/(3*g.towns()), 1)
		most >>= rng.IntN(bits.Len(uint(most)))
		move(soldiers, from, to, min(soldiers[from], int32(1+rng.IntN(most))))
	})
}

// transfer moves any number of one town's soldiers to another.
func (g *game) transfer(entry Entry, rng *games.Rand) Entry {
	return g.change(entry, rng, func(soldiers []int32, from, to int) {
		move(soldiers, from, to, int32(1+rng.IntN(int(soldiers[from]))))
	})
}

// swap exchanges two towns' soldiers.
func (g *game) swap(entry Entry, rng *games.Rand) Entry {
	return g.change(entry, rng, func(soldiers []int32, from, to int) {
		soldiers[from], soldiers[to] = soldiers[to], soldiers[from]
	})
}

// abandon gives up a town, and sends its soldiers to one or two others.
func (g *game) abandon(entry Entry, rng *games.Rand) Entry {
	return g.change(entry, rng, func(soldiers []int32, from, to int) {
		move(soldiers, from, to, int32(rng.IntN(int(soldiers[from])+1)))
		move(soldiers, from, g.otherTown(from, rng), soldiers[from])
	})
}

// Cross takes each town from either parent, and scales to the right total.
func (g *game) Cross(a, b Entry, rng *games.Rand) (Entry, Entry) {
	return g.exchange(a, b, rng, func(int) bool { return rng.IntN(2) == 0 })
}

func (g *game) Crossovers() []games.Crossover[Entry] {
	return []games.Crossover[Entry]{
		{Name: "uniform", Cross: g.Cross},
		{Name: "two-point", Cross: g.twoPoint},
		{Name: "blend", Cross: g.blend},
	}
}

// twoPoint exchanges a run of neighbouring towns.
func (g *game) twoPoint(a, b Entry, rng *games.Rand) (Entry, Entry) {
	i, j := rng.IntN(g.towns()), rng.IntN(g.towns())
	return g.exchange(a, b, rng, func(town int) bool { return min(i, j) <= town && town <= max(i, j) })
}

func (g *game) exchange(a, b Entry, rng *games.Rand, crosses func(town int) bool) (Entry, Entry) {
	first, second := make([]uint64, g.towns()), make([]uint64, g.towns())
	for town := range first {
		first[town], second[town] = uint64(a.soldiers[town]), uint64(b.soldiers[town])
		if crosses(town) {
			first[town], second[town] = second[town], first[town]
		}
	}
	return g.child(a, first, rng), g.child(b, second, rng)
}

// child keeps a parent's fractions, and apportions the rest of the army.
func (g *game) child(parent Entry, shares []uint64, rng *games.Rand) Entry {
	rest := *g
	rest.rules.Soldiers -= int(parent.divided())
	return Entry{rest.apportion(shares, rng).soldiers, parent.fractions}
}

// blend gives two weighted means of the parents.
func (g *game) blend(a, b Entry, rng *games.Rand) (Entry, Entry) {
	const parts = 8
	part := uint64(1 + rng.IntN(parts-1))
	first, second := make([]uint64, g.towns()), make([]uint64, g.towns())
	for town := range first {
		x, y := uint64(a.soldiers[town]), uint64(b.soldiers[town])
		first[town], second[town] = part*x+(parts-part)*y, part*y+(parts-part)*x
	}
	return g.child(a, first, rng), g.child(b, second, rng)
}

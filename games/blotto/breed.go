package blotto

import (
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/internal/numbers"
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

func (g *game) uniform(rng *games.Rand) Entry {
	return Entry{soldiers: numbers.Uniform[int32](g.towns(), g.rules.Soldiers, rng)}
}

func (g *game) apportion(shares []uint64, rng *games.Rand) Entry {
	return Entry{soldiers: numbers.Apportion[int32](shares, g.rules.Soldiers, rng)}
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
	return g.change(entry, numbers.AnyEdit[int32](rng), rng)
}

func (g *game) Mutations() []games.Mutation[Entry] { return numbers.Mutations(g.change) }

// change edits a copy of a genome's whole soldiers, and leaves its fractions where they are.
func (g *game) change(entry Entry, edit numbers.Edit[int32], rng *games.Rand) Entry {
	return Entry{edit.Apply(g.copySendingAll(entry, rng), g.rules.Soldiers, rng), entry.fractions}
}

func move[N int32 | int64](soldiers []N, from, to int, count N) {
	soldiers[from] -= count
	soldiers[to] += count
}

// Cross takes each town from either parent, and scales to the right total.
func (g *game) Cross(a, b Entry, rng *games.Rand) (Entry, Entry) {
	return g.cross(a, b, numbers.EachFromEither, rng)
}

func (g *game) Crossovers() []games.Crossover[Entry] { return numbers.Crossovers(g.cross) }

func (g *game) cross(a, b Entry, mix numbers.Mix[int32], rng *games.Rand) (Entry, Entry) {
	first, second := mix(a.soldiers, b.soldiers, rng)
	return g.child(a, first, rng), g.child(b, second, rng)
}

// child keeps a parent's fractions, and apportions the rest of the army.
func (g *game) child(parent Entry, shares []uint64, rng *games.Rand) Entry {
	return Entry{numbers.Apportion[int32](shares, g.rules.Soldiers-int(parent.divided()), rng), parent.fractions}
}

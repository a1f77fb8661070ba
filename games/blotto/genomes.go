package blotto

import (
	"iter"
	"slices"
)

// mostGenomes is the most that are worth trying one by one.
const mostGenomes = 200_000

// Genomes lists the ways to send every soldier, if there are few enough.
// Holding some back never does better.
func (g *game) Genomes() (all iter.Seq[Entry], count int, ok bool) {
	if g.rules.Fractions && g.rules.Soldiers > 0 && g.towns() > 1 {
		return nil, 0, false
	}
	ways := int64(1)
	for town := int64(1); town < int64(g.towns()); town++ {
		if ways = ways * (int64(g.rules.Soldiers) + town) / town; ways > mostGenomes {
			return nil, 0, false
		}
	}
	return g.everyGenome, int(ways), true
}

// everyGenome yields them in dictionary order.
func (g *game) everyGenome(yield func(Entry) bool) {
	soldiers, last := make([]int32, g.towns()), g.towns()-1
	soldiers[last] = int32(g.rules.Soldiers)
	for yield(Entry{soldiers: slices.Clone(soldiers)}) {
		town := last
		for town > 0 && soldiers[town] == 0 {
			town--
		}
		if town == 0 {
			return
		}
		move(soldiers, town, town-1, 1)
		move(soldiers, town, last, soldiers[town])
	}
}

// mostNeighbourTowns bounds the towns in all of an entry's neighbours, which
// callers hold at once: 16 MB of them. Up to 159 towns, it leaves none out.
const mostNeighbourTowns = 4_000_000

// Neighbours moves one soldier from a town to another: with very many towns,
// only to those nearby. An entry that holds soldiers back can also send them all to any town.
// Where fractions are allowed, any town can also give a little to all of the others.
func (g *game) Neighbours(entry Entry) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		spare, towns := g.spare(entry.soldiers)-entry.divided(), g.towns()
		// Towns are near if so few steps apart around a ring, in either direction.
		near := mostNeighbourTowns / (2 * towns * max(min(towns, g.rules.Soldiers), 1))
		for to := range entry.soldiers {
			if g.rules.Fractions && towns > 1 {
				if units := g.toUnits(entry, func() int { return to }); breakTies(units, to) && !yield(g.fromUnits(units)) {
					return
				}
			}
			if spare > 0 {
				soldiers := slices.Clone(entry.soldiers)
				soldiers[to] += spare
				if !yield(Entry{soldiers, entry.fractions}) {
					return
				}
			}
			for from, sent := range entry.soldiers {
				if gap := (to - from + towns) % towns; gap == 0 || sent == 0 || min(gap, towns-gap) > near {
					continue
				}
				soldiers := slices.Clone(entry.soldiers)
				move(soldiers, from, to, 1)
				if !yield(Entry{soldiers, entry.fractions}) {
					return
				}
			}
		}
	}
}

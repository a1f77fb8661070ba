package blotto

import (
	"iter"
	"slices"

	"github.com/contender/contender/games/blotto/internal/spread"
)

// mostGenomes is the most that are worth trying one by one.
const mostGenomes = 200_000

// Genomes lists the ways to send every soldier, if there are few enough.
// Holding some back never does better.
func (g *game) Genomes() (all iter.Seq[Entry], count int, ok bool) {
	ways, _ := g.sendingAll().Count()
	if ways > mostGenomes || g.rules.Fractions && ways > 1 {
		return nil, 0, false
	}
	return g.everyGenome, int(ways), true
}

// sendingAll is the entries that send every soldier, undivided.
func (g *game) sendingAll() spread.Space {
	return spread.Space{Values: g.rules.Values, Soldiers: int64(g.rules.Soldiers), Unit: 1}
}

// everyGenome yields them in dictionary order.
func (g *game) everyGenome(yield func(Entry) bool) {
	ways, _ := g.sendingAll().Count()
	g.sendingAll().List(0, ways)(func(sent []int64) bool { return yield(wholeEntry(sent)) })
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

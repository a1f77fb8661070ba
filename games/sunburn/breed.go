package sunburn

import (
	"iter"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
)

// A draft is room on the stack for a gene that is being edited.
type draft [limit.Slots]system

func (d *draft) of(ship Ship) []system { return d[:copy(d[:], ship.gene())] }

func (g *game) Random(rng *games.Rand) Ship {
	var d draft
	gene := d[:g.rules.Slots]
	for i := range gene {
		gene[i] = system(rng.IntN(int(systems)))
	}
	return newShip(gene, 1+rng.IntN(g.rules.MaxRange))
}

// Mutate makes one of the changes that Neighbours lists, or trades every
// weapon of one kind for another, which is too far to walk a slot at a time.
func (g *game) Mutate(ship Ship, rng *games.Rand) Ship {
	var d draft
	gene, wants := d.of(ship), int(ship.wants)
	i, j := rng.IntN(len(gene)), rng.IntN(len(gene))
	switch roll := rng.IntN(20); {
	case roll < 3:
		gene[i], gene[j] = gene[j], gene[i]
	case roll < 6:
		shift(gene, i, j)
	case roll < 8:
		wants = g.nudge(wants, rng)
	case roll < 10:
		wants = 1 + rng.IntN(g.rules.MaxRange)
	case roll < 11 && gene[i] < drive:
		from, to := gene[i], another(gene[i], drive, rng)
		for k, s := range gene {
			if s == from {
				gene[k] = to
			}
		}
	}
	if string(gene) == ship.gene() && wants == int(ship.wants) {
		gene[i] = another(gene[i], systems, rng)
	}
	return newShip(gene, wants)
}

// another returns a random one of the first n systems other than s.
func another(s, n system, rng *games.Rand) system {
	return (s + 1 + system(rng.IntN(int(n)-1))) % n
}

// nudge moves a preferred range up or down by 1, unless that would make it illegal.
func (g *game) nudge(wants int, rng *games.Rand) int {
	return min(max(wants+2*rng.IntN(2)-1, 1), g.rules.MaxRange)
}

// shift takes the system out of one slot and puts it in another, closing the gap.
func shift(gene []system, from, to int) {
	s := gene[from]
	if from < to {
		copy(gene[from:to], gene[from+1:])
	} else {
		copy(gene[to+1:from+1], gene[to:])
	}
	gene[to] = s
}

// pointMutate is the book's mutation. It picks one character, the range being
// the last, and makes it a random system or moves the range by 1.
func (g *game) pointMutate(ship Ship, rng *games.Rand) Ship {
	var d draft
	gene := d.of(ship)
	i := rng.IntN(len(gene) + 1)
	if i == len(gene) {
		return ship.wanting(g.nudge(int(ship.wants), rng))
	}
	gene[i] = system(rng.IntN(int(systems)))
	return newShip(gene, int(ship.wants))
}

// Cross is the book's two-point crossover: the children trade the characters
// between two cuts, the range being the last character.
func (g *game) Cross(a, b Ship, rng *games.Rand) (Ship, Ship) {
	cuts := len(a.gene()) + 2
	first := rng.IntN(cuts)
	second := (first + 1 + rng.IntN(cuts-1)) % cuts
	return trade(a, b, min(first, second), max(first, second), nil)
}

// onePointCross trades all that follows one cut, which lies between two characters.
func onePointCross(a, b Ship, rng *games.Rand) (Ship, Ship) {
	slots := len(a.gene())
	return trade(a, b, 1+rng.IntN(slots), slots+1, nil)
}

// uniformCross trades each character with an even chance.
func uniformCross(a, b Ship, rng *games.Rand) (Ship, Ship) {
	return trade(a, b, 0, len(a.gene())+1, rng)
}

// trade swaps the characters of a stretch: all of them or, given a coin, about half.
func trade(a, b Ship, from, to int, coin *games.Rand) (Ship, Ship) {
	var draftA, draftB draft
	geneA, geneB := draftA.of(a), draftB.of(b)
	for i := from; i < to; i++ {
		switch {
		case coin != nil && coin.IntN(2) == 0:
		case i == len(geneA):
			a.wants, b.wants = b.wants, a.wants
		default:
			geneA[i], geneB[i] = geneB[i], geneA[i]
		}
	}
	return newShip(geneA, int(a.wants)), newShip(geneB, int(b.wants))
}

func (g *game) Mutations() []games.Mutation[Ship] {
	return []games.Mutation[Ship]{{Name: "point", Mutate: g.pointMutate}}
}

func (g *game) Crossovers() []games.Crossover[Ship] {
	return []games.Crossover[Ship]{{Name: "two-point", Cross: g.Cross}, {Name: "one-point", Cross: onePointCross}, {Name: "uniform", Cross: uniformCross}}
}

// Neighbours yields each different ship, not gene, that is one edit away:
// another range, a changed slot, a moved system or a swap of two. A shield
// generator's place does not matter, so one that is given up becomes any
// system at any place.
func (g *game) Neighbours(ship Ship) iter.Seq[Ship] {
	return func(yield func(Ship) bool) {
		for wants := 1; wants <= g.rules.MaxRange; wants++ {
			if wants != int(ship.wants) && !yield(ship.wanting(wants)) {
				return
			}
		}
		seen := map[string]bool{ship.core(): true}
		for gene := range edits(ship.gene()) {
			next := newShip(gene, int(ship.wants))
			if !seen[next.core()] {
				seen[next.core()] = true
				if !yield(next) {
					return
				}
			}
		}
	}
}

// edits yields edited copies of a gene, some alike, all in one buffer.
func edits(original string) iter.Seq[[]system] {
	return func(yield func([]system) bool) {
		gene := []system(original)
		generator := slices.Index(gene, shield)
		offer := func() bool {
			defer copy(gene, original)
			return yield(gene)
		}
		for i := range gene {
			for s := range systems {
				if gene[i] = s; !offer() {
					return
				}
				if generator < 0 {
					continue
				}
				gene[generator] = s
				if shift(gene, generator, i); !offer() {
					return
				}
			}
		}
		for i := range gene {
			for j := range gene {
				if shift(gene, i, j); !offer() {
					return
				}
				if i > j || gene[i] == shield || gene[j] == shield {
					continue // a swap with a generator is a move
				}
				if gene[i], gene[j] = gene[j], gene[i]; !offer() {
					return
				}
			}
		}
	}
}

// Package allowed keeps a search inside a set of entries, such as those that
// meet a requirement or that a rule script finds legal. It takes operators that
// know nothing of the set, and makes operators that never leave it.
package allowed

import (
	"iter"

	"github.com/contender/contender/games"
)

// Each count of tries trades time, in a tight set, against how often an operator
// falls back on something less varied.
const (
	drawTries  = 8
	crossTries = 4
	// changeTries is the most, since a failed mutation leaves a copy.
	changeTries = 48
	// walkSteps are the mutations that make a new entry from a known one.
	walkSteps = 6
	// mutantNeighbours join an entry's own, which in a tight set may all lie outside it.
	mutantNeighbours = 100
)

// A Set is the entries that a search may use, with ways to propose entries that may lie outside it.
type Set[E any] struct {
	Has    func(entry E) bool
	Format func(entry E) string
	// Known returns at least one member, always the same, or calls games.Fail.
	Known func() []E
	// Mend, if not nil, tries to bring an entry into the set.
	Mend func(entry E, rng *games.Rand) (E, bool)

	// Draw and Change propose a new entry, and one near a member.
	Draw   func(rng *games.Rand) E
	Change func(entry E, rng *games.Rand) E
}

// try returns the first of so many proposals that is a member, or else the last one mended.
func (s *Set[E]) try(tries int, rng *games.Rand, propose func() E) (entry E, ok bool) {
	for range tries {
		if entry = propose(); s.Has(entry) {
			return entry, true
		}
	}
	if s.Mend == nil {
		return entry, false
	}
	return s.Mend(entry, rng)
}

// Random draws a member or, failing that, wanders from a known one.
func (s *Set[E]) Random(rng *games.Rand) E {
	entry, ok := s.try(drawTries, rng, func() E { return s.Draw(rng) })
	if !ok {
		known := s.Known()
		entry = known[rng.IntN(len(known))]
		for range walkSteps {
			entry = s.Mutate(entry, rng)
		}
	}
	return entry
}

// Mutate returns a member near another, or that one if it finds none.
func (s *Set[E]) Mutate(entry E, rng *games.Rand) E { return s.mutate(s.Change, entry, rng) }

func (s *Set[E]) mutate(change func(E, *games.Rand) E, entry E, rng *games.Rand) E {
	tries := changeTries
	if s.Mend != nil && rng.IntN(4) == 0 {
		tries = 1 // mending reaches members that no single change does
	}
	if mutant, ok := s.try(tries, rng, func() E { return change(entry, rng) }); ok {
		return mutant
	}
	return entry
}

// Cross applies a crossover to two members. A parent stands in for a child that is none.
func (s *Set[E]) Cross(cross func(a, b E, rng *games.Rand) (E, E), a, b E, rng *games.Rand) (E, E) {
	child := func(parent, other E) E {
		if child, ok := s.try(crossTries, rng, func() E { first, _ := cross(parent, other, rng); return first }); ok {
			return child
		}
		return parent
	}
	return child(a, b), child(b, a)
}

// Mutations returns named mutations that keep to the set.
func (s *Set[E]) Mutations(free []games.Mutation[E]) (kept []games.Mutation[E]) {
	for _, m := range free {
		kept = append(kept, games.Mutation[E]{Name: m.Name, Mutate: func(entry E, rng *games.Rand) E { return s.mutate(m.Mutate, entry, rng) }})
	}
	return kept
}

// Crossovers returns named crossovers that keep to the set.
func (s *Set[E]) Crossovers(free []games.Crossover[E]) (kept []games.Crossover[E]) {
	for _, c := range free {
		kept = append(kept, games.Crossover[E]{Name: c.Name, Cross: func(a, b E, rng *games.Rand) (E, E) { return s.Cross(c.Cross, a, b, rng) }})
	}
	return kept
}

// Filter yields the members among some entries.
func (s *Set[E]) Filter(entries iter.Seq[E]) iter.Seq[E] {
	return func(yield func(E) bool) {
		for entry := range entries {
			if s.Has(entry) && !yield(entry) {
				return
			}
		}
	}
}

// Neighbours yields some mutants of a member, always the same, and then the members among those near it.
func (s *Set[E]) Neighbours(entry E, near iter.Seq[E]) iter.Seq[E] {
	return func(yield func(E) bool) {
		notation := s.Format(entry)
		rng, seen := games.Seed(0).For(notation).Rand(), map[string]bool{notation: true}
		for range mutantNeighbours {
			mutant := s.Mutate(entry, &rng)
			if key := s.Format(mutant); !seen[key] {
				if seen[key] = true; !yield(mutant) {
					return
				}
			}
		}
		s.Filter(near)(yield)
	}
}

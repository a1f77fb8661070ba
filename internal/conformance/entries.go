package conformance

//lint:file-ignore ST1005 A message may start with the name of the method at fault.

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
)

// legal checks that an entry survives being written and read, and plays the same afterwards.
func (s subject[E]) legal(entry E, play bool) error {
	notation := s.game.Format(entry)
	if notation == "" || strings.ContainsAny(notation, "\r\n") {
		return fmt.Errorf("%q is not one line of text", notation)
	}
	again, err := s.game.Parse(notation)
	if err != nil {
		return fmt.Errorf("%q does not parse: %w", notation, err)
	}
	if got := s.game.Format(again); got != notation {
		return fmt.Errorf("%q reads back as %q", notation, got)
	}
	if play && s.game.Play(entry, s.entries[0], seed) != s.game.Play(again, s.entries[0], seed) {
		return fmt.Errorf("%q plays differently after it is read back", notation)
	}
	return nil
}

func (s subject[E]) checkNotation() error {
	for _, entry := range s.entries {
		if err := s.legal(entry, true); err != nil {
			return err
		}
		// Damaged notation may be refused or accepted, but what is accepted must be legal.
		notation := s.game.Format(entry)
		for _, damaged := range []string{"", "\x00", notation[1:], notation[:len(notation)/2], notation + notation} {
			if parsed, err := s.game.Parse(damaged); err == nil {
				if err := s.legal(parsed, true); err != nil {
					return fmt.Errorf("the parser accepts %q, but %w", damaged, err)
				}
			}
		}
	}
	return nil
}

// genomes returns the entries that may be bred.
func (s subject[E]) genomes() []E {
	return slices.DeleteFunc(slices.Clone(s.entries), func(e E) bool { return !s.isGenome(e) })
}

func (s subject[E]) isGenome(entry E) bool {
	return arena.Breedable(s.game, entry) == nil && (!s.info.Certain || s.game.Certain(entry))
}

func (s subject[E]) checkOperators() error {
	breeder := s.game.Breeder
	mutations := []games.Mutation[E]{
		{Name: "Random", Mutate: func(_ E, rng *games.Rand) E { return breeder.Random(rng) }},
		{Name: "Mutate", Mutate: breeder.Mutate},
		{Name: "the crowd's Person", Mutate: func(_ E, rng *games.Rand) E { idea, _ := s.game.Crowd.Person(rng); return idea }},
		{Name: "the crowd's Tweak", Mutate: s.game.Crowd.Tweak},
	}
	crossovers := []games.Crossover[E]{{Name: "Cross", Cross: breeder.Cross}}
	if named := s.game.OperatorSet; named != nil {
		mutations = append(mutations, named.Mutations()...)
		crossovers = append(crossovers, named.Crossovers()...)
		if err := usableOperators(named); err != nil {
			return err
		}
	}
	for _, m := range mutations {
		crossovers = append(crossovers, games.Crossover[E]{Name: m.Name, Cross: func(a, b E, rng *games.Rand) (E, E) {
			return m.Mutate(a, rng), m.Mutate(b, rng)
		}})
	}
	for _, operator := range crossovers {
		if err := s.checkOperator(operator.Cross); err != nil {
			return fmt.Errorf("%s: %w", operator.Name, err)
		}
	}
	return nil
}

func usableOperators[E any](set games.OperatorSet[E]) error {
	var mutations, crossovers []string
	for _, m := range set.Mutations() {
		if mutations = append(mutations, m.Name); m.Mutate == nil {
			return fmt.Errorf("the mutation %q has no Mutate", m.Name)
		}
	}
	for _, c := range set.Crossovers() {
		if crossovers = append(crossovers, c.Name); c.Cross == nil {
			return fmt.Errorf("the crossover %q has no Cross", c.Name)
		}
	}
	return cmp.Or(distinctNames("mutation", mutations), distinctNames("crossover", crossovers))
}

// checkOperator breeds from children too, so that drift reaches the edges of what is legal.
func (s subject[E]) checkOperator(breed func(a, b E, rng *games.Rand) (E, E)) error {
	pool := s.genomes()
	if len(pool) == 0 {
		return errors.New("Breedable refuses every entry that it made")
	}
	rng := seed.For("operators").Rand()
	for step := range 300 {
		a, b := &pool[rng.IntN(len(pool))], &pool[rng.IntN(len(pool))]
		parents, replay := s.spell(*a, *b), rng
		c, d := breed(*a, *b, &rng)
		if after := s.spell(*a, *b); after != parents {
			return fmt.Errorf("it changed the parents %s into %s; copy them first", parents, after)
		}
		if c2, d2 := breed(*a, *b, &replay); s.spell(c2, d2) != s.spell(c, d) {
			return fmt.Errorf("one seed gave two results from %s", parents)
		}
		for _, child := range []E{c, d} {
			if err := s.legalGenome(child, step%50 == 0); err != nil {
				return fmt.Errorf("from %s: %w", parents, err)
			}
		}
		*a, *b = c, d
	}
	return nil
}

func (s subject[E]) legalGenome(entry E, play bool) error {
	if err := arena.Breedable(s.game, entry); err != nil {
		return fmt.Errorf("%s is no genome: %w", s.game.Format(entry), err)
	}
	if s.info.Certain && !s.game.Certain(entry) {
		return fmt.Errorf("UsesLuck names %s, but no genome may use luck", s.game.Format(entry))
	}
	return s.legal(entry, play)
}

func (s subject[E]) checkNeighbours() error {
	for _, entry := range s.genomes() {
		count := 0
		for neighbour := range s.game.Neighbourer.Neighbours(entry) {
			if err := s.legalGenome(neighbour, false); err != nil {
				return fmt.Errorf("next to %s: %w", s.game.Format(entry), err)
			}
			if count++; count == 200 {
				break
			}
		}
	}
	return nil
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// near reports whether x and y differ by at most tolerance, scaled up for large numbers.
func near(x, y, tolerance float64) bool {
	return x == y || math.Abs(x-y) <= tolerance*max(1, math.Abs(x))
}

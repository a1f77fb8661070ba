package conformance

//lint:file-ignore ST1005 A message may start with the name of the method at fault.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
)

// mostSifted candidates are checked. If a game has more, they are its first.
const mostSifted = 20_000

func (s subject[E]) checkSifter() error {
	count, cost, ok := s.game.Sifter.Candidates()
	if !ok {
		return nil
	} else if count < 0 || !(cost > 0) {
		return fmt.Errorf("Candidates gives a count of %d and a cost of %v; the cost must be positive, and the count not negative", count, cost)
	}
	end := min(count, mostSifted)
	sift := func(from, to int64) []E { return slices.Collect(s.game.Sifter.Sift(from, to)) }
	whole, parts := sift(0, end), slices.Concat(sift(0, end/3), sift(end/3, end/3), sift(end/3, end))
	if !slices.EqualFunc(whole, parts, func(a, b E) bool { return s.game.Format(a) == s.game.Format(b) }) {
		return errors.New("Sift yields other genomes when its range is cut in parts; it must include from and leave out to")
	}
	seen := make(map[string]bool, len(whole))
	for i, genome := range whole {
		notation := s.game.Format(genome)
		if seen[notation] {
			return fmt.Errorf("Sift yields %s twice; if it reuses one entry's memory, yield copies", notation)
		}
		if seen[notation] = true; i%(len(whole)/500+1) == 0 {
			if err := s.legalGenome(genome, false); err != nil {
				return err
			}
		}
	}
	if end == count {
		for _, genome := range s.bred() {
			if notation := s.game.Format(genome); !seen[notation] {
				return fmt.Errorf("Sift leaves out %s, which Random or Mutate makes", notation)
			}
		}
	}
	return nil
}

// checkAdapter holds what an Adapter chooses to the same checks as a game's own.
func (s subject[E]) checkAdapter() error {
	for _, limited := range []bool{false, true} {
		c := arena.Adapt(context.Background(), s.game, s.genomes(), limited)
		adapted := subject[E]{s.ctx, c, s.info, s.entries}
		err := errors.Join(adapted.checkOperators(), adapted.checkListing())
		if err == nil && c.Neighbourer != nil {
			err = adapted.checkNeighbours()
		}
		if err == nil && c.Sifter != nil {
			err = adapted.checkSifter()
		}
		if err != nil {
			return fmt.Errorf("with limited %t: %w", limited, err)
		}
	}
	return nil
}

func (s subject[E]) checkCoarsener() error {
	genomes, rng := s.genomes(), games.Seed(1).Rand()
	grid, moved := s.game.Coarsener.Coarsen(genomes)
	if grid == nil {
		return nil
	} else if len(moved) != len(genomes) {
		return fmt.Errorf("Coarsen returns %d entries for %d", len(moved), len(genomes))
	}
	for _, entry := range moved {
		if _, err := grid.Parse(grid.Format(entry)); err != nil {
			return fmt.Errorf("Coarsen gives %s, which is off the grid: %w", s.game.Format(entry), err)
		}
		if err := s.legalGenome(s.game.Coarsener.Blur(grid.Mutate(entry, &rng), &rng), false); err != nil {
			return fmt.Errorf("Blur: %w", err)
		}
	}
	return nil
}

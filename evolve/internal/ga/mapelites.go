package ga

import (
	"context"
	"slices"
)

// MapElites breeds Size children from the best entry of each cell of a map, and keeps
// the best of each cell again. Those are the island's members, so their number grows.
// See Mouret and Clune, "Illuminating search spaces by mapping elites" (2015).
func MapElites[E any](ctx context.Context, island *Island[E]) error {
	elites := bestOfEachCell(island.Members, island.Cell) // the first population is not yet mapped
	children := make([]Member[E], island.Size)
	if err := island.mate(ctx, children, elites); err != nil {
		return err
	}
	if err := island.scoreNew(ctx, children); err != nil {
		return err
	}
	island.Members = bestOfEachCell(slices.Concat(children, elites), island.Cell)
	return nil
}

// bestOfEachCell returns the fittest member of each cell, fittest first. The earlier wins a tie.
func bestOfEachCell[E any](members []Member[E], cellOf func(E) [2]int) (elites []Member[E]) {
	taken := map[[2]int]bool{}
	for _, m := range Ranked(members) {
		if cell := cellOf(m.Entry); !taken[cell] {
			taken[cell], elites = true, append(elites, m)
		}
	}
	return elites
}

package blotto

import (
	"slices"

	"github.com/contender/contender/games"
)

// Parts are the towns.
func (g *game) Parts(entries []Entry) (games.Parts, bool) {
	parts := games.Parts{Name: "town", TieShare: g.tieShare}
	for _, value := range g.rules.Values {
		parts.Values = append(parts.Values, float64(value))
	}
	const small = 1000 // soldiers, up to which amounts serve as levels, and need no sorting
	if g.rules.Soldiers > small || slices.ContainsFunc(entries, func(e Entry) bool { return e.fractions != nil }) {
		for _, order := range g.orderTowns(entries) {
			parts.Levels = append(parts.Levels, order.places)
		}
		return parts, true
	}
	for range parts.Values {
		parts.Levels = append(parts.Levels, make([]int32, len(entries)))
	}
	for i := range entries {
		g.admit(&entries[i])
		for town, sent := range entries[i].soldiers {
			parts.Levels[town][i] = sent
		}
	}
	return parts, true
}

// Parts are the towns, unless the script has points of its own.
func (g *scripted) Parts(entries []Entry) (games.Parts, bool) {
	if g.program.HasPoints() {
		return games.Parts{}, false
	}
	return g.plain.Parts(entries)
}

// Package variety tells different entries, and different ideas, from repeats of one.
package variety

import (
	"slices"

	"github.com/contender/contender/games"
)

// Distance returns the game's measure, or else one that puts any two different entries 1 apart.
func Distance[E any](game *games.Capabilities[E]) func(a, b E) float64 {
	if measurer := game.Measurer; measurer != nil {
		return measurer.Distance
	}
	return func(a, b E) float64 {
		if game.Format(a) == game.Format(b) {
			return 0
		}
		return 1
	}
}

// Ideas returns the first n entries that are no variation on one chosen before them.
func Ideas[E any](game *games.Capabilities[E], entries []E, n int) []E {
	return IdeasOf(game, entries, func(entry E) E { return entry }, n)
}

// IdeasOf is Ideas for items that each hold an entry.
func IdeasOf[E, T any](game *games.Capabilities[E], items []T, entry func(T) E, n int) []T {
	distance := Distance(game)
	var chosen []T
	for _, item := range items {
		if len(chosen) == n {
			break
		}
		if !slices.ContainsFunc(chosen, func(c T) bool { return distance(entry(item), entry(c)) < 1 }) {
			chosen = append(chosen, item)
		}
	}
	return chosen
}

// Unique joins lists, keeping only the first of each entry.
func Unique[E any](game *games.Capabilities[E], lists ...[]E) []E {
	var entries []E
	seen := map[string]bool{}
	for _, entry := range slices.Concat(lists...) {
		if notation := game.Format(entry); !seen[notation] {
			seen[notation] = true
			entries = append(entries, entry)
		}
	}
	return entries
}

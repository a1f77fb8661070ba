// Package choose takes a few entries from many: evenly, at random, or so that no two are alike.
package choose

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

// mostSearched entries are looked through for ideas. Those further down a ranking are not worth the time.
const mostSearched = 20_000

// Ideas returns the first n entries that are no variation on one chosen before them.
func Ideas[E any](game *games.Capabilities[E], entries []E, n int) []E {
	return IdeasOf(game, entries, func(entry E) E { return entry }, n)
}

// IdeasOf is Ideas for items that each hold an entry.
func IdeasOf[E, T any](game *games.Capabilities[E], items []T, entry func(T) E, n int) []T {
	distance := Distance(game)
	var chosen []T
	for _, item := range items[:min(len(items), mostSearched)] {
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

// Spaced returns at most n items, evenly spaced and ending with the last.
func Spaced[T any](items []T, n int) []T {
	n = min(n, len(items))
	chosen := make([]T, n)
	for i := range chosen {
		chosen[i] = items[(i+1)*len(items)/n-1]
	}
	return chosen
}

// Spread returns n items taken evenly from a list, which repeat if it is shorter.
func Spread[T any](items []T, n int) []T {
	taken := make([]T, n)
	for k := range taken {
		taken[k] = items[(2*k+1)*len(items)/(2*n)]
	}
	return taken
}

// Drawn returns n items drawn at random without replacement, or all if there are no more.
func Drawn[T any](items []T, n int, seed games.Seed) []T {
	if n >= len(items) {
		return items
	}
	// Selection sampling: Knuth, The Art of Computer Programming, 3.4.2, Algorithm S.
	rng := seed.Rand()
	chosen := make([]T, 0, n)
	for i := 0; len(chosen) < n; i++ {
		if rng.IntN(len(items)-i) < n-len(chosen) {
			chosen = append(chosen, items[i])
		}
	}
	return chosen
}

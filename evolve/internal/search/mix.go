package search

import (
	"cmp"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
)

// A Mix is a list of opponents with weights that add up to 1.
type Mix[E any] struct {
	Entries []E
	Weights []float64
}

// Even returns the mix that weighs all entries alike.
func Even[E any](entries []E) Mix[E] {
	return Mix[E]{entries, slices.Repeat([]float64{1 / float64(len(entries))}, len(entries))}
}

func (m Mix[E]) isEven() bool { return slices.Min(m.Weights) == slices.Max(m.Weights) }

// Copies returns a plain list that stands for the mix: its entries if they
// weigh alike, and otherwise n of them, each repeated in proportion.
func (m Mix[E]) Copies(n int) []E {
	if m.isEven() {
		return m.Entries
	}
	copies := make([]E, n)
	for k := range copies {
		copies[k] = m.At((float64(k) + 0.5) / float64(n))
	}
	return copies
}

// sample returns at most n opponents that stand for the mix. Uneven weights are
// kept to about one part in a hundred.
func (m Mix[E]) sample(n int, seed games.Seed) []E { return choose.Drawn(m.Copies(128), n, seed) }

// At returns the entry that covers a point from 0 to 1 when the weights are laid end to end.
func (m Mix[E]) At(point float64) E { return m.Entries[stats.PickWeight(m.Weights, point)] }

// A Scored entry has its mean value per match against a mix.
type Scored[E any] struct {
	Entry E
	Value float64
}

// Rank sorts the best first, and keeps the order of equals.
func Rank[E any](list []Scored[E]) {
	slices.SortStableFunc(list, func(a, b Scored[E]) int { return cmp.Compare(b.Value, a.Value) })
}

// Entries returns the entries of a list, in order.
func Entries[E any](list []Scored[E]) []E {
	entries := make([]E, len(list))
	for i, scored := range list {
		entries[i] = scored.Entry
	}
	return entries
}

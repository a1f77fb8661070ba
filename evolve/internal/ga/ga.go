// Package ga makes a population's next generation. Each model is a function of
// one [Island], in a file of its own. It is the only package that knows eaopt.
//
// Fitness comes from a tournament among the whole generation, so the caller gives
// it out between one breeding and the next. Against a fixed field a model may also
// have children scored as it breeds, to compare them with their elders.
package ga

import (
	"cmp"
	"context"
	"slices"

	"github.com/contender/contender/games"
)

// A Member is an entry in the population.
type Member[E any] struct {
	Entry    E
	Fitness  float64
	Trials   int  // generations that Fitness is the mean of; 0 for a new entry
	Age      int  // generations spent in the elite
	Champion bool // marks the fittest, wherever it migrates
}

// A Model replaces an island's members with their next generation.
type Model[E any] func(ctx context.Context, island *Island[E]) error

// An Island is a part of the population that breeds by itself, for one generation.
type Island[E any] struct {
	Members []Member[E]
	Rng     games.Rand
	Operators[E]
	Params
	// Score returns entries' fitness against a fixed field.
	Score func(ctx context.Context, entries []E, seed games.Seed) ([]float64, error)
	// Fight returns a's lead over b, for a model that selects by fights.
	Fight func(a, b E, rng *games.Rand) float64
	// EventsHeld counts the mating events of such a model.
	EventsHeld int
	// Generation is the one being bred, and FirstSpread the standard deviation of
	// fitness in generation 0, which gives the scale of the game's scores.
	Generation  int
	FirstSpread float64
}

// Operators are the functions that entries are bred and compared with.
type Operators[E any] struct {
	Random   func(rng *games.Rand) E
	Mutate   func(entry E, rng *games.Rand) E
	Cross    func(a, b E, rng *games.Rand) (E, E)
	Distance func(a, b E) float64
	Choose   Chooser[E]
	// Cell places an entry on a map, if the model keeps one.
	Cell func(entry E) [2]int
}

// Params are the settings of the same names in package evolve. Size and Events are
// this island's shares of the population and the events.
type Params struct {
	Size, Elite, Restart, Events                     int
	CrossoverRate, MutationRate, Immigrants, Cooling float64
	Niching                                          bool
}

// Fill replaces members with new entries, one at a time until ctx ends.
func Fill[E any](ctx context.Context, members []Member[E], newEntry func() E) error {
	for i := range members {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		members[i] = Member[E]{Entry: newEntry()}
	}
	return nil
}

// scoreNew gives a fitness to those of some members that have none.
func (island *Island[E]) scoreNew(ctx context.Context, members []Member[E]) error {
	var entries []E
	for i := range members {
		if members[i].Trials == 0 {
			entries = append(entries, members[i].Entry)
		}
	}
	scores, err := island.Score(ctx, entries, games.Seed(island.Rng.Uint64()))
	if err != nil {
		return err
	}
	for i := range members {
		if m := &members[i]; m.Trials == 0 {
			m.Fitness, m.Trials, scores = scores[0], 1, scores[1:]
		}
	}
	return nil
}

// Crown marks and returns the first of the members with the highest fitness.
func Crown[E any](members []Member[E]) Member[E] {
	best := 0
	for i := range members {
		members[i].Champion = false
		if members[i].Fitness > members[best].Fitness {
			best = i
		}
	}
	members[best].Champion = true
	return members[best]
}

// Ranked returns a copy of the members, fittest first, with equals in their old order.
func Ranked[E any](members []Member[E]) []Member[E] {
	// Sorting small keys is much faster than a stable sort of whole members.
	type key struct {
		fitness float64
		index   int
	}
	keys := make([]key, len(members))
	for i := range members {
		keys[i] = key{members[i].Fitness, i}
	}
	slices.SortFunc(keys, func(a, b key) int { return cmp.Or(cmp.Compare(b.fitness, a.fitness), a.index-b.index) })
	sorted := make([]Member[E], len(members))
	for i, k := range keys {
		sorted[i] = members[k.index]
	}
	return sorted
}

// Entries returns the members' entries, in order.
func Entries[E any](members []Member[E]) []E {
	entries := make([]E, len(members))
	for i := range members {
		entries[i] = members[i].Entry
	}
	return entries
}

// Package require keeps a game's searches to the entries that meet a
// requirement: a condition on the game's traits.
package require

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/allowed"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/formula"
	"github.com/contender/contender/internal/text"
)

// A Requirement is a condition on the entries of one game.
type Requirement[E any] struct {
	source    string
	condition formula.Condition
	traits    int
	game      *games.Capabilities[E]
	set       allowed.Set[E]
	// listed returns all the genomes that meet it, if the game is an Enumerator that lists them.
	listed func() ([]E, bool)
}

// Parse reads a requirement for a search that knows of some legal entries.
func Parse[E any](ctx context.Context, game *games.Capabilities[E], source string, known []E) (*Requirement[E], error) {
	if game.Profiler == nil {
		return nil, fmt.Errorf("Options.Require needs a game with traits, and %s has none", text.Plain(game.Info.Name))
	}
	var names []string
	for _, trait := range game.Profiler.Traits() {
		names = append(names, trait.Name)
	}
	condition, err := formula.ParseCondition(source, "trait", names)
	if err != nil {
		return nil, fmt.Errorf("Options.Require=%s: %w", text.Quote(source), err)
	}
	game = arena.Adapt(ctx, game, known, true)
	r := &Requirement[E]{source: source, condition: condition, traits: len(names), game: game}
	r.set = allowed.Set[E]{Has: r.MetBy, Format: game.Format, Draw: game.Random, Change: game.Mutate, Mend: r.mendBriefly}
	r.listed = sync.OnceValues(func() ([]E, bool) {
		if game.Enumerator != nil {
			if all, _, ok := game.Enumerator.Genomes(); ok {
				return slices.Collect(r.set.Filter(all)), true
			}
		}
		return nil, false
	})
	return r, nil
}

func (r *Requirement[E]) profile(entry E) []float64 {
	values := make([]float64, r.traits)
	r.game.Profiler.Profile(entry, values)
	return values
}

// MetBy reports whether an entry meets the requirement.
func (r *Requirement[E]) MetBy(entry E) bool { return r.condition.Holds(r.profile(entry)) }

// Covers names the genomes that meet it.
func (r *Requirement[E]) Covers() string { return r.game.Genomes() + " that meet the requirement" }

// Game returns the game with operators and a listing that keep to the
// requirement, and without the searches of its own that would not. It needs some
// members, as Find returns.
func (r *Requirement[E]) Game(members []E) *games.Capabilities[E] {
	r.set.Known = func() []E { return members }
	game, l := *r.game, limited[E]{r.game.Breeder, r}
	game.Breeder, game.Prover, game.Replier = l, nil, nil
	if game.Batcher != nil {
		game.Batcher = l
	}
	if game.OperatorSet != nil {
		game.OperatorSet = l
	}
	if game.Neighbourer != nil {
		game.Neighbourer = l
	}
	if game.Enumerator != nil {
		game.Enumerator = l
	}
	if game.Sifter != nil {
		game.Sifter = l
	}
	return &game
}

// limited has the methods of each capability that a requirement changes.
type limited[E any] struct {
	games.Game[E]
	r *Requirement[E]
}

func (l limited[E]) Random(rng *games.Rand) E          { return l.r.set.Random(rng) }
func (l limited[E]) Mutate(entry E, rng *games.Rand) E { return l.r.set.Mutate(entry, rng) }

func (l limited[E]) Cross(a, b E, rng *games.Rand) (E, E) {
	return l.r.set.Cross(l.r.game.Cross, a, b, rng)
}

func (l limited[E]) Mutations() []games.Mutation[E] {
	return l.r.set.Mutations(l.r.game.OperatorSet.Mutations())
}

func (l limited[E]) Crossovers() []games.Crossover[E] {
	return l.r.set.Crossovers(l.r.game.OperatorSet.Crossovers())
}

func (l limited[E]) Neighbours(entry E) iter.Seq[E] {
	return l.r.set.Neighbours(entry, l.r.game.Neighbourer.Neighbours(entry))
}

// Batch hides the game's own local search.
func (l limited[E]) Batch(opponents []E) games.Batch[E] {
	return struct{ games.Batch[E] }{l.r.game.Batcher.Batch(opponents)}
}

func (l limited[E]) Genomes() (iter.Seq[E], int, bool) {
	all, ok := l.r.listed()
	return slices.Values(all), len(all), ok
}

// testCost is roughly the nanoseconds that it takes to test an entry.
const testCost = 100

func (l limited[E]) Candidates() (int64, float64, bool) {
	count, cost, ok := l.r.game.Sifter.Candidates()
	return count, cost + testCost, ok
}

func (l limited[E]) Sift(from, to int64) iter.Seq[E] {
	return l.r.set.Filter(l.r.game.Sifter.Sift(from, to))
}

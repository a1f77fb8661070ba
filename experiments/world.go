package experiments

import (
	"slices"
	"sync"

	"github.com/contender/contender/games"
)

// A world is a game under one choice of rules, with the file's fields read for it.
type world[E any] struct {
	game   *games.Capabilities[E]
	choice games.RuleChoice
	fields []*field
	given  [][]E // each field's entries that are not random

	// drawn keeps the entries last drawn for each field, which all arms and
	// runs share unless it is fresh.
	mu    sync.Mutex
	drawn map[int]draw[E]
}

// A draw is a field's entries under one seed.
type draw[E any] struct {
	seed    games.Seed
	entries []E
}

func newWorld[E any](e *Experiment, game *games.Capabilities[E], choice games.RuleChoice) (*world[E], error) {
	w := &world[E]{game: game, choice: choice, fields: e.fields, drawn: map[int]draw[E]{}}
	for _, f := range e.fields {
		entries, err := givenEntries(e, f, game)
		if err != nil {
			return nil, err
		}
		w.given = append(w.given, entries)
	}
	return w, nil
}

// entries returns those of field i in a run. They must not be changed.
func (w *world[E]) entries(i int, s seeds) []E {
	f, seed := w.fields[i], s.shared
	if f.fresh {
		seed = s.own
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if last, ok := w.drawn[i]; ok && last.seed == seed {
		return last.entries
	}
	entries := slices.Grow(slices.Clip(w.given[i]), f.random)
	rng := seed.For("field").For(f.name).Rand()
	for range f.random {
		entries = append(entries, w.game.Random(&rng))
	}
	entries = slices.Clip(entries)
	w.drawn[i] = draw[E]{seed, entries}
	return entries
}

func (w *world[E]) rules() games.RuleChoice {
	if stated := w.game.Info.Rules; stated.Set != "" {
		return stated
	}
	return w.choice
}

func (w *world[E]) curves() (games.Curves, bool) {
	if curver := w.game.RuleCharter; curver != nil {
		return curver.Curves(), true
	}
	return games.Curves{}, false
}

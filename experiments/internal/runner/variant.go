package runner

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/rulefile"
	"github.com/contender/contender/internal/text"
)

// A variant is a game under one choice of rules, with the file's fields read for it.
type variant[E any] struct {
	game   *games.Capabilities[E]
	curves *games.Curves // nil if the game has none
	fields []*spec.Field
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

// openVariant opens the game under an arm's rules. The runner closes it.
func openVariant[E any](r *Runner, kind games.Kind[E], a *spec.Arm) (*variant[E], error) {
	game, _, err := rulefile.Open(kind, a.RuleSet, a.Script, a.Parameters)
	if err != nil {
		return nil, a.SuggestSweep(err)
	}
	r.games = append(r.games, game)
	addOnce(&r.Layouts, game.Info.Notes...)
	v := &variant[E]{game: game, fields: r.File.Fields, drawn: map[int]draw[E]{}}
	if game.RuleCharter != nil {
		v.curves = new(game.RuleCharter.Curves())
	}
	for _, f := range v.fields {
		entries, err := givenEntries(r, f, game)
		if err != nil {
			return nil, err
		}
		v.given = append(v.given, entries)
	}
	return v, nil
}

// entries returns those of field i in a run, or none if i is -1. They must not be changed.
func (v *variant[E]) entries(ctx context.Context, i int, s seeds) ([]E, error) {
	if i < 0 {
		return nil, nil
	}
	f, seed := v.fields[i], s.shared
	if f.Fresh {
		seed = s.own
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if last, ok := v.drawn[i]; ok && last.seed == seed {
		return last.entries, nil
	}
	entries := slices.Grow(slices.Clip(v.given[i]), f.Random)
	rng := seed.For("field").For(f.Name).Rand()
	for range f.Random {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		entries = append(entries, v.game.Random(&rng))
	}
	entries = slices.Clip(entries)
	v.drawn[i] = draw[E]{seed, entries}
	return entries, nil
}

// standIns returns as many entries as [variant.entries] would, for checking
// settings. One random entry stands for all, so that reading a file is quick.
func (v *variant[E]) standIns(i int) []E {
	if i < 0 {
		return nil
	}
	rng := games.Seed(0).Rand()
	return slices.Concat(v.given[i], slices.Repeat([]E{v.game.Random(&rng)}, v.fields[i].Random))
}

// givenEntries returns the field's entries that are not random, under one game's rules.
func givenEntries[E any](r *Runner, f *spec.Field, game *games.Capabilities[E]) ([]E, error) {
	var entries []E
	if f.Loaded != nil {
		read, err := roster.Read(f.Loaded, game)
		if err != nil {
			return nil, spec.At(f.Table, "file", err)
		}
		entries = read.Entries()
		addOnce(&r.Layouts, read.Layout)
		addOnce(&r.Warnings, read.Notes...)
		if len(read.Rejected) > 0 {
			first := read.Rejected[0]
			r.Rejection = cmp.Or(r.Rejection, fmt.Errorf("%s: line %d: %s", f.FileName, first.Line, first.Reason))
			addOnce(&r.Warnings, fmt.Sprintf("%s: %s skipped, the first on line %d: %s", f.FileName, text.Count(len(read.Rejected), "row", "rows"), first.Line, first.Reason))
		}
	}
	for _, notation := range f.Entries {
		entry, err := game.Parse(notation)
		if err != nil {
			return nil, spec.At(f.Table, "entries", fmt.Errorf("entry %s: %w", text.Quote(notation), err))
		}
		entries = append(entries, entry)
	}
	return entries, spec.At(f.Table, "random", limit.Check("the entries of a field", len(entries)+f.Random, 1, limit.Entries))
}

// addOnce keeps a file that is read under several rules from being reported again.
func addOnce(notes *[]string, more ...string) {
	for _, note := range more {
		if !slices.Contains(*notes, note) {
			*notes = append(*notes, note)
		}
	}
}

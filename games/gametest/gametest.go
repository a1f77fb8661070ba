// Package gametest checks that a game keeps the contract of package games:
// notation round-trips, operators give legal entries, seats are fair, seeds
// repeat, and fast paths agree with Play.
//
// The checks are seeded, so a game passes or fails alike on every run.
package gametest

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
)

// Test fails t unless [Check] passes.
func Test[E any](t testing.TB, game games.Game[E], entries ...E) {
	t.Helper()
	if err := Check(game, entries...); err != nil {
		t.Error(err)
	}
}

// Check tries a game on the given entries, and on random ones if it is a
// [games.Breeder]. Give it the odd cases, and any entry that cannot be bred.
// The error has a line for each check that failed.
func Check[E any](game games.Game[E], entries ...E) (err error) {
	defer parallel.Recover(&err)
	able := games.CapabilitiesOf(game)
	s := subject[E]{game: able, info: able.Info, entries: slices.Clone(entries)}
	if able.Breeds {
		rng := seed.For("entries").Rand()
		for range 8 {
			s.entries = append(s.entries, able.Random(&rng))
		}
	}
	if len(s.entries) < 2 {
		return errors.New("a game that cannot breed needs at least two entries to be checked with")
	}
	var failures []error
	for _, check := range []struct {
		name string
		run  func() error
	}{
		{"notation", s.checkNotation},
		{"operators", s.checkOperators},
		{"neighbours", s.checkNeighbours},
		{"descriptions", s.checkDescriptions},
		{"matches", s.checkMatches},
		{"seats", s.checkSeats},
		{"batches", s.checkBatches},
		{"expectations", s.checkExpectations},
		{"workers", s.checkWorkers},
	} {
		if err := guarded(check.run); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", check.name, err))
		}
	}
	return errors.Join(failures...)
}

const seed games.Seed = 1

// A subject is a game under test.
type subject[E any] struct {
	game    *games.Capabilities[E]
	info    games.Info
	entries []E
}

func guarded(check func() error) (err error) {
	defer parallel.Recover(&err)
	return check()
}

// eachPair tries every entry against itself and against the next.
func (s subject[E]) eachPair(check func(a, b E, seed games.Seed) error) error {
	for i, a := range s.entries {
		for step := range 2 {
			b := s.entries[(i+step)%len(s.entries)]
			if err := check(a, b, seed.Key(i).Key(step)); err != nil {
				return fmt.Errorf("%s against %s: %w", s.game.Format(a), s.game.Format(b), err)
			}
		}
	}
	return nil
}

// Package gametest checks that a game keeps the contract of package games:
// notation round-trips, operators give legal entries, seats are fair, seeds
// repeat, fast paths agree with Play, and each of its [games.Capabilities] does
// what it promises. It also finds a capability that would go unnoticed: one
// hidden by a pointer receiver, only half there, or with the wrong signature.
//
// The checks are seeded, so a sound game passes on every run. Proofs and
// studies get a tenth of a second each, and a slower one is checked only as far
// as it gets.
package gametest

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/conformance"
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
// The error has a line for each check that failed. It does not close the game.
func Check[E any](game games.Game[E], entries ...E) error {
	results, err := conformance.Check(context.Background(), game, entries...)
	for _, result := range results {
		if result.Err != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", result.Name, result.Err))
		}
	}
	return err
}

package search

import (
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
)

// mostRemembered pairs take about 50 MB. Remembering more would save little,
// since a search returns only to the entries that it has lately seen.
const mostRemembered = 1 << 18

// expectations turn a game with luck into one without: each match ends in the
// pair's expectation, exact or sampled. That is slow to work out, so it is remembered.
type expectations[E any] struct {
	game *games.Capabilities[E]

	mu    sync.Mutex
	known map[[2]string]games.Outcome // by the pair's notation
	paid  int                         // how many of them settle has counted
}

func newExpectations[E any](game *games.Capabilities[E], fieldSize int, opts arena.Options) *expectations[E] {
	x := &expectations[E]{known: map[[2]string]games.Outcome{}}
	expect := arena.ExpectMeeting(game, fieldSize, opts)
	x.game = arena.Variant(game, func(a, b E, _ games.Seed, _ int) games.Outcome {
		pair := [2]string{game.Format(a), game.Format(b)}
		x.mu.Lock()
		outcome, ok := x.known[pair]
		x.mu.Unlock()
		if !ok {
			// Every entry has the same luck against one opponent.
			outcome = expect(a, b, opts.Seed.For(pair[1]))
			x.mu.Lock()
			x.known[pair] = outcome
			x.mu.Unlock()
		}
		return outcome
	})
	x.game.Info.MatchCost = arena.ExpectCost(game, fieldSize, opts)
	return x
}

// settle returns how many pairs have been worked out since it was last called.
// No match may be under way.
func (x *expectations[E]) settle() (pairs int) {
	pairs = len(x.known) - x.paid
	if len(x.known) > mostRemembered {
		clear(x.known)
	}
	x.paid = len(x.known)
	return pairs
}

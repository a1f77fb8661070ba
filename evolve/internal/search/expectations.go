package search

import (
	"context"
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

	mu      sync.Mutex
	known   map[[2]string]*expectation // by the pair's notation
	pairs   int                        // worked out since settle was last called
	matches float64                    // played for them
}

// An expectation is locked while it is worked out, so that no two workers do that.
type expectation struct {
	sync.Mutex
	outcome games.Outcome
	known   bool
}

func newExpectations[E any](game *games.Capabilities[E], fieldSize int, opts arena.Options) *expectations[E] {
	x := &expectations[E]{known: map[[2]string]*expectation{}}
	expect := arena.ExpectMeeting(game, fieldSize, opts)
	x.game = arena.Variant(game, func(ctx context.Context, a, b E, _ games.Seed, _ int) games.Outcome {
		opponent := game.Format(b)
		pair := x.find([2]string{game.Format(a), opponent})
		pair.Lock()
		defer pair.Unlock()
		if !pair.known {
			// Every entry has the same luck against one opponent.
			outcome, played := expect(ctx, a, b, opts.Seed.For(opponent))
			pair.outcome, pair.known = outcome, true
			x.mu.Lock()
			defer x.mu.Unlock()
			x.pairs, x.matches = x.pairs+1, x.matches+played
		}
		return pair.outcome
	})
	x.game.Info.MatchCost = arena.ExpectCost(game, fieldSize, opts)
	return x
}

func (x *expectations[E]) find(pair [2]string) *expectation {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.known[pair] == nil {
		x.known[pair] = new(expectation)
	}
	return x.known[pair]
}

// settle returns the work done since it was last called. No match may be under way.
func (x *expectations[E]) settle() (pairs int, matches float64) {
	if len(x.known) > mostRemembered {
		clear(x.known)
	}
	pairs, matches, x.pairs, x.matches = x.pairs, x.matches, 0, 0
	return pairs, matches
}

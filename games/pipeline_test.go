package games_test

import (
	"context"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/toy"
)

// piped counts its calls, and plays with its seats exchanged if it is faulty.
type piped struct {
	toy.Game
	calls  *atomic.Int64
	faulty bool
}

func (g piped) PlayAll(_ context.Context, matches []games.Match[int]) {
	g.calls.Add(1)
	for i, m := range matches {
		if matches[i].Outcome = g.Play(m.A, m.B, m.Seed); g.faulty {
			matches[i].Outcome = matches[i].Outcome.Flip()
		}
	}
}

func TestAPipelinerEndsAsPlayDoesInFewCalls(t *testing.T) {
	for _, plain := range []toy.Game{toy.Dice(70), toy.Circle(71)} {
		// Each of these passes the most matches that go in one call.
		results := func(game games.Game[int]) []games.Outcome {
			able, all := games.CapabilitiesOf(game), plain.All()
			rows, outcomes := make([]games.Row[int], len(all)), make([]games.Outcome, len(all))
			for i := range rows {
				rows[i] = games.Row[int]{Entry: i, Seed: games.Seed(i), From: i % 3, To: len(all)}
			}
			games.PlainBatch(able, all).Play(rows, 3, outcomes)
			for _, row := range rows {
				outcomes = append(outcomes, row.Total)
			}
			estimate, err := arena.ExpectPair(t.Context(), able, 3, 9, arena.Options{Seed: 1})
			if err != nil {
				t.Fatal(err)
			}
			return append(outcomes, estimate.Outcome, able.Meet(1, 2, 5, 5000), able.Play(4, 2, 6))
		}
		game := piped{plain, new(atomic.Int64), false}
		if !reflect.DeepEqual(results(game), results(plain)) {
			t.Error("the outcomes differ from those of one match at a time")
		}
		if calls := game.calls.Load(); calls < 4 || calls > 12 {
			t.Errorf("%d calls, for thousands of matches", calls)
		}
	}
}

func TestAPipelinerIsHeldToPlay(t *testing.T) {
	gametest.Test(t, piped{toy.Dice(9), new(atomic.Int64), false})
	if err := gametest.Check(piped{toy.Dice(9), new(atomic.Int64), true}); err == nil || !strings.Contains(err.Error(), "PlayAll sets") {
		t.Errorf("got %v", err)
	}
}

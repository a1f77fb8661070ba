package games_test

import (
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/games/throws"
	"github.com/contender/contender/internal/arena"
)

func TestZeroEntriesOfBuiltInGamesAreRefused(t *testing.T) {
	refusesZero(t, blotto.Kind())
	refusesZero(t, sunburn.Kind())
	refusesZero(t, hockey.Kind())
	refusesZero(t, throws.Kind())
}

func refusesZero[E any](t *testing.T, kind games.Kind[E]) {
	game, err := kind.Open(games.RuleChoice{})
	if err != nil {
		t.Fatal(err)
	}
	rng := games.Seed(1).Rand()
	zero, legal := make([]E, 1), []E{game.Random(&rng)}
	for _, seats := range [][2][]E{{zero, legal}, {legal, zero}} {
		_, err := arena.Expect(t.Context(), games.CapabilitiesOf(game), seats[0], seats[1], arena.Options{})
		if err == nil || !strings.Contains(err.Error(), "is the zero value") {
			t.Errorf("%s gives the error %v", kind.Name, err)
		}
	}
}

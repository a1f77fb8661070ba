package payoff

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/toy"
)

func TestRockPaperScissors(t *testing.T) {
	game := toy.Circle(3)
	want := Matrix{{0.5, 0, 1}, {1, 0.5, 0}, {0, 1, 0.5}}
	if got, err := Among(t.Context(), game, game.All(), Options{Repeats: 4}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("among: got %v, %v; want %v", got, err, want)
	}
	if got, err := Between(t.Context(), game, []int{0, 1}, game.All(), Options{}); err != nil || !reflect.DeepEqual(got, want[:2]) {
		t.Errorf("between: got %v, %v; want %v", got, err, want[:2])
	}
}

func TestCellsAreTheMeetingsOfARoundRobin(t *testing.T) {
	opened, err := sunburn.New(sunburn.DefaultRules())
	if err != nil {
		t.Fatal(err)
	}
	game, rng := games.CapabilitiesOf(opened), games.Seed(1).Rand()
	ships := make([]sunburn.Ship, 70)
	for i := range ships {
		ships[i] = game.Random(&rng)
	}
	for _, workers := range []int{1, 3} {
		opts := Options{Seed: 5, Repeats: 9, Workers: workers, Value: func(o games.Outcome) float64 { return o.Wins }}
		whole, err := Among(t.Context(), game, ships, opts)
		if err != nil {
			t.Fatal(err)
		}
		for i := range ships {
			for j := i + 1; j < len(ships); j++ {
				if want := game.Meet(ships[i], ships[j], arena.PairSeed(5, i, j), 9); whole[i][j] != want.Wins || whole[j][i] != want.Losses {
					t.Fatalf("%d against %d: got %v and %v, want %+v", i, j, whole[i][j], whole[j][i], want)
				}
			}
		}
		chosen := []int{40, 3, 69, 7}
		part, err := Excerpt(t.Context(), game, ships, chosen, opts)
		if err != nil {
			t.Fatal(err)
		}
		for a, i := range chosen {
			for b, j := range chosen {
				if part[a][b] != whole[i][j] {
					t.Errorf("the excerpt has %v for %d against %d, and the whole %v", part[a][b], i, j, whole[i][j])
				}
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	game := toy.Circle(3)
	if _, err := Excerpt(t.Context(), game, game.All(), []int{3}, Options{}); err == nil {
		t.Error("a position past the end was accepted")
	}
	if _, err := Among(t.Context(), game, game.All(), Options{Repeats: -1}); err == nil {
		t.Error("negative repeats were accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Among(ctx, game, game.All(), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v from an ended context", err)
	}
}

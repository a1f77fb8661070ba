package gametest_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
	"github.com/contender/contender/internal/toy"
)

func TestSoundGamesPass(t *testing.T) {
	for _, game := range []toy.Game{toy.Higher(50), toy.Circle(7), toy.Dice(20)} {
		gametest.Test(t, game, 0)
	}
}

type lossyNotation struct{ toy.Game }

func (lossyNotation) Format(n int) string { return fmt.Sprint(n / 10) }

type wildMutation struct{ toy.Game }

func (wildMutation) Mutate(n int, _ *games.Rand) int { return n + 1 }

type wrongBatch struct{ toy.Game }

func (g wrongBatch) Batch(opponents []int) games.Batch[int] {
	return games.PlainBatch(toy.Circle(g.Size), opponents)
}

type wrongOdds struct{ toy.Game }

func (wrongOdds) Expect(int, int) (games.Outcome, bool) { return games.Outcome{Ties: 1}, true }

func TestEachFaultIsNamed(t *testing.T) {
	playing := func(game toy.Game, match func(a, b int, seed games.Seed) games.Outcome) toy.Game {
		game.Match = match
		return game
	}
	dice := toy.Dice(51)
	var calls atomic.Int64
	for want, game := range map[string]games.Game[int]{
		"notation:":                 lossyNotation{dice},
		"operators: Mutate":         wildMutation{dice},
		"batches:":                  wrongBatch{toy.Higher(51)},
		"by Play and by Expect":     wrongOdds{dice},
		"Info says Certain":         playing(toy.Higher(51), dice.Match),
		"the first seat and the":    playing(dice, func(a, b int, s games.Seed) games.Outcome { return dice.Match(a+5, b, s) }),
		"one seed gave":             playing(dice, func(int, int, games.Seed) games.Outcome { return games.Decide(float64(calls.Add(1)), 0) }),
		"not the outcome of one":    playing(dice, func(int, int, games.Seed) games.Outcome { return games.Outcome{} }),
		"matches: panic: no, never": playing(dice, func(int, int, games.Seed) games.Outcome { panic("no, never") }),
	} {
		if err := gametest.Check(game); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got: %v", want, err)
		}
	}
}

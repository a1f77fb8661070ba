package payoff

import (
	"math"
	"reflect"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

// dice is toy.Dice, with odds for the pairs whose numbers are below known.
type dice struct {
	toy.Game
	known int
}

func (d dice) chance(a, b int) float64 {
	gap := float64(a-b) / float64(d.Size)
	return 0.5 + gap - gap*math.Abs(gap)/2
}

func (d dice) Expect(a, b int) (games.Outcome, bool) {
	return games.Outcome{Wins: d.chance(a, b), Losses: d.chance(b, a)}, max(a, b) < d.known
}

func TestExpectIsExactWhereItCanBe(t *testing.T) {
	game := dice{toy.Dice(4), 4}
	if e, err := Expect(t.Context(), game, game.All(), Options{}); err != nil || e.Method != "exact" || e.Margins != nil || math.Abs(e.Matrix[3][1]-0.875) > 1e-15 {
		t.Errorf("with odds: got %+v, %v", e, err)
	}
	if e, err := Expect(t.Context(), toy.Higher(2), []int{0, 1}, Options{}); err != nil || !reflect.DeepEqual(e, Expectation{Matrix: Matrix{{0.5, 0}, {1, 0.5}}, Method: "exact"}) {
		t.Errorf("without luck: got %+v, %v", e, err)
	}
}

func TestSampledPayoffsCarryTheirError(t *testing.T) {
	game := dice{toy.Dice(24), 23}
	game.Facts.MatchCost = 20_000
	e, err := Expect(t.Context(), game, game.All(), Options{Seed: 1, Workers: 1})
	if err != nil || e.Method != "sampled" || e.Matches != 480 {
		t.Fatalf("got %q from %d matches, %v", e.Method, e.Matches, err)
	}
	held := 0.0
	for a, row := range e.Matrix {
		for b, payoff := range row[:a] {
			if math.Abs(payoff-game.chance(a, b)) <= e.Margins[a][b] {
				held++
			}
		}
		if row[a] != 0.5 {
			t.Errorf("%d scores %v against itself", a, row[a])
		}
	}
	if held /= 24 * 23 / 2; held < 0.88 || held > 0.99 {
		t.Errorf("%v of the 95%% intervals hold", held)
	}
	if again, _ := Expect(t.Context(), game, game.All(), Options{Seed: 1, Workers: 3}); !reflect.DeepEqual(again, e) {
		t.Error("three workers give other payoffs")
	}
}

package forecast

import (
	"reflect"
	"slices"
	"testing"

	"github.com/contender/contender/internal/toy"
)

// ladder is a game that the higher number wins, with a stated cost that makes for a field of 100.
func ladder() toy.Game {
	game := toy.Higher(1000)
	game.Facts.MatchCost = 1e6
	return game
}

func TestTheFieldHasEachKindOfPerson(t *testing.T) {
	last := []int{500, 100, 501, 502, 503, 504, 505, 506, 507, 508, 509}
	field, err := Field(t.Context(), ladder(), [][]int{{10, 20}, last}, Options{Seed: 1})
	if err != nil || len(field) != 100 {
		t.Fatalf("got %d entries, %v", len(field), err)
	}
	within := func(name string, entries []int, least, most int) {
		if slices.Min(entries) < least || slices.Max(entries) > most {
			t.Errorf("%s are %v, want %d to %d", name, entries, least, most)
		}
	}
	within("repeaters of round 1", field[:30], 10, 20)
	within("repeaters of round 2", field[30:60], 100, 509)
	within("copiers", field[60:70], 500-changes, 509+changes)
	// Level 1 stops once it beats the last round, and level 2 goes on past the copiers and level 1.
	if first, second := slices.Max(field[70:85]), slices.Max(field[85:]); first != 510 || second <= first {
		t.Errorf("the levels reach %d and %d", first, second)
	}
	again, err := Field(t.Context(), ladder(), [][]int{{10, 20}, last}, Options{Seed: 1, Workers: 7})
	if err != nil || !slices.Equal(field, again) {
		t.Errorf("the worker count changed the field: %v", err)
	}
}

func TestABacktestNeverSeesTheRoundThatItForecasts(t *testing.T) {
	game := toy.Circle(21)
	game.Facts.MatchCost = 1e6
	var entries [2][3]int
	for i, next := range [][]int{{1, 2, 3}, {15, 16, 17, 18}} {
		trials, err := Backtest(t.Context(), game, [][]int{{4, 5, 9}, next}, Options{Seed: 1})
		if err != nil || len(trials) != 1 || trials[0].Of != len(next)+1 {
			t.Fatalf("got %+v, %v", trials, err)
		}
		trial := trials[0]
		entries[i] = [3]int{trial.Forecast.Entry, trial.LastWinner.Entry, trial.LastReply.Entry}
		// 9 won the first round, and beats all of 1 to 3 but none of 15 to 18.
		if want := []int{1, 5}[i]; trial.LastWinner.Entry != 9 || trial.LastWinner.Place != want {
			t.Errorf("the last winner is %+v, want 9 in place %d", trial.LastWinner, want)
		}
	}
	if !reflect.DeepEqual(entries[0], entries[1]) {
		t.Errorf("the next round changed the entries: %v", entries)
	}
}

func TestTooFewRoundsAreRefused(t *testing.T) {
	if _, err := Field(t.Context(), ladder(), [][]int{{1}, {}}, Options{}); err == nil {
		t.Error("an empty round was accepted")
	}
	if _, err := Backtest(t.Context(), ladder(), [][]int{{1}}, Options{}); err == nil {
		t.Error("one round was backtested")
	}
}

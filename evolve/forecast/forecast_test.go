package forecast

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

// ladder is a game that the higher number wins. Its crowd, which is worth 20
// entries, thinks of 10, and half of them try to do better. Its stated cost keeps a field small.
type ladder struct{ toy.Game }

func newLadder() ladder {
	game := toy.Higher(1000)
	game.Facts.MatchCost = 1000
	return ladder{game}
}

func (ladder) CrowdModel() games.CrowdModel[int] {
	return games.CrowdModel[int]{Worth: 20, Basis: "made up", Person: func(rng *games.Rand) (int, int) { return 10, 20 * rng.IntN(2) }}
}

func modelled(t *testing.T, rounds [][]int, opts Options) (others, keen []int, contest outlook.Contest) {
	t.Helper()
	opts.Seed = 1
	field, contest, err := Model(t.Context(), newLadder(), rounds, opts)
	if err != nil {
		t.Fatal(err)
	}
	opts.Workers = 7
	if again, err := Field(t.Context(), newLadder(), rounds, opts); err != nil || !slices.Equal(field, again) {
		t.Errorf("the worker count changed the field: %v", err)
	}
	return field[:len(field)-contest.Keen], field[len(field)-contest.Keen:], contest
}

// share returns the share of some entries that are from least to most.
func share(entries []int, least, most int) float64 {
	within := slices.DeleteFunc(slices.Clone(entries), func(n int) bool { return n < least || n > most })
	return float64(len(within)) / float64(len(entries))
}

func TestManyRoundsOfASlowGameAllCount(t *testing.T) {
	game := newLadder()
	game.Facts.MatchCost = 1e9 // so the field has fewer entries than there are rounds
	field, contest, err := Model(t.Context(), game, slices.Repeat([][]int{{500, 500, 500}}, 500), Options{Seed: 1})
	if others := field[:len(field)-contest.Keen]; err != nil || !(share(others, 400, 600) > 0.8) {
		t.Errorf("got %v, and error %v", others, err)
	}
}

func TestWithNoPastTheFieldIsTheCrowd(t *testing.T) {
	others, keen, contest := modelled(t, nil, Options{})
	if share(others, 10, 10) != 1 || share(keen, 11, 11) != 1 || math.Abs(float64(len(keen)-len(others))) > 0.2*float64(len(keen)) {
		t.Errorf("%d play %v and %d play %v", len(others), slices.Compact(others), len(keen), slices.Compact(keen))
	}
	if contest.Entrants != 50 || contest.Basis != "made up" || math.Abs(meanKeen(contest.Scenarios)-0.5) > 0.05 {
		t.Errorf("got %+v", contest)
	}
}

func TestAGameWithNoModelHasAnUntestedOne(t *testing.T) {
	field, contest, err := Model(t.Context(), newLadder().Game, nil, Options{Entrants: 7})
	if err != nil || contest.Basis != "untested on people" || contest.Entrants != 7 || share(field, 0, 499) < 0.3 || share(field, 500, 999) < 0.4 {
		t.Errorf("got %+v, %v", contest, err)
	}
}

func TestPastRoundsCountByTheirEntries(t *testing.T) {
	for _, c := range []struct {
		entries int
		carried []int
		want    float64
	}{{2, nil, 2.0 / 22}, {20, nil, 0.5}, {2000, nil, 0.99}, {2000, []int{0}, 0.5}, {2, []int{0}, 2.0 / 22}} {
		others, _, contest := modelled(t, [][]int{slices.Repeat([]int{500}, c.entries)}, Options{Carried: c.carried})
		if got := share(others, 500-mostTweaks, 500+mostTweaks); math.Abs(got-c.want) > 0.01 || contest.Entrants != c.entries {
			t.Errorf("%+v: the past has a share of %.3f, for %d entrants", c, got, contest.Entrants)
		}
		if exact := share(others, 500, 500); exact > 0.75*c.want {
			t.Errorf("%+v: %.3f are unsmoothed", c, exact)
		}
	}
}

func TestAdaptersCopyTheLeadersOrOptimise(t *testing.T) {
	var last []int
	for n := 300; n < 600; n++ {
		last = append(last, n)
	}
	_, keen, _ := modelled(t, [][]int{last}, Options{})
	if copiers := keen[:len(keen)/3]; share(copiers, 600-leaders-mostTweaks, 599+mostTweaks) != 1 {
		t.Errorf("the copiers play %v", copiers)
	}
	if optimisers := keen[len(keen)/3:]; share(optimisers, 300, 605) < 0.8 || share(optimisers, 590, 605) > 0.2 {
		t.Errorf("the optimisers play %v", optimisers)
	}
}

func TestEarlierRoundsWeighTheScenarios(t *testing.T) {
	first := slices.Concat(slices.Repeat([]int{100}, 180), slices.Repeat([]int{900}, 20))
	chances := func(second []int) (nobody, many float64) {
		_, _, contest := modelled(t, [][]int{first, second}, Options{})
		return contest.Scenarios[0].Chance, contest.Scenarios[3].Chance
	}
	if nobody, many := chances(first); nobody < 0.35 || many > 0.1 {
		t.Errorf("after a round that repeated the last, the chances are %v and %v", nobody, many)
	}
	if nobody, many := chances(slices.Concat(first[40:], slices.Repeat([]int{900}, 80))); nobody > 0.2 || many < 0.25 {
		t.Errorf("after a round that copied the winners, the chances are %v and %v", nobody, many)
	}
}

func TestABacktestNeverSeesTheRoundThatItForecasts(t *testing.T) {
	game := toy.Circle(21)
	game.Facts.MatchCost = 1e6
	var entries [2][5]int
	for i, next := range [][]int{{1, 2, 3}, {15, 16, 17}} {
		trials, err := Backtest(t.Context(), game, [][]int{{4, 5, 9}, next}, Options{Seed: 1})
		if err != nil || len(trials) != 1 || trials[0].Of != len(next)+1 || trials[0].Outlook.Low < 1 {
			t.Fatalf("got %+v, %v", trials, err)
		}
		trial := trials[0]
		entries[i] = [5]int{trial.Forecast.Entry, trial.LastWinner.Entry, trial.LastReply.Entry, trial.PooledReply.Entry, trial.ModelAlone.Entry}
		// 9 won the first round, and beats all of 1 to 3 but none of 15 to 17.
		if want := []int{1, 4}[i]; trial.LastWinner.Entry != 9 || trial.LastWinner.Place != want {
			t.Errorf("the last winner is %+v, want 9 in place %d", trial.LastWinner, want)
		}
	}
	if !reflect.DeepEqual(entries[0], entries[1]) {
		t.Errorf("the next round changed the entries: %v", entries)
	}
}

func TestEmptyRoundsAreRefused(t *testing.T) {
	if _, err := Field(t.Context(), newLadder(), [][]int{{1}, {}}, Options{}); err == nil {
		t.Error("an empty round was accepted")
	}
	if _, err := Backtest(t.Context(), newLadder(), [][]int{{1}}, Options{}); err == nil {
		t.Error("one round was backtested")
	}
}

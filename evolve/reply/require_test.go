package reply

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/games/throws"
	"github.com/contender/contender/internal/toy"
)

// traitsOf returns an entry's traits by name.
func traitsOf[E any](game *games.Capabilities[E], entry E) map[string]float64 {
	traits, named := game.Profiler.Traits(), map[string]float64{}
	values := make([]float64, len(traits))
	game.Profiler.Profile(entry, values)
	for i, trait := range traits {
		named[trait.Name] = values[i]
	}
	return named
}

func TestARequirementHoldsInEveryGame(t *testing.T) {
	type traits = map[string]float64
	testRequirement(t, blotto.Kind(), "town_10 == 0 and town_9 == 2 * town_1 + 30", func(v traits) bool { return v["town_10"] == 0 && v["town_9"] == 2*v["town_1"]+30 })
	testRequirement(t, sunburn.Kind(), "drives >= 9 and not lasers", func(v traits) bool { return v["drives"] >= 9 && v["lasers"] == 0 })
	testRequirement(t, hockey.Kind(), "skill_11 == 6 and skill_2 > 2", func(v traits) bool { return v["skill_11"] == 6 && v["skill_2"] > 2 })
	testRequirement(t, throws.Kind(), "grudgers and cooperation > 0.9", func(v traits) bool { return v["grudgers"] == 1 && v["cooperation"] > 0.9 })
}

func testRequirement[E any](t *testing.T, kind games.Kind[E], requirement string, holds func(map[string]float64) bool) {
	t.Run(kind.Name, func(t *testing.T) {
		t.Parallel()
		game, err := kind.Load(games.RuleChoice{})
		if err != nil {
			t.Fatal(err)
		}
		breaks := func(entry E) bool { return !holds(traitsOf(game, entry)) }
		rng := games.Seed(1).Rand()
		field := []E{game.Random(&rng), game.Random(&rng)}
		settings := evolve.Settings{Seed: 1, Require: requirement, Population: 12, Generations: 3, Repeats: 1, Finalists: new(0)}
		var runs []*evolve.Result[E]
		for _, workers := range []int{1, 3} {
			run, err := evolve.Run(t.Context(), game, evolve.Options[E]{Settings: settings, Field: field, Start: field, Control: evolve.Control{Workers: workers}})
			if err != nil {
				t.Fatal(err)
			}
			if slices.ContainsFunc(slices.Concat(run.Population, run.Champions), breaks) {
				t.Errorf("evolve bred an entry that breaks the requirement: %v", run.Population)
			}
			runs = append(runs, run)
		}
		if !reflect.DeepEqual(runs[0].Population, runs[1].Population) {
			t.Error("the worker count changed the run")
		}
		if reply, err := Quick(t.Context(), game, field, Options{Require: requirement, Repeats: 1}); err != nil || breaks(reply) {
			t.Errorf("the reply is %v, %v", reply, err)
		}
	})
}

func TestWithoutAFieldTheOpponentsAreStillFree(t *testing.T) {
	game := loadBlotto(t, "", "soldiers=10", "values=1,2,3,4")
	run, err := evolve.Run(t.Context(), game, evolve.Options[blotto.Entry]{Settings: evolve.Settings{Require: "town_4 == 0", Generations: 2}})
	if err != nil {
		t.Fatal(err)
	}
	breaks := func(entry blotto.Entry) bool { return traitsOf(game, entry)["town_4"] > 0 }
	if breaks(run.Best[0].Entry) || !slices.ContainsFunc(run.Opponents, breaks) {
		t.Errorf("got %v against %v", run.Best, run.Opponents)
	}
}

func TestAListingUnderARequirementMatchesBruteForce(t *testing.T) {
	for _, script := range []string{"", "ranking = 'points'", "def legal(me): return me[1] != 3"} {
		game := loadBlotto(t, script, "soldiers=12", "values=1,2,3,4", "hold_back=true")
		legal := legalEntries(game, 12, true)
		field := someOf(legal, 30)
		// It can only be met by keeping soldiers home, which otherwise never pays.
		meeting := slices.DeleteFunc(legal, func(entry blotto.Entry) bool {
			v := traitsOf(game, entry)
			return v["town_1"]+v["town_2"]+v["town_3"] > 7 || v["town_4"] != 1
		})
		best, err := Best(t.Context(), game, field, Options{Require: "town_1 + town_2 + town_3 <= 7 and town_4 == 1"})
		if err != nil {
			t.Fatal(err)
		}
		want := Proof{"legal entries that meet the requirement", bestScore(game, meeting, field), true}
		if best.Proof == nil || *best.Proof != want || !slices.ContainsFunc(meeting, func(e blotto.Entry) bool { return game.Format(e) == game.Format(best.Entry) }) {
			t.Errorf("%q: got %v with %+v, want %+v", script, best.Entry, best.Proof, want)
		}
	}
}

func TestAGamesOwnProofCountsOnlyIfTheRequirementCostsNothing(t *testing.T) {
	game := loadBlotto(t, "", "ranking=points")
	game.Info.MatchCost = 100_000
	opponent, _ := game.Parse("10,10,10,10,10,10,10,10,10,10")
	for requirement, want := range map[string]float64{"town_1 == 0": 54, "town_10 == 0": 45} {
		best, err := Best(t.Context(), game, []blotto.Entry{opponent}, Options{Require: requirement})
		if err != nil || best.Total.Points[0] != want || best.Proved != (want == 54) {
			t.Errorf("%s: got %+v, %v", requirement, best, err)
		}
	}
}

func TestARequirementThatFailsSaysWhy(t *testing.T) {
	small, large := loadBlotto(t, "", "soldiers=10", "values=1,2,3"), loadBlotto(t, "")
	for _, c := range []struct {
		game              blottoGame
		requirement, want string
		slip              bool
	}{
		{small, "town_1 > 10", "that is proved, by trying all", false},
		{large, "town_1 > 100", "that is not proved", false},
		{small, "town_4 > 1", `unknown trait "town_4"`, true},
		{small, "town_1 >", "at character 9", true},
	} {
		field := []blotto.Entry{c.game.Random(new(games.Seed(1).Rand()))}
		_, replyErr := Best(t.Context(), c.game, field, Options{Require: c.requirement})
		_, runErr := evolve.Run(t.Context(), c.game, evolve.Options[blotto.Entry]{Settings: evolve.Settings{Require: c.requirement}})
		for _, err := range []error{replyErr, runErr} {
			if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, evolve.ErrSettings) != c.slip {
				t.Errorf("%s: got %v, want %q", c.requirement, err, c.want)
			}
		}
	}
	bare := struct{ games.Breeder[int] }{toy.Circle(5)}
	if _, err := Best(t.Context(), bare, []int{1}, Options{Require: "x > 1"}); err == nil || !strings.Contains(err.Error(), "a game with traits") {
		t.Errorf("got %v", err)
	}
}

package evolve

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/toy"
)

var (
	coevolvingModels = []Model{Generational, Gladiatorial, HillClimbing, RandomSearch}
	fieldModels      = []Model{SteadyState, Plus, Ring, Annealing, MapElites}
)

func TestModelsBeatRandomSearch(t *testing.T) {
	testBeatRandomSearch(t, blotto.Kind(), 200)
	testBeatRandomSearch(t, sunburn.Kind(), 40)
}

// Each model's champions are scored afresh, and its 95% interval must lie above random search's.
// With luck these models play twice the matches in a generation, so all stop at the same number.
func testBeatRandomSearch[E any](t *testing.T, kind games.Kind[E], rivals int) {
	breeder, err := kind.Open(games.RuleChoice{})
	must(t, err)
	game := games.CapabilitiesOf(breeder)
	field := mustRun(t, game, Options[E]{Settings: Settings{Population: rivals, Generations: 2, Repeats: 1, LocalSearch: new(0.0), Yardstick: new(0), Finalists: new(0)}}).Population
	champions := func(model Model, parents Parents) (scores stats.Sample) {
		for seed := range games.Seed(6) {
			settings := Settings{Seed: seed, Model: model, Parents: parents, Population: 30, Generations: 1000, Repeats: 1, Finalists: new(0)}
			within := func(r Record, _ []E) bool { return r.Matches < int64(1800*rivals) }
			best := mustRun(t, game, Options[E]{Settings: settings, Field: field, Observe: within, Control: Control{Workers: 1}}).Population[:1]
			totals, err := arena.NewField(game, field).Play(t.Context(), best, arena.Options{Repeats: 30})
			must(t, err)
			scores.Add(arena.PerMatch(game.Info.Ranking, totals[0]))
		}
		return scores
	}
	random := champions(RandomSearch, "")
	check := func(model Model, parents Parents) {
		if got := champions(model, parents); got.Mean()-got.Margin() <= random.Mean()+random.Margin() {
			t.Errorf("%s, %s %s: %.3f ± %.3f, against %.3f ± %.3f at random", kind.Name, model, parents, got.Mean(), got.Margin(), random.Mean(), random.Margin())
		}
	}
	for _, model := range fieldModels {
		check(model, "")
	}
	check(Plus, Rank)
	check(SteadyState, Roulette)
}

// A countingHill counts the entries that it makes.
type countingHill struct {
	hill
	made *atomic.Int64
}

func (g countingHill) Random(rng *games.Rand) int { g.made.Add(1); return g.hill.Random(rng) }
func (g countingHill) Mutate(n int, rng *games.Rand) int {
	g.made.Add(1)
	return g.hill.Mutate(n, rng)
}

func TestAGenerationIsAboutOnePopulationOfNewEntries(t *testing.T) {
	for _, model := range Models() {
		game, before := countingHill{noisyHill, new(atomic.Int64)}, int64(0)
		settings := Settings{Model: model, Population: 51, Generations: 3, Repeats: 1, MutationRate: new(1.0), Finalists: new(0)}
		mustRun(t, game, Options[int]{Settings: settings, Field: hillField, Observe: func(r Record, _ []int) bool {
			if made := game.made.Load() - before; r.Generation > 0 && (made < 51-10 || made > 51) { // but for an elite
				t.Errorf("%s made %d entries for generation %d", model, made, r.Generation)
			}
			before = game.made.Load()
			return true
		}})
	}
}

func TestMatchesPlayedInBreedingAreCounted(t *testing.T) {
	for _, model := range fieldModels {
		for most, game := range map[int64]hill{4: sureHill, 7: noisyHill} { // populations scored
			var played atomic.Int64
			match := game.Match
			game.Match = func(a, b int, seed games.Seed) games.Outcome { played.Add(1); return match(a, b, seed) }
			settings := Settings{Model: model, Population: 6, Generations: 3, Repeats: 1, Finalists: new(0)}
			got := last(mustRun(t, game, Options[int]{Settings: settings, Field: hillField}).History).Matches
			if got != played.Load() || got > most*6*int64(len(hillField)) {
				t.Errorf("%s: %d matches recorded and %d played, for at most %d populations", model, got, played.Load(), most)
			}
		}
	}
}

func TestFieldModelsRefuseToCoevolve(t *testing.T) {
	for _, model := range fieldModels {
		for _, opts := range []Options[int]{{}, {Settings: Settings{Opponents: Both}, Field: hillField}} {
			opts.Model = model
			_, err := Run(t.Context(), sureHill, opts)
			if wantError(t, err, "earned against different opponents; give it a field"); !errors.Is(err, ErrSettings) {
				t.Errorf("%v does not blame the settings", err)
			}
		}
	}
}

func TestARequirementsRivalsServeAsTheField(t *testing.T) {
	game := sureHill
	game.Facts.MatchCost = 1e6 // for few rivals
	result := mustRun(t, game, Options[int]{Settings: Settings{Model: MapElites, Require: "behind < 80", Population: 10, Generations: 20}})
	if result.Settings.Opponents != Field || result.Best[0].Entry >= 80 {
		t.Errorf("got %+v against %s", result.Best, result.Settings.Opponents)
	}
}

func TestFieldModelsWithSmallAndTiedPopulations(t *testing.T) {
	tied := sureHill
	tied.Size, tied.Match = 1, func(_, _ int, _ games.Seed) games.Outcome { return games.Decide(0, 0) }
	for _, game := range []hill{tied, noisyHill} {
		for _, model := range fieldModels {
			for _, parents := range pick(model.Uses("parents"), []Parents{Tournament, Rank, Roulette}, []Parents{""}) {
				for _, population := range []int{2, 3, 5} {
					settings := Settings{Model: model, Parents: parents, Population: population, Generations: 3, Repeats: 1, Finalists: new(0)}
					result, err := Run(t.Context(), game, Options[int]{Settings: settings, Field: []int{0}})
					if model == Ring && population == 2 {
						wantError(t, err, "at least 3")
					} else if err != nil || len(result.History) != 4 || model != MapElites && len(result.Population) != population {
						t.Errorf("%s, %s, %d: got %+v, %v", model, parents, population, result, err)
					}
				}
			}
		}
	}
}

func TestParentsChangeTheRun(t *testing.T) {
	for _, model := range []Model{Generational, SteadyState, Plus, Ring, MapElites} {
		runs := map[string]bool{}
		for _, parents := range []Parents{"", Tournament, Rank, Roulette} {
			settings := Settings{Model: model, Parents: parents, Population: 20, Generations: 2, Finalists: new(0)}
			runs[fmt.Sprint(mustRun(t, sureHill, Options[int]{Settings: settings, Field: hillField}).Population)] = true
		}
		if len(runs) != 3 {
			t.Errorf("%s: three ways to choose parents gave %d different runs", model, len(runs))
		}
	}
}

func TestSettingsThatAModelWouldIgnoreAreRefused(t *testing.T) {
	for want, settings := range map[string]Settings{
		`did you mean "roulette"`:                {Parents: "rulette"},
		"gladiatorial model has no choice":       {Model: Gladiatorial, Parents: Rank},
		"annealing model has no choice":          {Model: Annealing, Parents: Tournament},
		"does not go with parents chosen by":     {Parents: Rank, Selection: 2},
		"no cooling; that is for annealing":      {Model: Plus, Cooling: new(0.5)},
		"cooling must be from 0 to 1":            {Model: Annealing, Cooling: new(1.5)},
		"no map; that is for map-elites":         {Map: "behind,ahead"},
		"ring model has no elite":                {Model: Ring, LocalSearch: new(0.5)},
		"so it has no islands":                   {Model: MapElites, Islands: 2},
		`such as behind,ahead, not "ahead"`:      {Model: MapElites, Map: "ahead"},
		`unknown trait "ahed"; did you mean "ah`: {Model: MapElites, Map: "behind,ahed"},
		"two different traits":                   {Model: MapElites, Map: "ahead, ahead"},
	} {
		_, err := Options[int]{Settings: settings, Field: hillField}.Complete(sureHill)
		if wantError(t, err, want); !errors.Is(err, ErrSettings) {
			t.Errorf("%v does not blame the settings", err)
		}
	}
	_, err := Options[int]{Settings: Settings{Model: MapElites}, Field: hillField}.Complete(toy.Dice(200))
	wantError(t, err, "a map needs two traits")
}

func TestAGameThatBreaksInBreedingIsAnError(t *testing.T) {
	for _, model := range fieldModels {
		var broken atomic.Bool
		game := noisyHill
		game.Match = func(a, b int, seed games.Seed) games.Outcome {
			return pick(broken.Load(), games.Outcome{}, noisyHill.Match(a, b, seed))
		}
		opts := Options[int]{Settings: Settings{Model: model, Population: 8}, Field: hillField, Observe: func(Record, []int) bool { broken.Store(true); return true }}
		if _, err := Run(t.Context(), game, opts); !strings.Contains(fmt.Sprint(err), "must be finite") {
			t.Errorf("%s: got %v", model, err)
		}
	}
}

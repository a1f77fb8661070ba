package evolve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/toy"
)

func mustRun[E any](t testing.TB, game games.Breeder[E], opts Options[E]) *Result[E] {
	t.Helper()
	result, err := Run(t.Context(), game, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func last[T any](items []T) T { return items[len(items)-1] }

func TestModelsImproveAgainstAnyOpponents(t *testing.T) {
	game := toy.Higher(100)
	start := slices.Repeat([]int{58, 59, 60}, 4)
	for _, model := range coevolvingModels {
		for _, opponents := range []Opponents{Population, Field, Both} {
			settings := Settings{Seed: 1, Model: model, Opponents: opponents, Population: 12, Generations: 30, Yardstick: new(0)}
			result := mustRun(t, game, Options[int]{Settings: settings, Field: game.All()[50:80], Start: start})
			if got := result.Best[0].Entry; got < 66 {
				t.Errorf("%s against %s: from 60, the best is only %d", model, opponents, got)
			}
		}
	}
}

func TestResultDoesNotDependOnWorkers(t *testing.T) {
	for name, settings := range variedSettings {
		settings.Generations = 6
		var first *Result[int]
		for _, workers := range []int{1, 2, 7} {
			result := mustRun(t, noisyHill, Options[int]{Settings: settings, Field: hillField, Control: Control{Workers: workers}})
			if first == nil {
				first = result
			} else if !reflect.DeepEqual(first, result) {
				t.Errorf("%s: the result on %d workers differs", name, workers)
			}
		}
	}
}

func TestSmallAndTiedPopulations(t *testing.T) {
	tied := toy.Game{Size: 9, Facts: games.Info{Certain: true}, Match: func(_, _ int, _ games.Seed) games.Outcome { return games.Decide(0, 0) }}
	for _, game := range []toy.Game{toy.Circle(5), tied} {
		for _, model := range coevolvingModels {
			for _, population := range []int{2, 3, 5, 7} {
				for _, islands := range []int{1, 2} {
					settings := Settings{Model: model, Population: population, Islands: islands, MigrateEvery: 1, Generations: 3, Yardstick: new(0)}
					result, err := Run(t.Context(), game, Options[int]{Settings: settings})
					if population/islands < pick(model == Gladiatorial, 4, 2) {
						if !errors.Is(err, ErrSettings) || !strings.Contains(err.Error(), "at least") {
							t.Errorf("%+v: got %v, want a refusal that gives the least population", settings, err)
						}
					} else if err != nil || len(result.Population) != population || len(result.History) != 4 || len(result.Best) == 0 {
						t.Errorf("%+v: got %+v, %v", settings, result, err)
					}
				}
			}
		}
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	for want, settings := range map[string]Settings{
		`did you mean "gladiatorial"`:    {Model: "gladitorial"},
		"population must be from 2":      {Population: 1 << 30},
		"generations must be from 1":     {Generations: -1},
		"mutation rate must be from 0":   {MutationRate: new(math.NaN())},
		"leaves no room":                 {Population: 4, Elite: new(4)},
		"cannot send 9 migrants":         {Population: 8, Islands: 2, Migrants: new(9)},
		"there is no field":              {Opponents: Both},
		"no exact odds":                  {Exact: true},
		"no local search":                {LocalSearch: new(0.5)},
		"which niching needs":            {Niching: new(true)},
		"unknown mutation":               {Mutation: "point"},
		"only to the basic and complete": {Scoring: "aggressive"},
		"only the gladiatorial model":    {Events: 5},
		"needs another model":            {Model: Gladiatorial, Schedule: "basic"},
		"has no elite":                   {Model: Gladiatorial, Elite: new(1)},
	} {
		_, err := Options[int]{Settings: settings}.Complete(toy.Dice(9))
		if !errors.Is(err, ErrSettings) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCompleteSettingsStayAsTheyAre(t *testing.T) {
	for name, settings := range variedSettings {
		once, err := Options[int]{Settings: settings, Field: hillField}.Complete(noisyHill)
		if err != nil {
			t.Fatal(name, err)
		}
		twice, err := Options[int]{Settings: once, Field: hillField}.Complete(noisyHill)
		if err != nil || !reflect.DeepEqual(once, twice) {
			t.Errorf("%s: %+v became %+v, %v", name, once, twice, err)
		}
	}
}

func TestFitnessIsTheMeanScoreAMatch(t *testing.T) {
	game, entries := toy.Higher(100), []int{10, 20, 30}
	for opponents, want := range map[Opponents]Record{
		Population: {Best: 1, Mean: 0.5, Matches: 3},
		Field:      {Best: 0.5, Mean: 0.875 / 3, Matches: 12, Drawn: 1.0 / 12},
		Both:       {Best: 0.75, Mean: 0.25 + 0.875/6, Matches: 15, Drawn: 1.0 / 15},
	} {
		settings := Settings{Opponents: opponents, Population: 3, Generations: 1, Yardstick: new(0)}
		got := mustRun(t, game, Options[int]{Settings: settings, Start: entries, Field: []int{15, 20, 40, 50}}).History[0]
		if got.Best != want.Best || math.Abs(got.Mean-want.Mean) > 1e-12 || got.Matches != want.Matches || got.Drawn != want.Drawn || got.Champion != "30" {
			t.Errorf("against %s: got %+v, want %+v", opponents, got, want)
		}
	}
}

func TestMatchesAreCountedAndGrowWithTheSample(t *testing.T) {
	for name, settings := range map[string]Settings{
		"sampled":      {Population: 50, Sample: 5, Archive: new(2), Repeats: 2},
		"gladiatorial": {Model: Gladiatorial, Population: 10, Events: 7, Unranked: true},
	} {
		var played atomic.Int64
		game := toy.Dice(50)
		match := game.Match
		game.Match = func(a, b int, seed games.Seed) games.Outcome { played.Add(1); return match(a, b, seed) }
		settings.Generations, settings.Yardstick, settings.Finalists = 3, new(0), new(0)
		// Sampled: a panel of 6 plays 15 meetings and the other 44 play 5 each; the archive holds 0, 1, 2 and 2.
		want := map[string]int64{"sampled": 2 * (4*(15+44*5) + 50*5), "gladiatorial": 3 * 7 * 2}[name]
		if got := last(mustRun(t, game, Options[int]{Settings: settings}).History).Matches; got != want || played.Load() != want {
			t.Errorf("%s: %d matches recorded and %d played, want %d", name, got, played.Load(), want)
		}
	}
}

func TestBestNeverFallsAgainstAField(t *testing.T) {
	settings := Settings{Seed: 3, Population: 24, Islands: 4, MigrateEvery: 3, Restart: new(2), Generations: 40}
	history := mustRun(t, sureHill, Options[int]{Settings: settings, Field: hillField}).History
	for g := 1; g < len(history); g++ {
		if history[g].Best < history[g-1].Best {
			t.Fatalf("the best fell from %v to %v in generation %d", history[g-1].Best, history[g].Best, g)
		}
	}
}

func TestMigrationAndRestarts(t *testing.T) {
	// With no variation, the start entries can only be copied, moved or thrown out.
	final := func(migrants, restart int) []int {
		settings := Settings{
			Population: 8, Islands: 2, MigrateEvery: 1, Migrants: &migrants, Restart: &restart, Generations: 30,
			CrossoverRate: new(0.0), MutationRate: new(0.0), Immigrants: new(0.0),
		}
		start := []int{1, 1, 1, 1, 999_999, 999_999, 999_999, 999_999}
		return mustRun(t, toy.Higher(1_000_000), Options[int]{Settings: settings, Start: start, Field: []int{0, 999_998}}).Population
	}
	if got := final(0, 0); got[3] != 999_999 || got[4] != 1 {
		t.Errorf("islands without migrants mixed: %v", got)
	}
	if got := final(1, 0); slices.Contains(got, 1) {
		t.Errorf("migrants did not spread: %v", got)
	}
	if got := final(0, 2); slices.Contains(got, 1) || got[3] != 999_999 {
		t.Errorf("want the weaker island, and only it, to restart: %v", got)
	}
}

func TestNichingKeepsSeveralIdeas(t *testing.T) {
	for _, niching := range []bool{false, true} {
		settings := Settings{Seed: 2, Population: 40, Islands: 1, Generations: 30, Niching: &niching, Immigrants: new(0.0), CrossoverRate: new(0.0)}
		population := mustRun(t, sureHill, Options[int]{Settings: settings, Field: hillField}).Population
		if spread := slices.Max(population) - slices.Min(population); (spread > 50) != niching {
			t.Errorf("with niching %v, the population spans %d", niching, spread)
		}
	}
}

func TestBestAreDistinctAndScoreAsReported(t *testing.T) {
	for _, game := range []games.Breeder[int]{sureHill, noisyHill, exactHill{noisyHill}} {
		result := mustRun(t, game, Options[int]{Settings: Settings{Seed: 5, Population: 30, Generations: 15}, Field: hillField})
		if len(result.Best) < 3 {
			t.Fatalf("only %d finalists", len(result.Best))
		}
		for i, f := range result.Best {
			again, err := arena.Expect(t.Context(), games.CapabilitiesOf(game), []int{f.Entry}, hillField, arena.Options{Seed: 99})
			if err != nil {
				t.Fatal(err)
			}
			if score := games.ByWinsAndTies.Score(again[0].Outcome) / again[0].Matches(); math.Abs(score-f.Fitness) > 3*f.Margin+1e-12 {
				t.Errorf("%+v scores %v when scored again", f, score)
			}
			if sampled := strings.HasPrefix(f.Method, "sampled"); sampled != again[0].Sampled {
				t.Errorf("%+v is mislabelled", f)
			}
			for _, earlier := range result.Best[:i] {
				if sureHill.Distance(f.Entry, earlier.Entry) < 1 || earlier.Fitness < f.Fitness {
					t.Errorf("%+v follows %+v", f, earlier)
				}
			}
		}
	}
}

func TestClimbingReachesTheSummit(t *testing.T) {
	field := toy.Higher(200).All()
	for name, settings := range map[string]Settings{
		"polish":       {Polish: new(true)},
		"local search": {Polish: new(false), LocalSearch: new(1.0)},
	} {
		settings.Population, settings.Generations, settings.Immigrants, settings.MutationRate = 4, 1, new(0.0), new(1.0)
		if got := mustRun(t, sureHill, Options[int]{Settings: settings, Field: field, Start: []int{145, 145, 145, 145}}).Best[0].Entry; got != summit {
			t.Errorf("%s stopped at %d", name, got)
		}
	}
}

func TestExactFitnessHasNoLuck(t *testing.T) {
	settings := Settings{Exact: true, Population: 10, Generations: 5, Polish: new(false)}
	result := mustRun(t, exactHill{noisyHill}, Options[int]{Settings: settings, Field: hillField})
	if got, want := last(result.History).Best, result.Best[0].Fitness; math.Abs(got-want) > 1e-12 {
		t.Errorf("the last champion had fitness %v, but is worth %v", got, want)
	}
}

func TestRankingByOwnPoints(t *testing.T) {
	// Giving costs the giver 1 and pays the other 3, so against a field that matches
	// gifts the most generous entry scores most, though it never leads.
	game := toy.Game{Size: 30, Facts: games.Info{Certain: true, Ranking: games.ByPoints}, Match: func(a, b int, _ games.Seed) games.Outcome {
		return games.Decide(float64(3*min(a, b)-a), float64(3*min(a, b)-b))
	}}
	best := mustRun(t, game, Options[int]{Settings: Settings{Population: 20, Generations: 20}, Field: []int{25}}).Best[0]
	if best.Entry != 25 || best.Fitness != 50 {
		t.Errorf("got %+v, want 25 with 50 points per match", best)
	}
}

func TestSchedulesSelect(t *testing.T) {
	for _, schedule := range []string{"basic", "complete", "league"} {
		for _, opponents := range []Opponents{Population, Field} {
			settings := Settings{Schedule: tournament.Schedule(schedule), Opponents: opponents, Population: 8, Generations: 2, Repeats: 1, Yardstick: new(0), Finalists: new(1)}
			opts := Options[int]{Settings: settings, Field: []int{1, 2, 3, 4, 5, 6, 50}, Start: []int{1, 2, 3, 4, 5, 6, 7, 90}}
			if result := mustRun(t, toy.Higher(100), opts); result.Champions[0] != 90 || result.Best[0].Entry <= 50 {
				t.Errorf("%s against %s: champions %v, best %+v", schedule, opponents, result.Champions, result.Best)
			}
		}
	}
}

func TestYardstickShowsProgressButDoesNotSteer(t *testing.T) {
	run := func(yardstick int) *Result[int] {
		return mustRun(t, toy.Dice(100), Options[int]{Settings: Settings{Seed: 4, Population: 20, Generations: 20, Repeats: 3, Yardstick: &yardstick}})
	}
	with, without := run(16), run(0)
	if first, end := with.History[0].Yardstick, last(with.History).Yardstick; end < first+0.15 || end > 0.9 {
		t.Errorf("the yardstick score went from %v to %v", first, end)
	}
	if !slices.Equal(with.Champions, without.Champions) || !slices.Equal(with.Best, without.Best) {
		t.Error("the yardstick changed the run")
	}
}

func TestEndingEarlyGivesAShorterRun(t *testing.T) {
	settings := Settings{Seed: 8, Population: 10, Generations: 1_000_000, Yardstick: new(0)}
	timed := mustRun(t, noisyHill, Options[int]{Settings: settings, Control: Control{Time: 5 * time.Millisecond}})
	reached := len(timed.History) - 1
	observed := mustRun(t, noisyHill, Options[int]{Settings: settings, Observe: func(r Record, _ []int) bool { return r.Generation < reached }})
	if reached >= settings.Generations || !reflect.DeepEqual(timed, observed) {
		t.Errorf("stopping at generation %d by time and by Observe differ", reached)
	}
}

func TestAFinalThatOutlastsItsTimeIsHurriedUntilResumed(t *testing.T) {
	opts := Options[int]{Settings: Settings{Seed: 1, Population: 10, Generations: 1, Finalists: new(3)}, Field: hillField, Folder: t.TempDir()}
	whole := mustRun(t, sureHill, opts)
	files := contents(t, opts.Folder)

	opts.Folder, opts.Time = t.TempDir(), time.Hour
	r, err := newRun(t.Context(), games.CapabilitiesOf(sureHill), opts)
	must(t, err)
	r.observe = func(record Record, _ []int) bool {
		if record.Generation == 1 {
			r.began = r.began.Add(-2 * time.Hour)
		}
		return true
	}
	folder, err := r.createFolder(opts)
	must(t, err)
	hurried, err := r.finishIn(t.Context(), folder)
	folder.Close()
	must(t, err)
	if !hurried.Hurried || len(hurried.Best) != 1 || hurried.Best[0].Method != "exact" || hurried.Best[0].Fitness != last(hurried.History).Best {
		t.Errorf("got %+v", hurried.Best)
	}
	resumed, err := Resume(t.Context(), sureHill, opts.Folder, 0, Control{})
	must(t, err)
	if resumed.Hurried || !slices.Equal(resumed.Best, whole.Best) {
		t.Errorf("resuming gave %+v, want %+v", resumed.Best, whole.Best)
	}
	wantSameFiles(t, opts.Folder, files)
}

func TestInterruptGivesAProvisionalResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	opts := Options[int]{Settings: Settings{Population: 10, Yardstick: new(0)}, Observe: func(r Record, _ []int) bool {
		if r.Generation == 3 {
			cancel()
		}
		return true
	}}
	result, err := Run(ctx, noisyHill, opts)
	if !errors.Is(err, context.Canceled) || len(result.History) != 4 || !strings.HasPrefix(result.Best[0].Method, "provisional") {
		t.Errorf("got %+v, %v", result, err)
	}
}

type brittle struct {
	toy.Game
	part string
}

func (g brittle) Mutate(n int, rng *games.Rand) int {
	if g.part == "Mutate" {
		panic("broken Mutate")
	}
	return g.Game.Mutate(n, rng)
}

func (g brittle) Play(a, b int, seed games.Seed) games.Outcome {
	switch g.part {
	case "Play":
		panic("broken Play")
	case "finite":
		return games.Outcome{Wins: math.NaN()}
	}
	return g.Game.Play(a, b, seed)
}

func TestABrokenGameIsAnError(t *testing.T) {
	for _, part := range []string{"Mutate", "Play", "finite"} {
		for _, model := range []Model{Generational, Gladiatorial} {
			settings := Settings{Model: model, Population: 8, Islands: 2, Generations: 3, Yardstick: new(0)}
			if _, err := Run(t.Context(), brittle{toy.Dice(9), part}, Options[int]{Settings: settings}); !strings.Contains(fmt.Sprint(err), part) {
				t.Errorf("%s, %s: got %v", model, part, err)
			}
		}
	}
}

func TestEveryMatchIsReportedAndASlowRunMeasuresLittle(t *testing.T) {
	for name, c := range map[string]struct {
		cost     float64
		settings Settings
		field    []int
	}{
		"slow":         {1e8, Settings{}, nil},
		"slow field":   {1e8, Settings{}, []int{1, 5, 9, 30, 44}},
		"polished":     {1e5, Settings{Polish: new(true), LocalSearch: new(0.0)}, []int{1, 5, 5, 30}},
		"gladiatorial": {1e5, Settings{Model: Gladiatorial}, nil},
	} {
		var played atomic.Int64
		game := toy.Dice(50)
		match := game.Match
		game.Facts.MatchCost, game.Facts.Repeats = c.cost, 1
		game.Match = func(a, b int, seed games.Seed) games.Outcome { played.Add(1); return match(a, b, seed) }
		c.settings.Population, c.settings.Generations = 10, 5
		result := mustRun(t, game, Options[int]{Settings: c.settings, Field: c.field})
		selecting := last(result.History).Matches
		if result.Matches != played.Load() || c.cost == 1e8 && result.Matches > 3*selecting {
			t.Errorf("%s: %d matches were played, %d reported, and %d selected entries", name, played.Load(), result.Matches, selecting)
		}
	}
}

func TestGladiatorsGoByTheirOwnPoints(t *testing.T) {
	// Both are paid the smaller number, and the larger costs a little: so the smaller always leads, and the larger scores more.
	game := toy.Game{Size: 100, Facts: games.Info{Certain: true, Ranking: games.ByPoints}, Match: func(a, b int, _ games.Seed) games.Outcome {
		return games.Decide(float64(100*min(a, b)-a), float64(100*min(a, b)-b))
	}}
	history := mustRun(t, game, Options[int]{Settings: Settings{Seed: 1, Model: Gladiatorial, Population: 40, Generations: 20}}).History
	if first, end := history[0].Mean, last(history).Mean; end < 1.5*first {
		t.Errorf("the mean went from %v to %v", first, end)
	}
}

func TestTimeCoversTheFirstGeneration(t *testing.T) {
	opts := Options[int]{Folder: t.TempDir(), Control: Control{Time: time.Second}}
	r, err := newRun(t.Context(), games.CapabilitiesOf(sureHill), opts)
	must(t, err)
	folder, err := r.createFolder(opts)
	must(t, err)
	defer folder.Close()
	r.began = r.began.Add(-time.Hour)
	if _, err := r.finishIn(t.Context(), folder); !errors.Is(err, context.DeadlineExceeded) || !errors.Is(err, ErrResumable) {
		t.Errorf("got %v", err)
	}
}

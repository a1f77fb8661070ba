package evolve

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/games/throws"
	"github.com/contender/contender/internal/outdir"
)

var update = flag.Bool("update", false, "rewrite testdata/frozen, and make any testdata/run-vN that is missing")

// A change here means that a seed no longer gives the result that it did.
func TestFrozenResults(t *testing.T) {
	testFrozen(t, blotto.Kind())
	testFrozen(t, sunburn.Kind())
	testFrozen(t, hockey.Kind())
	testFrozen(t, throws.Kind())
}

func testFrozen[E any](t *testing.T, kind games.Kind[E]) {
	game, err := kind.Open(games.RuleChoice{})
	must(t, err)
	settings := Settings{Seed: 1, Population: 12, Generations: 4, Repeats: 2, Yardstick: new(4), Finalists: new(2)}
	result := mustRun(t, game, Options[E]{Settings: settings})
	var got strings.Builder
	for _, r := range result.History {
		fmt.Fprintf(&got, "generation %d: best %.9g, mean %.9g, yardstick %.9g, %s\n", r.Generation, r.Best, r.Mean, r.Yardstick, r.Champion)
	}
	for _, f := range result.Best {
		fmt.Fprintf(&got, "finalist: %.9g, %s\n", f.Fitness, game.Format(f.Entry))
	}
	path := filepath.Join("testdata", "frozen", kind.Name+".txt")
	if *update {
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(got.String()), 0o666))
	}
	want, err := os.ReadFile(path)
	must(t, err)
	if got.String() != string(want) {
		t.Errorf("got\n%swant, as in %s,\n%s", &got, path, want)
	}
}

// testdata/run-v1 was interrupted after generation 3. Every later release must
// open it, so it is never made again.
func TestFormatVersion1Resumes(t *testing.T) {
	game, err := blotto.New(blotto.DefaultRules())
	must(t, err)
	fixture := filepath.Join("testdata", "run-v1")
	if *update && !outdir.Exists(fixture) {
		rng := games.Seed(1).Rand()
		opts := Options[blotto.Entry]{Settings: Settings{Seed: 1, Opponents: Both, Population: 8, Islands: 2, MigrateEvery: 2, Generations: 6}}
		for range 12 {
			opts.Field = append(opts.Field, game.Random(&rng))
		}
		opts.Start = opts.Field[:1]
		must(t, os.CopyFS(fixture, os.DirFS(interruptedAt(t, game, opts, 3))))
	}
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(fixture)))
	before := contents(t, dir)[historyFile]
	result, err := Resume(t.Context(), game, dir, 0, Control{})
	must(t, err)
	if len(result.History) != 7 || len(result.Opponents) != 12 || len(result.Best) == 0 {
		t.Errorf("got %+v", result)
	}
	if after := contents(t, dir)[historyFile]; !strings.HasPrefix(after, before) {
		t.Errorf("the history\n%s\nbecame\n%s", before, after)
	}
}

// testdata/run-v2 has a requirement, and was also interrupted after generation 3.
func TestFormatVersion2KeepsItsRequirement(t *testing.T) {
	game, err := blotto.New(blotto.DefaultRules())
	must(t, err)
	fixture := filepath.Join("testdata", "run-v2")
	if *update && !outdir.Exists(fixture) {
		opts := Options[blotto.Entry]{Settings: Settings{Seed: 1, Population: 8, Generations: 6, Require: "town_1 == 17"}}
		opts.Field = []blotto.Entry{game.Random(new(games.Seed(1).Rand()))}
		must(t, os.CopyFS(fixture, os.DirFS(interruptedAt(t, game, opts, 3))))
	}
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(fixture)))
	result, err := Resume(t.Context(), game, dir, 0, Control{})
	must(t, err)
	for _, entry := range append(result.Population, result.Best[0].Entry) {
		if !strings.HasPrefix(game.Format(entry), "17,") || len(result.History) != 7 {
			t.Errorf("got %s after %d generations", game.Format(entry), len(result.History))
		}
	}
}

// testdata/run-v2-map keeps a map, and was also interrupted after generation 3.
func TestFormatVersion2KeepsItsMap(t *testing.T) {
	game, err := blotto.New(blotto.DefaultRules())
	must(t, err)
	fixture := filepath.Join("testdata", "run-v2-map")
	if *update && !outdir.Exists(fixture) {
		opts := Options[blotto.Entry]{Settings: Settings{Seed: 1, Model: MapElites, Map: "town_1,town_2", Parents: Rank, Population: 8, Generations: 6}}
		opts.Field = []blotto.Entry{game.Random(new(games.Seed(1).Rand()))}
		must(t, os.CopyFS(fixture, os.DirFS(interruptedAt(t, game, opts, 3))))
	}
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(fixture)))
	result, err := Resume(t.Context(), game, dir, 0, Control{})
	must(t, err)
	before, after := readTable(t, fixture, "map.csv"), readTable(t, dir, "map.csv")
	if len(result.History) != 7 || result.Settings.Parents != Rank || after[0][1] != "town_2" || len(after) < len(before) {
		t.Errorf("after %d generations, the map %v became %v", len(result.History), before, after)
	}
}

// testdata/run-v2-forecast was for a forecast contest, and was also interrupted after generation 3.
func TestFormatVersion2KeepsItsContest(t *testing.T) {
	game, err := blotto.New(blotto.DefaultRules())
	must(t, err)
	fixture := filepath.Join("testdata", "run-v2-forecast")
	if *update && !outdir.Exists(fixture) {
		rng := games.Seed(1).Rand()
		opts := Options[blotto.Entry]{Settings: Settings{Seed: 1, Population: 8, Generations: 6}}
		for range 12 {
			opts.Field = append(opts.Field, game.Random(&rng))
		}
		opts.Contest = &outlook.Contest{Entrants: 5, Portfolio: 2, Keen: 4, Scenarios: []outlook.Scenario{{Name: "usual", Chance: 1, Keen: 0.3}}, Worth: 20, Basis: "random"}
		must(t, os.CopyFS(fixture, os.DirFS(interruptedAt(t, game, opts, 3))))
	}
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(fixture)))
	result, err := Resume(t.Context(), game, dir, 0, Control{})
	must(t, err)
	if len(result.Best) != 2 || result.Contest.Entrants != 5 || result.Outlook.AnyFirst < 0.9 || len(result.History) != 7 {
		t.Errorf("got %+v with %+v", result.Best, result.Outlook)
	}
}

package experiments

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

// counted is a game that counts how many of its kind are open, and cannot play once closed.
type counted struct {
	toy.Game
	open   *atomic.Int64
	closed *atomic.Bool
}

func (g counted) Play(a, b int, seed games.Seed) games.Outcome {
	if g.closed.Load() {
		games.Fail(errors.New("the game is closed"))
	}
	return g.Game.Play(a, b, seed)
}

func (g counted) Close() error {
	g.closed.Store(true)
	g.open.Add(-1)
	return nil
}

func TestEveryGameIsClosed(t *testing.T) {
	var open atomic.Int64
	known := []Game{toyGame("dice", func(size int) counted {
		open.Add(1)
		return counted{toy.Dice(size), &open, new(atomic.Bool)}
	})}
	check := func(step string, err error, wantFailure bool) {
		t.Helper()
		if n := open.Load(); n != 0 || (err != nil) != wantFailure {
			t.Fatalf("%s leaves %d games open, with the error %v", step, n, err)
		}
	}
	for _, bad := range []string{small + "arm = 'none'", strings.Replace(small, "99]", "0]", 1)} {
		_, err := Read("f", strings.NewReader(bad), known)
		check("a bad file", err, true)
	}
	e, err := Read("f", strings.NewReader(small), known)
	check("Read", err, false)
	dirs := runShards(t, e, 2, Options{Runs: 1})
	check("Run", nil, false)
	_, err = e.Run(t.Context(), Options{Folder: dirs[0]})
	check("a refused Run", err, true)
	_, err = Resume(t.Context(), dirs[0], known, Options{})
	check("Resume", err, false)
	whole := t.TempDir()
	_, err = Merge(t.Context(), dirs, known, Options{Folder: whole})
	check("Merge", err, false)
	_, err = Plot(t.Context(), []string{whole}, known, evolve.PlotOptions{Out: filepath.Join(t.TempDir(), "page.html")})
	check("Plot", err, false)
}

func TestAGameThatOnlyPlaysCannotEvolve(t *testing.T) {
	kind := games.DefinePlayOnly("still", "", nil, func(struct{}) (games.Game[int], error) { return struct{ games.Game[int] }{toy.Higher(5)}, nil })
	_, err := Read("f.toml", strings.NewReader("\ngame = 'still'"), []Game{NewGame(kind)})
	if wantError(t, err, "f.toml: line 2: still cannot evolve"); !errors.Is(err, games.ErrPlayOnly) {
		t.Errorf("%v is not ErrPlayOnly", err)
	}
}

func TestAnUnknownGameIsNotDamage(t *testing.T) {
	dir := mustRun(t, mustRead(t, small), Options{Runs: 1}).Folder
	_, plotErr := Plot(t.Context(), []string{dir}, known[:1], evolve.PlotOptions{})
	_, resumeErr := Resume(t.Context(), dir, known[:1], Options{})
	_, mergeErr := Merge(t.Context(), []string{dir}, known[:1], Options{Folder: t.TempDir()})
	for _, err := range []error{plotErr, resumeErr, mergeErr} {
		if want := dir + `: unknown game "dice"`; err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "restore") {
			t.Errorf("got %v, want only %s", err, want)
		}
	}
	write(t, filepath.Join(dir, "experiment.toml"), strings.Replace(small, "dice", "dize", 1))
	_, err := Resume(t.Context(), dir, known, Options{})
	wantError(t, err, "To restore it")
}

func TestAFolderGoesByParametersNotRuleSets(t *testing.T) {
	with := func(sets ...games.RuleSet[toyRules]) []Game {
		return []Game{NewGame(games.Define("toy", "", sets, func(r toyRules) (games.Breeder[int], error) { return toy.Higher(r.Size), nil }))}
	}
	set := func(name string, size int) games.RuleSet[toyRules] {
		return games.RuleSet[toyRules]{Name: name, Rules: toyRules{size}}
	}
	dir := t.TempDir()
	run := func(known []Game) error {
		e, err := Read("f", strings.NewReader(lines("game = 'toy'; runs = 1; seed = 1; population = 4; generations = 1")), known)
		if err == nil {
			_, err = e.Run(t.Context(), Options{Folder: dir, Shard: Shard{1, 2}})
		}
		return err
	}
	for _, known := range [][]Game{with(set("usual", 9)), with(set("usual", 9), set("large", 99)), with(set("same", 9), set("usual", 9))} {
		runErr := run(known)
		if result, err := Resume(t.Context(), dir, known, Options{}); runErr != nil || err != nil || result.Skipped != 1 {
			t.Fatalf("got %v and %v", runErr, err)
		}
	}
	changed := with(set("large", 99), set("usual", 9))
	_, err := Resume(t.Context(), dir, changed, Options{})
	for _, err := range []error{err, run(changed)} {
		wantError(t, err, `"size" was "9", and is now "99"`)
	}
}

// busy is a game that counts its work, and cancels a context once there has been enough.
type busy struct {
	profiled
	work func()
}

func (g busy) Random(rng *games.Rand) int      { g.work(); return g.profiled.Random(rng) }
func (g busy) Profile(n int, values []float64) { g.work(); g.profiled.Profile(n, values) }

func (g busy) Play(a, b int, seed games.Seed) games.Outcome {
	g.work()
	return g.profiled.Play(a, b, seed)
}

func TestLongWorkStopsSoon(t *testing.T) {
	const enough, soon = 20_000, 300_000
	const measure = "[[measure]]; name = 'm'; "
	for _, oversized := range []string{
		"against = 'f'; generations = 1; [[field]]; name = 'f'; random = 1000000",
		"generations = 1; [[field]]; name = 'f'; random = 1000000; " + measure + "kind = 'matches'; against = 'f'",
		"generations = 999; " + measure + "kind = 'circles'; sample = 1000; repeats = 100",
		"generations = 1; budget = 500000; record_every = 1; " + measure + "kind = 'mean'; formula = 'n'",
		"generations = 1000000",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		var work atomic.Int64
		game := toyGame("busy", func(size int) busy {
			return busy{profiled{toy.Dice(size)}, func() {
				if work.Add(1) == enough {
					cancel()
				}
			}}
		})
		_, err := mustRead(t, lines("game = 'busy'; runs = 1; population = 4; repeats = 1; "+oversized), game).Run(ctx, Options{Folder: t.TempDir(), Workers: 1})
		if _, stopped := errors.AsType[*StoppedError](err); !stopped || work.Load() > soon {
			t.Errorf("%s: got %v after %d steps", oversized, err, work.Load())
		}
		cancel()
	}
}

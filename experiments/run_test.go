package experiments

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/experiments/internal/report"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/experiments/internal/summary"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/toy"
)

// small has two arms of five runs, with luck in its matches.
var small = lines("game = 'dice'; runs = 5; seed = 7; population = 8; generations = 4; repeats = 2; [sweep]; set.size = [9, 99]; " +
	"[[field]]; name = 'f'; random = 3; fresh = true; " +
	"[[measure]]; name = 'm'; kind = 'matches'; against = 'f'; track = true; " +
	"[[claim]]; text = '=1+1 <b>'; measure = 'm'; above = 0\n")

func mustRun(t *testing.T, e *Experiment, opts Options) *Result {
	t.Helper()
	if opts.Folder == "" {
		opts.Folder = t.TempDir()
	}
	result, err := e.Run(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			files[name] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func wantSameFiles(t *testing.T, got, want string) {
	t.Helper()
	a, b := contents(t, got), contents(t, want)
	if !slices.Equal(slices.Sorted(maps.Keys(a)), slices.Sorted(maps.Keys(b))) {
		t.Fatalf("got the files %v, want %v", slices.Sorted(maps.Keys(a)), slices.Sorted(maps.Keys(b)))
	}
	for name := range b {
		if a[name] != b[name] {
			t.Errorf("%s differs:\n%.500s\nwant:\n%.500s", name, a[name], b[name])
		}
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func write(t *testing.T, name, data string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(data), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestOneSeedOneResult(t *testing.T) {
	e := mustRead(t, small)
	want := mustRun(t, e, Options{Workers: 1}).Folder
	for _, workers := range []int{2, 7, 40} {
		wantSameFiles(t, mustRun(t, e, Options{Workers: workers}).Folder, want)
	}
	if other := mustRun(t, e, Options{Seed: new(games.Seed(8))}).Folder; contents(t, other)["runs.csv"] == contents(t, want)["runs.csv"] {
		t.Error("another seed gives the same runs")
	}
}

func TestInterruptLosesOnlyUnfinishedRuns(t *testing.T) {
	e, dir := mustRead(t, small), t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	_, err := e.Run(ctx, Options{Folder: dir, Workers: 1, Progress: func(share float64) {
		if share >= 0.3 {
			cancel()
		}
	}})
	if stopped, ok := errors.AsType[*StoppedError](err); !ok || stopped.Done != 3 || stopped.Total != 10 || !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a stop after 3 of 10 runs", err)
	}
	_, err = Plot(t.Context(), []string{dir}, known, evolve.PlotOptions{})
	wantError(t, err, "is unfinished")

	// What kill -9 leaves in the middle of a write.
	write(t, filepath.Join(dir, "runs", "arm-001", ".1.partial"), "{")
	result, err := Resume(t.Context(), dir, known, Options{})
	if err != nil || result.Skipped != 3 {
		t.Fatalf("got %+v, %v; want 3 runs skipped", result, err)
	}
	wantSameFiles(t, dir, mustRun(t, e, Options{}).Folder)
}

func TestRerun(t *testing.T) {
	e := mustRead(t, small)
	dir := mustRun(t, e, Options{Runs: 2}).Folder
	if result := mustRun(t, e, Options{Folder: dir}); result.Skipped != 4 || result.Arms[1].Runs != 5 {
		t.Errorf("going from 2 runs to 5 gives %+v", result)
	}
	want := mustRun(t, e, Options{}).Folder
	wantSameFiles(t, dir, want)

	files := contents(t, dir)
	write(t, filepath.Join(dir, "runs/arm-001/run-0001.json"), files["runs/arm-001/run-0002.json"])
	write(t, filepath.Join(dir, "runs/arm-001/run-0003.json"), strings.Replace(files["runs/arm-001/run-0003.json"], "[0", "[1", 1))
	write(t, filepath.Join(dir, "runs/arm-002/run-0001.json"), "")
	if result := mustRun(t, e, Options{Folder: dir}); result.Skipped != 7 || len(result.Notes) != 3 {
		t.Errorf("with three runs damaged, %d are skipped, with the notes %q", result.Skipped, result.Notes)
	}
	wantSameFiles(t, dir, want)

	reworded := mustRead(t, "# new words\ntitle = 'x'\n"+strings.Replace(small, "above = 0", "above = 5", 1))
	if result := mustRun(t, reworded, Options{Folder: dir}); result.Skipped != 10 || result.Claims[0].Verdict != DoesNotHold {
		t.Errorf("a new claim gives %+v", result)
	}
}

func TestFolderIsNotSharedOrOverwritten(t *testing.T) {
	e := mustRead(t, small)
	dir := mustRun(t, e, Options{}).Folder
	before := contents(t, dir)
	_, err := mustRead(t, strings.Replace(small, "population = 8", "population = 9", 1)).Run(t.Context(), Options{Folder: dir})
	wantError(t, err, "a different experiment")
	_, err = e.Run(t.Context(), Options{Folder: dir, Seed: new(games.Seed(8))})
	wantError(t, err, "the seed 7, not 8")
	_, err = e.Run(t.Context(), Options{Folder: dir, Shard: Shard{1, 2}})
	wantError(t, err, "the whole experiment, not shard 1/2")
	_, err = e.Run(t.Context(), Options{Folder: filepath.Join(dir, "runs")})
	wantError(t, err, "holds other files")

	unlock, err := outdir.Lock(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	if _, err = e.Run(t.Context(), Options{Folder: dir}); !errors.Is(err, outdir.ErrLocked) {
		t.Errorf("a locked folder gives %v", err)
	}
	if !maps.Equal(contents(t, dir), before) {
		t.Error("a refusal changed the folder")
	}
}

func TestRerunRestoresTheManifest(t *testing.T) {
	e := mustRead(t, small)
	want, dir := mustRun(t, e, Options{}).Folder, mustRun(t, e, Options{}).Folder
	name := filepath.Join(dir, "experiment.json")
	rerun := func() {
		t.Helper()
		if result := mustRun(t, e, Options{Folder: dir}); result.Skipped != 10 {
			t.Errorf("%d runs were kept", result.Skipped)
		}
		wantSameFiles(t, dir, want)
	}
	write(t, name, "x")
	_, err := Resume(t.Context(), dir, known, Options{})
	wantError(t, err, "restores it")
	_, err = e.Run(t.Context(), Options{Folder: dir, Seed: new(games.Seed(8))})
	wantError(t, err, "is damaged")
	rerun()

	// Resuming under another seed would replace every run.
	write(t, name, strings.Replace(contents(t, dir)["experiment.json"], `"seed": 7`, `"seed": 8`, 1))
	_, err = Resume(t.Context(), dir, known, Options{})
	wantError(t, err, "restores it")
	rerun()

	if err := os.Remove(name); err != nil {
		t.Fatal(err)
	}
	rerun()
}

func TestOpenSeed(t *testing.T) {
	e := mustRead(t, strings.Replace(small, "seed = 7\n", "", 1))
	first := mustRun(t, e, Options{})
	if again := mustRun(t, e, Options{Folder: first.Folder}); again.Seed != first.Seed || again.Skipped != 10 {
		t.Errorf("the seed %d became %d", first.Seed, again.Seed)
	}
	_, err := e.Run(t.Context(), Options{Folder: t.TempDir(), Shard: Shard{1, 2}})
	wantError(t, err, "must agree on a seed")
}

func runShards(t *testing.T, e *Experiment, count int, opts Options) (dirs []string) {
	for i := range count {
		opts.Shard = Shard{i + 1, count}
		dirs = append(dirs, mustRun(t, e, opts).Folder)
	}
	return dirs
}

func TestShardsMergeToTheSameFiles(t *testing.T) {
	e := mustRead(t, small)
	want := mustRun(t, e, Options{}).Folder
	for _, count := range []int{1, 3, 12} { // the last is more than there are runs
		dirs := runShards(t, e, count, Options{})
		slices.Reverse(dirs)
		result, err := Merge(t.Context(), dirs, known, Options{Folder: t.TempDir()})
		if err != nil {
			t.Fatal(err)
		}
		wantSameFiles(t, result.Folder, want)
	}
}

func TestMergeRefuses(t *testing.T) {
	e := mustRead(t, small)
	dirs := runShards(t, e, 3, Options{})
	third := func(e *Experiment, opts Options) []string {
		opts.Shard = Shard{3, max(3, opts.Shard.Count)}
		return []string{dirs[0], dirs[1], mustRun(t, e, opts).Folder}
	}
	unfinished, damaged := third(e, Options{}), third(e, Options{})
	if err := os.Remove(filepath.Join(unfinished[2], "runs/arm-002/run-0003.json")); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(damaged[2], "runs/arm-002/run-0003.json"), "{}")
	for want, given := range map[string][]string{
		"1 shard is missing: 2/3":       {dirs[0], dirs[2]},
		"shard 2/3 is given twice":      append(slices.Clone(dirs), dirs[1]),
		"their seeds are 7 and 8":       third(e, Options{Seed: new(games.Seed(8))}),
		"of 5 runs and of 6":            third(e, Options{Runs: 6}),
		"shard 1/3 and shard 3/4":       third(e, Options{Shard: Shard{Count: 4}}),
		"of different experiments":      third(mustRead(t, strings.Replace(small, "99", "98", 1)), Options{}),
		"experiment files differ":       third(mustRead(t, small+"below = 9"), Options{}),
		"is unfinished: run 3":          unfinished,
		"run-0003.json is damaged":      damaged,
		"is not an experiment's folder": {dirs[0], t.TempDir()},
	} {
		out := filepath.Join(t.TempDir(), "out")
		_, err := Merge(t.Context(), given, known, Options{Folder: out})
		wantError(t, err, want)
		if _, err := os.Stat(out); err == nil {
			t.Errorf("%s: the refusal left a folder", want)
		}
	}
}

func TestOneRunHasNoVerdictAndNoNaN(t *testing.T) {
	result := mustRun(t, mustRead(t, small+lines("[[measure]]; name = 'never'; formula = '1 / 0'; [[claim]]; text = 't'; measure = 'never'; below = 1")), Options{Runs: 1})
	if _, err := json.Marshal(result); err != nil {
		t.Error(err)
	}
	for _, finding := range result.Claims {
		if finding.Verdict != Inconclusive {
			t.Errorf("one run gives %+v", finding)
		}
	}
	if _, ok := result.Arms[0].Final["never"]; ok {
		t.Error("a measure with no value is reported")
	}
	files := contents(t, result.Folder)
	for name, data := range files {
		if strings.Contains(data, "NaN") {
			t.Errorf("%s holds NaN", name)
		}
	}
	if !strings.Contains(files["claims.csv"], "'=1+1 <b>") || !strings.Contains(files["report.html"], "1 &lt;b&gt;") {
		t.Error("a claim's text is not kept as text")
	}
}

func TestPanicInAGameIsAnError(t *testing.T) {
	broken := toyGame("broken", func(size int) toy.Game {
		return toy.Game{Size: size, Match: func(int, int, games.Seed) games.Outcome { panic("oops") }}
	})
	_, err := mustRead(t, "game = 'broken'", broken).Run(t.Context(), Options{Folder: t.TempDir()})
	wantError(t, err, "oops")
}

func TestZeroExperiment(t *testing.T) {
	_, err := new(Experiment).Run(t.Context(), Options{Folder: t.TempDir()})
	wantError(t, err, "is empty")
}

// Later releases must open these, and make the same tables of the folder's runs.
func TestFormatOneFixtures(t *testing.T) {
	e, err := Open("testdata/format-1.toml", known)
	if err != nil {
		t.Fatal(err)
	}
	_, err = e.Run(t.Context(), Options{Folder: t.TempDir(), Strict: true})
	wantError(t, err, "rivals.csv: line 4")

	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/format-1")); err != nil {
		t.Fatal(err)
	}
	result, err := Resume(t.Context(), dir, known, Options{})
	if err != nil || result.Skipped != 6 || result.summary.Design != e.file.Hash() {
		t.Fatalf("got %+v, %v; want 6 finished runs of the file", result, err)
	}
	got := contents(t, dir)
	for name, want := range contents(t, "testdata/format-1") {
		if strings.HasSuffix(name, ".csv") && got[name] != want {
			t.Errorf("%s is now:\n%s\nwant:\n%s", name, got[name], want)
		}
	}
	write(t, filepath.Join(dir, "fields", "rivals.csv"), "entry\n\"20,0,0\"\n")
	_, err = Resume(t.Context(), dir, known, Options{})
	wantError(t, err, "has been changed")
}

// FuzzFolder feeds a manifest and a record whose checksum is right to everything that reads them.
func FuzzFolder(f *testing.F) {
	e, err := Open("testdata/format-1.toml", known)
	manifestFixture, manifestErr := os.ReadFile("testdata/format-1/experiment.json")
	recordFixture, recordErr := os.ReadFile("testdata/format-1/runs/arm-001/run-0001.json")
	var run struct{ Record json.RawMessage }
	if err := errors.Join(err, manifestErr, recordErr, json.Unmarshal(recordFixture, &run)); err != nil {
		f.Fatal(err)
	}
	f.Add(manifestFixture, []byte(run.Record))
	dir, file := f.TempDir(), mustOpen(f, e).File
	f.Fuzz(func(t *testing.T, manifestData, recordData []byte) {
		write(t, filepath.Join(dir, "experiment.json"), string(manifestData))
		s := &store.Folder{Path: dir, File: file}
		if s.Manifest, err = store.ReadManifest(dir); err == nil && len(s.Jobs()) > s.Runs*len(s.Arms) {
			t.Errorf("%+v has too many jobs", s.Manifest)
		}
		var r store.Record
		if json.Unmarshal(recordData, &r) != nil {
			return
		}
		sum := summary.New(s)
		sum.Add(store.Job{}, &r)
		sum.Conclude()
		report.Report{Summary: sum}.Page()
		if _, err := json.Marshal(newResult(sum)); err != nil {
			t.Error(err)
		}
	})
}

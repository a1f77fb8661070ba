package evolve

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/evolve/internal/rundir"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/internal/toy"
)

const (
	manifestFile   = "run.json"
	fieldFile      = "field.json"
	startFile      = "start.json"
	checkpointFile = "checkpoint"
	historyFile    = "history.csv"
	bestFile       = "best.csv"
)

// contents returns every file of a folder, by name.
func contents(t testing.TB, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		files[entry.Name()] = string(data)
	}
	return files
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), words) {
		t.Errorf("got error %v, want one that says %q", err, words)
	}
}

func wantSameFiles(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	got := contents(t, dir)
	if !slices.Equal(slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))) {
		t.Errorf("got files %v, want %v", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
	for name := range got {
		if got[name] != want[name] {
			t.Errorf("%s differs from an unbroken run's", name)
		}
	}
}

// interruptedAt returns the folder of a run that was interrupted after a generation.
func interruptedAt[E any](t testing.TB, game games.Breeder[E], opts Options[E], generation int) string {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts.Folder = filepath.Join(t.TempDir(), "runs", "stopped")
	opts.Observe = func(r Record, _ []E) bool {
		if r.Generation == generation {
			cancel()
		}
		return true
	}
	if _, err := Run(ctx, game, opts); !errors.Is(err, context.Canceled) || !errors.Is(err, ErrResumable) {
		t.Fatalf("got %v, want an interruption", err)
	}
	return opts.Folder
}

func smallRun() Options[int] {
	settings := variedSettings["field"]
	settings.Generations = 8
	return Options[int]{Settings: settings, Field: hillField, Start: []int{7}, Inputs: []Input{{"f\xffield.csv", "00"}}, Command: []string{"hill"}}
}

// Drawing is slow, so this goes through the checkpoint without publishing.
func TestCheckpointHoldsTheWholeState(t *testing.T) {
	for name, settings := range variedSettings {
		settings.Generations = 7
		opts := Options[int]{Settings: settings, Field: hillField}
		want := mustRun(t, noisyHill, opts)
		for _, generation := range []int{0, 2, 5} {
			folder, err := rundir.Open(interruptedAt(t, noisyHill, opts, generation))
			must(t, err)
			defer folder.Close()
			k, _, err := reopen(t.Context(), games.CapabilitiesOf(noisyHill), folder, Control{})
			must(t, err)
			if k.generation() != generation {
				t.Errorf("%s: saved generation %d, want %d", name, k.generation(), generation)
			}
			if got, err := k.finish(t.Context()); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: resumed from generation %d, got %+v, %v; want %+v", name, generation, got, err, want)
			}
		}
	}
}

func TestEveryWayToFinishGivesTheSameFiles(t *testing.T) {
	opts := smallRun()
	opts.Folder, opts.Workers = t.TempDir(), 1
	result := mustRun(t, noisyHill, opts)
	want := contents(t, opts.Folder)

	for name, prepare := range map[string]func() (dir string, generations int){
		"finished": func() (string, int) { return opts.Folder, 0 },
		"extended": func() (string, int) {
			shorter := opts
			shorter.Folder, shorter.Generations = t.TempDir(), 4
			mustRun(t, noisyHill, shorter)
			return shorter.Folder, 8
		},
		"killed while writing its first checkpoint": func() (string, int) {
			dir := interruptedAt(t, noisyHill, opts, 0)
			must(t, os.Rename(filepath.Join(dir, checkpointFile), filepath.Join(dir, ".1234.partial")))
			return dir, 0
		},
		"stopped by a failed write": func() (string, int) {
			dir := interruptedAt(t, noisyHill, opts, 3)
			blocked := filepath.Join(dir, "fitness.png")
			must(t, os.MkdirAll(filepath.Join(blocked, "in the way"), 0o777))
			if _, err := Resume(t.Context(), noisyHill, dir, 0, Control{}); !errors.Is(err, ErrResumable) {
				t.Errorf("got %v, want a failure that can be resumed", err)
			}
			must(t, os.RemoveAll(blocked))
			return dir, 0
		},
		"finished, then spoilt": func() (string, int) {
			dir := t.TempDir()
			must(t, os.CopyFS(dir, os.DirFS(opts.Folder)))
			must(t, os.WriteFile(filepath.Join(dir, bestFile), nil, 0o666))
			return dir, 0
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir, generations := prepare()
			got, err := Resume(t.Context(), noisyHill, dir, generations, Control{Workers: 7})
			if err != nil || !reflect.DeepEqual(got, result) {
				t.Errorf("got %+v, %v; want %+v", got, err, result)
			}
			wantSameFiles(t, dir, want)
		})
	}
}

func TestDamageIsNamed(t *testing.T) {
	original := interruptedAt(t, noisyHill, smallRun(), 3)
	other := smallRun()
	other.Seed++
	foreign := contents(t, interruptedAt(t, noisyHill, other, 3))[checkpointFile]
	replace := func(old, new string) func(string) string {
		return func(s string) string { return strings.Replace(s, old, new, 1) }
	}
	for _, c := range []struct {
		file   string
		damage func(string) string
		want   string
	}{
		{checkpointFile, func(string) string { return "" }, "checkpoint is damaged"},
		{checkpointFile, func(s string) string { return s[:len(s)/2] }, "checkpoint is damaged: its checksum"},
		{checkpointFile, func(s string) string { return s + " " }, "checkpoint is damaged: its checksum"},
		{checkpointFile, replace(`"fitness":0`, `"fitness":1`), "checkpoint is damaged: its checksum"},
		{checkpointFile, replace("checkpoint 1", "checkpoint 3"), "install a later one"},
		{checkpointFile, func(string) string { return foreign }, "belongs to another run"},
		{manifestFile, replace(`"selection": 3`, `"selection": 4`), "run.json has been changed"},
		{manifestFile, replace(`"format": 1`, `"format": 3`), "install a later one"},
		{manifestFile, replace(`"population": 21`, `"population": 99999999999`), "run.json is damaged"},
		{manifestFile, func(s string) string { return s[:40] }, "run.json is damaged"},
		{fieldFile, replace("48", "49"), "field.json is damaged"},
		{startFile, replace("7", "8"), "start.json is damaged"},
	} {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS(original)))
		must(t, os.WriteFile(filepath.Join(dir, c.file), []byte(c.damage(contents(t, dir)[c.file])), 0o666))
		before := contents(t, dir)
		_, err := Resume(t.Context(), noisyHill, dir, 0, Control{})
		wantError(t, err, c.want)
		wantSameFiles(t, dir, before)
	}
}

func TestResumeRefusals(t *testing.T) {
	dir := interruptedAt(t, noisyHill, smallRun(), 3)
	_, err := Resume(t.Context(), noisyHill, dir, 2, Control{})
	wantError(t, err, "already reached generation 3")
	renamed := noisyHill
	renamed.Facts.Name = "dale"
	_, err = Resume(t.Context(), renamed, dir, 0, Control{})
	wantError(t, err, "is a run of hill, not of dale")
	empty := t.TempDir()
	_, err = Resume(t.Context(), noisyHill, empty, 0, Control{})
	wantError(t, err, "holds no run")
	wantSameFiles(t, empty, nil)
}

func TestARunReplacesNothing(t *testing.T) {
	for _, name := range []string{manifestFile, bestFile, fieldFile, "fitness.png", "population.csv", "champions.csv", "map.csv", "map.png"} {
		opts := smallRun()
		opts.Folder = t.TempDir()
		must(t, os.WriteFile(filepath.Join(opts.Folder, name), []byte("mine"), 0o666))
		if _, err := Run(t.Context(), noisyHill, opts); !errors.Is(err, fs.ErrExist) {
			t.Errorf("over %s: got %v", name, err)
		}
		wantSameFiles(t, opts.Folder, map[string]string{name: "mine"})
	}
}

func TestAFolderHasOneWriter(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts := smallRun()
	opts.Folder = t.TempDir()
	opts.Observe = func(Record, []int) bool {
		_, err := Resume(t.Context(), noisyHill, opts.Folder, 0, Control{})
		wantError(t, err, "in use")
		_, err = Plot([]string{opts.Folder}, PlotOptions{})
		wantError(t, err, "in use")
		cancel()
		return true
	}
	_, err := Run(ctx, noisyHill, opts)
	wantError(t, err, "canceled")
}

func TestPlot(t *testing.T) {
	first := interruptedAt(t, noisyHill, smallRun(), 0)
	second := interruptedAt(t, noisyHill, Options[int]{Settings: variedSettings["gladiatorial"], Field: hillField}, 2)
	out := t.TempDir()
	for want, c := range map[string]struct {
		dirs []string
		out  string
	}{
		"report.html fitness.svg composition.svg diversity.svg": {[]string{second}, ""},
		"report.html fitness.svg diversity.svg":                 {[]string{first, second}, out},
		"one.pdf":                                               {[]string{first}, filepath.Join(out, "new", "one.pdf")},
	} {
		paths, err := Plot(c.dirs, PlotOptions{Out: c.out, Format: "svg"})
		must(t, err)
		for i, path := range paths {
			if info, err := os.Stat(path); err != nil || info.Size() < 1000 {
				t.Errorf("%s was not drawn", path)
			}
			paths[i] = filepath.Base(path)
		}
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("drew %s, want %s", got, want)
		}
	}
	_, err := Plot([]string{first, second}, PlotOptions{Out: second})
	wantError(t, err, "holds a run")
}

// FuzzCheckpoint puts a right checksum on any body, so that what lies behind the checksum is reached.
func FuzzCheckpoint(f *testing.F) {
	opts := smallRun()
	opts.Folder = f.TempDir()
	mustRun(f, noisyHill, opts)
	_, body, _ := strings.Cut(contents(f, opts.Folder)[checkpointFile], "\n")
	f.Add([]byte(body))
	f.Add([]byte(`{"history":[{}],"findings":{"best":[{}],"curves":{"Names":["a"]}}}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		checkpoint := fmt.Appendf(nil, "contender checkpoint 1 %x\n%s", sha256.Sum256(body), body)
		must(t, os.WriteFile(filepath.Join(opts.Folder, checkpointFile), checkpoint, 0o666))
		checkReopens(t, opts.Folder)
	})
}

func FuzzManifest(f *testing.F) {
	dir := interruptedAt(f, noisyHill, smallRun(), 0)
	f.Add([]byte(contents(f, dir)[manifestFile]))
	f.Add([]byte(`{"format":1,"game":"hill","settings":{}}`))
	f.Fuzz(func(t *testing.T, manifest []byte) {
		must(t, os.WriteFile(filepath.Join(dir, manifestFile), manifest, 0o666))
		checkReopens(t, dir)
	})
}

// checkReopens checks that a folder is refused, or else can be shown and bred from. Nothing may panic.
func checkReopens(t *testing.T, dir string) {
	if report, err := rundir.ReadReport([]string{dir}); err == nil && len(gallery.Figures(report)) == 0 {
		t.Error("a run that was accepted has nothing to show")
	}
	folder, err := rundir.Open(dir)
	if err != nil {
		return
	}
	defer folder.Close()
	if r, _, err := reopen(t.Context(), games.CapabilitiesOf(noisyHill), folder, Control{}); err == nil {
		_ = r.evolve(t.Context(), r.generation()+1) // it may refuse a fitness
	}
}

type gapRules struct {
	Gap int `rule:"gap" help:"the lead that a win needs"`
}

func gapKind(sets ...games.RuleSet[gapRules]) games.Kind[int] {
	return games.Define("gap", "", sets, func(rules gapRules) (games.Breeder[int], error) {
		info := games.Info{Name: "gap", Certain: true, Rules: games.DescribeRules(sets, rules)}
		return toy.Game{Size: 20, Facts: info, Match: func(a, b int, _ games.Seed) games.Outcome {
			return games.Decide(float64(a/rules.Gap), float64(b/rules.Gap))
		}}, nil
	})
}

func TestResumeGoesByTheRulesInForce(t *testing.T) {
	usual, wide := games.RuleSet[gapRules]{Name: "usual", Rules: gapRules{1}}, games.RuleSet[gapRules]{Name: "wide", Rules: gapRules{5}}
	choice := games.RuleChoice{Set: "usual", Settings: []games.Setting{{Key: "gap", Value: "5"}}}
	before, err := gapKind(usual).Open(choice)
	must(t, err)
	dir := interruptedAt(t, before, Options[int]{Settings: Settings{Population: 6, Generations: 3}}, 1)
	folder, err := rundir.Open(dir)
	must(t, err)
	defer folder.Close()
	reopens := func(game games.Breeder[int], err error) error {
		must(t, err)
		_, _, err = reopen(t.Context(), games.CapabilitiesOf(game), folder, Control{})
		return err
	}
	must(t, reopens(gapKind(usual, wide).Load(choice)))
	must(t, reopens(gapKind(usual, wide).Open(choice)))
	wantError(t, reopens(gapKind(usual, wide).Open(games.RuleChoice{})), "not of gap (usual)")
	wide.Rules.Gap = 9
	wantError(t, reopens(gapKind(usual, wide).Open(games.RuleChoice{Set: "wide"})), "not of gap (wide)")
}

func TestResumeRefusesAGameWhosePayoffsChanged(t *testing.T) {
	dir := interruptedAt(t, sureHill, smallRun(), 3)
	before := contents(t, dir)
	for name, match := range map[string]func(a, b int, _ games.Seed) games.Outcome{
		"reversed":  func(a, b int, _ games.Seed) games.Outcome { return games.Decide(height(b), height(a)) },
		"ties only": func(a, b int, _ games.Seed) games.Outcome { return games.Decide(height(a)+1e-9, height(b)) },
	} {
		changed := sureHill
		changed.Match = match
		_, err := Resume(t.Context(), changed, dir, 0, Control{})
		wantError(t, fmt.Errorf("%s: %w", name, err), "hill has changed since")
		wantSameFiles(t, dir, before)
	}
}

// dawdling has an entry, 3, whose meetings cost the same extra however long they are.
type dawdling struct{ hill }

func (dawdling) CostModel() games.CostModel[int] {
	return games.CostModel[int]{UsesLuck: func(n int) bool { return n == 3 }, ExtraCost: func(int, int) float64 { return 1e6 }}
}

func TestAResumedRunFindsTheSameCosts(t *testing.T) {
	game, opts := games.CapabilitiesOf(dawdling{sureHill}), Options[int]{Settings: Settings{Schedule: "basic"}, Field: hillField}
	first, err := newRun(t.Context(), game, opts)
	must(t, err)
	opts.Settings = first.Settings
	if again, err := newRun(t.Context(), game, opts); err != nil || again.task.matchCost != first.task.matchCost || first.Repeats == 1 {
		t.Errorf("with %d repeats, a match cost %v and then %v, %v", first.Repeats, first.task.matchCost, again.task.matchCost, err)
	}
}

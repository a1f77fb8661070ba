package experiments

import (
	"io"
	"math"
	"strings"
	"testing"
)

// Each built-in does the first run of its second arm, if it has one, and makes a report of it.
func TestBuiltins(t *testing.T) {
	for _, builtin := range Builtins() {
		t.Run(builtin.Name, func(t *testing.T) {
			e, err := Open(builtin.Name, known)
			if err != nil {
				t.Fatal(err)
			}
			if builtin.Question == "" || len(e.claims) == 0 || e.seed == noSeed || !strings.HasPrefix(builtin.Name, builtin.Game) {
				t.Error("it lacks a question, a claim, a seed or its game's name")
			}
			arm := min(1, len(e.arms)-1)
			r, err := e.arms[arm].lab.run(t.Context(), seeds{1, 1}, 1)
			if err != nil {
				t.Fatal(err)
			}
			result := (&store{Experiment: e, manifest: manifest{Runs: 1}}).newResult()
			result.add(job{arm: arm}, r)
			result.conclude()
			if got, want := len(result.Arms[arm].Final), len(e.arms[arm].columns); got != want {
				t.Errorf("%d of its %d measures have a value", got, want)
			}
			if err := result.report().Write(io.Discard); err != nil {
				t.Error(err)
			}
		})
	}
}

// A separate implementation of 4.1 ended with about these ships.
func TestSunburn41(t *testing.T) {
	e, err := Open("sunburn-4.1", known)
	if err != nil {
		t.Fatal(err)
	}
	result := mustRun(t, e, Options{})
	arm := result.Arms[0]
	for name, want := range map[string][2]float64{
		"missiles": {10.7, 0.4}, "shields": {6.8, 0.4}, "drives": {1.2, 0.1}, "drive_last": {0.25, 0.2}, "mating_events": {10_000, 0},
	} {
		if got := arm.Final[name].Mean; math.Abs(got-want[0]) > want[1] {
			t.Errorf("%s is %v, want %v ± %v", name, got, want[0], want[1])
		}
	}
	if rows := strings.Count(contents(t, result.Folder)["history.csv"], "\n"); arm.Runs != 20 || rows != 1+20*101 {
		t.Errorf("%d runs have %d rows of history", arm.Runs, rows)
	}
}

// BenchmarkSunburn41 times all 20 runs with their tables, charts and report.
func BenchmarkSunburn41(b *testing.B) {
	for b.Loop() {
		e, err := Open("sunburn-4.1", known)
		if err == nil {
			_, err = e.Run(b.Context(), Options{Folder: b.TempDir()})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

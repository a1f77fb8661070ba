package experiments

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/contender/contender/experiments/internal/report"
	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/experiments/internal/summary"
)

// Each built-in does the first run of its second arm, if it has one, and makes a report of it.
func TestBuiltins(t *testing.T) {
	for _, builtin := range Builtins() {
		t.Run(builtin.Name, func(t *testing.T) {
			e, err := Open(builtin.Name, known)
			if err != nil {
				t.Fatal(err)
			}
			if builtin.Question == "" || len(e.file.Claims) == 0 || e.file.DefaultSeed == spec.NoSeed || !strings.HasPrefix(builtin.Name, builtin.Game) {
				t.Error("it lacks a question, a claim, a seed or its game's name")
			}
			r, job := mustOpen(t, e), store.Job{Arm: min(1, len(e.file.Arms)-1)}
			record, err := r.Run(t.Context(), 1, job, 1)
			if err != nil {
				t.Fatal(err)
			}
			s := summary.New(&store.Folder{File: r.File, Manifest: store.Manifest{Runs: 1}})
			s.Add(job, record)
			s.Conclude()
			if got, want := len(newResult(s).Arms[job.Arm].Final), len(s.Arms[job.Arm].Columns); got != want {
				t.Errorf("%d of its %d measures have a value", got, want)
			}
			if err := (report.Report{Summary: s}).Page().Write(io.Discard); err != nil {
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

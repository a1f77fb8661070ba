package main_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var outFlag = regexp.MustCompile(`--out (\S+)`)

// A later search may breed other entries, so nothing after the stop is frozen.
func TestReleasedRunsResumeAndPlot(t *testing.T) {
	eachRelease(t, "runs.txtar", func(t *testing.T, path string) {
		stored := func(line string) string {
			return filepath.Join(filepath.Dir(path), "runs", outFlag.FindStringSubmatch(line)[1])
		}
		record := func(t *testing.T, line string) string {
			must(t, os.RemoveAll(stored(line)))
			must(t, os.CopyFS(stored(line), os.DirFS(interruptedRun(t, line))))
			return keyList(decode(t, output(t, copyOfRun(t, stored(line)), "resume run --json")))
		}
		eachCase(t, path, record, func(t *testing.T, line, wantKeys string) {
			before, dir := stored(line), copyOfRun(t, stored(line))
			after := filepath.Join(dir, "run")
			wantPlots(t, dir)
			wantHistoryKept(t, after, before)

			printed := output(t, dir, "resume run --json")
			result, manifest := decode(t, printed), decode(t, readFile(t, before, "run.json"))
			wantLines(t, keyList(result), wantKeys)
			for _, key := range []string{"game", "rules", "seed", "settings"} {
				wantFigures(t, key, result[key], manifest[key])
			}
			end := lastGeneration(t, before)
			wantFigures(t, "generations", result["generations"], float64(end))
			if got := len(history(t, after)) - 1; got != end+1 {
				t.Errorf("the history has %d generations, want 0 to %d", got, end)
			}
			wantPlots(t, dir)
			wantHistoryKept(t, after, before)
		})
	})
}

// copyOfRun returns a new folder with the run in it as "run", and none of the run's input files.
func copyOfRun(t *testing.T, run string) string {
	dir := t.TempDir()
	must(t, os.CopyFS(filepath.Join(dir, "run"), os.DirFS(run)))
	return dir
}

func wantPlots(t *testing.T, dir string) {
	t.Helper()
	var plotted struct{ Files []string }
	must(t, json.Unmarshal(output(t, dir, "plot run --format svg --json"), &plotted))
	for _, name := range []string{"fitness.svg", "diversity.svg", "report.html"} {
		path := filepath.Join("run", name)
		if !slices.Contains(plotted.Files, path) || !bytes.Contains(readFile(t, dir, path), []byte("</")) {
			t.Errorf("plot did not write %s; it lists %q", path, plotted.Files)
		}
	}
}

// wantHistoryKept compares by heading, so that columns may be added.
func wantHistoryKept(t *testing.T, after, before string) {
	t.Helper()
	got, want := history(t, after), history(t, before)
	if len(got) < len(want) {
		t.Fatalf("the history has %d lines, down from %d", len(got), len(want))
	}
	for column, heading := range want[0] {
		moved := slices.Index(got[0], heading)
		if moved < 0 {
			t.Fatalf("the history lost its column %q", heading)
		}
		for row := range want {
			if got[row][moved] != want[row][column] {
				t.Fatalf("%s of generation %d is %s, but the release stored %s", heading, row-1, got[row][moved], want[row][column])
			}
		}
	}
}

// history returns the headings, and then a row for each generation from 0.
func history(t *testing.T, run string) [][]string {
	rows, err := csv.NewReader(bytes.NewReader(readFile(t, run, "history.csv"))).ReadAll()
	must(t, err)
	return rows
}

// lastGeneration returns the generation at which a run is to end.
func lastGeneration(t *testing.T, run string) int {
	var manifest struct{ Settings struct{ Generations int } }
	must(t, json.Unmarshal(readFile(t, run, "run.json"), &manifest))
	return manifest.Settings.Generations
}

func readFile(t *testing.T, dir, name string) []byte {
	t.Helper()
	contents, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	return contents
}

// interruptedRun, for recording, returns the folder of a run that Ctrl-C stopped
// in its middle half. It adjusts the delay until the signal lands there.
func interruptedRun(t *testing.T, line string) string {
	delay := 20 * time.Millisecond
	for range 1000 {
		dir := withInputs(t)
		cmd := command(t, dir, line)
		must(t, cmd.Start())
		time.Sleep(delay)
		must(t, cmd.Process.Signal(os.Interrupt))
		_ = cmd.Wait() // the folder shows how far it got

		run, share := filepath.Join(dir, outFlag.FindStringSubmatch(line)[1]), 0.0
		if table, err := os.ReadFile(filepath.Join(run, "history.csv")); err == nil {
			share = float64(strings.Count(string(table), "\n")-2) / float64(lastGeneration(t, run))
		}
		switch {
		case share < 0.25:
			delay += delay / 10
		case share > 0.75:
			delay -= delay / 10
		default:
			return run
		}
	}
	t.Fatal("no interrupt landed part-way; give the run more generations")
	return ""
}

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
)

// A bench takes measurements. After its first error it takes no more.
type bench struct {
	scratch, givenPython string
	err                  error
}

func (b *bench) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *bench) program() string { return filepath.Join(b.scratch, "contender") }

func (b *bench) row(cells ...string) {
	if b.err == nil {
		fmt.Println("| " + strings.Join(cells, " | ") + " |")
	}
}

// run returns a program's standard output.
func (b *bench) run(program string, args ...string) []byte {
	if b.err != nil {
		return nil
	}
	var out, complaints bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &out, &complaints
	if err := cmd.Run(); err != nil {
		b.fail(fmt.Errorf("%s: %w\n%s%s", cmd, err, &out, &complaints))
	}
	return out.Bytes()
}

// timeCommand returns the seconds of the quickest of five runs of contender.
func (b *bench) timeCommand(args ...string) float64 {
	quickest := math.Inf(1)
	for range 5 {
		quickest = min(quickest, b.timeOnce(args...))
	}
	return quickest
}

// timeOnce returns the seconds of one run of contender. It reads the output from
// a pipe and drops it, since storing it would take time from a second worker.
func (b *bench) timeOnce(args ...string) float64 {
	if b.err != nil {
		return 0
	}
	var complaints bytes.Buffer
	cmd, start := exec.Command(b.program(), args...), time.Now()
	cmd.Stdout, cmd.Stderr = io.Discard, &complaints
	if err := cmd.Run(); err != nil {
		b.fail(fmt.Errorf("%s: %w\n%s", cmd, err, &complaints))
	}
	return time.Since(start).Seconds()
}

// A comparison is the round with the median ratio of two rates, and the extreme ratios of all the rounds.
type comparison struct{ ours, theirs, least, most float64 }

// compare measures two rates in turn, nine times, so that a change in the machine's speed falls on both.
func compare(ours, theirs func() float64) comparison {
	var rounds [9]comparison
	for i := range rounds {
		rounds[i] = comparison{theirs: theirs(), ours: ours()}
	}
	slices.SortFunc(rounds[:], func(x, y comparison) int { return cmp.Compare(x.ratio(), y.ratio()) })
	median := rounds[len(rounds)/2]
	median.least, median.most = rounds[0].ratio(), rounds[len(rounds)-1].ratio()
	return median
}

func (c comparison) ratio() float64 { return c.ours / c.theirs }

func (c comparison) String() string {
	return fmt.Sprintf("%s (%s to %s)", times(c.ratio()), times(c.least), times(c.most))
}

// command runs contender once, stores its JSON, and returns the seconds that it took.
func command[T any](b *bench, result *T, args ...string) float64 {
	start := time.Now()
	out := b.run(b.program(), append(args, "--json")...)
	seconds := time.Since(start).Seconds()
	b.fail(json.Unmarshal(out, result))
	return seconds
}

// figures are a program's output, which holds named numbers.
type figures struct {
	bench  *bench
	output string
	// pattern matches a number, given its name for %s.
	pattern string
}

func (f figures) get(name string) float64 {
	match := regexp.MustCompile(fmt.Sprintf(f.pattern, regexp.QuoteMeta(name))).FindStringSubmatch(f.output)
	if match == nil {
		f.bench.fail(fmt.Errorf("no figure for %s in:\n%s", name, f.output))
		return 0
	}
	x, err := strconv.ParseFloat(match[1], 64)
	f.bench.fail(err)
	return x
}

// goBenchmark returns the metrics of one benchmark, run with any more flags of go test.
func (b *bench) goBenchmark(pkg, name string, flags ...string) figures {
	pattern := "^Benchmark" + strings.ReplaceAll(name, "/", "$/^") + "$"
	args := append([]string{"test", pkg, "-run", "^$", "-bench", pattern, "-benchtime", "3s"}, flags...)
	return figures{b, string(b.run("go", args...)), `(\S+) %s\s`}
}

// python returns the peers' Python, which it installs if it must.
func (b *bench) python() string {
	if b.givenPython != "" {
		return b.givenPython
	}
	cache, err := os.UserCacheDir()
	b.fail(err)
	environment := filepath.Join(cache, "contender", "peers")
	python := filepath.Join(environment, "bin", "python")
	if _, err := os.Stat(python); err != nil {
		if _, err := exec.LookPath("micromamba"); err != nil {
			b.fail(errors.New("install micromamba, or give -python a Python that has numpy, numba and deap"))
		}
		b.run("micromamba", "create", "-y", "-p", environment, "-c", "conda-forge", "python=3.12", "numpy", "numba", "deap")
	}
	return python
}

// peerFigure matches a line of a peer's output.
const peerFigure = `(?m)^%s (\S+)`

// peers returns the rates of the Python programs.
func (b *bench) peers(riddler string) figures {
	args := []string{"internal/tools/bench/peers/peers.py"}
	if riddler != "" {
		args = append(args, riddler)
	}
	return figures{b, string(b.run(b.python(), args...)), peerFigure}
}

// randomField writes a file of n random entries and returns its path.
func randomField[E any](b *bench, kind games.Kind[E], n int) string {
	game, err := kind.Open(games.RuleChoice{})
	if b.fail(err); err != nil {
		return ""
	}
	var lines []byte
	rng := games.Seed(1).Rand()
	for range n {
		lines = append(append(lines, game.Format(game.Random(&rng))...), '\n')
	}
	path := filepath.Join(b.scratch, fmt.Sprintf("%s-%d.csv", kind.Name, n))
	b.fail(os.WriteFile(path, lines, 0o666))
	return path
}

// simulatorShare returns the percentage of a run's CPU time that is spent playing matches.
func simulatorShare[E any](b *bench, kind games.Kind[E]) float64 {
	game, err := kind.Open(games.RuleChoice{})
	if b.fail(err); b.err != nil {
		return 0
	}
	var profile bytes.Buffer
	b.fail(pprof.StartCPUProfile(&profile))
	_, err = evolve.Run(context.Background(), game, evolve.Options[E]{
		Settings: evolve.Settings{Seed: 1, Population: 1000}, Folder: filepath.Join(b.scratch, kind.Name+"-run"),
	})
	pprof.StopCPUProfile()
	path := filepath.Join(b.scratch, "cpu.prof")
	b.fail(errors.Join(err, os.WriteFile(path, profile.Bytes(), 0o666)))
	simulators := `games/` + kind.Name + `\..*\.(Play|PlaySeries|PlaySeriesUntil|Expect|Improve)$`
	top := b.run("go", "tool", "pprof", "-top", "-nodefraction=0", "-focus", simulators, path)
	return figures{b, string(top), `, (\S+)%% of \S+ %s`}.get("total")
}

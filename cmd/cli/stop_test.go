package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/spf13/cobra"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

// An interrupter presses Ctrl-C at a set call of one of a game's methods, and
// counts the calls of all of them that come later.
type interrupter struct {
	cancel func()
	// pressed is set once cancel has returned, and so has reached every derived context.
	pressed   atomic.Bool
	method    string
	at, most  int64
	calls     atomic.Int64
	afterward atomic.Int64
}

func (i *interrupter) count(method string) {
	if i.pressed.Load() {
		if i.afterward.Add(1) > i.most {
			games.Fail(errors.New("the work went on")) // or the test would take hours to fail
		}
	} else if method == i.method && i.calls.Add(1) == i.at {
		i.cancel()
	}
}

// stalledInput is a standard input that never gives anything. Ctrl-C comes once it is waited for.
type stalledInput struct {
	cancel   func()
	testOver <-chan struct{}
}

func (s stalledInput) Read([]byte) (int, error) {
	s.cancel()
	<-s.testOver
	return 0, io.EOF
}

// counted is a game of luck that says a match takes a millisecond, so that budgets buy few.
type counted struct {
	toy.Game
	*interrupter
}

func (g counted) Info() games.Info { return games.Info{MatchCost: 1e6} }

func (g counted) Parse(text string) (int, error) { g.count("Parse"); return g.Game.Parse(text) }
func (g counted) Random(rng *games.Rand) int     { g.count("Random"); return g.Game.Random(rng) }

func (g counted) Mutate(n int, rng *games.Rand) int { g.count("Mutate"); return g.Game.Mutate(n, rng) }

func (g counted) Play(a, b int, seed games.Seed) games.Outcome {
	g.count("Play")
	return g.Game.Play(a, b, seed)
}

func (g counted) Trace(a, b int, seed games.Seed) []games.Section {
	return []games.Section{{Title: fmt.Sprint(g.Play(a, b, seed))}}
}

type countedSeries struct{ counted }

func (g countedSeries) PlaySeries(a, b int, seed games.Seed, repeats int) games.Outcome {
	return g.PlaySeriesUntil(context.Background(), a, b, seed, repeats)
}

func (g countedSeries) PlaySeriesUntil(ctx context.Context, a, b int, seed games.Seed, repeats int) (total games.Outcome) {
	for r := 0; r < repeats && ctx.Err() == nil; r++ {
		total.Add(g.Play(a, b, seed.Key(r)))
	}
	return total
}

// A countedBatcher's batch, like any game's own, knows nothing of a context.
type countedBatcher struct{ counted }

func (g countedBatcher) Batch(opponents []int) games.Batch[int] {
	return games.PlainBatch(g.counted, opponents)
}

type countedGroups struct{ counted }

func (g countedGroups) Duel(a, b int, seed games.Seed) (fates [2]games.Fate) {
	g.Melee([]int{a, b}, nil, seed, fates[:])
	return fates
}

func (g countedGroups) Melee(entries, _ []int, seed games.Seed, fates []games.Fate) {
	clear(fates)
	fates[int(g.Play(entries[0], entries[1], seed).Wins)].Died = 1
}

// A stopCase is a command line with far more work than it may do after Ctrl-C.
type stopCase struct {
	line string
	// The interrupt comes at this call of this method, by default the 300th of Play.
	// "Read" is for standard input, and "none" comes before the command starts.
	method string
	at     int64
	// most is the calls that may follow, by default 1,200: a long meeting on each of two workers.
	most int64
	// before, if not empty, is a command that is run first and to its end.
	before string
	// prints is part of what must still be printed.
	prints string
}

const (
	manyRepeats = " --repeats 10000000"
	smallRun    = "evolve toy --population 4 --generations 1 --finalists 1 --yardstick 0 --out run"
	// lastScoring is the calls that a stopped search may spend on having something to report.
	lastScoring = 60_000
)

var stopCases = []stopCase{
	{line: "play toy 1 2" + manyRepeats},
	{line: "play toy 1 2 --trace" + manyRepeats},
	{line: "play toy 1 2 --rules -", method: "Read"},

	{line: "score toy 1 --field few.txt" + manyRepeats},
	{line: "score toy 1 --field many.txt --repeats 400"},
	{line: "score toy 1 --field many.txt", method: "Parse", most: 1},
	{line: "counter toy --field many.txt --repeats 400", most: lastScoring, prints: "was stopped"},
	{line: "counter toy --field -", method: "Read"},
	{line: "solve toy", most: lastScoring, prints: "was stopped"},
	{line: "backtest toy many.txt many.txt"},
	{line: "backtest toy few.txt few.txt", method: "Mutate"},

	{line: "evolve toy --generations 10000000 --yardstick 0", prints: "resume"},
	{line: "evolve toy --yardstick 0" + manyRepeats},
	{line: "evolve toy --yardstick 100000"},
	{line: "evolve toy --population 1000000 --yardstick 0", method: "Random", most: 5000},
	{line: "evolve toy --population 8000 --islands 1000 --sample 1 --archive 0 --yardstick 0", method: "Mutate"},
	{line: "evolve toy --model gladiatorial --population 8 --events 1000000 --yardstick 0", at: 2000},
	{line: "evolve toy --model hill-climbing --field many.txt --population 2000 --yardstick 0"},
	{line: "evolve toy --field many.txt --population 4 --sample 1 --generations 1 --yardstick 0 --finalists 100"},
	{line: "evolve toy --field many.txt --sample 2000 --schedule basic --repeats 400 --yardstick 0"},
	{line: "evolve toy --field few.txt --schedule complete --yardstick 0" + manyRepeats},
	{line: "evolve toy --schedule league --yardstick 0" + manyRepeats},
	{line: "evolve toy --forecast --field many.txt"},
	{line: "evolve toy --forecast --entrants 2000000 --portfolio 100"},
	{line: "score toy --entries few.txt --forecast --entrants 2000000"},
	{line: "resume run --generations 10000000", before: smallRun, prints: "resume"},
	{line: "plot run --out charts", before: smallRun, method: "none"},

	{line: "tournament toy many.txt"},
	{line: "tournament toy few.txt" + manyRepeats},
	{line: "tournament toy few.txt --schedule basic" + manyRepeats},
	{line: "tournament toy few.txt --schedule complete" + manyRepeats},
	{line: "tournament toy few.txt --schedule complete --repeats 1 --groups 10000"},
	{line: "tournament toy few.txt --schedule test --subject p1" + manyRepeats},
	{line: "tournament toy few.txt --schedule team" + manyRepeats},
	{line: "tournament toy few.txt --schedule league" + manyRepeats},
	{line: "tournament toy few.txt --schedule league --seasons 10000"},
	{line: "tournament toy few.txt --odds --replays 10000000", at: 100_000},
	{line: "tournament toy few.txt --match p1 p2 --trace" + manyRepeats},
	{line: "tournament toy few.txt --match p1 p2 --schedule basic" + manyRepeats},
	{line: "tournament toy few.txt --match 1 2 --schedule league" + manyRepeats},
	{line: "tournament toy -", method: "Read"},
	{line: "tournament toy few.txt --out page.html" + manyRepeats},
	{line: "rate -", method: "Read"},
	{line: "season -", method: "Read"},
	{line: "check toy many.txt", method: "Parse", most: 1},
	{line: "analyse toy many.txt"},
	{line: "analyse toy few.txt" + manyRepeats, at: 2000},
	{line: "check toy"},

	{line: "experiment run long.toml"},
	{line: "experiment run -", method: "Read"},
	{line: "experiment merge shard --out charts", before: "experiment run short.toml --shard 1/1 --out shard", method: "none"},
}

// instantCommands do no work that a user can make long. A game's name prints its help.
var instantCommands = []string{"version", "help", "completion", "experiment list", "experiment show", "pick", "guess"}

func TestEveryCommandHasAStopCase(t *testing.T) {
	var check func(*cobra.Command)
	check = func(command *cobra.Command) {
		name := strings.TrimPrefix(command.CommandPath(), "duel ")
		if slices.Contains(instantCommands, name) {
			return
		}
		for _, below := range command.Commands() {
			check(below)
		}
		if command.Runnable() && !command.HasSubCommands() && !slices.ContainsFunc(stopCases, func(c stopCase) bool { return strings.HasPrefix(c.line, name+" ") }) {
			t.Errorf("stopCases has no row for %s", name)
		}
	}
	check(newOutside(t).app(nil, nil).rootCommand())
}

func TestCtrlCStopsEveryCommand(t *testing.T) {
	variants := map[string]func(counted) games.Breeder[int]{
		"plain":  func(g counted) games.Breeder[int] { return g },
		"series": func(g counted) games.Breeder[int] { return countedSeries{g} },
		"batch":  func(g counted) games.Breeder[int] { return countedBatcher{g} },
		"groups": func(g counted) games.Breeder[int] { return countedGroups{g} },
	}
	o := newOutside(t)
	for name, size := range map[string]int{"few.txt": 8, "many.txt": 2000} {
		rows := []string{"name,entry"}
		for i := range size {
			rows = append(rows, fmt.Sprintf("p%d,%d", i, i))
		}
		o.write(name, strings.Join(rows, "\n"))
	}
	o.write("long.toml", "game = \"toy\"\nruns = 1000\ngenerations = 100000\n")
	o.write("short.toml", "game = \"toy\"\nruns = 1\npopulation = 4\ngenerations = 1\n")
	for _, c := range stopCases {
		for name, variant := range variants {
			if c.method != "Read" && c.method != "none" || name == "plain" { // the others never meet the game
				t.Run(name+" "+c.line, func(t *testing.T) { c.check(t, variant) })
			}
		}
	}
}

func (c stopCase) check(t *testing.T, variant func(counted) games.Breeder[int]) {
	run := func(line string, i *interrupter) (status int, printed string) {
		ctx, cancel := context.WithCancel(t.Context())
		i.cancel = func() { cancel(); i.pressed.Store(true) }
		defer i.cancel()
		if i.method == "none" {
			i.cancel()
		}
		kind := games.Define("toy", "", nil, func(struct{}) (games.Breeder[int], error) { return variant(counted{toy.Dice(5000), i}), nil })
		var out strings.Builder
		a := newApp(ctx, "duel", []Game{Bind(kind)}, stalledInput{i.cancel, t.Context().Done()}, &out, &out)
		words := append(strings.Fields(line), "--workers", "2")
		if !strings.HasPrefix(line, "resume") && !strings.HasPrefix(line, "experiment merge") {
			words = append(words, "--seed", "1")
		}
		return a.run(words), out.String()
	}
	for _, folder := range []string{"run", "runs", "shard", "charts"} {
		defer os.RemoveAll(folder)
	}
	if c.before != "" {
		if status, printed := run(c.before, &interrupter{}); status != 0 {
			t.Fatalf("%s: %s", c.before, printed)
		}
	}
	i := &interrupter{method: cmp.Or(c.method, "Play"), at: cmp.Or(c.at, 300), most: cmp.Or(c.most, 1200)}
	status, printed := run(c.line, i)
	if later := i.afterward.Load(); later > i.most {
		t.Errorf("over %d calls came after the interrupt", i.most)
	}
	if status != exitInterrupt || !strings.Contains(printed, "duel: interrupted") || !strings.Contains(printed, c.prints) {
		t.Errorf("exit status %d, want %d, \"interrupted\" and %q in:\n%s", status, exitInterrupt, c.prints, printed)
	}
	if drawn, _ := filepath.Glob("charts/*.png"); len(drawn) > 0 {
		t.Errorf("%v were drawn after the interrupt", drawn)
	}
}

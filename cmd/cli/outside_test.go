package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/spf13/cobra"

	"github.com/contender/contender/games"
)

// An outside is a program named duel, with games of its own: pick breeds, has
// parameters and has no Info, and guess only plays.
type outside struct {
	*testing.T
	open atomic.Int64 // games opened and not yet closed
	// fault, if not nil, is called at the start of each of a game's methods.
	fault     func(method string)
	closeErr  error
	wildcards bool
}

func newOutside(t *testing.T) *outside {
	t.Chdir(t.TempDir())
	o := &outside{T: t}
	o.write("field.csv", "name,entry\nAda,1\nBo,2\nCy,4\n")
	o.write("rules.toml", "most = 7\n")
	o.write("study.toml", "game = \"pick\"\nruns = 2\npopulation = 4\ngenerations = 1\n")
	return o
}

func (o *outside) write(path, contents string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(contents), 0o666)); err != nil {
		o.Fatal(err)
	}
}

type pickRules struct {
	Most int `rule:"most" help:"the highest number"`
}

// In guess, the higher number wins, unless it is over twice the other.
type guess struct {
	pickRules
	program *outside
}

func (g guess) enter(method string) {
	if g.program.fault != nil {
		g.program.fault(method)
	}
}

func (g guess) Parse(text string) (int, error) {
	g.enter("Parse")
	if strings.Contains(text, ".") {
		return 0, errors.New("for fractions, see Options.Decimal=point") // as a library would word it
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > g.Most {
		return 0, fmt.Errorf("give a number from 1 to %d", g.Most)
	}
	return n, nil
}

func (g guess) Format(n int) string { g.enter("Format"); return strconv.Itoa(n) }

func (g guess) Play(a, b int, _ games.Seed) games.Outcome {
	if g.enter("Play"); max(a, b) > 2*min(a, b) {
		a, b = b, a
	}
	return games.Decide(float64(a), float64(b))
}

func (g guess) Close() error {
	g.program.open.Add(-1)
	g.enter("Close")
	return g.program.closeErr
}

type pick struct{ guess }

func (p pick) Random(rng *games.Rand) int { p.enter("Random"); return 1 + rng.IntN(p.Most) }

func (p pick) Mutate(_ int, rng *games.Rand) int { p.enter("Mutate"); return 1 + rng.IntN(p.Most) }

func (p pick) Cross(a, b int, _ *games.Rand) (int, int) { p.enter("Cross"); return b, a }

func (p pick) Trace(a, b int, _ games.Seed) []games.Section {
	p.enter("Trace")
	return []games.Section{{Notes: []string{fmt.Sprintf("A picks %d and B picks %d. A tie is rare.", a, b)}}}
}

func (o *outside) app(stdout, stderr *strings.Builder) *app {
	sets := []games.RuleSet[pickRules]{{Name: "short", Rules: pickRules{5}}, {Name: "long", Rules: pickRules{50}}}
	build := func(rules pickRules) (games.Game[int], error) { o.open.Add(1); return guess{rules, o}, nil }
	a := newApp(o.Context(), "duel", []Game{
		Bind(games.Define("pick", "pick a number", sets, func(rules pickRules) (games.Breeder[int], error) {
			o.open.Add(1)
			return pick{guess{rules, o}}, nil
		})),
		Bind(games.DefinePlayOnly("guess", "guess a number", sets, build)),
	}, nil, stdout, stderr)
	a.expandsWildcards = o.wildcards
	return a
}

var ourWords = regexp.MustCompile(`(?i)contender|blotto|town|soldier|sunburn|\bships?\b|fleet|hockey|coach|goals|throws|riddler|Options\.`)

// run carries out a command. It must close every game and use none of our words.
func (o *outside) run(line string) (status int, stdout, stderr string) {
	o.Helper()
	var out, errs strings.Builder
	status = o.app(&out, &errs).run(strings.Fields(line))
	if left := o.open.Swap(0); left != 0 {
		o.Errorf("%s: left %d games open", line, left)
	}
	if word := ourWords.FindString(out.String() + errs.String()); word != "" {
		o.Errorf("%s: says %q in:\n%s%s", line, word, &out, &errs)
	}
	return status, out.String(), errs.String()
}

// want checks a command's status, and that its output has each of the texts.
func (o *outside) want(status int, line string, texts ...string) string {
	o.Helper()
	got, stdout, stderr := o.run(line)
	if got != status {
		o.Errorf("%s: status %d, want %d\n%s", line, got, status, stderr)
	}
	for _, text := range texts {
		if !strings.Contains(stdout+stderr, text) {
			o.Errorf("%s: lacks %q in:\n%s%s", line, text, stdout, stderr)
		}
	}
	return stdout
}

func TestHelpAndHintsAreInTheProgramsOwnWords(t *testing.T) {
	o := newOutside(t)
	var walk func(command *cobra.Command)
	walk = func(command *cobra.Command) {
		path := strings.TrimPrefix(command.CommandPath(), "duel")
		help := o.want(0, "help "+path)
		if again := o.want(0, path+" --help"); strings.ContainsAny(help, "{}") && !strings.Contains(path, "completion") || !strings.HasPrefix(again, help[:20]) {
			t.Errorf("%s has the help:\n%s\nand:\n%s", path, help, again)
		}
		o.want(0, "__complete "+path+" -")
		for _, below := range command.Commands() {
			walk(below)
		}
	}
	walk(o.app(new(strings.Builder), new(strings.Builder)).rootCommand())
	o.want(0, "help evolve", "  duel evolve pick --field last-year.csv\n", "It does not work for guess")
	o.want(0, "help guess", "can only be played", "the highest number")
	o.want(0, "version", "duel ")
	o.want(0, "--version", "duel ")
	o.want(0, "completion bash", "__start_duel")
	o.want(0, "__complete experiment run s")
	o.want(0, "experiment list", "'duel experiment show GAME'")
	o.want(0, "experiment list --json", `"experiments": []`)
	o.want(1, "experiment show nothing", "duel: unknown experiment")
	o.want(1, "experiment run nothing", "duel: there is no such file")
	o.want(2, "experiment run study.toml --population 3", "'duel experiment show")
	o.want(2, "play pick 1 2 --set most=x", "not a whole number")
	o.want(2, "pick", "'duel help pick'")
	o.want(2, "play pick 1 2 --set most", "'duel help pick'", "Run 'duel play --help'")
	o.want(2, "tournament pick field.csv --groups 2", "--groups does not apply")
	o.write("other.csv", "name,entry\nAda,10\nBo,20\n")
	o.want(1, "tournament pick other.csv", "It does read with --rules long")
}

func TestOutsideGameHasEveryCommand(t *testing.T) {
	o := newOutside(t)
	o.want(0, "evolve pick --set most=9 --seed 1 --population 6 --generations 2 --out run", "pick, rules: short, most=9; seed 1")
	o.want(0, "resume run --generations 3", "pick, rules: short, most=9; seed 1", "3 generations")
	o.fault = func(method string) {
		if method == "Play" {
			games.Fail(errors.New("the pipe has closed"))
		}
	}
	o.want(1, "resume run --generations 4", "the pipe has closed")
	o.fault = nil
	o.want(0, "resume run --generations 3", "3 generations")
	o.want(0, "plot run --out chart.svg")
	o.want(0, "play pick 7 6 --rules rules.toml --trace", "A picks 7")
	o.want(0, "score pick 3 --field field.csv", "Places are out of 4")
	o.want(0, "counter pick --field field.csv")
	o.want(0, "solve pick --iterations 1 --seed 1 --out mix")
	o.write("mine.toml", o.want(0, "experiment show pick"))
	o.want(0, "experiment run mine.toml --runs 2 --seed 1 --out study")
	o.write("field.csv", "name,entry\nAda,1\nBo,2\nCy,4\nDi,5\nEd,1.5\n")
	o.want(0, "score pick 1 --field field.csv --json", `see --decimal point"`)
	o.want(0, "tournament pick field.csv --json", `see --decimal point"`)
	for range 2 { // its own earlier results are replaced
		o.want(0, "tournament pick field.csv --seed 1 --out results")
	}
	for page, command := range map[string]string{
		"run":     "duel evolve pick --rules short --set most=9 --population 6 --seed 1 --generations 3",
		"mix":     "duel solve pick --rules short --iterations 1 --seed 1",
		"study":   "duel experiment run mine.toml --seed 1 --runs 2",
		"results": "duel tournament pick field.csv --rules short --seed 1",
	} {
		if report, _ := os.ReadFile(filepath.Join(page, "report.html")); !strings.Contains(string(report), "<code>"+command+"<") {
			t.Errorf("the report in %s lacks %q", page, command)
		}
	}
	if table, _ := os.ReadFile("results/standings.md"); !strings.Contains(string(table), "see --decimal point") {
		t.Errorf("the published reason names no flag:\n%s", table)
	}
	pictures := regexp.MustCompile(`base64,[^"]*`)
	if err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if contents, _ := os.ReadFile(path); strings.Contains(".html .json .csv .md .txt .toml", filepath.Ext(path)) && filepath.Ext(path) != "" {
			if word := ourWords.Find(pictures.ReplaceAll(contents, nil)); word != nil {
				t.Errorf("%s says %q", path, word)
			}
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
}

func TestGameThatOnlyPlays(t *testing.T) {
	o := newOutside(t)
	o.want(0, "play guess 2 1", "100%")
	o.want(0, "score guess 3 --field field.csv", "Places are out of 4")
	o.want(0, "tournament guess field.csv --schedule league", "Ada")
	o.write("study.toml", "game = \"guess\"\n")
	before, _ := filepath.Glob("*")
	for _, line := range []string{
		"evolve guess", "evolve guess --forecast --field field.csv --out new/run", "counter guess --field field.csv", "solve guess --out new/mix",
		"backtest guess field.csv field.csv", "experiment run study.toml --out new/study",
	} {
		o.want(1, line, "only plays matches")
		if after, _ := filepath.Glob("*"); len(after) != len(before) {
			t.Fatalf("%s made a folder: %v", line, after)
		}
	}
}

// everyCommand has a line for each way to use a game.
var everyCommand = []string{
	"help pick", "play pick 1 2 --trace", "play pick 1 2 --rules rules.toml", "score pick 1 --field field.csv", "counter pick --field field.csv",
	"tournament pick field.csv", "tournament pick field.csv --schedule league", "tournament pick field.csv --match 1 2",
	"evolve pick --population 4 --generations 1 --start field.csv", "solve pick --iterations 1", "backtest pick field.csv field.csv",
	"experiment run study.toml",
}

func TestFailureInAnyMethodIsAnError(t *testing.T) {
	o := newOutside(t)
	// A command that a method does not fail does all its work, so such pairs are left out.
	for method, commands := range map[string]string{
		"Parse": "play|score|counter|tournament|evolve|backtest", "Format": "help|play|score|counter|tournament|evolve|solve|backtest",
		"Play": "play|score|counter|tournament|evolve|solve|backtest|experiment", "Random": "help|counter|evolve|solve|backtest|experiment",
		"Mutate": "counter|evolve|solve|backtest", "Cross": "counter|evolve", "Trace": "--trace|--match", "Close": "help|play|tournament|experiment",
	} {
		for _, line := range everyCommand {
			if !regexp.MustCompile(commands).MatchString(line) {
				continue
			}
			line += " --quiet --seed 1"
			o.fault = func(called string) {
				if called == method {
					games.Fail(errors.New("the pipe has closed"))
				}
			}
			if status, _, stderr := o.run(line); status != exitFailure || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, "the pipe has closed") {
				t.Errorf("%s, with Fail in %s: status %d, with:\n%s", line, method, status, stderr)
			}
			o.fault = func(called string) {
				if called == method {
					panic("out of bounds")
				}
			}
			var stdout, stderr strings.Builder // the stack names our packages
			if status := o.app(&stdout, &stderr).run(strings.Fields(line)); status != exitFailure || !strings.Contains(stderr.String(), "panic: out of bounds") || o.open.Swap(0) != 0 {
				t.Errorf("%s, with a panic in %s: status %d, with:\n%s", line, method, status, &stderr)
			}
		}
	}
}

func TestFailureToCloseIsReported(t *testing.T) {
	o := newOutside(t)
	o.closeErr = errors.New("the pipe is stuck")
	o.write("bad.toml", "most = 7\nleast = 1\n")
	o.want(1, "tournament pick field.csv", "Ada", "duel: cannot close pick: the pipe is stuck")
	o.want(1, "play pick 1 9", "not a legal entry", "the pipe is stuck")
	o.want(1, "play pick 1 2 --rules rules.toml", "the pipe is stuck")
	o.want(1, "play pick 1 2 --rules bad.toml", "line 2", "the pipe is stuck")
	o.want(1, "evolve --help", "the pipe is stuck")
}

func TestMatchCallsTheFirstNamedA(t *testing.T) {
	o := newOutside(t)
	o.want(0, "tournament pick field.csv --match Ada Cy", "A is Ada and B is Cy", "A picks 1 and B picks 4. A tie is rare.")
	o.want(0, "tournament pick field.csv --match Cy Ada", "A is Cy and B is Ada", "B picks 1 and A picks 4. A tie is rare.")
}

func TestSkippedRowsTakeOneLineWhenQuiet(t *testing.T) {
	o := newOutside(t)
	o.write("field.csv", "name,entry\n"+strings.Repeat("Ada,1\nBo,2\nCy,9\n", 12))
	for _, line := range []string{"tournament pick field.csv", "score pick 1 --field field.csv"} {
		_, _, loud := o.run(line)
		_, _, quiet := o.run(line + " --quiet")
		if strings.Count(loud, "skipped") != 11 || strings.Count(quiet, "skipped") != 1 || !strings.Contains(quiet, "12 rows skipped, of which the first is line 4") {
			t.Errorf("%s says:\n%s\nand with --quiet:\n%s", line, loud, quiet)
		}
	}
}

func TestWildcardsAreExpandedWhereTheShellDoesNot(t *testing.T) {
	o := newOutside(t)
	o.want(1, "tournament pick f*.csv", "f*.csv")
	o.wildcards = true
	o.write("rounds[1]/a.csv", "1\n2\n")
	o.write("rounds[1]/b.CSV", "3\n4\n5\n")
	o.write("rounds[1]/.hidden.csv", "1\n")
	o.want(0, "score pick 1 --field rounds[1]/*.csv", "Places are out of 6")
	o.want(0, "tournament pick --match Ada Cy f????.csv", "A is Ada")
	o.want(2, "tournament pick rounds[1]/*", "unexpected argument")
	o.want(1, "tournament pick none*.csv", "none*.csv")
	o.want(1, "play pick * 1", `"*" is not a legal entry`)
	for _, shard := range []string{"1", "2"} {
		o.want(0, "experiment run study.toml --seed 1 --shard "+shard+"/2 --out shards/"+shard, "duel experiment merge")
	}
	o.want(0, "experiment merge shards/* --out merged", "2 runs")
}

// After a double click on Windows, cobra prints its hint in this way and then exits.
func TestWhatCobraPrintsIsNotHeldBack(t *testing.T) {
	var stdout, stderr strings.Builder
	(&outside{T: t}).app(&stdout, &stderr).rootCommand().Print(cobra.MousetrapHelpText)
	if stdout.String() != cobra.MousetrapHelpText {
		t.Errorf("got %q", &stdout)
	}
}

func TestMainRefusesNamesThatCannotBeTyped(t *testing.T) {
	named := func(name string) Game { return Bind(games.Kind[int]{Name: name}) }
	for _, c := range []struct {
		program string
		games   []Game
		want    string
	}{
		{"duel", nil, "at least one game"},
		{"my duel", []Game{named("pick")}, `not "my duel"`},
		{"duel", []Game{named("a/b")}, `not "a/b"`},
		{"duel", []Game{named("pick"), named("Pick")}, "two games named"},
	} {
		var stdout, stderr strings.Builder
		if status := newApp(t.Context(), c.program, c.games, nil, &stdout, &stderr).run(nil); status != exitFailure || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("status %d, with %q; want %q", status, &stderr, c.want)
		}
	}
}

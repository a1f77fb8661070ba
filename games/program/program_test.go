package program_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
	"github.com/contender/contender/games/program"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/toy"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "toy" {
		toy.Program()
		return
	}
	os.Exit(m.Run())
}

const digits = "[entry]\nkind = 'integers'\nlength = 2\nmin = 0\nmax = 9\n"

// A setup is an open game file, in a folder of its own, whose program is toy.Program.
type setup struct {
	*games.Capabilities[program.Entry]
	t      *testing.T
	file   *program.File
	folder string
}

func write(t *testing.T, path, contents string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(contents), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t *testing.T, way, keys string) setup {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return openText(t, fmt.Sprintf("command = [%q, 'toy', %q]\n%s", self, way, keys))
}

// openText also sees to it that no process outlives the test.
func openText(t *testing.T, contents string) setup {
	t.Helper()
	folder := t.TempDir()
	file, err := program.Read(write(t, filepath.Join(folder, "toy.toml"), "match_seconds = 0.00005\n"+contents))
	if err != nil {
		t.Fatal(err)
	}
	game, err := file.Kind().Load(games.RuleChoice{})
	if err != nil {
		t.Fatal(err)
	}
	s := setup{game, t, file, folder}
	t.Cleanup(func() {
		if err := game.Close(); err != nil {
			t.Error(err)
		}
		s.wantNoneRunning()
	})
	return s
}

// await fails the test unless a condition soon holds. A killed grandchild takes a moment to go.
func (s setup) await(what string, holds func(started, alive int) bool) {
	for began := time.Now(); !holds(toy.Running(s.folder)); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > 20*time.Second {
			s.t.Error("waited in vain for " + what)
			return
		}
	}
}

func (s setup) wantNoneRunning() {
	s.await("every process to end", func(_, alive int) bool { return alive == 0 })
}

func (s setup) entry(notation string) program.Entry {
	s.t.Helper()
	entry, err := s.Parse(notation)
	if err != nil {
		s.t.Fatal(err)
	}
	return entry
}

func (s setup) requests() []string {
	log, _ := os.ReadFile(filepath.Join(s.folder, "requests"))
	return strings.Fields(string(log))
}

// breakAfterOne plays a match, after which the program commits a fault.
func (s setup) breakAfterOne(fault string) {
	write(s.t, filepath.Join(s.folder, "fault"), fault)
	s.Play(s.entry("0,0"), s.entry("0,0"), 0)
}

func (s setup) try(ctx context.Context) error {
	return parallel.Guard(func() error { s.WithContext(ctx).Play(s.entry("1,2"), s.entry("3,4"), 1); return nil })
}

func TestEveryKindOfEntryConformsAndTravelsAsJSON(t *testing.T) {
	for _, c := range []struct{ keys, a, b, request string }{
		{digits, "7 0", "[3,1]", `{"a":[7,0],"b":[3,1],`},
		{"[entry]\nkind='reals'\nlength=2\nmin=-1\nmax=1", "1e-7,-1", ".50,0", `{"a":[1e-07,-1],"b":[0.5,0],`},
		{"[entry]\nkind='allocation'\nlength=2\ntotal=9", "9,0", "4,5", `{"a":[9,0],"b":[4,5],`},
		{"[entry]\nkind='letters'\nlength=2\nalphabet='R\"é'", `r"`, "éé", `{"a":"R\"","b":"\u00e9\u00e9",`},
		{"[entry]\nkind='text'", `$(x);\y`, "🙂", `{"a":"$(x);\\y","b":"\ud83d\ude42",`},
	} {
		s := open(t, "plain", c.keys)
		s.Play(s.entry(c.a), s.entry(c.b), 1)
		if got := s.requests()[0]; !strings.HasPrefix(got, c.request) {
			t.Errorf("the request is %s, want %s…", got, c.request)
		}
		if s.Breeds == strings.Contains(c.keys, "text") {
			t.Errorf("Breeds is %t for %s", s.Breeds, c.keys)
		}
		s = open(t, "plain", "certain = true\n"+c.keys)
		gametest.Test(t, s.Capabilities, s.entry(c.a), s.entry(c.b))
	}
}

func TestOneSeedGivesOneResultOnAnyWorkers(t *testing.T) {
	// The second breaks its promises, and is still repeatable.
	for _, c := range [][2]string{{"lucky", ""}, {"unfair", "certain = true\n"}} {
		var results [2]*evolve.Result[program.Entry]
		for i, workers := range []int{1, 3} {
			s := open(t, c[0], c[1]+digits)
			settings := evolve.Settings{Seed: 1, Population: 24, Generations: 2, Repeats: 1, Finalists: new(0), Yardstick: new(0)}
			var err error
			if results[i], err = evolve.Run(t.Context(), s.Capabilities, evolve.Options[program.Entry]{Settings: settings, Control: evolve.Control{Workers: workers}}); err != nil {
				t.Fatal(err)
			}
			if started, _ := toy.Running(s.folder); started < 1 || started > workers {
				t.Errorf("%d processes for %d workers", started, workers)
			}
		}
		if !reflect.DeepEqual(results[0], results[1]) {
			t.Errorf("%s: the runs differ", c[0])
		}
	}
}

func TestAPairWithoutLuckIsPlayedOnce(t *testing.T) {
	for keys, want := range map[string]int{"": 10 * 11 / 2, "seats_matter = true\n": 10 * 10} {
		s := open(t, "plain", "certain = true\n"+keys+digits)
		var entries []program.Entry
		for i := range 60 {
			entries = append(entries, s.entry(fmt.Sprint(i%10, ",0")))
		}
		for seed := range games.Seed(2) {
			slices.Reverse(entries)
			totals, err := arena.RoundRobin(t.Context(), s.Capabilities, entries, arena.Options{Seed: seed, Repeats: 3, Workers: 4})
			if err != nil {
				t.Fatal(err)
			}
			for i, total := range totals {
				if digit := entries[i].String()[0] - '0'; total.Wins != 3*6*float64(digit) || total.Ties != 3*5 {
					t.Fatalf("%s has %+v", entries[i], total)
				}
			}
		}
		if got := len(s.requests()); got != want {
			t.Errorf("with %q, %d requests, want %d", keys, got, want)
		}
	}
}

func TestSeatsThatMatterAreAddedUp(t *testing.T) {
	s := open(t, "unfair", "seats_matter = true\n"+digits)
	if got, want := s.Play(s.entry("1,0"), s.entry("2,0"), 1), games.Decide(2*'1'+10, 2*'2'+10); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestABatchLargerThanItsPipesDoesNotStall(t *testing.T) {
	s := open(t, "plain", digits)
	if got := s.Meet(s.entry("2,0"), s.entry("1,0"), 1, 9000); got.Wins != 9000 {
		t.Errorf("got %+v", got)
	}
}

func TestAFaultIsOneClearErrorAndLeavesNothingRunning(t *testing.T) {
	for fault, want := range map[string]string{
		"die":                           "ended before it answered (exit status 3)",
		"hang":                          "gave no answer in 1.5s; it hangs",
		"buffer":                        "it must flush its output after each answer",
		"unended":                       "must end each answer with a line break",
		"twice":                         "printed more lines than it was sent requests",
		"flood":                         "bytes without ending the line",
		"round 1":                       `printed "round 1" where an answer`,
		`{"points": [NaN, 1]}`:          "points must be finite",
		`{"points": [1, null]}`:         "points must be finite",
		`{"points": [1e200, 1]}`:        "points must be from",
		`{"points": [1, 2, 3]}`:         "an answer is one line of JSON",
		`{'points': [1, 2]}`:            "an answer is one line of JSON",
		`{"error": "no such\nrobot"}`:   "answered with an error: no such robot",
		`{"error": 7, "points": [1,2]}`: "answered with an error: 7",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			s := open(t, "plain", "timeout_seconds = 1.5\n"+digits)
			s.breakAfterOne(fault)
			got := fmt.Sprint(s.try(t.Context()))
			seed := strings.TrimSuffix(s.requests()[1][strings.LastIndex(s.requests()[1], ":")+1:], "}")
			for _, part := range []string{"toy: the program ", want, `last \x1b[1mwords`, `"1,2" against "3,4", with seed ` + seed} {
				if !strings.Contains(got, part) || strings.Count(got, "\n") != 3 {
					t.Errorf("want %q in four lines, got:\n%s", part, got)
				}
			}
			s.wantNoneRunning()
			if err := s.try(t.Context()); err != nil {
				t.Errorf("a new process should take over: %v", err)
			}
		})
	}
}

func TestTheErrorNamesTheMatchThatFailedAmongThoseWrittenAhead(t *testing.T) {
	s := open(t, "plain", "certain = true\n"+digits)
	write(t, filepath.Join(s.folder, "fault"), "die")
	field := arena.NewField(s.Capabilities, []program.Entry{s.entry("1,1"), s.entry("2,2"), s.entry("3,3")})
	_, err := field.Play(t.Context(), []program.Entry{s.entry("0,0")}, arena.Options{})
	if !strings.Contains(fmt.Sprint(err), `"0,0" against "2,2"`) {
		t.Errorf("got %v", err)
	}
	write(t, filepath.Join(s.folder, "fault"), "")
	if totals, err := field.Play(t.Context(), []program.Entry{s.entry("0,0")}, arena.Options{}); err != nil || totals[0].Losses != 3 {
		t.Errorf("once mended: %v, %v", totals, err)
	}
}

func TestAMissingProgramIsNamed(t *testing.T) {
	for command, want := range map[string]string{
		"no-such-program": "no-such-program", "./absent": "absent", "python3 game.py": "its own quotes", "toy.toml": `write "./toy.toml"`,
	} {
		s := openText(t, fmt.Sprintf("command = [%q]\n%s", command, digits))
		if got := fmt.Sprint(s.try(t.Context())); !strings.HasPrefix(got, "toy: the program cannot be started") || !strings.Contains(got, want) {
			t.Errorf("%s: got %s", command, got)
		}
	}
}

func TestMuchOnStandardErrorDoesNoHarm(t *testing.T) {
	s := open(t, "plain", digits)
	if s.breakAfterOne("shout"); s.try(t.Context()) != nil {
		t.Error("the match failed")
	}
}

func TestAnAnswerLeftOverFailsTheClose(t *testing.T) {
	s := open(t, "plain", digits)
	s.breakAfterOne("farewell")
	if err := errors.Join(s.try(t.Context()), s.Close()); !strings.Contains(fmt.Sprint(err), "the results may be wrong") {
		t.Errorf("got %v", err)
	}
}

func TestAContextOrACloseEndsAMatchThatHangs(t *testing.T) {
	for _, want := range []string{"context canceled", "toy has been closed"} {
		s := open(t, "plain", "timeout_seconds = 600\n"+digits)
		s.breakAfterOne("hang")
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		ended := make(chan error)
		go func() { ended <- s.try(ctx) }()
		s.await("the program's child", func(_, alive int) bool { return alive == 2 })
		if want == context.Canceled.Error() {
			cancel()
		} else if err := s.Close(); err != nil {
			t.Error(err)
		}
		if err := <-ended; fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
		s.wantNoneRunning()
	}
}

func TestAStoredGameStartsNothing(t *testing.T) {
	s := open(t, "plain", "[entry]\nkind='letters'\nlength=2\nalphabet='a\\\"é'")
	stored := s.Info.Rules.GameFile
	self, _ := os.Executable()
	forged := games.Script{Name: stored.Name, Text: fmt.Sprintf("command = [%q, 'toy']\n%s", self, stored.Text)}
	for _, text := range []games.Script{stored, forged} {
		kind, err := program.Stored(text)
		if err != nil {
			t.Fatal(err)
		}
		game, err := kind.Load(games.RuleChoice{})
		if err != nil || !reflect.DeepEqual(game.Info, s.Info) {
			t.Fatalf("got %+v, want %+v: %v", game.Info, s.Info, err)
		}
		err = parallel.Guard(func() error { game.Play(s.entry("aa"), s.entry("aa"), 0); return nil })
		if !strings.Contains(fmt.Sprint(err), "is not started for a stored game") {
			t.Errorf("got %v", err)
		}
	}
}

func TestCheckFindsEachBrokenPromise(t *testing.T) {
	for _, c := range []struct{ way, keys, want string }{
		{"lucky", digits, "processes: <nil>"},
		{"unfair", "certain = true\nseats_matter = true\n" + digits, "processes: <nil>"},
		{"plain", "certain = true\n[entry]\nkind = 'text'\nexamples = ['a', 'b']", "processes: <nil>"},
		{"plain", "[entry]\nkind = 'text'", "cannot make up entries"},
		{"forgetful", digits, "take all luck from the request's seed"},
		{"lucky", "certain = true\n" + digits, "says certain = true"},
		{"unfair", digits, "seats_matter = true"},
		{"unfair", "certain = true\n" + digits, "seats_matter = true"},
		{"plain", "certain = true\nconstant_sum = true\n" + digits, "constant_sum promises"},
		{"by-process", "certain = true\n" + digits, "in another"},
	} {
		s := open(t, c.way, c.keys)
		report, err := s.file.Check(t.Context())
		got := fmt.Sprint(err)
		if err == nil {
			last := report.Checks[len(report.Checks)-1]
			if got = fmt.Sprintf("%s: %v", last.Name, last.Err); report.Seconds <= 0 || report.Timed < 2 || report.Stated != 0.00005 {
				t.Errorf("the cost is %+v", report)
			}
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s with %q: got %s, want %s", c.way, c.keys, got, c.want)
		}
	}
}

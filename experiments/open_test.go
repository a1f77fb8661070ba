package experiments

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/experiments/internal/runner"
	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/games/throws"
	"github.com/contender/contender/internal/toy"
)

type toyRules struct {
	Size int `rule:"size"`
}

func toyGame[G games.Breeder[int]](name string, build func(size int) G) Game {
	sets := []games.RuleSet[toyRules]{{Name: "usual", Rules: toyRules{101}}}
	return NewGame(games.Define(name, "", sets, func(r toyRules) (games.Breeder[int], error) {
		if r.Size < 1 {
			return nil, fmt.Errorf("size must be positive")
		}
		return build(r.Size), nil
	}))
}

var known = []Game{
	NewGame(blotto.Kind()), NewGame(sunburn.Kind()), NewGame(hockey.Kind()), NewGame(throws.Kind()),
	toyGame("higher", toy.Higher), toyGame("circle", toy.Circle), toyGame("dice", toy.Dice),
}

func mustRead(t *testing.T, source string, others ...Game) *Experiment {
	t.Helper()
	e, err := Read("test.toml", strings.NewReader(source), slices.Concat(known, others))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// mustOpen opens an experiment's game until the test ends.
func mustOpen(t testing.TB, e *Experiment) *runner.Runner {
	t.Helper()
	r, err := runner.Open(e.file, e.game)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	return r
}

// lines turns "a; b" into two lines.
func lines(s string) string { return strings.ReplaceAll(s, "; ", "\n") }

func TestBadFiles(t *testing.T) {
	const measure, claim = "[[measure]]; name = 'm'; ", "[[claim]]; text = 't'; "
	// Each follows the line game = "sunburn".
	for _, c := range [][2]string{
		{"populaton = 5", `line 2: unknown key "populaton"; did you mean "population"\?`},
		{"rnus = 5", `line 2: unknown key "rnus".* did you mean "runs"\?`},
		{"zzzzzz = 5", `line 2: unknown key "zzzzzz"; choose from .*population`},
		{"shield_factor = 2", `line 2: unknown key "shield_factor"; did you mean "set.shield_factor"\?`},
		{"[sweep]; shield_facter = [2]", `line 3: unknown key "shield_facter"; did you mean "set.shield_factor"\?`},
		{claim + "populaton = 5", `line 4: .*did you mean "population", which goes at the top`},
		{claim + "abov = 5", `line 4: unknown key "abov"; did you mean "above"\?`},
		{"[[arm]]; nmae = 'a'", `line 3: unknown key "nmae"; did you mean "name"\?`},
		{"[[arm]]; name = 'a'; runs = 3", `line 4: .*goes at the top`},
		{"replicates = 3", `line 2: unknown key "replicates"; did you mean "runs"\?`},
		{"[sweep]; seed = [1, 2]", `line 3: "seed" is the same for every arm`},
		{"set.shield_factor = [1, 2]", `line 2: .*goes under \[sweep\]`},
		{"events = 5", `line 2: .*gladiatorial`},
		{"[[arm]]; name = 'a'; model = 'gladiatorial'; [[arm]]; name = 'b'; events = 5", `line 7: arm "b": .*gladiatorial`},
		{claim + "measure = 'drives = 1'; above = 0", `line 4: at character 8: write "=="`},
		{"[swep]", `line 2: unknown table "swep"; did you mean "sweep"\?`},
		{"[[claims]]", `line 2: unknown table "claims"; did you mean "claim"\?`},
		{"[claim]", `line 2: write \[\[claim\]\]`},
		{"[[sweep]]", `line 2: write \[sweep\]`},
		{"[rules]; slots = 3", `line 2: rules must be text in quotes, not a table`},
		{"format = 2; novelty = 1", `line 2: format is 2.*newer`},
		{"runs = 0", `line 2: runs must be a whole number from 1 to 1000000, not 0`},
		{"runs = 2.5", `line 2: runs must be a whole number`},
		{"runs = '2'", `line 2: runs .*not the text "2"`},
		{"seed = -1", `line 2: seed must be`},
		{"runs = 1; runs = 2", `line 3: not valid TOML`},
		{"population = [10, 20]", `line 2: .*goes under \[sweep\]`},
		{"population = 99999999999", `line 2: population must be a whole number from 2 to 1000000`},
		{"mutation_rate = nan", `line 2: mutation_rate must be a number from 0 to 1`},
		{"rules = 'bok'; set.slots = 4", `line 2: .*did you mean "book"`},
		{"set.slots = 4; set.shield_facter = 2; set.turn_limit = 9", `line 3: .*did you mean "shield_factor"`},
		{"set.turn_limit = 9; set.slots = 0; runs = 2", `line 3: .*slots must be from 1`},
		{"model = 'gladiator'; population = 8", `line 2: .*did you mean "gladiatorial"`},
		{"mutation = 'pont'; population = 8", `line 2: .*did you mean "point"`},
		{"model = 'gladiatorial'; population = 3; generations = 2", `line 3: .*at least 4`},
		{"study = 'x'", `line 2: unknown study`},
		{"against = 'x'", `line 2: there is no \[\[field\]\]`},
		{"budget = 10; local_search = 0.5", `line 3: .*does not go with a budget`},
		{"generations = 10000000; record_every = 1", `line 3: .*raise record_every`},
		{"[sweep]; set.slots = [4, 0]", `line 3: arm "slots=0": .*slots must be`},
		{"[sweep]; population = [4, 'x']", `line 3: population must be`},
		{"[sweep]; population = 4", `line 3: .*must be a list`},
		{"[sweep]; population = []", `line 3: .*must be a list`},
		{"[sweep]; population = [4, 4]", `line 3: .*"4" twice`},
		{"[sweep]; elite = [1,2,3,4,5,6,7,8,9,10,11]; sample = [1,2,3,4,5,6,7,8,9,10]; events = [1,2,3,4,5,6,7,8,9,10]", `line 5: .*more than 1000 arms`},
		{"runs = 600000; [sweep]; elite = [1, 2]", `line 2: with 2 arms, runs must be from 1 to 500000`},
		{"[sweep]; elite = [1]; [[arm]]; name = 'a'; elite = 2", `line 6: "elite" is swept on line 3`},
		{"[[arm]]; elite = 1", `line 2: .*needs the key "name"`},
		{"[[arm]]; name = 'a'; [[arm]]; name = 'a'", `line 4: the name "a" is already used on line 2`},
		{"[[arm]]; name = 'a'; [[arm]]; name = 'b'; budget = 5", `line 6: either every arm has a budget`},
		{"[[field]]; name = '../x'; random = 1", `line 3: name must be`},
		{"[[field]]; name = 'f'", `line 2: .*needs the key "file"`},
		{"[[field]]; name = 'f'; entries = ['GLM']", `line 4: entry "GLM"`},
		{"[[field]]; name = 'f'; file = 'absent.csv'", `line 4: .*absent.csv`},
		{measure + "formula = 'guns + lazers'", `line 4: .*did you mean "lasers"`},
		{measure + "formula = 'm'", `line 4: at character 1: unknown measure "m"`},
		{measure + "kind = 'matches'", `line 2: .*needs the key "against"`},
		{measure + "formula = '1'; track = true", `line 5: .*takes no track`},
		{measure + "kind = 'matches'; against = 'populaton'", `line 5: .*did you mean "population"`},
		{measure + "kind = 'matches'; against = 'ancestors'; generation = 9999", `line 6: there is no generation 9999`},
		{measure + "kind = 'bouts'; against = 'champion'; figure = 'wins'", `line 6: unknown figure`},
		{"[[measure]]; name = 'guns'; formula = '1'", `line 3: the name "guns" is taken`},
		{claim + "measure = 'guns'", `line 2: .*"above" or "below"`},
		{claim + "measure = 'guns'; above = 2; below = 1", `line 6: nothing is above`},
		{claim + "measure = 'gunz'; above = 2", `line 4: .*did you mean "guns"`},
		{claim + "measure = 'guns'; above = 2; arm = 'mian'", `line 6: .*did you mean "main"`},
		{claim + "measure = 'guns'; above = 2; versus = 'main'", `line 6: .*with itself`},
		{"[[chart]]; name = 'c'; measures = ['gunz']", `line 4: .*did you mean "guns"`},
		{measure + "kind = 'circles'; [[chart]]; name = 'c'; measures = ['m']", `line 7: m is taken only at the end`},
	} {
		_, err := Read("f.toml", strings.NewReader(lines("game = 'sunburn'; "+c[0])), known)
		if err == nil || !regexp.MustCompile(`^f.toml: `+c[1]).MatchString(err.Error()) {
			t.Errorf("%s:\n got %v\nwant %s", c[0], err, c[1])
		}
	}
	for source, want := range map[string]string{
		" \n": "is empty", "runs = 1": "names no game", "\ngame = 'sunbrun'": `line 2: unknown game "sunbrun"; did you mean "sunburn"?`,
		"gmae = 'sunburn'": `line 1: unknown key "gmae"; did you mean "game"?`,
	} {
		if _, err := Read("f.toml", strings.NewReader(source), known); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func TestArmsAndSweepMultiply(t *testing.T) {
	e := mustRead(t, lines("game = 'sunburn'; population = 10; set.slots = 5; [sweep]; set.shield_factor = [1, 2]; "+
		"[[arm]]; name = 'a'; [[arm]]; name = 'b'; population = 12; rules = 'book'; [arm.set]; slots = 6"))
	var got []string
	for _, a := range mustOpen(t, e).File.Arms {
		got = append(got, fmt.Sprint(a.Name, ": ", a.Settings.Population, ", ", a.Rules))
	}
	want := []string{
		"a, shield_factor=1: 10, tournament, slots=5, shield_factor=1", "a, shield_factor=2: 10, tournament, slots=5, shield_factor=2",
		"b, shield_factor=1: 12, book, slots=6, shield_factor=1", "b, shield_factor=2: 12, book, slots=6, shield_factor=2",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestModelsShareAFile(t *testing.T) {
	e := mustRead(t, lines("game = 'sunburn'; events = 7; elite = 3; [sweep]; model = ['gladiatorial', 'generational']"))
	arms := mustOpen(t, e).File.Arms
	a, b := arms[0].Settings, arms[1].Settings
	if got := []int{a.Events, *a.Elite, b.Events, *b.Elite}; !slices.Equal(got, []int{7, 0, 0, 3}) {
		t.Errorf("the arms' events and elites are %v", got)
	}
}

func FuzzRead(f *testing.F) {
	for _, builtin := range Builtins() {
		f.Add(builtin.Text)
	}
	fixture, err := os.ReadFile("testdata/format-1.toml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(fixture))
	f.Fuzz(func(t *testing.T, source string) {
		// Whatever a file names, only this one is opened.
		file, err := spec.Parse(strings.NewReader(source), func(string) []string { return nil }, spec.Locator{Field: func(*spec.Field) string { return "testdata/rivals.csv" }, Script: func(int, string) string { return "" }})
		if err != nil {
			return
		}
		if game, unknown := findGame(file.Game, known); unknown == nil {
			_, err = runner.Open(file, game)
		}
		if err != nil && strings.Contains(err.Error(), "panic: ") && strings.Contains(err.Error(), "goroutine") {
			t.Fatal(err)
		}
		if err == nil && len(file.Arms)*file.DefaultRuns == 0 {
			t.Fatal("an experiment with nothing to run was accepted")
		}
	})
}

func TestOpenKeepsToTheKnownGames(t *testing.T) {
	only := []Game{NewGame(blotto.Kind())}
	t.Chdir(t.TempDir())
	for _, name := range []string{"sunburn-4.7", "sunburn-4.8", "4.7"} {
		if _, err := Open(name, only); err == nil || !strings.HasSuffix(err.Error(), "choose from blotto-cycling, blotto-models, blotto-search") {
			t.Errorf("%s: got %v, want only Blotto's experiments offered", name, err)
		}
	}
	for file, want := range map[string]string{"sunburn-4.7": "sunburn-4.7", "MINE.TOML": "MINE"} {
		if err := os.WriteFile(file, []byte(`game = "blotto"`), 0o666); err != nil {
			t.Fatal(err)
		}
		if e, err := Open(file, only); err != nil || e.name != want {
			t.Errorf("%s: got %+v, %v, want the file, named %s", file, e, err, want)
		}
	}
}

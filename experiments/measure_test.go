package experiments

import (
	"context"
	"fmt"
	"html"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

// profiled is a toy game whose one trait is the entry itself, and which has a study.
type profiled struct{ toy.Game }

func (profiled) Traits() []games.Trait           { return []games.Trait{{Name: "n"}} }
func (profiled) Profile(n int, values []float64) { values[0] = float64(n) }

func (g profiled) Studies() []games.Study {
	run := func(context.Context, games.Seed, int) (games.Findings, error) {
		return games.Findings{
			Sections: []games.Section{{Title: "Entries", Notes: []string{"All counted"}}},
			Figures:  []games.Figure{{Name: "entries", Values: []float64{float64(g.Size)}}},
		}, nil
	}
	return []games.Study{{Name: "sample", Figures: []string{"entries"}, Run: run}, {Name: "count", Exact: true, Figures: []string{"entries"}, Run: run}}
}

var profiledGame = toyGame("profiled", func(size int) profiled { return profiled{toy.Higher(size)} })

func wantFinals(t *testing.T, arm Arm, want map[string]float64) {
	t.Helper()
	for name, x := range want {
		if got, ok := arm.Final[name]; !ok || math.Abs(got.Mean-x) > 1e-6 {
			t.Errorf("%s is %+v, want %v", name, got, x)
		}
	}
}

// The population starts as 1, 2, 3 and 6, where the higher number wins. Without
// crossover or mutation, and with strong selection, it ends as all 6.
func TestMeasuresWorkedOnPaper(t *testing.T) {
	measure := func(name, keys string) string { return "[[measure]]; name = '" + name + "'; " + keys + "; " }
	result := mustRun(t, mustRead(t, lines("game = 'profiled'; runs = 2; population = 4; generations = 2; start = 'first'; "+
		"selection = 100; crossover_rate = 0; mutation_rate = 0; "+
		"[[field]]; name = 'first'; entries = ['1', '2', '3', '6']; "+
		measure("big", "kind = 'mean'; formula = 'n > 2'")+
		measure("spread", "kind = 'deviation'; formula = 'n'")+
		measure("twice", "formula = '2 * n'")+
		measure("score", "kind = 'matches'; subject = 'population'; against = 'first'; track = true")+
		measure("edge", "kind = 'matches'; against = 'ancestors'; figure = 'edge'; repeats = 3")+
		measure("lost", "kind = 'matches'; entry = '2'; against = 'first'; figure = 'losses'")+
		measure("reply", "kind = 'reply'; against = 'champion'")+
		measure("setbacks", "kind = 'setbacks'")+
		measure("late", "formula = 'edge + n'")), profiledGame), Options{})
	wantFinals(t, result.Arms[0], map[string]float64{
		"n": 6, "big": 1, "spread": 0, "twice": 12, "score": 0.875, "edge": 0.75, "lost": 0.5, "reply": 1, "setbacks": 0, "late": 6.75, "draws": 1,
	})
	history := contents(t, result.Folder)["history.csv"]
	header, rest, _ := strings.Cut(history, "\n")
	first, _, _ := strings.Cut(rest, "\n")
	if header != "arm,run,generation,n,diversity,draws,fitness,matches,big,spread,twice,score" || first != "main,1,0,3,1,0,1,6,0.5,2.1602469,6,0.5" {
		t.Errorf("the history is:\n%s", history)
	}
}

func TestBouts(t *testing.T) {
	measure := func(name, entry, keys string) string {
		return "[[measure]]; kind = 'bouts'; name = '" + name + "'; entry = '" + entry + "'; " + keys + "; "
	}
	result := mustRun(t, mustRead(t, lines("game = 'sunburn'; set.slots = 2; runs = 1; population = 4; generations = 1; "+
		"[[field]]; name = 'unarmed'; entries = ['DD1']; [[field]]; name = 'armed'; entries = ['LL1']; "+
		measure("melee_kills", "LL1", "against = 'unarmed'; figure = 'kills'")+
		measure("duel_kills", "LL1", "against = 'unarmed'; figure = 'kills'; group = 2")+
		measure("safe", "LL1", "against = 'unarmed'")+
		measure("doomed", "DD1", "against = 'armed'; group = 2"))), Options{Shard: Shard{1, 2}, Seed: new(games.Seed(1))})
	wantFinals(t, result.Arms[0], map[string]float64{"melee_kills": 5, "duel_kills": 1, "safe": 1, "doomed": 0})
}

func TestBudgetIsNeverOverspent(t *testing.T) {
	// A generation's round robin takes 45 matches in one arm and 190 in the other.
	source := lines("game = 'circle'; runs = 1; budget = 400; record_every = 100; [sweep]; population = [10, 20]")
	result := mustRun(t, mustRead(t, source), Options{})
	var got []string
	for line := range strings.Lines(contents(t, result.Folder)["history.csv"]) {
		cells := strings.Split(strings.TrimSpace(line), ",")
		got = append(got, cells[3]+":"+cells[len(cells)-1])
	}
	if want := "spent:matches 0: 100:90 200:180 300:270 400:360 0: 100: 200:190 300:190 400:380"; strings.Join(got, " ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
	_, err := mustRead(t, strings.Replace(source, "400", "100", 1)).Run(t.Context(), Options{Folder: t.TempDir()})
	wantError(t, err, "takes 190 matches, over the budget of 100")
}

func TestOneRunOfAnExactStudySettlesAClaim(t *testing.T) {
	result := mustRun(t, mustRead(t, lines("game = 'profiled'; runs = 1; study = 'count'; [sweep]; set.size = [3, 5]; "+
		"[[claim]]; text = 't'; measure = 'entries'; above = 4; "+
		"[[claim]]; text = 't'; measure = 'entries'; versus = 'size=3'; above = 1"), profiledGame), Options{})
	for i, want := range []Verdict{DoesNotHold, Holds, Holds} {
		if result.Claims[i].Verdict != want {
			t.Errorf("got %+v, want %s", result.Claims[i], want)
		}
	}
	if !strings.Contains(contents(t, result.Folder)["report.html"], "All counted") {
		t.Error("the report lacks the study's findings")
	}
}

func TestArmsAreComparedTheRightWayRound(t *testing.T) {
	result := mustRun(t, mustRead(t, lines("game = 'profiled'; runs = 6; seed = 1; population = 6; generations = 2; [sweep]; set.size = [10, 1000, 100000]; "+
		"[[claim]]; text = 't'; measure = 'n'; arm = 'size=1000'; versus = 'size=10'; above = 0"), profiledGame), Options{})
	c, finding := result.Comparisons[0], result.Claims[0]
	gap := result.Arms[1].Final["n"].Mean - result.Arms[0].Final["n"].Mean
	if c.Measure != "n" || c.Arm != "size=1000" || math.Abs(c.Difference.Mean-gap) > 1e-3 || *c.Effect < 2 || c.AdjustedP < c.P || c.AdjustedP > 0.01 {
		t.Errorf("the means differ by %v, but the comparison is %+v", gap, c)
	}
	if finding.Verdict != Holds || finding.Measured != c.Difference {
		t.Errorf("the claim is %+v", finding)
	}
}

func TestEstimateString(t *testing.T) {
	for want, e := range map[string]Estimate{
		"10.70 ± 0.31": {10.7, 10.39, 11.01, 20}, "24972 ± 529": {24972.3, 24443.3, 25501.3, 20},
		"0.10 (0.01 to 0.32)": {0.1, 0.012, 0.317, 20}, "0.1235": {0.123456, 0.123456, 0.123456, 1}, "": {},
	} {
		if got := e.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestClaimsAreNoStrongerThanTheirEvidence(t *testing.T) {
	// In each run every entry is 0, or below the size of 1,000. No run's mean is over 5,000.
	const top = "game = 'profiled'; seed = 1; population = 2; generations = 1; [sweep]; set.size = [1, 1000]; " +
		"[[measure]]; name = 'big'; formula = 'n > 5000'; [[measure]]; name = 'bigs'; kind = 'mean'; formula = 'n > 5000'; "
	const alone, versus = "; arm = 'size=1000'", "; arm = 'size=1000'; versus = 'size=1'"
	const nearZero = "; above = -0.01; below = 0.01"
	type claim struct {
		keys   string
		want   Verdict
		high   float64 // unless 0
		caveat string
	}
	for runs, claims := range map[int][]claim{
		4: {
			{"measure = 'n > 5000'" + versus + nearZero, Inconclusive, 0.4899, ""},
			{"measure = 'big'" + versus + nearZero, Inconclusive, 0.4899, ""},
			{"measure = 'big'" + alone + nearZero, Inconclusive, 0.6024, ""},
			{"measure = 'n > 0'" + versus + "; above = 0", Holds, 1, ""},
			{"measure = 'matches'" + versus + nearZero, Inconclusive, 0, "too few runs to judge"},
			{"measure = 'n'" + versus + "; above = -5000", Inconclusive, 0, "too few runs to judge"},
		},
		10: {
			{"measure = '100 * big'" + alone + "; below = 1", Inconclusive, 30.8497, ""},
			{"measure = '1 - (n > 5000)'" + alone + "; above = 0.99", Inconclusive, 1, ""},
			{"measure = '(n > 5000) - (n > 6000)'" + alone + nearZero, Inconclusive, 0.3085, ""},
			{"measure = 'bigs'" + versus + nearZero, Inconclusive, 0.2775, "unlike any seen"},
			{"measure = 'bigs'" + alone + "; below = 0.5", Holds, 0.3085, "unlike any seen"},
			{"measure = 'matches'" + versus + nearZero, Holds, 0, "the same in every run"},
			{"measure = 'n / big'" + alone + "; above = 0", Inconclusive, 0, "no run with a value"},
			{"measure = 'n / (n > 850)'" + alone + "; above = 0", Inconclusive, 0, "of 10 runs have a value"},
			{"measure = 'n / (n > 450)'" + alone + "; above = 0", Holds, 0, "of 10 runs have a value"},
		},
	} {
		source := top
		for _, c := range claims {
			source += "[[claim]]; text = 't'; " + c.keys + "; "
		}
		result := mustRun(t, mustRead(t, lines(source), profiledGame), Options{Runs: runs})
		files, sections := contents(t, result.Folder), result.Sections()
		csv, terminal := strings.Split(files["claims.csv"], "\n")[1:], sections[len(sections)-1].Rows
		for i, c := range claims {
			got := result.Claims[i]
			if got.Verdict != c.want || c.high != 0 && math.Abs(got.Measured.High-c.high) > 1e-4 || !strings.HasSuffix(got.Caveat, c.caveat) || (got.Caveat == "") != (c.caveat == "") {
				t.Errorf("%d runs, %s: got %+v", runs, c.keys, got)
			}
			evidence := strings.TrimSpace(terminal[2*i+1][1])
			if !strings.HasSuffix(csv[i], ","+string(c.want)) || terminal[2*i][0] != string(c.want) || !strings.Contains(evidence, got.Measured.String()) ||
				!strings.HasSuffix(evidence, got.Caveat) || !strings.Contains(html.UnescapeString(files["report.html"]), evidence) {
				t.Errorf("%s: the outputs disagree: %s; %s", c.keys, csv[i], evidence)
			}
		}
		if big := result.Arms[1].Final["big"]; runs == 4 && big != result.Claims[2].Measured {
			t.Errorf("the share is %+v in the arm, and %+v in the claim", big, result.Claims[2].Measured)
		}
	}
}

func TestOneRunOfASampledStudySettlesNothing(t *testing.T) {
	source := lines("game = 'profiled'; runs = 1; study = 'sample'; [[claim]]; text = 't'; measure = 'entries'; above = 4")
	if got := mustRun(t, mustRead(t, source, profiledGame), Options{}).Claims[0]; got.Verdict != Inconclusive {
		t.Errorf("got %+v", got)
	}
}

// In this game a player earns its own number twice and the opponent's three
// times, so the higher number always trails in a match, yet ranks higher among
// its like. Each generation's champion is at least the last's.
func TestMeasuresGoByTheGamesOwnRanking(t *testing.T) {
	game := toyGame("giving", func(size int) toy.Game {
		g := toy.Higher(size)
		g.Match = func(a, b int, _ games.Seed) games.Outcome { return games.Decide(float64(2*a+3*b), float64(3*a+2*b)) }
		g.Facts.Ranking = games.ByPoints
		return g
	})
	e := mustRead(t, lines("game = 'giving'; set.size = 20; runs = 2; seed = 1; population = 4; elite = 1; generations = 8; start = 'f'; against = 'f'; "+
		"[[field]]; name = 'f'; entries = ['1', '3']; [[measure]]; name = 'reply'; kind = 'reply'; against = 'f'; [[measure]]; name = 'setbacks'; kind = 'setbacks'"), game)
	result := mustRun(t, e, Options{Runs: 1})
	// The best reply, 19, scores 44 where the field scores 10.
	wantFinals(t, result.Arms[0], map[string]float64{"reply": 34, "setbacks": 0})
	if matrix := result.summary.Tallies[0].First.Champions; !matrix.OwnPoints || matrix.Edges[8][0] <= matrix.Edges[0][0] {
		t.Errorf("the champions' matrix is %+v", matrix)
	}

	// A folder from before the manifest listed its arms holds leads, so its new runs do too, and it says so.
	dir := t.TempDir()
	write(t, filepath.Join(dir, "experiment.json"), fmt.Sprintf(`{"format": 1, "design": %q, "seed": 1, "runs": 1}`, e.file.Hash()))
	write(t, filepath.Join(dir, "experiment.toml"), string(e.file.Text))
	old, err := Resume(t.Context(), dir, []Game{game}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range []*Result{old, mustRun(t, e, Options{Folder: dir})} {
		wantFinals(t, result.Arms[0], map[string]float64{"reply": -17})
	}
	if !strings.Contains(contents(t, dir)["report.html"], "not how the game ranks") {
		t.Error("the report does not say what the old measures are")
	}
}

func TestSizedSettingsThatDifferAreShown(t *testing.T) {
	source := lines("game = 'dice'; runs = 1; seed = 1; generations = 1; repeats = 1; sample = 3; [sweep]; population = [10, 200]")
	result := mustRun(t, mustRead(t, source), Options{})
	small, large := result.Arms[0].Settings["elite"], result.Arms[1].Settings["elite"]
	sections := result.Sections()
	sized := sections[len(sections)-1]
	if i := slices.Index(sized.Header, "elite"); small == large || i < 0 || sized.Rows[1][i] != large || slices.Contains(sized.Header, "population") {
		t.Errorf("the elites are %s and %s, and the terminal has %v", small, large, sized)
	}
	if manifest := contents(t, result.Folder)["experiment.json"]; !strings.Contains(manifest, `"elite": "`+large+`"`) {
		t.Errorf("the manifest is %s", manifest)
	}
	if keys := mustOpen(t, mustRead(t, "elite = 2\nselection = 2\n"+source)).File.SizedApart(); keys != nil {
		t.Errorf("with all set, the arms differ in %v", keys)
	}
}

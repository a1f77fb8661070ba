package blotto_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/gametest"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/parallel"
)

type scriptGame = *games.Capabilities[blotto.Entry]

func loadScript(text string, settings ...games.Setting) (scriptGame, error) {
	return blotto.Kind().Load(games.RuleChoice{Script: games.Script{Name: "twist.star", Text: text}, Settings: settings})
}

func mustLoadScript(t *testing.T, text string, settings ...games.Setting) scriptGame {
	t.Helper()
	game, err := loadScript(text, settings...)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func loadScriptFile(t *testing.T, path string, settings ...games.Setting) scriptGame {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return mustLoadScript(t, string(text), settings...)
}

func playTyped(t *testing.T, game scriptGame, a, b string) games.Outcome {
	t.Helper()
	var entries [2]blotto.Entry
	for i, typed := range []string{a, b} {
		var err error
		if entries[i], err = game.Parse(typed); err != nil {
			t.Fatalf("%s: %v", typed, err)
		}
	}
	return game.Play(entries[0], entries[1], 0)
}

const (
	examples = "../../docs/examples/"
	tens     = "10,10,10,10,10,10,10,10,10,10"
)

func TestExampleScriptsScoreAsOnPaper(t *testing.T) {
	const (
		ends    = "12,12,12,0,0,0,0,0,32,32"   // against tens, wins 1-3, 9 and 10, and loses 4-8
		broken  = "11,11,10,11,11,0,0,0,23,23" // wins 1, 2, 4, 5, 9 and 10, ties 3, and loses 6-8
		top     = "0,0,0,0,0,0,25,25,25,25"
		doubles = "20,19,5,6,0,0,10,10,10,20"
	)
	for _, c := range []struct {
		script, a, b string
		mine, theirs float64
	}{
		{"three-in-a-row", ends, tens, 55, 0},
		{"three-in-a-row", broken, tens, 1 + 2 + 4 + 5, 6 + 7 + 8 + 9 + 10},
		{"first-to-20", ends, tens, 1 + 2 + 3, 4 + 5 + 6 + 7},
		{"first-to-20", top, tens, 0, 21},
		{"first-to-20", "9,10,10,10,10,10,10,10,10,11", tens, 10, 1},
		{"lead", "13,12,7,8,10,10,10,10,0,20", tens, 1 + 10, 3 + 9},
		{"ratio", doubles, tens, 1 + 10, 3 + 5 + 6},
		{"ratio", doubles, top, 1 + 2 + 3 + 4, 7 + 8 + 9},
		{"streak-bonus", ends, tens, 25 + (1 + 2) + 1, 30 + (1 + 2 + 3 + 4)},
		{"streak-bonus", broken, tens, 31 + 1 + 1 + 1, 21 + (1 + 2)},
		{"cursed-town", ends, tens, 25, 4 + 5 + 6 - 7 + 8},
		{"cursed-town", "0,0,0,0,0,0,100,0,0,0", tens, -7, 48},
		// The leads are 30, 5, -8, -14, -7, -3, -1, and then none.
		{"survivors", "40,0,0,0,10,10,10,10,10,10", tens, 1 + 2, 3 + 4 + 5 + 6 + 7},
		{"costly-soldiers", "0,0,0,0,0,0,0,0,0,11", tens, 10 - 3.3, 45 - 30},
		{"costly-soldiers", ends, tens, -5, 0},
		{"never-decreasing", top, tens, 34, 21},
		{"two-numbers", top, tens, 34, 21},
		{"spring-cup", broken, tens, 31 + 3*3 + 1.5, 21 + 2*3 + 1.5},
	} {
		game := loadScriptFile(t, examples+c.script+".star")
		got, want := playTyped(t, game, c.a, c.b), games.Decide(c.mine, c.theirs)
		if math.Abs(got.Points[0]-c.mine)+math.Abs(got.Points[1]-c.theirs) > 1e-12 || got.Wins != want.Wins || got.Losses != want.Losses {
			t.Errorf("%s: %s against %s gives %v, want %v", c.script, c.a, c.b, got, want)
		}
	}
}

func TestExampleScriptsRefuseWithTheirReason(t *testing.T) {
	for script, want := range map[string]string{
		"never-decreasing": "town 10 has fewer soldiers than town 9",
		"two-numbers":      "more than two different numbers",
		"spring-cup":       "more than 40 soldiers",
	} {
		if _, err := loadScriptFile(t, examples+script+".star").Parse("0,0,0,0,0,0,0,19,41,40"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", script, err, want)
		}
	}
}

func TestScriptedGamesKeepTheContract(t *testing.T) {
	for _, script := range []string{"three-in-a-row", "costly-soldiers", "never-decreasing", "two-numbers"} {
		t.Run(script, func(t *testing.T) { gametest.Test(t, loadScriptFile(t, examples+script+".star")) })
	}
}

func TestScriptedBatchEqualsPlainToTheLastBit(t *testing.T) {
	game := loadScriptFile(t, examples+"costly-soldiers.star", games.Setting{Key: "fractions", Value: "true"})
	fractional, err := game.Parse("0.5,9.5,10,10,10,10,10,10,10,10.25")
	if err != nil {
		t.Fatal(err)
	}
	field, rng := []blotto.Entry{fractional}, games.Seed(1).Rand()
	for range 600 { // more than the engine is given at once
		field = append(field, game.Random(&rng))
	}
	play := func(batch games.Batch[blotto.Entry]) []games.Outcome {
		rows := []games.Row[blotto.Entry]{{Entry: field[0], To: len(field)}, {Entry: field[1], From: 1, To: 590}, {Entry: field[2], From: 9, To: 9}}
		totals := make([]games.Outcome, len(field))
		batch.Play(rows, 3, totals)
		return append(totals, rows[0].Total, rows[1].Total, rows[2].Total)
	}
	if !slices.Equal(play(game.Batcher.Batch(field)), play(games.PlainBatch(game, field))) {
		t.Error("the batch and single matches disagree")
	}
}

func TestPointsEqualOnPaperTie(t *testing.T) {
	game := mustLoadScript(t, "values = [1, 2, 3]\ndef points(me, them):\n  return sum([values[i] / 10 for i in range(3) if me[i] > them[i]])")
	if got := playTyped(t, game, "50,50,0", "0,0,100"); got.Ties != 1 || got.Points[0] == got.Points[1] {
		t.Errorf("0.1 + 0.2 against 0.3 gives %v, want a tie of unequal floats", got)
	}
}

func TestOnlyAScriptOfParametersKeepsTheBuiltInSearches(t *testing.T) {
	for text, builtIn := range map[string]bool{
		"soldiers = 50":                      true,
		"def legal(me): return me[0] < 90":   false,
		"def points(me, them): return me[0]": false,
	} {
		game := mustLoadScript(t, text)
		_, improves := game.Batcher.Batch(nil).(games.Improver[blotto.Entry])
		if builtIn && !improves || (game.Prover != nil) != builtIn {
			t.Errorf("%q: prover %v, local search %v", text, game.Prover != nil, improves)
		}
		if got := game.Info.Rules; got.String() != "twist.star" || got.Script.Text != text {
			t.Errorf("%q is described as %#v", text, got)
		}
	}
}

func TestAScriptCanSetEveryParameter(t *testing.T) {
	for _, p := range blotto.Kind().Parameters {
		if _, err := loadScript("\n" + p.Key + " = None"); err == nil || !strings.HasPrefix(err.Error(), "twist.star: line 2: "+p.Key) {
			t.Errorf("%s = None: got %v", p.Key, err)
		}
	}
}

func TestSettingsApplyAfterTheScript(t *testing.T) {
	const text = "soldiers = 10\nvalues = [1, soldiers]\nhold_back = True\ndef points(me, them): return values[1] + me[0]"
	game := mustLoadScript(t, text, games.Setting{Key: "Soldiers", Value: "20"}, games.Setting{Key: "hold-back", Value: "false"})
	if got := playTyped(t, game, "1,19", "2,18").Points; got != [2]float64{21, 22} {
		t.Errorf("points %v, want 21 and 22", got)
	}
	if _, err := game.Parse("1,1"); err == nil {
		t.Error("soldiers may still be held back")
	}
}

func TestAScriptThatCannotOpenSaysWhere(t *testing.T) {
	for text, want := range map[string]string{
		"values = [1]\n\nsoldiers = -5":   "twist.star: line 3: soldiers",
		"soldiers = 5\nranking = 'point'": `twist.star: line 2: ranking: unknown value "point"`,
		"# soldiers = 5":                  "twist.star: the script sets no parameter",
	} {
		if _, err := loadScript(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAScriptThatFailsInAMatchNamesItsLineAndTheEntries(t *testing.T) {
	game := mustLoadScript(t, "values = [1, 1]\ndef points(me, them):\n  return me[0] / them[0]")
	a, _ := game.Parse("30,70")
	b, _ := game.Parse("0,100")
	for name, play := range map[string]func(){
		"alone": func() { game.Play(a, b, 0) },
		"batch": func() {
			game.Batcher.Batch([]blotto.Entry{a, b}).Play([]games.Row[blotto.Entry]{{Entry: a, To: 2}}, 1, nil)
		},
	} {
		err := parallel.Guard(func() error { play(); return nil })
		for _, want := range []string{"twist.star: line 3: ", "30,70", "0,100"} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s in it", name, err, want)
			}
		}
	}
}

// The contests' entries are other people's, and not ours to ship.
func TestPublishedScoresOfRealContests(t *testing.T) {
	scripts, _ := filepath.Glob("../../../shared/contests/*.star")
	if len(scripts) == 0 {
		t.Skip("shared/contests is absent from beside the checkout")
	}
	for _, script := range scripts {
		contest := strings.TrimSuffix(script, ".star")
		t.Run(filepath.Base(contest), func(t *testing.T) {
			game := loadScriptFile(t, script)
			file, err := roster.Open(contest+".csv", roster.Options{})
			if err != nil {
				t.Fatal(err)
			}
			entrants, err := roster.Read(file, game)
			if err != nil {
				t.Fatal(err)
			}
			result, err := tournament.Run(t.Context(), game, entrants, tournament.Options{})
			if err != nil {
				t.Fatal(err)
			}
			published := publishedScores(t, contest+".csv")
			if len(result.Standings) != len(published) {
				t.Fatalf("%d of %d entries played; rejected: %v", len(result.Standings), len(published), result.Rejected)
			}
			for _, s := range result.Standings {
				if published[s.Name] == "" {
					continue
				}
				// Totals were published as whole numbers, and means per match with decimals.
				want, err := strconv.ParseFloat(published[s.Name], 64)
				got, within := s.Score, 0.0
				if _, decimals, isMean := strings.Cut(published[s.Name], "."); isMean {
					got, within = s.Score/float64(len(published)-1), 0.5*math.Pow10(-len(decimals))+1e-9
				}
				if err != nil || math.Abs(got-want) > within {
					t.Errorf("%s scores %v, and %s was published", s.Name, got, published[s.Name])
				}
			}
		})
	}
}

// publishedScores gives each entrant's score as the organiser wrote it, or "" if there was none.
func publishedScores(t *testing.T, path string) map[string]string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	scores, column := map[string]string{}, slices.Index(rows[0], "published")
	for _, row := range rows[1:] {
		if scores[row[0]] = ""; column >= 0 {
			scores[row[0]] = row[column]
		}
	}
	return scores
}

func ExampleKind_script() {
	game, err := blotto.Kind().Load(games.RuleChoice{Script: games.Script{Name: "lead.star", Text: `
soldiers = 12
values = [1, 2, 3]

def points(me, them):
    return sum([values[i] for i in range(3) if me[i] >= them[i] + 2])
`}})
	if err != nil {
		fmt.Println(err)
		return
	}
	a, _ := game.Parse("1,5,6")
	b, _ := game.Parse("4,4,4")
	fmt.Println(game.Info.Rules, game.Play(a, b, 0).Points)
	// Output: lead.star [3 1]
}

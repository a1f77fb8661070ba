package tournament

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games/roster"
)

func battle(season int, a, b string, scoreA, scoreB float64) Battle {
	return Battle{Season: season, A: a, B: b, ScoreA: scoreA, ScoreB: scoreB}
}

func TestTheWorthOfOneBattle(t *testing.T) {
	for scores, want := range map[[2]float64]string{{7, 7}: "0.00", {0, 0}: "0.00", {2, 1}: "185.10", {20, 1}: "800.00", {10, 0}: "800.00", {1e300, 1e-300}: "368938.46"} {
		ratings, err := Rate([]Battle{battle(1, "a", "b", scores[0], scores[1])})
		if err != nil || fixed(ratings[0].Rating) != want || ratings[1].Rating != -ratings[0].Rating {
			t.Errorf("%v rated %v (error %v), want %s", scores, ratings, err, want)
		}
	}
}

// Season 2 leaves a at 800, b at −800 and c and d at 0. In season 10, c draws
// with a, worth 800 to c and 0 to a. Then a beats b, worth −800 + 800 to a and
// 800 − 800 to b, because a's rating stays at 800 until the season ends.
func TestRateOnPaper(t *testing.T) {
	ratings, err := Rate([]Battle{
		battle(10, "c", "a", 3, 3), battle(2, "a", "b", 20, 1), battle(10, "a", "b", 20, 1), battle(2, "c", "d", 5, 5),
	})
	if err != nil {
		t.Fatal(err)
	}
	wantTable(t, ratings.Table(), `
		place|name|battles|rating
		1|c|2|400.00
		2|a|3|266.67
		3|d|1|0.00
		4|b|2|-400.00`)
}

func TestRateRefusesImpossibleBattles(t *testing.T) {
	for want, b := range map[string]Battle{
		"two names":      battle(1, "a", "", 1, 1),
		"itself":         battle(1, "a", "a", 1, 1),
		"not -1 and 1":   battle(1, "a", "b", -1, 1),
		"not 1 and NaN":  battle(1, "a", "b", 1, math.NaN()),
		"not +Inf and 1": battle(1, "a", "b", math.Inf(1), 1),
	} {
		_, err := Rate([]Battle{b})
		wantError(t, err, want)
	}
}

func readBattles(contents string) (*BattleLog, error) {
	file, err := roster.Load("battles.csv", strings.NewReader(contents), roster.Options{})
	if err != nil {
		return nil, err
	}
	return ReadBattles(file)
}

const someInvalid = `season,a,b,score_a,score_b
1,Ada,Bo,2,1
Season 2, ada , Bo ,1.5,0
spring,Ada,Bo,1,1
3,Ada,Ada,1,1
3,Ada,Bo,,1
3,Ada,Bo,1,inf
3,Ada,Bo,-1,1
3,Ada
`

func TestReadBattles(t *testing.T) {
	log, err := readBattles(someInvalid)
	if err != nil {
		t.Fatal(err)
	}
	battles, rejected := log.Battles, log.Rejected
	if want := []Battle{battle(1, "Ada", "Bo", 2, 1), battle(2, "ada", "Bo", 1.5, 0)}; !slices.Equal(battles, want) {
		t.Fatalf("read %v", battles)
	}
	if len(log.Notes) != 1 || !strings.Contains(log.Notes[0], `"Ada" and "ada" are rated apart`) {
		t.Errorf("notes %q", log.Notes)
	}
	reasons := []string{`season "spring"`, "itself", "score_a is empty", `score_b "inf" is not a number`, "at least 0", "score_a is empty"}
	if len(rejected) != len(reasons) {
		t.Fatalf("rejected %v", rejected)
	}
	for i, r := range rejected {
		if r.Line != i+4 || !strings.Contains(r.Reason, reasons[i]) {
			t.Errorf("rejected %v, want line %d for %q", r, i+4, reasons[i])
		}
	}
	_, err = readBattles("season,a,b,score_a,score_b\n1,Ada,Bo,won,lost\n")
	wantError(t, err, `line 2: score_a "won" is not a number`)
	_, err = readBattles("season,a,b,score_a,score_b\n")
	wantError(t, err, "battles.csv")
}

// Whatever is read must be fit to rate, and rate to finite numbers.
func FuzzReadBattles(f *testing.F) {
	f.Add(someInvalid)
	f.Add("division;season;a;b;score_a;score_b\nnano;S1;x;y;1e308;4,9e-324\n")
	f.Fuzz(func(t *testing.T, contents string) {
		log, err := readBattles(contents)
		if err != nil {
			return
		}
		ratings, err := Rate(log.Battles)
		if err != nil || len(ratings) < 2 {
			t.Fatalf("%d ratings, error %v", len(ratings), err)
		}
		for _, r := range ratings {
			if math.IsNaN(r.Rating) || math.IsInf(r.Rating, 0) {
				t.Errorf("rated %+v", r)
			}
		}
	})
}

func TestBattlesAsASpreadsheetSpellsThem(t *testing.T) {
	const table = "season,a,b,score_a,score_b\n1E+00,Dodger,Ada,1,2\n2.00,Dodger.,Ada,1,2\nSeason ３,Ｄｏｄｇｅｒ,Ada,1,2\n1.5,Ada,Bob,1,2\n0x1,Ada,Bob,1,2\n"
	file, err := roster.Load("battles", strings.NewReader(table), roster.Options{})
	if err != nil {
		t.Fatal(err)
	}
	log, err := ReadBattles(file)
	if err != nil || len(log.Battles) != 3 || len(log.Rejected) != 2 {
		t.Fatalf("got %+v, %v", log, err)
	}
	for k, battle := range log.Battles {
		if battle.Season != k+1 {
			t.Errorf("battle %d is in season %d", k+1, battle.Season)
		}
	}
	if len(log.Notes) != 2 || !strings.Contains(log.Notes[0], `"Dodger" and "Dodger."`) || !strings.Contains(log.Notes[1], `"Dodger" and "Ｄｏｄｇｅｒ"`) {
		t.Errorf("got notes %q", log.Notes)
	}
}

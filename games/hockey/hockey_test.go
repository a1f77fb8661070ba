package hockey

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
	"github.com/contender/contender/games/hockey/internal/coach"
)

// Teams that did well in the course.
const (
	nineEightOne = "9 9 9 9 9 8 8 8 8 8 1 1 1 1 1"
	tenFiveThree = "10 10 10 10 10 5 5 5 5 5 3 3 3 3 3"
	sevenFour    = "7 7 7 7 7 7 7 7 7 7 4 4 4 4 4"
	nineNines    = "9 9 9 9 9 9 9 9 9 4 1 1 1 1 1"
)

func entry(t testing.TB, notation string) Entry {
	t.Helper()
	e, err := standard.Parse(notation)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestContract(t *testing.T) {
	gametest.Test(t, games.Game[Entry](standard),
		entry(t, nineNines), entry(t, "mix 3: "+sevenFour+" + 1: "+tenFiveThree), entry(t, "counter"), entry(t, "best-reply"))
	for _, rules := range variants {
		g := mustOpen(rules)
		manager, _ := g.Parse("counter")
		gametest.Test(t, games.Game[Entry](g), manager)
	}
}

func TestAdvisedChancesAddUp(t *testing.T) {
	sections := standard.Advise(entry(t, nineEightOne), entry(t, tenFiveThree)).Sections
	// Each game has home's lineups, away's lineups and home's answers.
	for section, column := range map[int]int{0: 1, 1: 0, 3: 1, 4: 0} {
		sum := 0.0
		for _, row := range sections[section].Rows {
			chance, _ := strconv.ParseFloat(strings.TrimSuffix(row[column], "%"), 64)
			sum += chance
		}
		if sum < 99.9 || sum > 100.1 {
			t.Errorf("the chances under %q add up to %v%%", sections[section].Title, sum)
		}
	}
}

func TestTraceTellsEachRound(t *testing.T) {
	// Against sixes, every nine scores and every one concedes.
	sections := standard.Trace(entry(t, nineEightOne), entry(t, strings.Repeat("6 ", teamSize)), 1)
	var got [2]int
	for _, row := range sections[0].Rows {
		for side := range got {
			goals, _ := strconv.Atoi(row[3+side])
			got[side] += goals
		}
	}
	if len(sections[0].Rows) != lineCount || got != [2]int{5, 5} {
		t.Errorf("the first game is %v, want three rounds and five goals each", sections[0].Rows)
	}
}

// recorder is a coach that notes the games it is asked about.
type recorder struct {
	coach.Coach
	games [][2]team
}

func (r *recorder) Odds(home, away team) coach.Odds {
	r.games = append(r.games, [2]team{home, away})
	return r.Coach.Odds(home, away)
}

func TestPrepareAsksForTheGamesThatExpectDoes(t *testing.T) {
	g, a, b := mustOpen(DefaultRules()), entry(t, sevenFour), entry(t, nineEightOne)
	asked := &recorder{Coach: g.expects}
	g.expects = asked
	for _, job := range g.prepare(a, b) {
		job()
	}
	if g.Expect(a, b); len(asked.games) != 4 || !slices.Equal(asked.games[:2], asked.games[2:]) {
		t.Errorf("the games prepared and then expected are %v, want the same two", asked.games)
	}
}

func TestCostsGrowWithTheRules(t *testing.T) {
	if info := standard.Info(); info.MatchCost != 3400 || info.ExpectCost != 12e6 {
		t.Errorf("the default costs are %v and %v", info.MatchCost, info.ExpectCost)
	}
	// Such games take from 0.1 to 0.4 seconds.
	wide := mustOpen(Rules{Total: 225, MaxSkill: 30, Margin: 3, Pairs: 1, Coach: exactName}).Info()
	if wide.MatchCost < 1e8 || wide.MatchCost > 1e9 || wide.ExpectCost != wide.MatchCost {
		t.Errorf("with the exact coach and 31 skills, the costs are %v and %v", wide.MatchCost, wide.ExpectCost)
	}
	for pairs, want := range map[int]float64{1: 0, 100: 5600 * 3400, 1_000_001: 6e6 * 3400} {
		if got := standard.thinkingCost(entry(t, "best-reply"), pairs); got != want {
			t.Errorf("scouting for %d pairs costs %v, want %v", pairs, got, want)
		}
	}
}

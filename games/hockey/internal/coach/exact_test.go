package coach

import (
	"encoding/csv"
	"math"
	"os"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/contender/contender/games"
)

func TestExactCoachMatchesTheReference(t *testing.T) {
	file, err := os.Open("testdata/hockey-values.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("read %d rows: %v", len(rows), err)
	}
	for _, row := range rows[1:] {
		want, err := strconv.ParseFloat(row[2], 64)
		odds := standardExact.Odds(ParseTeam(row[0]), ParseTeam(row[1]))
		if got := odds.Value(); err != nil || math.Abs(got-want) > 1e-8 {
			t.Errorf("%s at home to %s nets %v, want %s", row[0], row[1], got, row[2])
		}
	}
}

// checkPlan fails unless a plan is legal and keeps away's secret.
func checkPlan(t *testing.T, p Plan, home, away Team) {
	t.Helper()
	players := func(l Lineup) Team { return Team(slices.Concat(l[0][:], l[1][:], l[2][:])).Sorted() }
	sum := 0.0
	for c := range p.courses {
		if sum += c.Chance; players(c.Home) != home || players(c.Away) != away {
			t.Fatalf("%v and %v are not the teams %v and %v", c.Home, c.Away, home, away)
		}
	}
	if math.Abs(sum-1) > 1e-9 {
		t.Fatalf("%v at home to %v: the chances add up to %v", home, away, sum)
	}
	answered := map[Line]int{}
	for i, o := range p.Openings {
		for _, c := range o.Away {
			if other, ok := answered[c.Lines[0]]; ok && other != i {
				t.Fatalf("home answers %v in two ways, so it is peeking", c.Lines[0])
			}
			answered[c.Lines[0]] = i
		}
	}
}

// TestBestRepliesBoundTheValue tries every lineup of each side against the other's plan.
func TestBestRepliesBoundTheValue(t *testing.T) {
	rng := games.Seed(4).Rand()
	for _, v := range append(variants, slices.Repeat([]variant{standardVariant}, 8)...) {
		rules, teams := v.Rules, standard().Uniform
		if v != standardVariant { // some have too many teams to list
			teams = SourcesFor(rules, v.total).FirstPopulation
		}
		exact, home, away := &exactCoach{rules: &rules}, teams.Draw(&rng), teams.Draw(&rng)
		p, odds, s := exact.Plan(home, away), exact.Odds(home, away), newSolver(&rules, home, away)
		checkPlan(t, p, home, away)
		ceiling, floor := math.Inf(-1), math.Inf(1)
		for _, split := range s.home.splits {
			ceiling = max(ceiling, earnedBy(&rules, s.home.lineup(split), p.Openings))
		}
		for first, splits := range s.openings {
			answers := answersTo(t, s, p.Home, s.away.lines[first])
			for _, split := range splits {
				odds := Plan{p.Home, []Opening{{[]Choice{{s.away.lineup(split), 1}}, answers}}}.odds(&rules)
				floor = min(floor, odds.Value())
			}
		}
		if math.Abs(ceiling-odds.Value()) > 5e-7 || math.Abs(floor-odds.Value()) > 5e-7 {
			t.Errorf("%v at home to %v nets %v, but best replies give %v and %v", home, away, odds.Value(), floor, ceiling)
		}
	}
}

// earnedBy returns the net goals of one of home's lineups, with its best answer to each opening.
func earnedBy(rules *Rules, home Lineup, openings []Opening) (earned float64) {
	for _, o := range openings {
		var byAnswer [LineCount]float64
		for _, away := range o.Away {
			for answer := range byAnswer {
				byAnswer[answer] += away.Chance * float64(rules.lookUpGame(home, away.Lines, answer).Net())
			}
		}
		earned += slices.Max(byAnswer[:])
	}
	return earned
}

func TestLineupsListEverySplitOnce(t *testing.T) {
	// 15!/(5!·5!·5!·3!) ways for distinct players; for two tiers, 5 as a sum of three counts.
	for players, want := range map[Team]int{{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}: 126126, ParseTeam("7 7 7 7 7 7 7 7 7 7 4 4 4 4 4"): 5, {}: 1} {
		if got := len(newLineups(players).splits); got != want {
			t.Errorf("%v has %d splits, want %d", players, got, want)
		}
	}
}

func TestLinesOfMorePlayersThanATeam(t *testing.T) {
	var players []uint8
	for skill := range uint8(4) {
		players = append(players, slices.Repeat([]uint8{4 - skill}, LineSize)...)
	}
	if got := len(Lines(players)); got != 56 { // 8 choose 5
		t.Errorf("four skills form %d lines, want 56", got)
	}
}

func TestAUsedSolverPlansAsANewOneDoes(t *testing.T) {
	rng, used := games.Seed(6).Rand(), new(solver)
	for _, v := range append(variants, standardVariant, standardVariant) {
		teams := SourcesFor(v.Rules, v.total).FirstPopulation
		home, away := teams.Draw(&rng), teams.Draw(&rng)
		want, _ := new(solver).plan(&v.Rules, home, away)
		if got, err := used.plan(&v.Rules, home, away); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v at home to %v is planned as %v, %v; want %v", home, away, got, err, want)
		}
	}
}

// BenchmarkExactCoach solves games between teams drawn evenly from all.
func BenchmarkExactCoach(b *testing.B) {
	rng := games.Seed(5).Rand()
	var times []float64
	for b.Loop() {
		start := time.Now()
		standardExact.solve(standard().Uniform.Draw(&rng), standard().Uniform.Draw(&rng))
		times = append(times, 1000*time.Since(start).Seconds())
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)-1], "max-ms")
}

// hardest is home and away in the slowest game that a climb over teams found.
var hardest = [2]string{"11,11,10,9,8,7,7,6,5,5,4,3,2,1,1", "11,10,10,9,8,8,7,6,5,4,4,3,2,2,1"}

func BenchmarkExactCoachHardest(b *testing.B) {
	for b.Loop() {
		standardExact.solve(ParseTeam(hardest[0]), ParseTeam(hardest[1]))
	}
}

func BenchmarkExactCoachHardestPair(b *testing.B) {
	for b.Loop() {
		PlayPair(Exact(&standardVariant.Rules), ParseTeam(hardest[0]), ParseTeam(hardest[1]))
	}
}

func TestExactCoachRemembersItsGames(t *testing.T) {
	c, home, away := &exactCoach{rules: &standardVariant.Rules}, ParseTeam("7 7 7 7 7 7 7 7 7 7 4 4 4 4 4"), ParseTeam("9 9 9 9 9 8 8 8 8 8 1 1 1 1 1")
	if first, again := c.Plan(home, away), c.Plan(home, away); &first.Home[0] != &again.Home[0] || len(c.solved) != 1 {
		t.Errorf("one game was solved twice, or is among %d", len(c.solved))
	}
}

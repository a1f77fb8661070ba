package hockey

import (
	"encoding/csv"
	"math"
	"os"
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
		got := standard.Advise(entry(t, row[0]), entry(t, row[1])).Figures[0].Values[0]
		if err != nil || math.Abs(got-want) > 1e-8 {
			t.Errorf("%s at home to %s nets %v, want %s", row[0], row[1], got, row[2])
		}
	}
}

// checkPlan fails unless a plan is legal and keeps away's secret.
func checkPlan(t *testing.T, p plan, home, away team) {
	t.Helper()
	players := func(l lineup) team { return team(slices.Concat(l[0][:], l[1][:], l[2][:])).sorted() }
	sum := 0.0
	for c := range p.courses {
		if sum += c.chance; players(c.home) != home || players(c.away) != away {
			t.Fatalf("%v and %v are not the teams %v and %v", c.home, c.away, home, away)
		}
	}
	if math.Abs(sum-1) > 1e-9 {
		t.Fatalf("%v at home to %v: the chances add up to %v", home, away, sum)
	}
	answered := map[line]int{}
	for i, o := range p.openings {
		for _, c := range o.away {
			if other, ok := answered[c.lines[0]]; ok && other != i {
				t.Fatalf("home answers %v in two ways, so it is peeking", c.lines[0])
			}
			answered[c.lines[0]] = i
		}
	}
}

// TestBestRepliesBoundTheValue tries every lineup of each side against the other's plan.
func TestBestRepliesBoundTheValue(t *testing.T) {
	rng := games.Seed(4).Rand()
	for _, rules := range append(variants, slices.Repeat([]Rules{DefaultRules()}, 8)...) {
		g := mustOpen(rules)
		home, away := g.census().random(&rng), g.census().random(&rng)
		p, odds, s := g.exact.plan(home, away), g.exact.odds(home, away), newSolver(&rules, home, away)
		checkPlan(t, p, home, away)
		ceiling, floor := math.Inf(-1), math.Inf(1)
		for _, split := range s.home.splits {
			ceiling = max(ceiling, earnedBy(&rules, s.home.lineup(split), p.openings))
		}
		for first, splits := range s.openings {
			answers := answersTo(t, s, p.home, s.away.lines[first])
			for _, split := range splits {
				odds := plan{p.home, []opening{{[]choice{{s.away.lineup(split), 1}}, answers}}}.odds(&rules)
				floor = min(floor, odds.value())
			}
		}
		if math.Abs(ceiling-odds.value()) > 5e-7 || math.Abs(floor-odds.value()) > 5e-7 {
			t.Errorf("%v at home to %v nets %v, but best replies give %v and %v", home, away, odds.value(), floor, ceiling)
		}
	}
}

// earnedBy returns the net goals of one of home's lineups, with its best answer to each opening.
func earnedBy(rules *Rules, home lineup, openings []opening) (earned float64) {
	for _, o := range openings {
		var byAnswer [lineCount]float64
		for _, away := range o.away {
			for answer := range byAnswer {
				byAnswer[answer] += away.chance * float64(rules.lookUpGame(home, away.lines, answer).net())
			}
		}
		earned += slices.Max(byAnswer[:])
	}
	return earned
}

func TestBenchListsEverySplitOnce(t *testing.T) {
	// 15!/(5!·5!·5!·3!) ways for distinct players; for two tiers, 5 as a sum of three counts.
	for players, want := range map[team]int{{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}: 126126, entry(t, sevenFour).team: 5, {}: 1} {
		if got := len(newBench(players).splits); got != want {
			t.Errorf("%v has %d splits, want %d", players, got, want)
		}
	}
}

func TestPrepareLeavesExpectNothingToSolve(t *testing.T) {
	opened, _ := New(DefaultRules())
	g, a, b := opened.(*game), entry(t, sevenFour), entry(t, "9,9,9,9,9,8,8,8,8,8,1,1,1,1,1")
	for _, job := range g.prepare(a, b) {
		job()
	}
	prepared := len(g.exact.solved)
	if g.Expect(a, b); prepared != 2 || len(g.exact.solved) != 2 {
		t.Errorf("%d games were prepared and %d solved in all, want 2 and 2", prepared, len(g.exact.solved))
	}
}

// BenchmarkExactCoach solves games between teams drawn evenly from all.
func BenchmarkExactCoach(b *testing.B) {
	rng := games.Seed(5).Rand()
	var times []float64
	for b.Loop() {
		start := time.Now()
		standard.exact.solve(anyTeam.draw(&rng), anyTeam.draw(&rng))
		times = append(times, 1000*time.Since(start).Seconds())
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)-1], "max-ms")
}

// BenchmarkExactCoachHardest solves the slowest game that a climb over teams found.
func BenchmarkExactCoachHardest(b *testing.B) {
	home, away := entry(b, "11,11,10,9,8,7,7,6,5,5,4,3,2,1,1"), entry(b, "11,10,10,9,8,8,7,6,5,4,4,3,2,2,1")
	for b.Loop() {
		standard.exact.solve(home.team, away.team)
	}
}

package tournament

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/toy"
)

// At 2:1 a battle is worth m = 185.10. The winner's rating is m, then
// (m + 0)/2, then (m + 0 + m/2)/3: the enemy's rating pulls each later worth down.
func TestLeagueOnPaper(t *testing.T) {
	for seasons, want := range map[int]string{1: "185.10", 2: "92.55", 3: "92.55"} {
		result := mustRun(t, pips(), fieldOf(1, 2), Options{Schedule: League, Seasons: seasons})
		for _, table := range result.Tables() {
			wantTable(t, table, fmt.Sprintf(`
				division|place|name|entry|wins|ties|losses|for|against|battles|rating
				open|1|b|2|%[1]d|0|0|%[4]d|%[1]d|%[2]d|%[3]s
				open|2|a|1|0|0|%[1]d|%[1]d|%[4]d|%[2]d|-%[3]s`, 40*seasons, seasons, want, 80*seasons))
		}
	}
}

// A game without points scores 2 a win, so five rounds end 10 to 0, which counts as 10 to ½.
func TestAScoreOfNothingCountsAsAHalf(t *testing.T) {
	if got := mustRun(t, higher, fieldOf(1, 2), Options{Schedule: League, Seasons: 1, Repeats: 5}).Standings[0].Score; got != 800 {
		t.Errorf("rated %v, want 800", got)
	}
}

// In five rounds each pair ends 10 to ½, worth 800, or even. The 9s both
// survive, and the 5s die in the same turn.
func TestMeleeLeagueOnPaper(t *testing.T) {
	result := mustRun(t, newCandles(), fieldOf(1, 5, 9, 5, 9), Options{Schedule: League, Seasons: 1, Repeats: 5})
	wantTable(t, result.Tables()[1], `
		division|place|name|entry|wins|ties|losses|for|against|battles|rating
		open|1|c|9|15|5|0|35|5|4|600.00
		open|1|e|9|15|5|0|35|5|4|600.00
		open|3|b|5|5|5|10|15|25|4|-200.00
		open|3|d|5|5|5|10|15|25|4|-200.00
		open|5|a|1|0|0|20|0|40|4|-800.00`)
}

func TestRatingsAverageZeroWithAnEvenCount(t *testing.T) {
	for _, n := range []int{2, 4, 10, 26} {
		game, ships := fleet(t, n)
		result := mustRun(t, game, fieldOf(ships...), Options{Schedule: League, Seed: games.Seed(n), Repeats: 5})
		sum := 0.0
		for _, s := range result.Standings {
			sum += s.Score
		}
		if math.Abs(sum/float64(n)) > 1e-9 || result.Standings[0].Score <= 0 {
			t.Errorf("%d ratings from %v down add up to %v", n, result.Standings[0].Score, sum)
		}
	}
}

func TestTheOneLeftOverPlaysTwiceNextSeason(t *testing.T) {
	for _, n := range []int{3, 5, 7} {
		result := mustRun(t, pips(), fieldOf(toy.Higher(n).All()...), Options{Schedule: League, Seed: 4})
		for _, s := range result.Standings {
			var played [9]int
			for _, b := range result.Battles {
				if b.A == s.Name || b.B == s.Name {
					played[b.Season]++
				}
			}
			for season := 1; season < 9; season += 2 {
				if played[season] > 1 || played[season]+played[season+1] != 2 || s.Played != 8 {
					t.Errorf("of %d, %s played %v by season", n, s.Name, played[1:])
				}
			}
		}
	}
}

func TestMeleeGroupsAreNearEqual(t *testing.T) {
	for n, want := range map[int][]int{2: {2}, 10: {10}, 11: {5, 6}, 20: {10, 10}, 21: {7, 7, 7}, 38: {9, 9, 10, 10}} {
		var sizes []int
		for _, group := range nearEqualGroups(make([]int, n)) {
			sizes = append(sizes, len(group))
		}
		if !slices.Equal(sizes, want) {
			t.Errorf("%d split into %v, want %v", n, sizes, want)
		}
	}
}

// sized returns a field of {entry, size, lines}.
func sized(rows ...[3]int) *roster.Roster[int] {
	field := fieldOf(make([]int, len(rows))...)
	for i, row := range rows {
		e := &field.Entrants[i]
		e.Entry, e.Size, e.Lines = row[0], row[1], row[2]
	}
	return field
}

// divisionsOf lists who is in each division, with a + after the promoted.
func divisionsOf(standings []Standing) string {
	var parts []string
	for len(standings) > 0 {
		var names []string
		name := standings[0].Division
		for ; len(standings) > 0 && standings[0].Division == name; standings = standings[1:] {
			if names = append(names, standings[0].Name); standings[0].Promoted {
				names[len(names)-1] += "+"
			}
		}
		slices.Sort(names)
		parts = append(parts, string(name)+": "+strings.Join(names, " "))
	}
	return strings.Join(parts, "; ")
}

func TestDivisions(t *testing.T) {
	field := sized([3]int{90, 249, 4}, [3]int{1, 1, 1}, [3]int{1, 250, 5}, [3]int{1, 749, 14},
		[3]int{1, 750, 15}, [3]int{1, 1499, 0}, [3]int{1, 1500, 1}, [3]int{1, 0, 0})
	const bySize = "nano: a b; micro: a+ c d; mini: a+ e f"
	for want, requested := range map[string][]Division{
		bySize:                       nil,
		bySize + "; haiku: a b":      {Haiku},
		bySize + "; sonnet: a b c d": {Sonnet},
		bySize + "; haiku: a b; sonnet: a+ c d; femto: a b c d e f": {Femto, Sonnet, Haiku},
	} {
		result := mustRun(t, pips(), field, Options{Schedule: League, Divisions: requested})
		if got, melee := divisionsOf(result.Standings), divisionsOf(result.Melee); got != want || melee != want {
			t.Errorf("%v: one on one %q and in melee %q, want %q", requested, got, melee, want)
		}
		if len(result.Rejected) != 1 || result.Rejected[0].Line != 8 || !strings.Contains(result.Rejected[0].Reason, "size 1500") {
			t.Errorf("rejected %v", result.Rejected)
		}
		if want := []string{`the open division did not run: "h" is its only entrant`}; !slices.Equal(result.Notes, want) {
			t.Errorf("notes %q", result.Notes)
		}
	}
}

func TestPromotion(t *testing.T) {
	for n, want := range map[int]int{2: 1, 10: 1, 11: 2, 30: 3, 31: 4, 60: 4} {
		rows := [][3]int{{1, 300, 0}}
		for i := range n {
			rows = append(rows, [3]int{1 + i, 100, 0})
		}
		standings := mustRun(t, pips(), sized(rows...), Options{Schedule: League}).Standings
		micro := slices.DeleteFunc(slices.Clone(standings), func(s Standing) bool { return s.Division != "micro" })
		for _, s := range standings[:want] {
			if !slices.ContainsFunc(micro, func(m Standing) bool { return m.Name == s.Name && m.Promoted && m.Played == 8 }) {
				t.Errorf("of %d, %s came %d but did not start again in micro", n, s.Name, s.Place)
			}
		}
		if len(micro) != want+1 {
			t.Errorf("%d of %d were promoted, want %d", len(micro)-1, n, want)
		}
	}
}

// 0 counts as ½ and is then divided by 1. The other side's 2 is divided by 80.
func TestFemtoDividesBySize(t *testing.T) {
	result := mustRun(t, pips(), sized([3]int{0, 1, 0}, [3]int{2, 80, 0}), Options{Schedule: League, Divisions: []Division{Femto}, Seasons: 1, Repeats: 1})
	if s := result.Standings[2]; s.Division != Femto || s.Name != "a" || s.Score != 800 {
		t.Errorf("femto was won by %+v", s)
	}
}

func TestLeaguesThatCannotRun(t *testing.T) {
	run := func(game games.Game[int], field *roster.Roster[int], requested ...Division) error {
		_, err := Run(t.Context(), game, field, Options{Schedule: League, Divisions: requested})
		return err
	}
	wantError(t, run(higher, fieldOf(1, 2), Femto), `needs a "size" column`)
	wantError(t, run(higher, fieldOf(1, 2), Haiku), `need a "lines" column`)
	wantError(t, run(higher, sized([3]int{1, 10, 0}, [3]int{1, 1000, 0})), "no division has the 2 entrants")
	wantError(t, run(pips(), fieldOf(1, -2)), "cannot be below 0")
	_, err := Run(t.Context(), higher, fieldOf(make([]int, 1601)...), Options{Schedule: League, Seasons: 10_000})
	wantError(t, err, "room for 1600 entrants")
}

func TestRateGivesALeaguesOwnRatings(t *testing.T) {
	game, ships := fleet(t, 13)
	field := fieldOf(ships...)
	for i := range field.Entrants {
		field.Entrants[i].Size = 100 + 50*i
	}
	result := mustRun(t, game, field, Options{Schedule: League, Repeats: 5, Divisions: []Division{Femto}})
	slices.Reverse(result.Battles)
	ratings, err := Rate(result.Battles)
	if err != nil || len(ratings) != len(result.Standings) {
		t.Fatalf("%d ratings, error %v", len(ratings), err)
	}
	for _, s := range result.Standings {
		same := func(r Rating) bool {
			return r.Division == s.Division && r.Name == s.Name && math.Abs(r.Rating-s.Score) < 1e-8 && r.Battles == s.Played
		}
		if !slices.ContainsFunc(ratings, same) {
			t.Errorf("no rating matches %+v", s)
		}
	}
}

func TestLeaguePointsAreTheSumsOfItsBattles(t *testing.T) {
	opts := Options{Schedule: League, Seasons: 5, Seed: 3}
	result := mustRun(t, pips(), fieldOf(1, 2, 3, 5, 8), opts)
	sums := map[string][2]float64{}
	for _, b := range result.Battles {
		sums[b.A] = [2]float64{sums[b.A][0] + b.ScoreA, sums[b.A][1] + b.ScoreB}
		sums[b.B] = [2]float64{sums[b.B][0] + b.ScoreB, sums[b.B][1] + b.ScoreA}
	}
	for _, s := range result.Standings {
		if *s.Points != sums[s.Name] {
			t.Errorf("%s has the points %v, and its battles add up to %v", s.Name, *s.Points, sums[s.Name])
		}
	}

	opts.OmitBattles, result.Battles = true, nil
	if lean := mustRun(t, pips(), fieldOf(1, 2, 3, 5, 8), opts); !reflect.DeepEqual(lean, result) {
		t.Errorf("without its battles the result is %+v, not %+v", lean, result)
	}
}

package tournament

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/toy"
)

func classic(t *testing.T, result *Result) games.Section {
	t.Helper()
	table, ok := result.ClassicTable()
	if !ok {
		t.Fatalf("%s has no classic table", result.Schedule)
	}
	return table
}

// With six entrants every group is all of them, so F = 36 and D(n−1) = 50. A
// score of s a group bout makes 216s·50/(12·36) = 25s. In the circle it makes
// 576s·50/(384·6) = 12.5s, and each opponent outlived makes 26·15/80 = 4.875.
func TestCompleteOnPaper(t *testing.T) {
	field := fieldOf(1, 2, 3, 4, 5, 6)
	wantTable(t, classic(t, mustRun(t, higher, field, Options{Schedule: Complete})), `
		Robot Name|Solo Score|Group Score|Total|WC Solo|WC Group|Final
		f|50|75|125|24|37|186
		e|40|50|90|19|25|134
		d|30|25|55|14|12|81
		c|20|0|20|9|0|29
		b|10|0|10|4|0|14
		a|0|0|0|0|0|0`)
	// Kills double the duels, and make a group bout worth 8, 6, 4, 2, 1 and 0.
	wantTable(t, classic(t, mustRun(t, higher, field, Options{Schedule: Complete, Scoring: Aggressive})), `
		Robot Name|Solo Score|Group Score|Total|WC Solo|WC Group|Final
		f|100|200|300|48|100|448
		e|80|150|230|39|75|344
		d|60|100|160|29|50|239
		c|40|50|90|19|25|134
		b|20|25|45|9|12|66
		a|0|0|0|0|0|0`)
}

// D = 3 and G = 2: a group bout is worth 7.5s, a circle bout 3.75s, and an
// opponent outlived in the circle's 8 bouts 1.5. The totals of points are 45,
// 45, 40, 35, 35 and 5, of which the highest three distinct earn 3, 2 and 1.
func TestDistinctTotalsAndOtherBoutCounts(t *testing.T) {
	wantTable(t, classic(t, mustRun(t, pips(), fieldOf(9, 9, 8, 7, 7, 1), Options{Schedule: Complete, Repeats: 3, Groups: 2})), `
		Robot Name|Solo Score|Group Score|Total|WC Solo|WC Group|Final
		a|15|22|37|7|11|55
		b|15|22|37|7|11|55
		c|9|15|24|4|7|35
		d|6|7|13|3|3|19
		e|6|7|13|3|3|19
		f|0|0|0|0|0|0`)
}

// The 9s survive, for 3; the 5s die last, for 2; the 3 dies next to last. They
// have 4, 2 and 1 kills. Nobody else lives through a duel, but kills still count.
func TestBrawlOnPaper(t *testing.T) {
	field := fieldOf(1, 5, 9, 3, 9, 5)
	wantTable(t, mustRun(t, newCandles(), field, Options{Schedule: Basic}).Tables()[0], `
		place|name|entry|wins|ties|losses|solo|group|score
		1|c|9|40|10|0|50|75|125
		2|e|9|40|10|0|50|75|125
		3|b|5|0|30|20|0|50|50
		4|f|5|0|30|20|0|50|50
		5|d|3|0|30|20|0|25|25
		6|a|1|0|30|20|0|0|0`)
	wantTable(t, classic(t, mustRun(t, newCandles(), field, Options{Schedule: Basic, Scoring: Aggressive})), `
		Robot Name|Solo Score|Group Score|Total|WC Solo|WC Group|Final
		c|90|175|265|||
		e|90|175|265|||
		b|20|100|120|||
		f|20|100|120|||
		d|10|50|60|||
		a|0|0|0|||`)
	// With no survivor, nobody moves up to 3.
	wantTable(t, classic(t, mustRun(t, newCandles(), fieldOf(8, 7, 7, 3, 2, 1), Options{Schedule: Basic})), `
		Robot Name|Solo Score|Group Score|Total|WC Solo|WC Group|Final
		a|0|50|50|||
		b|0|25|25|||
		c|0|25|25|||
		d|0|0|0|||
		e|0|0|0|||
		f|0|0|0|||`)
}

func TestATieForSixthGoesToTheEarlierEntry(t *testing.T) {
	rows := classic(t, mustRun(t, higher, fieldOf(1, 7, 6, 5, 1, 4, 3), Options{Schedule: Complete})).Rows
	// The best earns 3 in all of its F groups: 18F·60/(12F) = 90, whatever F is.
	for row, want := range map[int]string{0: "b|60|90|150|29|45|224", 5: "a|10|0|10|0|0|10", 6: "e|10|0|10|||"} {
		if got := strings.Join(rows[row], "|"); got != want {
			t.Errorf("row %d is %s, want %s", row+1, got, want)
		}
	}
}

func TestFewerThanSixPlayOnlyDuels(t *testing.T) {
	result := mustRun(t, higher, fieldOf(1, 2, 3), Options{Schedule: Complete})
	wantTable(t, classic(t, result), `
		Robot Name|Solo Score|Group Score|Total|WC Solo|WC Group|Final
		c|20|0|20|3|0|23
		b|10|0|10|1|0|11
		a|0|0|0|0|0|0`)
	if len(result.Notes) != 1 || !strings.Contains(result.Notes[0], "groups need 6") {
		t.Errorf("notes %q", result.Notes)
	}
}

// A match that is an expectation goes whole to the side with more points.
func TestExpectationsAreDecidedByPoints(t *testing.T) {
	game := toy.Game{Size: 9, Facts: games.Info{Ranking: games.ByNetPoints, Certain: true}, Match: func(a, b int, _ games.Seed) games.Outcome {
		return games.Outcome{Wins: 0.25, Ties: 0.5, Losses: 0.25, Points: [2]float64{float64(a) / 10, float64(b) / 10}}
	}}
	field, opts := fieldOf(1, 2, 3, 3, 5, 6), Options{Schedule: Complete, Scoring: Aggressive}
	got, want := mustRun[int](t, game, field, opts).Tables()[0], mustRun(t, pips(), field, opts).Tables()[0]
	if !slices.EqualFunc(got.Rows, want.Rows, slices.Equal) {
		t.Errorf("got %v, want %v", got.Rows, want.Rows)
	}
}

func TestGroupsAreSixDifferentEntrantsDrawnEvenly(t *testing.T) {
	const n = 10
	d := Options{Seed: 1, Groups: 500}.draw(n)
	var drawn [n]float64
	for g := range d.count {
		members, _ := d.group(g)
		if slices.Sort(members[:]); len(slices.Compact(slices.Clone(members[:]))) != groupSize {
			t.Fatalf("group %d is %v", g, members)
		}
		for _, i := range members {
			drawn[i]++
		}
	}
	for i, count := range drawn {
		if math.Abs(count-3000) > 140 { // four deviations
			t.Errorf("entrant %d is in %v of 5000 groups", i, count)
		}
	}
}

func TestNormalising(t *testing.T) {
	got := Options{Repeats: 10}.normalise([]tally{{solo: 4, group: 100, drawn: 7}, {solo: 3}, {}})
	if want := []Stages{{Solo: 4, Group: 23}, {Solo: 3}, {}}; !slices.Equal(got, want) { // 100·20/84 = 23.8
		t.Errorf("got %v, want %v", got, want)
	}
	if got := scale(3e9, 2e13, 12e6); got != 5e15 {
		t.Errorf("a product past 2⁶⁴ scaled to %d", got)
	}
}

func TestTestOnPaper(t *testing.T) {
	result := mustRun(t, higher, fieldOf(1, 2, 4, 4, 5, 6), Options{Schedule: Test, Subject: "C"})
	wantTable(t, result.Tables()[0], `
		place|name|entry|wins|ties|losses|groups|score
		1|f|6|10|0|0|36|18.00
		2|e|5|10|0|0|36|12.00
		3|c|4|20|10|20|36|6.00
		3|d|4|0|10|0|36|6.00
		5|a|1|0|0|10|36|0.00
		5|b|2|0|0|10|36|0.00`)
	wantTable(t, result.Tables()[1], `
		opponent|wins|ties|losses|score|opponent's score
		a|10|0|0|10|0
		b|10|0|0|10|0
		d|0|10|0|10|10
		e|0|0|10|0|10
		f|0|0|10|0|10`)
	if result.Subject.Name != "c" || result.Subject.ShareWon != 0.4 {
		t.Errorf("subject %+v", result.Subject)
	}
	wantTable(t, mustRun(t, higher, fieldOf(1, 2, 3), Options{Schedule: Test, Subject: "2"}).Tables()[0], `
		place|name|entry|wins|ties|losses|groups|score
		1|c|3|10|0|0|0|1.00
		2|b|2|10|0|10|0|0.50
		3|a|1|0|0|10|0|0.00`)
}

func TestTheSubjectIsInEveryGroup(t *testing.T) {
	seats := 0
	for _, s := range mustRun(t, higher, fieldOf(toy.Higher(20).All()...), Options{Schedule: Test, Subject: "k"}).Standings {
		if seats += s.Played; (s.Played == 120) != (s.Name == "k") {
			t.Errorf("%s played %d of 120 groups", s.Name, s.Played)
		}
	}
	if seats != 6*120 {
		t.Errorf("%d seats were taken", seats)
	}
	_, err := Run(t.Context(), higher, fieldOf(1, 2), Options{Schedule: Test, Subject: "7"})
	wantError(t, err, `nobody has entered "7"`)
}

// Each number plays twice a bout, so the points are 20, 20 and 10. The 9 and 1
// win two matches in any bout; the 5s win two against them and four against 2 and 3.
func TestTeamsOnPaper(t *testing.T) {
	field := fieldOf(9, 1, 5, 5, 2, 3)
	wantTable(t, mustRun(t, pips(), field, Options{Schedule: Team}).Tables()[0], `
		place|team|name|entry|wins|ties|losses|score
		1|a & b|a|9|10|10|0|20
		1|a & b|b|1|10|10|0|20
		1|c & d|c|5|10|10|0|20
		1|c & d|d|5|10|10|0|20
		3|e & f|e|2|0|0|20|0
		3|e & f|f|3|0|0|20|0`)
	for _, c := range []struct {
		game    games.Game[int]
		scoring Scoring
		want    map[string]float64
	}{
		{pips(), Aggressive, map[string]float64{"a & b": 80, "c & d": 100, "e & f": 20}},
		// Only the 9 lives. It has two kills a bout; each 5 has one against it, and two against 2 and 3.
		{newCandles(), Standard, map[string]float64{"a & b": 20, "c & d": 0, "e & f": 0}},
		{newCandles(), Aggressive, map[string]float64{"a & b": 60, "c & d": 60, "e & f": 20}},
	} {
		for _, s := range mustRun(t, c.game, field, Options{Schedule: Team, Scoring: c.scoring}).Standings {
			if s.Score != c.want[s.Name] {
				t.Errorf("%T, %s: %s scored %v, want %v", c.game, c.scoring, s.Name, s.Score, c.want[s.Name])
			}
		}
	}
}

func TestFormingTeams(t *testing.T) {
	inTeams := func(teams ...string) *roster.Roster[int] {
		field := fieldOf(toy.Higher(len(teams)).All()...)
		for i, team := range teams {
			field.Entrants[i].Team = team
		}
		return field
	}
	opts := Options{Schedule: Team}
	result := mustRun(t, higher, inTeams("Red", "Blue", "Solo", "red", "", "Blue"), opts)
	if s := result.Standings; len(s) != 2 || s[0].Name != "Blue" || s[0].Entry != "1 + 5" || !slices.Equal(s[1].Members, []string{"a", "d"}) {
		t.Errorf("standings %+v", s)
	}
	want := []roster.Rejection{{Line: 4, Name: "c", Reason: `"c" is the only valid entry of team "Solo"`}, {Line: 6, Name: "e", Reason: `"e" has no team`}}
	if !slices.Equal(result.Rejected, want) {
		t.Errorf("rejected %v", result.Rejected)
	}
	_, err := Run(t.Context(), higher, inTeams("x", "x", "y", "y", "x"), opts)
	wantError(t, err, "more than two members, on lines 2, 3 and 6")

	gap := fieldOf(1, 2, 3, 4)
	gap.Entrants[3].Line, gap.Rejected = 6, []roster.Rejection{{Line: 5, Reason: "too long"}}
	_, err = Run(t.Context(), higher, gap, opts)
	wantError(t, err, "line 5 is invalid (too long)")
}

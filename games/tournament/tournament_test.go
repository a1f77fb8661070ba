package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/internal/toy"
)

// fieldOf names entries a, b, c and so on, from line 2.
func fieldOf[E any](entries ...E) *roster.Roster[E] {
	field := &roster.Roster[E]{}
	for i, entry := range entries {
		name := string(rune('a' + i))
		if i >= 26 {
			name = fmt.Sprint("e", i)
		}
		field.Entrants = append(field.Entrants, roster.Entrant[E]{Name: name, Entry: entry, Line: i + 2})
	}
	return field
}

func mustRun[E any](t testing.TB, game games.Game[E], field *roster.Roster[E], opts Options) *Result {
	t.Helper()
	result, err := Run(t.Context(), game, field, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// wantTable compares a table with lines of cells between bars.
func wantTable(t *testing.T, table games.Section, want string) {
	t.Helper()
	lines := []string{strings.Join(table.Header, "|")}
	for _, row := range table.Rows {
		lines = append(lines, strings.Join(row, "|"))
	}
	want = strings.ReplaceAll(strings.TrimSpace(want), "\t", "")
	if got := strings.Join(lines, "\n"); got != want {
		t.Errorf("%s:\n%s\nwant:\n%s", table.Title, got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error %v, want one with %q", err, want)
	}
}

var higher games.Game[int] = toy.Higher(100)

// pips is the game that the higher number wins, each side scoring its number.
func pips() games.Game[int] {
	game := toy.Higher(100)
	game.Facts.Points = "pips"
	return game
}

// candles is a brawling game. Candle n goes out in turn n, except that 9 never
// does, and it has killed every enemy that went out before it.
type candles struct{ toy.Game }

func newCandles() games.Game[int] {
	return candles{toy.Game{Size: 10, Match: func(a, b int, _ games.Seed) games.Outcome {
		return games.Decide(float64(a/9), float64(b/9))
	}}}
}

func (c candles) Duel(a, b int, seed games.Seed) (fates [2]games.Fate) {
	c.Melee([]int{a, b}, []int{0, 1}, seed, fates[:])
	return fates
}

func (candles) Melee(entries, sides []int, _ games.Seed, fates []games.Fate) {
	for i, n := range entries {
		fates[i] = games.Fate{Died: n % 9}
		for j, enemy := range entries {
			if sides[j] != sides[i] && enemy < n {
				fates[i].Kills++
			}
		}
	}
}

func fleet(t testing.TB, n int) (games.Game[sunburn.Ship], []sunburn.Ship) {
	t.Helper()
	game, err := sunburn.New(sunburn.DefaultRules())
	if err != nil {
		t.Fatal(err)
	}
	rng := games.Seed(5).Rand()
	ships := make([]sunburn.Ship, n)
	for i := range ships {
		ships[i] = game.Random(&rng)
	}
	return game, ships
}

// everySchedule has small settings for each schedule.
var everySchedule = []Options{
	{Schedule: RoundRobin, Odds: true, Replays: 20, HeadToHead: 4},
	{Schedule: Complete, Scoring: Aggressive, Repeats: 3, Groups: 2, HeadToHead: 4},
	{Schedule: Basic, Repeats: 3, Groups: 2},
	{Schedule: Test, Subject: "a", Repeats: 3, Groups: 2},
	{Schedule: Team, Scoring: Aggressive, Repeats: 3, HeadToHead: 4},
	{Schedule: League, Repeats: 3},
}

func TestRoundRobinOnPaper(t *testing.T) {
	wantTable(t, mustRun(t, higher, fieldOf(1, 3, 2), Options{}).Tables()[0], `
		place|name|entry|wins|ties|losses|score
		1|b|3|2|0|0|2
		2|c|2|1|0|1|1
		3|a|1|0|0|2|0`)

	result := mustRun(t, higher, fieldOf(1, 5, 7, 5), Options{Repeats: 3, HeadToHead: 3})
	wantTable(t, result.Tables()[0], `
		place|name|entry|wins|ties|losses|score
		1|c|7|9|0|0|9
		2|b|5|3|3|3|4.5
		2|d|5|3|3|3|4.5
		4|a|1|0|0|9|0`)
	table, _ := result.MeetingsTable()
	wantTable(t, table, `
		name|c|b|d
		c||3|3
		b|0||1.5
		d|0|1.5|`)
}

func TestNetPointsAreShownForAndAgainst(t *testing.T) {
	game := toy.Higher(100)
	game.Facts.Ranking, game.Facts.Points = games.ByNetPoints, "goals"
	result := mustRun[int](t, game, fieldOf(1, 4, 2), Options{})
	wantTable(t, result.Tables()[0], `
		place|name|entry|wins|ties|losses|for|against|score|per match
		1|b|4|2|0|0|8|3|5|2.5000
		2|c|2|1|0|1|4|5|-1|-0.5000
		3|a|1|0|0|2|2|6|-4|-2.0000`)
	if result.RankedBy != "net goals" {
		t.Errorf("ranked by %q", result.RankedBy)
	}
}

func TestPointsAreShownPerMatch(t *testing.T) {
	game := toy.Higher(100)
	game.Facts.Ranking = games.ByPoints
	wantTable(t, mustRun[int](t, game, fieldOf(1, 4, 0), Options{Repeats: 3}).Tables()[0], `
		place|name|entry|wins|ties|losses|for|against|score|per match
		1|b|4|6|0|0|24|3|24|4.0000
		2|a|1|3|0|3|6|12|6|1.0000
		3|c|0|0|0|6|0|15|0|0.0000`)
}

func TestRecordsCountEveryMatch(t *testing.T) {
	game, ships := fleet(t, 11)
	for _, schedule := range []Schedule{RoundRobin, Basic, Complete} {
		var wins, losses float64
		for _, s := range mustRun(t, game, fieldOf(ships...), Options{Schedule: schedule, Repeats: 7}).Standings {
			if s.Wins+s.Ties+s.Losses != 7*10 {
				t.Errorf("%s: %s has the record %v, want 70 matches", schedule, s.Name, s.Record)
			}
			wins, losses = wins+s.Wins, losses+s.Losses
		}
		if wins != losses || wins == 0 {
			t.Errorf("%s: %v wins but %v losses", schedule, wins, losses)
		}
	}
}

func TestHeadToHeadAddsUpToTheStandings(t *testing.T) {
	game, ships := fleet(t, 10)
	for _, schedule := range []Schedule{RoundRobin, Basic, Team} {
		result := mustRun(t, game, fieldOf(ships...), Options{Schedule: schedule, Seed: 3, HeadToHead: 50})
		for i, s := range result.Standings {
			want, sum := s.Score, 0.0
			if s.Stages != nil {
				want = float64(s.Stages.Solo)
			}
			for _, score := range result.HeadToHead.Scores[i] {
				sum += score
			}
			if sum != want || result.HeadToHead.Names[i] != s.Name {
				t.Errorf("%s: %s's row adds up to %v, want %v", schedule, s.Name, sum, want)
			}
		}
	}
}

func TestWorkersChangeNothingAndSeedsDo(t *testing.T) {
	game, ships := fleet(t, 16)
	for _, opts := range everySchedule {
		opts.Seed, opts.Workers = 9, 1
		want := mustRun(t, game, fieldOf(ships...), opts)
		for _, opts.Workers = range []int{2, 7} {
			if got := mustRun(t, game, fieldOf(ships...), opts); !reflect.DeepEqual(got, want) {
				t.Errorf("%s differs on %d workers", opts.Schedule, opts.Workers)
			}
		}
		opts.Seed++
		if got := mustRun(t, game, fieldOf(ships...), opts); reflect.DeepEqual(got.Standings, want.Standings) {
			t.Errorf("%s ignores its seed", opts.Schedule)
		}
	}
}

// Without luck, one bout is played and counted many times. Its twin plays them all.
func TestCertainGamesScoreAsIfEveryBoutWerePlayed(t *testing.T) {
	certain, plain := toy.Circle(11), toy.Circle(11)
	plain.Facts.Certain = false
	field := fieldOf(0, 1, 1, 3, 4, 6, 7, 9)
	for _, opts := range everySchedule {
		opts.Odds, opts.Replays = false, 0
		if got, want := mustRun[int](t, certain, field, opts), mustRun[int](t, plain, field, opts); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n%+v\nwant\n%+v", opts.Schedule, got, want)
		}
	}
}

func TestSmallAndTiedFieldsRunOrAreRefused(t *testing.T) {
	for _, opts := range everySchedule {
		for n := range 8 {
			for _, game := range []games.Game[int]{higher, newCandles()} {
				entries := make([]int, n)
				for i := range entries {
					entries[i] = 5
				}
				result, err := Run(t.Context(), game, fieldOf(entries...), opts)
				switch {
				case n < 2:
					wantError(t, err, "at least 2 valid entries")
				case opts.Schedule == Team && n%2 == 1:
					wantError(t, err, "has no team-mate")
				case opts.Schedule == Team && n == 2:
					wantError(t, err, "at least 2 teams")
				case err != nil:
					t.Errorf("%s of %d: %v", opts.Schedule, n, err)
				case len(result.Tables()[0].Rows) != n || result.Standings[0].Name[0] != 'a' && opts.Schedule != Test:
					t.Errorf("%s of %d: %v", opts.Schedule, n, result.Tables()[0].Rows)
				default:
					if _, err := json.Marshal(result); err != nil {
						t.Errorf("%s of %d: %v", opts.Schedule, n, err)
					}
				}
			}
		}
	}
}

func TestProgressRisesToTheEnd(t *testing.T) {
	game, ships := fleet(t, 12)
	for _, opts := range everySchedule {
		last := 0.0
		opts.Progress = func(share float64) {
			if !(share >= last-1e-9) {
				t.Errorf("%s: progress fell from %v to %v", opts.Schedule, last, share)
			}
			last = share
		}
		if mustRun(t, game, fieldOf(ships...), opts); math.Abs(last-1) > 1e-9 {
			t.Errorf("%s: progress ended at %v", opts.Schedule, last)
		}
	}
}

func TestCancellingStopsEverySchedule(t *testing.T) {
	game, ships := fleet(t, 60)
	for _, opts := range everySchedule {
		ctx, cancel := context.WithCancel(t.Context())
		opts.Progress = func(float64) { cancel() }
		if _, err := Run(ctx, game, fieldOf(ships...), opts); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: error %v", opts.Schedule, err)
		}
		cancel()
	}
}

func TestAPanicInTheGameIsAnError(t *testing.T) {
	var game games.Game[int] = toy.Game{Size: 9, Match: func(int, int, games.Seed) games.Outcome { panic("no dice") }}
	entries := []int{1, 2, 3, 4}
	for _, opts := range everySchedule {
		_, err := Run(t.Context(), game, fieldOf(entries...), opts)
		wantError(t, err, "no dice")
	}
	_, err := Replay(t.Context(), game, fieldOf(entries...), Options{}, "a", "b", 0)
	wantError(t, err, "no dice")
	_, err = Scores(t.Context(), game, entries, Options{Schedule: Basic})
	wantError(t, err, "no dice")
	_, err = ScoresAgainst(t.Context(), game, entries, entries, Options{Schedule: League})
	wantError(t, err, "no dice")
}

func TestOptionsThatWouldBeIgnoredAreRefused(t *testing.T) {
	for want, opts := range map[string]Options{
		`did you mean "league"?`:                                  {Schedule: "leage"},
		`did you mean "aggressive"?`:                              {Schedule: Basic, Scoring: "agressive"},
		`did you mean "haiku"?`:                                   {Schedule: League, Divisions: []Division{"haku"}},
		"it needs Options.Schedule=complete, basic, test or team": {Scoring: Aggressive},
		"Options.Groups does not apply to the team schedule":      {Schedule: Team, Groups: 2},
		"Options.Subject does not apply":                          {Subject: "a"},
		"Options.Seasons does not apply":                          {Schedule: Basic, Seasons: 2},
		"Options.Divisions does not apply":                        {Divisions: []Division{Femto}},
		"Options.Odds does not apply":                             {Schedule: League, Odds: true},
		"Options.Replays needs Options.Odds":                      {Replays: 5},
		"needs Options.Subject":                                   {Schedule: Test},
		"Options.Repeats must be from 1":                          {Repeats: -1},
		"Options.Seasons must be from 1":                          {Schedule: League, Seasons: math.MaxInt32},
	} {
		_, err := Run(t.Context(), higher, fieldOf(1, 2), opts)
		wantError(t, err, want)
	}
}

func TestJSON(t *testing.T) {
	field := fieldOf(1, 2)
	const want = `{"game":"game","rules":{"set":""},"seed":7,"schedule":"round-robin","repeats":1,"ranked_by":"wins + ties/2","standings":[` +
		`{"place":1,"name":"b","entry":"2","wins":1,"ties":0,"losses":0,"score":1},` +
		`{"place":2,"name":"a","entry":"1","wins":0,"ties":0,"losses":1,"score":0}],"rejected":[]}`
	if got, _ := json.Marshal(mustRun(t, higher, field, Options{Seed: 7})); string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	field.Rejected = []roster.Rejection{{Line: 9, Reason: "too long", Name: "c"}}
	if got, _ := json.Marshal(mustRun(t, higher, field, Options{})); !strings.Contains(string(got), `"rejected":[{"line":9,"reason":"too long","name":"c"}]`) {
		t.Errorf("got %s", got)
	}
}

// Published results name their seed, so what a seed gives must never change.
func TestSeededResultsAreFrozen(t *testing.T) {
	want := map[Schedule]string{
		RoundRobin: "g 15, d 14, h 14, f 13, e 12, c 8, b 5, a 3",
		Complete:   "h 147, g 133, f 113, e 94, d 84, c 64, b 36, a 20",
		Basic:      "h 42, g 39, f 33, e 29, d 26, c 20, b 14, a 7",
		Test:       "h 16.5, g 14.636, f 11, e 10.182, d 8.4, c 6.583, b 5.417, a 3.312",
		Team:       "g & h 49, e & f 31, c & d 28, a & b 8",
		League:     "g 347.303, f 257.68, h 202.527, e -92.658, a -101.68, c -144.851, d -153.494, b -314.827, h 324.223, g 240.993, f 157.204, e 19.728, c -83.839, d -135.828, b -180.934, a -341.546",
	}
	for _, opts := range everySchedule {
		opts.Seed = 2026
		result := mustRun[int](t, toy.Dice(10), fieldOf(0, 1, 2, 3, 4, 5, 6, 7), opts)
		var got []string
		for _, s := range append(result.Standings, result.Melee...) {
			got = append(got, s.Name+" "+number(s.Score))
		}
		if got := strings.Join(got, ", "); got != want[opts.Schedule] {
			t.Errorf("%s gave %s, want %s", opts.Schedule, got, want[opts.Schedule])
		}
	}
}

package tournament

import (
	"math"
	"slices"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/toy"
)

func TestOddsWithoutLuckAreExact(t *testing.T) {
	result := mustRun(t, higher, fieldOf(5, 1, 5), Options{Odds: true, Replays: 50})
	wantTable(t, result.Tables()[0], `
		place|name|entry|wins|ties|losses|score|expected|first %|low %|high %
		1|a|5|1|1|0|1.5|1.50|50.00|50.00|50.00
		1|c|5|1|1|0|1.5|1.50|50.00|50.00|50.00
		3|b|1|0|0|2|0|0.00|0.00|0.00|0.00`)
	if result.OddsMethod != "exact" || result.Replays != 0 {
		t.Errorf("%s, from %d replays", result.OddsMethod, result.Replays)
	}
}

// favourite is the game that the higher number wins three times in four.
type favourite struct{ toy.Game }

func (favourite) Expect(a, b int) (games.Outcome, bool) {
	chance := 0.25 + games.Decide(float64(a), float64(b)).Wins/2
	return games.Outcome{Wins: chance, Losses: 1 - chance}, true
}

func (f favourite) Play(a, b int, seed games.Seed) games.Outcome {
	rng := seed.Rand()
	odds, _ := f.Expect(a, b)
	return games.Decide(odds.Wins, rng.Float64())
}

// Of three, one is first alone by winning both matches: 9, 3 and 1 times in 16.
// The other 3 in 16 are circles, which give each a third.
func TestOddsOnPaper(t *testing.T) {
	result := mustRun[int](t, favourite{toy.Game{Size: 4}}, fieldOf(3, 2, 1), Options{Odds: true, Seed: 1})
	want := map[string]Odds{"a": {Expected: 1.5, First: 10.0 / 16}, "b": {Expected: 1, First: 4.0 / 16}, "c": {Expected: 0.5, First: 2.0 / 16}}
	sum := 0.0
	for _, s := range result.Standings {
		got, want := *s.Odds, want[s.Name]
		if got.Expected != want.Expected || got.FirstLow > want.First || got.FirstHigh < want.First || got.FirstHigh-got.FirstLow > 0.02 {
			t.Errorf("%s has the odds %+v, want %+v", s.Name, got, want)
		}
		sum += got.First
	}
	if math.Abs(sum-1) > 1e-12 || result.OddsMethod != "exact" || result.Replays != 10_000 {
		t.Errorf("chances add up to %v; %s, from %d replays", sum, result.OddsMethod, result.Replays)
	}
}

func TestOddsSayWhenTheyAreSampledAndLeaveTheStandingsAlone(t *testing.T) {
	field := fieldOf(1, 2, 3, 4)
	plain, withOdds := mustRun[int](t, toy.Dice(10), field, Options{}), mustRun[int](t, toy.Dice(10), field, Options{Odds: true, Replays: 10})
	if withOdds.OddsMethod != "sampled" {
		t.Errorf("method %q", withOdds.OddsMethod)
	}
	for i, s := range plain.Standings {
		if got := withOdds.Standings[i]; got.Name != s.Name || got.Record != s.Record {
			t.Errorf("with odds, %+v became %+v", s, got)
		}
	}
}

func TestWilson(t *testing.T) {
	// With no success the top of the interval is z²/(n + z²).
	if low, high := stats.Wilson(0, 100); low != 0 || math.Abs(high-3.8416/103.8416) > 1e-12 {
		t.Errorf("0 of 100 is %v to %v", low, high)
	}
	if low, high := stats.Wilson(0.5, 100); fixed(100*low) != "40.38" || fixed(100*high) != "59.62" {
		t.Errorf("50 of 100 is %v to %v", low, high)
	}
}

func TestManagersGetFewerReplays(t *testing.T) {
	game, err := hockey.New(hockey.DefaultRules())
	if err != nil {
		t.Fatal(err)
	}
	replays := func(manager string) int {
		entry, err := game.Parse(manager)
		if err != nil {
			t.Fatal(err)
		}
		c, err := newContest(t.Context(), game, fieldOf(slices.Repeat([]hockey.Entry{entry}, 6)...), Options{Odds: true})
		if err != nil {
			t.Fatal(err)
		}
		return c.replays()
	}
	if quick, slow := replays("counter"), replays("best-reply"); quick < 200 || slow < 20 || slow > 50 {
		t.Errorf("counters get %d replays and best-repliers %d", quick, slow)
	}
}

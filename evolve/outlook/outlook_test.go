package outlook

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

// solo is a game in which an entry scores its own number, whomever it meets.
func solo(size int) toy.Game {
	return toy.Game{Size: size, Facts: games.Info{Certain: true, Ranking: games.ByPoints, MatchCost: 100}, Match: func(a, b int, _ games.Seed) games.Outcome {
		return games.Decide(float64(a), float64(b))
	}}
}

func plain(entrants int) Contest {
	return Contest{Entrants: entrants, Scenarios: []Scenario{{Chance: 1}}, Worth: 30}
}

func TestAContestTooLargeToPlayWholeSaysSo(t *testing.T) {
	game := solo(100)
	game.Facts.MatchCost = 1e9
	for entrants, rivals := range map[int]int{50: 0, 1000: 50} {
		s, err := Assess(t.Context(), game, []int{94}, game.All(), plain(entrants), Options{Seed: 1})
		notes := strings.Join(plain(entrants).Table(s).Notes, " ")
		if err != nil || s.Rivals != rivals || strings.Contains(notes, "upper bound") != (rivals > 0) {
			t.Errorf("%d entrants: %d rivals, notes %q, error %v", entrants, s.Rivals, notes, err)
		}
	}
}

func TestPlacesAreBinomialWhereOpponentsDoNotMatter(t *testing.T) {
	game := solo(100)
	// 5 and 50 of the 100 numbers are above these.
	s, err := Assess(t.Context(), game, []int{94, 49, 99}, game.All(), plain(20), Options{Seed: 1})
	if err != nil || s.Contests != mostContests {
		t.Fatalf("got %+v, %v", s, err)
	}
	first := math.Pow(0.95, 20)
	second := first * 20 * 0.05 / 0.95
	if o := s.Entries[0]; math.Abs(o.First-first) > 0.025 || math.Abs(o.TopTenth-first-second) > 0.025 || o.Low != 1 || o.Median != 2 || o.High != 3 {
		t.Errorf("got %+v, want chances of %.3f and %.3f", o, first, first+second)
	}
	if o := s.Entries[1]; o.Low != 8 || o.Median != 11 || o.High != 14 {
		t.Errorf("the middle entry has %+v", o)
	}
	if s.Entries[2] != (Outlook{1, 1, 1, 1, 1}) || s.AnyFirst != 1 {
		t.Errorf("a tie for first is not first: %+v", s)
	}
	alone, err := Assess(t.Context(), game, []int{49}, game.All(), plain(20), Options{Seed: 1, Workers: 7})
	if err != nil || alone.Entries[0] != s.Entries[1] {
		t.Errorf("the other entries or the workers changed an outlook: %+v, %v", alone, err)
	}
}

func TestAHugeContestIsScaledFromASmallerOne(t *testing.T) {
	game := solo(100)
	game.Facts.MatchCost = 2000
	s, err := Assess(t.Context(), game, []int{89}, game.All(), plain(1_000_000), Options{Seed: 1})
	if err != nil || math.Abs(float64(s.Entries[0].Median)-100_000) > 5000 {
		t.Errorf("got %+v, %v; want a tenth of the field ahead", s.Entries, err)
	}
}

func TestDoubtAboutTheModelWidensTheInterval(t *testing.T) {
	game := toy.Circle(3)
	game.Facts.MatchCost = 300
	field := slices.Concat(slices.Repeat([]int{0}, 5), slices.Repeat([]int{1, 2}, 3)) // 1 beats the commonest
	first := func(worth float64) float64 {
		contest := plain(200)
		contest.Worth = worth
		s, err := Assess(t.Context(), game, []int{1}, field, contest, Options{Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		return s.Entries[0].First
	}
	if sure, unsure := first(1e9), first(5); sure < 0.9 || unsure > 0.65 {
		t.Errorf("the chance is %v under a sure model and %v under a doubtful one", sure, unsure)
	}
}

func TestAPortfolioCoversEachScenario(t *testing.T) {
	// Everyone plays 0 in one scenario and 2 in the other. Each number beats the one before it, around a circle.
	game := toy.Game{Size: 4, Facts: games.Info{Certain: true}, Match: func(a, b int, _ games.Seed) games.Outcome {
		beats := func(a, b int) float64 {
			if a == (b+1)%4 {
				return 1
			}
			return 0
		}
		return games.Decide(beats(a, b), beats(b, a))
	}}
	contest := Contest{Entrants: 9, Keen: 1, Worth: 1e9, Scenarios: []Scenario{{Chance: 0.7}, {Chance: 0.3, Keen: 1}}}
	field, candidates := []int{0, 2}, []int{3, 1, 1}
	if ranked, err := Rank(t.Context(), game, candidates, field, contest, Options{}); err != nil || !slices.Equal(ranked, []int{1, 1, 3}) {
		t.Errorf("one at a time they rank %v, %v", ranked, err)
	}
	contest.Portfolio = 2
	ranked, err := Rank(t.Context(), game, candidates, field, contest, Options{})
	if err != nil || !slices.Equal(ranked[:2], []int{1, 3}) {
		t.Fatalf("the portfolio is %v, %v", ranked, err)
	}
	s, err := Assess(t.Context(), game, ranked[:2], field, contest, Options{})
	if err != nil || s.AnyFirst != 1 || math.Abs(s.Entries[0].First-0.7) > 0.03 || s.Scenarios[0].First != 1 || s.Scenarios[1].First != 0 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestAStoppedAssessmentKeepsItsContests(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	game := solo(10)
	s, err := Assess(ctx, game, []int{9}, game.All(), plain(5), Options{Workers: 1, Progress: func(share float64) {
		if share > 0.1 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || s.Contests == 0 || s.Contests == mostContests || s.Entries[0].First != 1 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestAMalformedContestIsRefused(t *testing.T) {
	for name, damage := range map[string]func(*Contest){
		"no entrants":   func(c *Contest) { c.Entrants = 0 },
		"too many keen": func(c *Contest) { c.Keen = 11 },
		"no scenario":   func(c *Contest) { c.Scenarios = nil },
		"no chance":     func(c *Contest) { c.Scenarios[0].Chance = math.NaN() },
		"no worth":      func(c *Contest) { c.Worth = 0 },
	} {
		game, contest := solo(10), plain(5)
		damage(&contest)
		if s, err := Assess(t.Context(), game, []int{1}, game.All(), contest, Options{}); err == nil || !reflect.DeepEqual(s, Summary{}) {
			t.Errorf("%s: got %+v, %v", name, s, err)
		}
	}
}

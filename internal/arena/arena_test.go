package arena

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

func TestRoundRobinPlaysEveryPairOnceWithItsSeed(t *testing.T) {
	for _, n := range []int{1, 2, 3, 5, 7, 64, 65, 130} {
		for _, cost := range []float64{1, 1000, 1e9} { // one block, several, and an entry a block
			game := toy.Dice(n)
			game.Facts.MatchCost = cost
			want := make([]games.Outcome, n)
			for i := range n {
				for j := i + 1; j < n; j++ {
					outcome := games.CapabilitiesOf[int](game).Meet(i, j, PairSeed(9, i, j), 3)
					want[i].Add(outcome)
					want[j].Add(outcome.Flip())
				}
			}
			var first []games.Outcome
			for _, workers := range []int{1, 2, 7} {
				got, err := RoundRobin(t.Context(), games.CapabilitiesOf(game), game.All(), Options{Seed: 9, Workers: workers})
				if err != nil {
					t.Fatal(err)
				}
				if first == nil {
					first = got
				}
				// The points are fractions, so this also checks the order of adding.
				if !slices.Equal(got, first) {
					t.Errorf("%d entries: %d workers change the result", n, workers)
				}
				for i := range got {
					if got[i].Wins != want[i].Wins || got[i].Matches() != float64(3*(n-1)) || math.Abs(got[i].Points[0]-want[i].Points[0]) > 1e-6 {
						t.Fatalf("%d entries: entry %d totals %v, want %v", n, i, got[i], want[i])
					}
				}
			}
		}
	}
}

func TestFieldScoresEachEntry(t *testing.T) {
	game := toy.Higher(500)
	var shares []float64
	opts := Options{Repeats: 2, Progress: func(share float64) { shares = append(shares, share) }}
	totals, err := NewField(games.CapabilitiesOf(game), game.All()).Play(t.Context(), game.All(), opts)
	if err != nil {
		t.Fatal(err)
	}
	for n, total := range totals {
		if total.Wins != float64(2*n) || total.Ties != 2 || total.Matches() != 1000 {
			t.Fatalf("%d totals %v", n, total)
		}
	}
	if !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Errorf("progress went %v", shares)
	}
}

// diceChance is the chance that a wins a match of toy.Dice(size).
func diceChance(a, b, size int) float64 {
	if a < b {
		return 1 - diceChance(b, a, size)
	}
	rest := 1 - float64(a-b)/float64(size)
	return 1 - rest*rest/2
}

type solvedDice struct{ toy.Game }

func (g solvedDice) Expect(a, b int) (games.Outcome, bool) {
	chance := diceChance(a, b, g.Size)
	return games.Outcome{Wins: chance, Losses: 1 - chance}, true
}

func TestSampledIntervalsCoverTheExactValue(t *testing.T) {
	game, field := toy.Dice(10), []int{1, 4, 8}
	entries := slices.Repeat([]int{5}, 200)
	exact, err := Expect(t.Context(), games.CapabilitiesOf(solvedDice{game}), entries[:1], field, Options{})
	want := 3 * (diceChance(5, 1, 10) + diceChance(5, 4, 10) + diceChance(5, 8, 10))
	if err != nil || exact[0].Sampled || exact[0].Margin != 0 || math.Abs(exact[0].Wins-want) > 1e-12 {
		t.Fatalf("got %v, %v; want exactly %v wins", exact, err, want)
	}
	sampled, err := Expect(t.Context(), games.CapabilitiesOf(game), entries, field, Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	covered := 0
	for _, estimate := range sampled {
		if estimate.Sampled && math.Abs(estimate.Wins-want) <= estimate.Margin {
			covered++
		}
	}
	if covered < 180 || covered > 198 {
		t.Errorf("%d of 200 intervals cover the value, want about 190", covered)
	}
}

func TestPlaceCountsTheNewcomersMatchesForTheField(t *testing.T) {
	// In the circle of three, 1 beats 0, 2 beats 1 and 0 beats 2. The field's own
	// scores are 0.5, 0.5 and 2. A new 0 scores 1, level with the other 0s and
	// behind the 1; a new 1 scores 2.5, level with its twin; a new 2 scores 1,
	// and lifts both 0s to 1.5.
	placings, err := Place(t.Context(), games.CapabilitiesOf(toy.Circle(3)), []int{0, 1, 2}, []int{0, 0, 1}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []int{2, 1, 4} {
		if placings[i].Place != want || placings[i].Rough {
			t.Errorf("%d is placed %+v, want exactly %d", i, placings[i], want)
		}
	}
}

func TestPlaceIsRoughWhenExactStandingsWouldTakeTooLong(t *testing.T) {
	for _, cost := range []float64{1, 1e9} {
		game := solvedDice{toy.Dice(10)}
		game.Facts.ExpectCost = cost
		placings, err := Place(t.Context(), games.CapabilitiesOf(game), []int{5}, []int{0, 2, 3, 7, 9}, Options{})
		if err != nil || placings[0].Place != 3 || placings[0].Sampled || placings[0].Rough != (cost > 1) {
			t.Errorf("at cost %v: %+v, %v", cost, placings, err)
		}
	}
}

func TestPanicsAndCancellingAreErrors(t *testing.T) {
	game := toy.Higher(300)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := RoundRobin(ctx, games.CapabilitiesOf(game), game.All(), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	game.Match = func(int, int, games.Seed) games.Outcome { panic("broken game") }
	if _, err := RoundRobin(t.Context(), games.CapabilitiesOf(game), game.All(), Options{Workers: 3}); err == nil || !strings.Contains(err.Error(), "broken game") {
		t.Errorf("panicking: %v", err)
	}
}

func TestPlaceInAHugeFieldIsEstimatedFromASample(t *testing.T) {
	game := toy.Higher(1000)
	game.Facts.MatchCost = 1e9
	placings, err := Place(t.Context(), games.CapabilitiesOf(game), []int{745}, game.All(), Options{})
	// The 254 numbers above it are counted in tens.
	if err != nil || !placings[0].Rough || placings[0].Place != 251 || placings[0].Wins != 745 {
		t.Errorf("got %+v, %v", placings, err)
	}
}

func TestBrokenOutcomesAreErrorsWithoutAStack(t *testing.T) {
	for _, broken := range []games.Outcome{{}, {Wins: math.NaN()}, games.Decide(math.NaN(), 0), games.Decide(0, math.Inf(-1))} {
		for _, certain := range []bool{false, true} {
			game := toy.Game{Size: 2, Facts: games.Info{Certain: certain}, Match: func(int, int, games.Seed) games.Outcome { return broken }}
			_, err := RoundRobin(t.Context(), games.CapabilitiesOf(game), game.All(), Options{})
			if err == nil || !strings.HasPrefix(err.Error(), `"0" against "1" gives`) || strings.Contains(err.Error(), "\n") {
				t.Errorf("%+v gives the error %v", broken, err)
			}
		}
	}
}

func TestSlowGamesAreSampledLess(t *testing.T) {
	for cost, want := range map[float64]float64{1000: 10_000, 5e5: 2000, 1e9: 1000} {
		game := toy.Dice(2)
		game.Facts.MatchCost = cost
		if got := ExpectCost[int](games.CapabilitiesOf(game), 1, Options{}) / cost; got != want {
			t.Errorf("at %v ns a match, %v are sampled, want %v", cost, got, want)
		}
	}
}

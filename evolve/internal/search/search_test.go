package search

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/toy"
)

// A slope is a game in which a number's neighbours are those beside it.
type slope struct{ toy.Game }

func (g slope) Neighbours(n int) iter.Seq[int] {
	return slices.Values([]int{max(n-1, 0), min(n+1, g.Size-1)})
}

// withOdds is toy.Dice with its exact odds.
type withOdds struct{ slope }

func diceOdds(size, a, b int) float64 {
	gap := float64(a-b) / float64(size)
	return 0.5 + gap - gap*math.Abs(gap)/2
}

func (g withOdds) Expect(a, b int) (games.Outcome, bool) {
	p := diceOdds(g.Size, a, b)
	return games.Outcome{Wins: p, Losses: 1 - p}, true
}

// counted returns a game that counts its matches.
func counted(game toy.Game) (toy.Game, *atomic.Int64) {
	played, match := new(atomic.Int64), game.Match
	game.Match = func(a, b int, seed games.Seed) games.Outcome { played.Add(1); return match(a, b, seed) }
	return game, played
}

func evaluator(game games.Game[int], mix Mix[int], workers int) *Evaluator[int] {
	return NewEvaluator(games.CapabilitiesOf(game), games.ByWinsAndTies.Score, mix, arena.Options{Seed: 1, Workers: workers})
}

func TestScoreIsTheWeightedMeanPerMatch(t *testing.T) {
	uneven := Mix[int]{[]int{2, 5, 8}, []float64{0.5, 0.25, 0.25}}
	for name, c := range map[string]struct {
		game            games.Game[int]
		mix             Mix[int]
		want, tolerance float64
	}{
		"even":    {toy.Higher(10), Even(uneven.Entries), 0.5, 1e-12},
		"uneven":  {toy.Higher(10), uneven, 0.625, 1e-12},
		"odds":    {withOdds{slope{toy.Dice(10)}}, uneven, 0.5*diceOdds(10, 5, 2) + 0.125 + 0.25*diceOdds(10, 5, 8), 1e-12},
		"sampled": {toy.Dice(10), uneven, 0.5*diceOdds(10, 5, 2) + 0.125 + 0.25*diceOdds(10, 5, 8), 0.02},
	} {
		one, err := evaluator(c.game, c.mix, 1).Score(t.Context(), []int{0, 5})
		if err != nil || one[0].Entry != 5 || math.Abs(one[0].Value-c.want) > c.tolerance {
			t.Errorf("%s: got %v, %v; want 5 first with %v", name, one, err, c.want)
		}
		if several, _ := evaluator(c.game, c.mix, 5).Score(t.Context(), []int{5, 0}); !slices.Equal(one, several) {
			t.Errorf("%s: the workers or the order changed %v to %v", name, one, several)
		}
	}
}

func TestSpendingIsWhatWasPlayed(t *testing.T) {
	game, played := counted(toy.Dice(10))
	e := evaluator(game, Even([]int{1, 2}), 2)
	for range 2 { // the second time, all is remembered
		if _, err := e.Against(Even([]int{2, 1})).Score(t.Context(), []int{3, 4, 5}); err != nil {
			t.Fatal(err)
		}
		if played.Load() != 30_000 || e.Spent != 30_000*e.MatchCost {
			t.Fatalf("played %d matches and spent %v", played.Load(), e.Spent)
		}
	}
}

func TestARaceFindsTheBestWithinItsAllowance(t *testing.T) {
	for _, size := range []int{1, 3, 50, 3000} {
		game, played := counted(toy.Dice(size))
		e := evaluator(game, Even([]int{0, size / 3, size / 2}), 2)
		const matches = 400_000
		order, err := e.Race(t.Context(), game.All(), matches*e.MatchCost, 7)
		if err != nil || !slices.Equal(slices.Sorted(slices.Values(order)), game.All()) {
			t.Fatalf("%d entries: lost some, %v", size, err)
		}
		if order[0] < size*9/10 || played.Load() > matches {
			t.Errorf("%d entries: %d won after %d matches", size, order[0], played.Load())
		}
	}
}

// improving has a local search of its own, which jumps to 77.
type improving struct{ toy.Game }

func (g improving) Batch(opponents []int) games.Batch[int] {
	return jump{games.PlainBatch(g.Game, opponents)}
}

type jump struct{ games.Batch[int] }

func (jump) Improve(int, *games.Rand) int { return 77 }

func TestEveryKindOfClimbReachesTheTop(t *testing.T) {
	field := Even(toy.Higher(20).All())
	for name, c := range map[string]struct {
		e    *Evaluator[int]
		want int
	}{
		"neighbours": {evaluator(slope{toy.Higher(20)}, field, 2), 19},
		"mutants":    {evaluator(toy.Higher(20), field, 2), 19},
		"odds":       {evaluator(withOdds{slope{toy.Dice(20)}}, field, 2), 19},
		"sampled":    {evaluator(slope{toy.Dice(20)}, field, 2), 19},
		"quick":      {evaluator(slope{toy.Dice(20)}, field, 2).Quick(3, 50), 19},
		"its own":    {evaluator(improving{toy.Higher(100)}, field, 2), 77},
	} {
		if got, err := c.e.Climb(t.Context(), 14, c.e.Cost(400), new(games.Seed(1).Rand())); err != nil || got != c.want {
			t.Errorf("%s: got %d, %v; want %d", name, got, err, c.want)
		}
	}
}

func TestAClimbStopsAtItsAllowanceOrWithItsContext(t *testing.T) {
	game := slope{toy.Higher(1000)}
	e := evaluator(game, Even(game.All()), 1).Quick(0, 1)
	got, err := e.Climb(t.Context(), 0, e.Cost(1)*20.5, new(games.Seed(1).Rand()))
	if err != nil || got < 10 || got > 20 || e.Matches != 21*1000 {
		t.Errorf("reached %d in %v matches, %v", got, e.Matches, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got, err := e.Climb(ctx, 5, math.MaxFloat64, new(games.Seed(1).Rand())); got != 5 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d, %v from an ended context", got, err)
	}
}

func TestImproveNeverGoesDown(t *testing.T) {
	e := evaluator(improving{toy.Higher(100)}, Even([]int{80}), 1)
	if got, err := e.Improve(t.Context(), Scored[int]{90, 1}, 0, 1); err != nil || got.Entry != 90 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestSampleCoversTheTruth(t *testing.T) {
	mix := Mix[int]{[]int{2, 8}, []float64{0.9, 0.1}}
	mean, margin, err := evaluator(toy.Dice(10), mix, 3).Sample(t.Context(), 5, 20_000)
	want := 0.9*diceOdds(10, 5, 2) + 0.1*diceOdds(10, 5, 8)
	if err != nil || math.Abs(mean.Wins-want) > 1.5*margin || margin > 0.01 || math.Abs(mean.Matches()-1) > 1e-9 {
		t.Errorf("got %+v ± %v, %v; want %v", mean, margin, err, want)
	}
}

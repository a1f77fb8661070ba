package reply

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/internal/toy"
)

type listed struct{ toy.Game }

func (g listed) Genomes() (iter.Seq[int], int, bool) { return slices.Values(g.All()), g.Size, true }

func TestTryingAllProvesTheBestWhateverTheSeed(t *testing.T) {
	// In a circle of 11, only 7 and 8 beat all of 3, 4 and 6.
	for seed := range games.Seed(4) {
		best, err := Best(t.Context(), listed{toy.Circle(11)}, []int{3, 4, 6}, Options{Seed: seed, Repeats: 2})
		if err != nil || best.Entry != 7 || best.Total.Wins != 6 || !best.Proved || best.Bound != 6 || best.Method != "exact" {
			t.Errorf("got %+v, %v", best, err)
		}
	}
}

func TestSearchSaysThatItIsUnproved(t *testing.T) {
	game := toy.Dice(8)
	game.Facts.MatchCost = 200_000 // which keeps the search short
	var first *Result[int]
	for _, workers := range []int{1, 3} {
		best, err := Best(t.Context(), game, []int{2, 7}, Options{Seed: 1, Workers: workers})
		if err != nil {
			t.Fatal(err)
		}
		// 7 beats 2 with chance 1 - (3/8)²/2, and itself half of the time.
		want := 3 * (1 - 9.0/128 + 0.5)
		if best.Entry != 7 || best.Proved || !math.IsInf(best.Bound, 1) || best.Method != "sampled" || math.Abs(best.Total.Wins-want) > 2*best.Margin {
			t.Errorf("got %+v, want 7 with %v wins", best, want)
		}
		if first == nil {
			first = best
		} else if best.Record != first.Record {
			t.Errorf("the worker count changed %+v to %+v", first, best)
		}
	}
}

func TestAStoppedSearchGivesALegalEntryAndATrueBound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	game, err := blotto.New(blotto.Rules{Soldiers: 20, Values: []int{1, 2, 3, 4, 5}})
	if err != nil {
		t.Fatal(err)
	}
	var field []blotto.Entry
	for rng := games.Seed(1).Rand(); len(field) < 200; {
		field = append(field, game.Random(&rng))
	}
	finished, err := Best(t.Context(), game, field, Options{})
	if err != nil || !finished.Proved || finished.Bound != games.ByWinsAndTies.Score(finished.Total) {
		t.Fatalf("got %+v, %v", finished, err)
	}
	stopped, err := Best(ctx, game, field, Options{})
	if err != nil || stopped.Proved || stopped.Bound < finished.Bound || stopped.Total.Matches() != 200 {
		t.Errorf("got %+v, %v; the optimum is %v", stopped, err, finished.Bound)
	}
	for _, game := range []games.Breeder[int]{listed{toy.Circle(11)}, toy.Dice(8)} {
		if stopped, err := Best(ctx, game, []int{3}, Options{Repeats: 1}); err != nil || stopped.Proved || math.Round(stopped.Total.Matches()) != 1 {
			t.Errorf("got %+v, %v", stopped, err)
		}
	}
}

func TestStoppingALongCensusGivesABredEntry(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	game := toy.Higher(100_000)
	game.Facts.MatchCost = 20_000
	matches, plain := 0, game.Match
	game.Match = func(a, b int, seed games.Seed) games.Outcome {
		if matches++; matches == 1500 {
			cancel()
		}
		return plain(a, b, seed)
	}
	best, err := Best(ctx, listed{game}, []int{50_000, 90_000}, Options{Repeats: 1, Workers: 1})
	if err != nil || best.Proved || best.Total.Wins != 2 {
		t.Errorf("got %+v, %v", best, err)
	}
}

func TestFaultsAreErrors(t *testing.T) {
	game := toy.Higher(5)
	if _, err := Best(t.Context(), game, nil, Options{}); err == nil || !strings.Contains(err.Error(), "field") {
		t.Errorf("with no field: %v", err)
	}
	game.Match = func(int, int, games.Seed) games.Outcome { panic("broken game") }
	if _, err := Best(t.Context(), game, []int{1}, Options{}); err == nil || !strings.Contains(err.Error(), "broken game") {
		t.Errorf("with a panic: %v", err)
	}
}

// screened lists only the even numbers, and the odd ones still play.
type screened struct{ toy.Game }

func (g screened) Genomes() (iter.Seq[int], int, bool) {
	return slices.Values(slices.DeleteFunc(g.All(), func(n int) bool { return n%2 == 1 })), g.Size / 2, true
}

func (screened) Breedable(n int) error {
	if n%2 == 1 {
		return errors.New("odd")
	}
	return nil
}

func TestAProofSaysWhatItCovers(t *testing.T) {
	// 9 would win, but only 8 can be bred.
	best, err := Best(t.Context(), screened{toy.Higher(10)}, []int{8}, Options{})
	if err != nil || best.Entry != 8 || best.Proved || !math.IsInf(best.Bound, 1) || *best.Proof != (Proof{"entries that can be bred", 0.5, true}) {
		t.Errorf("got %+v, %v", best, err)
	}
}

func TestQuickFindsAGoodReply(t *testing.T) {
	if got, err := Quick(t.Context(), toy.Circle(101), []int{10, 20, 58}, Options{}); err != nil || got != 59 && got != 60 {
		t.Errorf("got %d, %v; only 59 and 60 beat them all", got, err)
	}
}

// grudging is a repeated dilemma without luck. Entry 0 always defects, and entry 1 plays tit for tat.
type grudging struct{ toy.Game }

func (g grudging) Genomes() (iter.Seq[int], int, bool) { return slices.Values(g.All()), g.Size, true }

func (g grudging) Play(a, b int, seed games.Seed) games.Outcome { return g.PlaySeries(a, b, seed, 1) }

func (grudging) PlaySeries(a, b int, _ games.Seed, repeats int) (total games.Outcome) {
	pay := [2][2]float64{{1, 5}, {0, 3}}
	for x, y := a, b; repeats > 0; x, y, repeats = a*y, b*x, repeats-1 {
		total.Add(games.Decide(pay[x][y], pay[y][x]))
	}
	return total
}

func TestASeriesWithoutLuckIsPlayedInFull(t *testing.T) {
	game := grudging{toy.Game{Size: 2, Facts: games.Info{Certain: true, Ranking: games.ByPoints, Repeats: 100, MatchCost: 1e4}}}
	for repeats, want := range map[int]struct {
		entry  int
		points float64
	}{0: {1, 300}, 1: {0, 5}} {
		best, err := Best(t.Context(), game, []int{1}, Options{Repeats: repeats})
		if err != nil || best.Entry != want.entry || best.Total.Points[0] != want.points || !best.Proved {
			t.Errorf("with %d repeats: got %+v, %v; want %+v", repeats, best, err, want)
		}
	}
	run, err := evolve.Run(t.Context(), game, evolve.Options[int]{Settings: evolve.Settings{Generations: 2}, Field: []int{1}})
	if err != nil || run.Champions[2] != 1 || run.Best[0].Fitness != 3 {
		t.Errorf("evolution gave %+v, %v", run, err)
	}
}

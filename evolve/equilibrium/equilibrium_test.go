package equilibrium

import (
	"context"
	"iter"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/internal/toy"
)

// edgeOver works out an entry's edge over a mix the plain way.
func edgeOver[E any](game games.Game[E], entry E, mix []Share[E]) float64 {
	edge := 0.0
	for _, share := range mix {
		edge += share.Weight * games.Describe(game).Ranking.Edge(game.Play(entry, share.Entry, 0))
	}
	return edge
}

func checkWeights[E any](t *testing.T, mix []Share[E]) {
	t.Helper()
	total := 0.0
	for i, share := range mix {
		if total += share.Weight; share.Weight <= 0 || i > 0 && share.Weight > mix[i-1].Weight {
			t.Errorf("weight %d is %v", i, share.Weight)
		}
	}
	if math.Abs(total-1) > 1e-9 {
		t.Errorf("the weights add up to %v", total)
	}
}

// costly states a cost that keeps each search for a reply short.
func costly(game toy.Game) toy.Game {
	game.Facts.MatchCost = 50_000
	return game
}

type listed struct{ toy.Game }

func (g listed) Genomes() (iter.Seq[int], int, bool) { return slices.Values(g.All()), g.Size, true }

func TestCircleIsSolvedByEvenWeights(t *testing.T) {
	circle := costly(toy.Circle(7))
	for proved, game := range map[bool]games.Breeder[int]{false: circle, true: listed{circle}} {
		result, err := Solve(t.Context(), game, Options{Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		checkWeights(t, result.Mix)
		if len(result.Mix) != 7 || math.Abs(result.Mix[0].Weight-1.0/7) > 1e-9 || math.Abs(result.BestReply.Edge) > 1e-9 || result.Proved != proved {
			t.Errorf("got %+v, want even weights, no edge and proved %v", result, proved)
		}
	}
}

func TestALuckyGameGetsAnInterval(t *testing.T) {
	game := costly(toy.Dice(4))
	result, err := Solve(t.Context(), game, Options{Seed: 1, Iterations: 4})
	if err != nil {
		t.Fatal(err)
	}
	best := result.BestReply
	if !reflect.DeepEqual(result.Mix, []Share[int]{{3, 1}}) || result.Draw != 3 || best.Method != "sampled" || math.Abs(best.Edge) > 2*best.Margin {
		t.Errorf("got %+v, want the highest number alone", result)
	}
}

func TestAnEarlyStopReportsItsTrueEdge(t *testing.T) {
	game := listed{costly(toy.Circle(31))}
	result, err := Solve(t.Context(), game, Options{Seed: 1, Iterations: 1})
	if err != nil {
		t.Fatal(err)
	}
	greatest := 0.0
	for _, entry := range game.All() {
		greatest = max(greatest, edgeOver(game, entry, result.Mix))
	}
	if !result.Proved || greatest == 0 || math.Abs(result.BestReply.Edge-greatest) > 1e-12 || len(result.History) != 1 {
		t.Errorf("got %+v, want a proved edge of %v after one iteration", result, greatest)
	}
}

func TestFictitiousPlayLowersTheEdgeAlikeOnAnyWorkers(t *testing.T) {
	game, err := blotto.New(blotto.DefaultRules())
	if err != nil {
		t.Fatal(err)
	}
	var mixes [2][]Share[blotto.Entry]
	for i, workers := range []int{1, 3} {
		s := newSolver(t.Context(), games.CapabilitiesOf(game), Options{Seed: 1, Workers: workers, Iterations: 50})
		rng := games.Seed(1).Rand()
		s.mix.Entries = nil
		for range 2 * largeMix {
			s.mix.Entries = append(s.mix.Entries, game.Random(&rng))
		}
		if err := s.fictitiousPlay(t.Context()); err != nil {
			t.Fatal(err)
		}
		mixes[i] = s.shares()
		checkWeights(t, mixes[i])
		first, last := s.history[0], s.history[49]
		if last.Edge > first.Edge/2 || last.Entries < 2*first.Entries || math.Abs(edgeOver(game, s.rivals[0], mixes[i])-last.Edge) > 0.05 {
			t.Errorf("went from %+v to %+v", first, last)
		}
	}
	if !reflect.DeepEqual(mixes[0], mixes[1]) {
		t.Error("the worker count changed the mix")
	}
}

func TestAMixOfFractionsGrowsInWholeSoldiersAndIsBlurred(t *testing.T) {
	game, _ := openBlotto(t, blotto.RiddlerRules())
	s, rng := newSolver(t.Context(), games.CapabilitiesOf(game), Options{Seed: 1, Iterations: 50}), games.Seed(1).Rand()
	var entries []blotto.Entry
	for range 2 * largeMix {
		entries = append(entries, game.Random(&rng))
	}
	s.mix = search.Even(entries)
	if err := s.growLargeMix(t.Context()); err != nil {
		t.Fatal(err)
	}
	if first, last := s.history[0], s.history[49]; last.Edge > first.Edge/2 || strings.Contains(game.Format(s.rivals[0]), ".") {
		t.Errorf("went from %+v to %+v, with the reply %s", first, last, game.Format(s.rivals[0]))
	}
	// Entries of whole soldiers tie in about one town of twenty, all of which a reply could win for nothing.
	ties, towns := 0, 0
	for i, entry := range s.mix.Entries[1:] {
		other := strings.Split(game.Format(s.mix.Entries[i]), ",")
		for town, sent := range strings.Split(game.Format(entry), ",") {
			if towns++; sent == other[town] {
				ties++
			}
		}
	}
	if 40*ties > towns {
		t.Errorf("%d of %d towns are tied", ties, towns)
	}
}

func TestACancelledSolveStillHasAMixAndARealEdge(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, game := range []games.Breeder[int]{listed{costly(toy.Circle(5))}, costly(toy.Circle(5))} {
		result, err := Solve(ctx, game, Options{})
		if err != nil || result.Proved || !result.Stopped || len(result.Mix) != 1 || result.BestReply.Edge != 1 {
			t.Errorf("got %+v, %v; any single entry can be beaten", result, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	generous, broken := toy.Higher(5), toy.Higher(5)
	generous.Facts.Ranking = games.ByPoints
	broken.Match = func(int, int, games.Seed) games.Outcome { panic("broken game") }
	for want, game := range map[string]toy.Game{"not known to be zero-sum": generous, "broken game": broken} {
		if _, err := Solve(t.Context(), game, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

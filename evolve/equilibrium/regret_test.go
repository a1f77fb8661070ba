package equilibrium

import (
	"context"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
)

func openBlotto(t *testing.T, rules blotto.Rules) (game games.Breeder[blotto.Entry], points float64) {
	t.Helper()
	game, err := blotto.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	for _, value := range rules.Values {
		points += float64(value)
	}
	return game, points
}

func upTo(n int) (values []int) {
	for value := range n {
		values = append(values, value+1)
	}
	return values
}

func TestPointsAreSolvedToAThousandth(t *testing.T) {
	for name, rules := range map[string]blotto.Rules{
		"the usual game":      {Soldiers: 100, Values: upTo(10), Ranking: "points", Ties: "split"},
		"many soldiers":       {Soldiers: 1000, Values: upTo(10), Ranking: "net"},
		"many towns":          {Soldiers: 1000, Values: upTo(100), Ranking: "net"},
		"equal towns":         {Soldiers: 101, Values: []int{1, 1, 1, 1, 1, 1, 0}, Ranking: "net", HoldBack: true},
		"a poor guess":        {Soldiers: 100, Values: []int{4, 5, 8}, Ranking: "points", Ties: "split"},
		"fractions":           {Soldiers: 100, Values: upTo(10), Ranking: "net", Fractions: true},
		"one town beats all":  {Soldiers: 100, Values: []int{1, 5, 3}, Ranking: "net", Fractions: true},
		"few enough for none": {Soldiers: 10, Values: upTo(4), Ranking: "points", Ties: "split"},
	} {
		game, points := openBlotto(t, rules)
		result, err := Solve(t.Context(), game, Options{Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		checkWeights(t, result.Mix)
		best := result.BestReply
		if played := edgeOver(game, best.Entry, result.Mix); !result.Proved || result.Stopped || best.Edge > points/1000 || math.Abs(played-best.Edge) > 1e-9*points {
			t.Errorf("%s: the edge is %v of %v points, and %v by play; proved %v", name, best.Edge, points, played, result.Proved)
		}
		if _, err := game.Parse(game.Format(result.Draw)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// unguessing leaves all the work to regret matching.
type unguessing struct {
	games.Breeder[blotto.Entry]
	games.Replier[blotto.Entry]
}

func (g unguessing) Info() games.Info                                     { return games.Describe(g.Breeder) }
func (unguessing) Guess(context.Context, int, *games.Rand) []blotto.Entry { return nil }

func TestTheProvedEdgeIsTheGreatestOfAllEntries(t *testing.T) {
	for _, rules := range []blotto.Rules{
		{Soldiers: 14, Values: []int{2, 3, 4}, Ranking: "net"},
		{Soldiers: 9, Values: upTo(4), Ranking: "points", Ties: "split"},
	} {
		game, points := openBlotto(t, rules)
		able := games.CapabilitiesOf(game)
		all, _, _ := able.Enumerator.Genomes()
		for _, iterations := range []int{1, 3, 0} {
			solve := func(workers int) *Result[blotto.Entry] {
				result, err := Solve(t.Context(), unguessing{game, able.Replier}, Options{Seed: 2, Workers: workers, Iterations: iterations})
				if err != nil {
					t.Fatal(err)
				}
				return result
			}
			result, greatest := solve(1), 0.0
			for entry := range all {
				greatest = max(greatest, edgeOver(game, entry, result.Mix))
			}
			if !result.Proved || math.Abs(result.BestReply.Edge-greatest) > 1e-9 || math.Abs(*result.Bound-greatest) > 1e-9 || (greatest <= points/1000) != (iterations == 0) {
				t.Errorf("%s, %d iterations: the edge is %v, but %v by trying all", rules.Ranking, iterations, result.BestReply.Edge, greatest)
			}
			if iterations > 0 && !reflect.DeepEqual(result, solve(3)) {
				t.Error("the worker count changed the result")
			}
		}
	}
}

func TestAStoppedSolveOfPointsStillProvesItsEdge(t *testing.T) {
	game, points := openBlotto(t, blotto.Rules{Soldiers: 100, Values: upTo(10), Ranking: "net"})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, err := Solve(ctx, game, Options{})
	if err != nil {
		t.Fatal(err)
	}
	best := result.BestReply
	if !result.Stopped || !result.Proved || best.Edge < points/1000 || math.Abs(edgeOver(game, best.Entry, result.Mix)-best.Edge) > 1e-9 {
		t.Errorf("got an edge of %v, proved %v, stopped %v", best.Edge, result.Proved, result.Stopped)
	}
}

func TestPointsThatTiesWasteAreRefused(t *testing.T) {
	game, _ := openBlotto(t, blotto.Rules{Soldiers: 100, Values: upTo(10), Ranking: "points"})
	if _, err := Solve(t.Context(), game, Options{}); err == nil || !strings.Contains(err.Error(), "ranking=net") {
		t.Errorf("got %v", err)
	}
}

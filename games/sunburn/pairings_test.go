package sunburn

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/contender/contender/games"
)

func mustOpen(t testing.TB, rules Rules) *game {
	t.Helper()
	g, err := New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return g.(*game)
}

func mustParse(t testing.TB, g *game, gene string) Ship {
	t.Helper()
	ship, err := g.Parse(gene)
	if err != nil {
		t.Fatal(err)
	}
	return ship
}

// A pairing has odds known from a separate implementation, good to 1e-10.
type pairing struct {
	game *game
	a, b Ship
	odds games.Outcome
}

func referenceOdds(t testing.TB) (pairings []pairing) {
	file, err := os.Open("testdata/odds.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	sets := map[string]*game{"tournament": mustOpen(t, DefaultRules()), "book": mustOpen(t, BookRules())}
	for _, row := range rows[1:] {
		var odds [3]float64
		for i := range odds {
			if odds[i], err = strconv.ParseFloat(row[3+i], 64); err != nil {
				t.Fatal(err)
			}
		}
		g := sets[row[0]]
		pairings = append(pairings, pairing{g, mustParse(t, g, row[1]), mustParse(t, g, row[2]), outcome(odds[0], odds[1], odds[2])})
	}
	return pairings
}

func gap(x, y games.Outcome) float64 {
	return max(math.Abs(x.Wins-y.Wins), math.Abs(x.Ties-y.Ties), math.Abs(x.Losses-y.Losses))
}

// oddRules draws small rules that try every parameter, with curves that pass 0 and 1.
func oddRules(rng *games.Rand) Rules {
	pick := func(choices ...float64) float64 { return choices[rng.IntN(len(choices))] }
	base := func() float64 { return pick(0, 0.03, 0.2, 0.5, 0.9, 1, 1.4, -0.3) }
	slope := func() float64 { return pick(0, 0, 0.05, -0.05, 0.3, -0.3) }
	return Rules{
		Slots: 1 + rng.IntN(7), ShieldFactor: rng.IntN(4), TurnLimit: int(pick(1, 2, 7, 33, 50, 100, 100, 130)),
		MaxRange: 1 + rng.IntN(8), RangeMean: pick(0, 1, 2.5, 4.2, 11), RangeDeviation: pick(0, 0.01, 0.4, 0.8),
		GunBase: base(), GunSlope: slope(), LaserBase: base(), LaserSlope: slope(), MissileBase: base(), MissileSlope: slope(),
	}
}

// oddPairings returns random ships under odd rules, without their odds.
func oddPairings(t *testing.T, n int) (pairings []pairing) {
	rng := games.Seed(7).Rand()
	for range n {
		g := mustOpen(t, oddRules(&rng))
		pairings = append(pairings, pairing{game: g, a: g.Random(&rng), b: g.Random(&rng)})
	}
	return pairings
}

package sunburn

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
	"github.com/contender/contender/games/sunburn/internal/odds"
	"github.com/contender/contender/internal/arena"
)

var _ arena.Counter = (*batch)(nil)

func TestConformance(t *testing.T) {
	g := mustOpen(t, DefaultRules())
	gametest.Test(t, g, mustParse(t, g, "SSSSSSSSSSSSSSSSSSSS1"), mustParse(t, g, "DDDDDDDDDDDDDDDDDDDD20"))
	gametest.Test(t, mustOpen(t, BookRules()))

	tiny := DefaultRules()
	tiny.Slots, tiny.ShieldFactor, tiny.MaxRange = 2, 0, 1
	gametest.Test(t, mustOpen(t, tiny))
}

func TestSeededResultIsFrozen(t *testing.T) {
	g := mustOpen(t, DefaultRules())
	ships, rng := randomShips(g, 50), games.Seed(2).Rand()
	child, _ := g.Cross(ships[0], ships[1], &rng)
	ships[0] = g.Mutate(child, &rng)
	if got, want := ships[0].String(), "MDSMMDSGSMMLMMMGDSDS1"; got != want {
		t.Errorf("bred %s, want %s", got, want)
	}
	totals, err := arena.RoundRobin[Ship](t.Context(), games.CapabilitiesOf(g), ships, arena.Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := totals[0], outcome(62, 13, 72); got != want {
		t.Errorf("its record is %v, want %v", got, want)
	}
	// Odds have the same bits on every CPU, and stay within their tolerance from release to release.
	const bits, released = 0.5737467209651551, 0.5737467209684416
	if got, _ := g.Expect(ships[0], ships[1]); got.Wins != bits || math.Abs(got.Wins-released) > odds.Tolerance {
		t.Errorf("its chance to win is %v, want %v in every bit, which is close to %v", got.Wins, bits, released)
	}
}

func TestBadRulesAreNamed(t *testing.T) {
	for key, value := range map[string]string{
		"slots": "0", "shield_factor": "-1", "turn_limit": "1000001", "max_range": "0",
		"range_mean": "1e9", "range_deviation": "-1", "gun_base": "1e300", "missile_slope": "-1e300",
	} {
		_, err := Kind().Open(games.RuleChoice{Settings: []games.Setting{{Key: key, Value: value}}})
		if err == nil || !strings.Contains(err.Error(), key+" must be from") {
			t.Errorf("%s=%s: got %v", key, value, err)
		}
	}
	rules := DefaultRules()
	rules.LaserBase = math.NaN()
	if _, err := New(rules); err == nil {
		t.Error("a chance of NaN was accepted")
	}
}

func TestProfile(t *testing.T) {
	g := mustOpen(t, DefaultRules())
	got := make([]float64, len(g.Traits()))
	for gene, want := range map[string][]float64{
		exampleGene:              {3, 4, 4, 3, 6, 1, 16},
		"SSSSSSSMMMMMMMMMMMDM20": {0, 0, 12, 1, 7, 0, 20},
		"SSSSSSSSSSSSSSSSSSSS1":  {0, 0, 0, 0, 20, 0, 1},
	} {
		if g.Profile(mustParse(t, g, gene), got); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", gene, got, want)
		}
	}
}

func TestDistanceComparesBuiltShips(t *testing.T) {
	g := mustOpen(t, DefaultRules())
	from := func(gene string) float64 {
		return g.Distance(mustParse(t, g, "SSSSSSSMMMMMMMMMMMDM20"), mustParse(t, g, gene))
	}
	same, variation, other := from("MMMMMMMMMMMDSMSSSSSS20"), from("SSSSSSSLMMMMMMMMMMMD19"), from("SSSSSSSGGGGGMMMMMMDM20")
	if same != 0 || variation <= 0 || variation >= 1 || other < 1 {
		t.Errorf("the same ship is at %v, a variation at %v and another idea at %v", same, variation, other)
	}
}

func TestCurves(t *testing.T) {
	curves := mustOpen(t, BookRules()).Curves()
	for weapon, want := range [][2]float64{{0.6, 0.1}, {0.35, 0.35}, {0.1, 0.6}} {
		y := curves.Y[weapon]
		if len(y) != 20 || math.Abs(y[0]-want[0])+math.Abs(y[19]-want[1]) > 1e-12 {
			t.Errorf("%s: got %v, want from %v to %v", curves.Names[weapon], y, want[0], want[1])
		}
	}
}

package sunburn

import (
	"math"
	"testing"

	"github.com/contender/contender/games"
)

func weakRules(chance float64) Rules {
	rules := DefaultRules()
	rules.TurnLimit, rules.GunSlope, rules.MissileSlope = 1_000_000, 0, 0
	rules.GunBase, rules.LaserBase, rules.MissileBase = chance, chance, chance
	return rules
}

func TestNamedRulesKeepTheirCosts(t *testing.T) {
	for rules, want := range map[Rules][2]float64{DefaultRules(): {25, 400_000 * (62.0 / 60)}, BookRules(): {25, 140_000}} {
		if info := mustOpen(t, rules).Info(); info.MatchCost != want[0] || math.Abs(info.ExpectCost-want[1]) > 1e-6 {
			t.Errorf("%v costs %v and %v, want %v", info.Rules, info.MatchCost, info.ExpectCost, want)
		}
	}
}

// A batch takes about 4 ns per turn of a fight.
func TestMatchCostFollowsTheLengthOfFights(t *testing.T) {
	deep, lopsided, brief := DefaultRules(), weakRules(1e-4), weakRules(1e-5)
	deep.ShieldFactor, deep.TurnLimit, lopsided.GunBase, brief.TurnLimit = 1000, 1_000_000, 0.9, 300
	for _, rules := range []Rules{deep, lopsided, brief, weakRules(0), weakRules(1e-2), weakRules(1e-4)} {
		g := mustOpen(t, rules)
		ships, fights, turns := randomShips(g, 1000), 0, 0
		for ; fights < 10_000 && turns < 2_000_000; fights++ {
			_, length := g.fight(ships[fights%1000], ships[(fights+1)%997], games.Seed(fights))
			turns += length
		}
		if want, got := 4*float64(turns)/float64(fights), g.Info().MatchCost; got < want/4 || got > want*4 {
			t.Errorf("%v: a match is said to cost %v, want about %v", g.Info().Rules, got, want)
		}
	}
}

func TestExpectDeclinesSlowPairsAndSaysTheyAreSlow(t *testing.T) {
	deep := DefaultRules()
	deep.ShieldFactor, deep.TurnLimit, deep.RangeDeviation = 1000, 1_000_000, 10
	for _, rules := range []Rules{deep, weakRules(1e-5)} {
		g := mustOpen(t, rules)
		if got, ok := g.Expect(mustParse(t, g, "GLMDSSMGLSDSMLGMLSDS16"), mustParse(t, g, "SSSSSSSDMMMMMMMMMMDM20")); ok {
			t.Errorf("%v: got %v", g.Info().Rules, got)
		}
		if cost := g.Info().ExpectCost; cost < 2e8 || cost > 5e8 {
			t.Errorf("%v: odds are said to cost %v", g.Info().Rules, cost)
		}
	}
}

func TestSkippingMissesChangesNoFight(t *testing.T) {
	for _, p := range oddPairings(t, 1000) {
		for seed := range games.Seed(10) {
			if got, _ := p.game.fightWithoutTables(p.a, p.b, seed); got != p.game.fightShotByShot(p.a, p.b, seed) {
				t.Fatalf("%v against %v under %+v, seed %d: the verdict %d differs", p.a, p.b, p.game.rules, seed, got)
			}
		}
	}
}

package odds

import (
	"math"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn/internal/ranges"
)

// randomFight draws small ships, and weapons that may never hit at some ranges and always at others.
func randomFight(rng *games.Rand) (rules Rules, a, b Ship) {
	var bases, slopes [2]float64
	for weapon := range bases {
		bases[weapon], slopes[weapon] = 0.1+rng.Float64(), (rng.Float64()-0.6)/10
	}
	rules = Rules{
		TurnLimit: 45 + rng.IntN(40),
		Opening:   ranges.NewOpening(14*rng.Float64(), float64(rng.IntN(3))/2),
		Drive:     2,
		HitChance: func(weapon byte, at int) float64 { return min(max(bases[weapon]+slopes[weapon]*float64(at), 0), 1) },
	}
	ship := func() Ship {
		core := make([]byte, 1+rng.IntN(8))
		for i := range core {
			core[i] = byte(rng.IntN(3))
		}
		return Ship{Shields: rng.IntN(8), Core: string(core), Wants: 1 + rng.IntN(14)}
	}
	return rules, ship(), ship()
}

// Each turn limit is about the shortest at which the bound is below 1, so that some fights do end late.
func TestBoundsCoverTheFightsThatEndLate(t *testing.T) {
	const negligible, rounding = 1e-20, 1e-14
	rng, c := games.Seed(1).Rand(), new(chain)
	for name, bound := range map[string]func() float64{
		"pace":   c.lateByPace,
		"weight": func() float64 { return c.lateByWeight(negligible) },
	} {
		rng, telling := rng, 0
		for n := range 300 {
			c.prepare(randomFight(&rng))
			c.solveTimeless(negligible, 1)
			decided := c.wins + c.losses
			for c.rules.TurnLimit = 2; c.rules.TurnLimit < 200 && !(bound() < 1); {
				c.rules.TurnLimit += 1 + c.rules.TurnLimit/8
			}
			most := bound()
			c.solveByTurns(negligible)
			late := decided - (c.wins + c.losses)
			if !(math.Abs(late) <= most+rounding) {
				t.Errorf("fight %d ends late with a chance of %v, but the bound by %s is %v", n, late, name, most)
			}
			if late > rounding && most < 1 {
				telling++
			}
		}
		if telling == 0 {
			t.Errorf("no fight put the bound by %s to the test", name)
		}
	}
}

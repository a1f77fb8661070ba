package sunburn

import (
	"math"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn/internal/odds"
)

// usualTurns is how long random ships fight under the default rules.
const usualTurns = 6

// estimateCosts returns roughly the nanoseconds of a fight and of its exact odds
// between random ships: those of the default rules, scaled to fit what was measured under others.
// Commands size their samples by these, so a change to them changes seeded results.
func (g *game) estimateCosts() (match, expect float64) {
	weapons := float64(g.rules.Slots) / 20
	size := float64(g.rules.Slots*(4+g.rules.ShieldFactor)) / 140
	depth, limit := size/weapons, float64(g.rules.TurnLimit)
	length, shotByShot := min(depth, limit/usualTurns), 60.0
	if g.hasWeakShots() {
		if sampled := g.meanTurns() / usualTurns; sampled > 3*length {
			length, shotByShot = sampled, 15 // most of the turns are misses, which are quicker
		}
	}
	match = 25 * max(length, 0.5)
	if g.tables == nil {
		match *= shotByShot * weapons
	}

	width := float64(max(g.rules.MaxRange, g.opening.Farthest())+g.opening.Count()) / 60
	// Behind deep shields, only a band of all the states has any chance to speak of.
	expect = 400_000 * size * size * weapons * width / math.Sqrt(max(depth, 1))
	if 8*usualTurns*length > limit { // the turn limit decides some fights, so they are followed turn by turn
		expect *= max(limit/(2*depth), 1)
	}
	// Ships that cannot fire enough shots to win need no working out.
	winnable := min(12*limit/(28*depth), 1)
	return match, max(min(expect, odds.MostCost)*winnable*winnable, 10_000)
}

// hasWeakShots reports whether some weapon seldom hits at a range where ships may stay.
func (g *game) hasWeakShots() bool {
	for weapon := range drive {
		if min(g.rules.chance(weapon, 1), g.rules.chance(weapon, max(g.rules.MaxRange, int(g.rules.RangeMean)))) < 0.05 {
			return true
		}
	}
	return false
}

// meanTurns plays some fights with fixed seeds. With weak shots no formula will
// do, since a few fights that are left with only those can take most of the time.
func (g *game) meanTurns() float64 {
	const mostFights, enoughShots = 300, 4_000_000 // more would be steadier, and delay every command
	rng := games.Seed(0).Rand()
	fights, turns := 0, 0
	for ; fights < mostFights && turns*g.rules.Slots < enoughShots; fights++ {
		_, length := g.fight(g.Random(&rng), g.Random(&rng), games.Seed(fights))
		turns += length
	}
	return float64(turns) / float64(fights)
}

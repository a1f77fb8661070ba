package sunburn

import (
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
)

// fightWithoutTables plays the fight that fightShotByShot does, but hurries
// through turns in which nothing happens, of which weak shots can make a million.
func (g *game) fightWithoutTables(a, b Ship, seed games.Seed) (_ verdict, turns int) {
	rng := seed.Rand()
	d := g.drawDuel(a, b, &rng)
	for turns < g.rules.TurnLimit {
		before := d.at
		hitsByA, hitsByB := g.shoot(d.a, d.at, &rng), g.shoot(d.b, d.at, &rng)
		turns++
		if v := d.finishTurn(hitsByA, hitsByB); v != open {
			return v, turns
		}
		if hitsByA+hitsByB == 0 && d.at == before {
			missed, forever := g.skipMisses(&d, g.rules.TurnLimit-turns, &rng)
			if turns += missed; forever {
				break
			}
		}
	}
	return drawn, turns
}

// skipMisses takes a duel whose range is at rest. It draws the shots of up to
// most turns, stops before the first turn with a hit, and counts those that had none.
func (g *game) skipMisses(d *duel, most int, rng *games.Rand) (turns int, forever bool) {
	chances := make([]float64, 0, 2*limit.Slots)
	for _, core := range [...]string{d.a.core, d.b.core} {
		for i := range len(core) {
			if core[i] != drive {
				chances = append(chances, g.rules.chance(core[i], d.at))
			}
		}
	}
	if slices.Max(chances) == 0 {
		return 0, true
	}
	for ahead := *rng; turns < most; turns++ {
		for _, chance := range chances {
			if ahead.Float64() < chance {
				return turns, false
			}
		}
		*rng = ahead
	}
	return turns, false
}

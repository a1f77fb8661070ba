package sunburn

import (
	"cmp"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn/internal/odds"
)

// Expect works out a fight's odds to within odds.Tolerance. It returns false if that
// would take too much time or memory.
func (g *game) Expect(a, b Ship) (games.Outcome, bool) {
	g.rules.admit(&a)
	g.rules.admit(&b)
	// A pair is always worked out in one order, so that seats are fair to the last bit.
	order := cmp.Or(cmp.Compare(a.core(), b.core()), cmp.Compare(a.wants, b.wants))
	if order > 0 {
		reversed, ok := g.Expect(b, a)
		return reversed.Flip(), ok
	}
	wins, losses, ok := g.decisiveOdds(a, b)
	if !ok {
		return games.Outcome{}, false
	}
	if order == 0 {
		wins = float64((wins + losses) / 2)
		losses = wins
	}
	wins, losses = min(max(wins, 0), 1), min(max(losses, 0), 1)
	return outcome(wins, max(1-(wins+losses), 0), losses), true
}

func (g *game) decisiveOdds(a, b Ship) (wins, losses float64, ok bool) {
	hullA, hullB := g.build(a), g.build(b)
	startA, startB := hullA.condition(), hullB.condition()
	if min(startA.size, startB.size) == 0 { // decided by the first turn, in which nothing can change
		sure := judge(startA, startB).outcome()
		return sure.Wins, sure.Losses, true
	}
	if !g.couldBeat(startA, startB) && !g.couldBeat(startB, startA) {
		return 0, 0, true
	}
	return odds.Solve(
		odds.Rules{TurnLimit: g.rules.TurnLimit, Opening: g.opening, Drive: drive, HitChance: g.rules.chance},
		odds.Ship{Shields: hullA.shields, Core: hullA.core, Wants: int(a.wants)},
		odds.Ship{Shields: hullB.shields, Core: hullB.core, Wants: int(b.wants)})
}

// couldBeat reports whether a ship has a drive, and shots enough to destroy its enemy in time.
func (g *game) couldBeat(ship, enemy condition) bool {
	return ship.drives > 0 && ship.weapons*g.rules.TurnLimit >= enemy.size
}

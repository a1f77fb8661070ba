package sunburn

import (
	"cmp"
	"sync"

	"github.com/contender/contender/games"
)

// tolerance is the most chance that exact odds may leave unaccounted for.
const tolerance = 5e-10

var chains = sync.Pool{New: func() any { return new(chain) }}

// Expect works out a fight's odds to within tolerance. It returns false if that
// would take more than a few seconds or a few hundred megabytes.
func (g *game) Expect(a, b Ship) (games.Outcome, bool) {
	g.rules.admit(&a)
	g.rules.admit(&b)
	// A pair is always worked out in one order, so that seats are fair to the last bit.
	order := cmp.Or(cmp.Compare(a.core(), b.core()), cmp.Compare(a.wants, b.wants))
	if order > 0 {
		odds, ok := g.Expect(b, a)
		return odds.Flip(), ok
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
	c := chains.Get().(*chain)
	defer chains.Put(c)
	if !c.prepare(g, a, b) {
		return 0, 0, false
	}
	ok = c.solve()
	return c.wins.chance, c.losses.chance, ok
}

// couldBeat reports whether a ship has a drive, and shots enough to destroy its enemy in time.
func (g *game) couldBeat(ship, enemy condition) bool {
	return ship.drives > 0 && ship.weapons*g.rules.TurnLimit >= enemy.size
}

// solve leaves the odds in c.wins and c.losses, unless it runs out of budget.
func (c *chain) solve() bool {
	// What is dropped adds up with the number of states. This much each nearly always fits the tolerance.
	states := float64(c.a.size) * float64(c.b.size) * float64(c.width)
	negligible := 12 * tolerance / max(states, 20_000)
	if c.solveTimeless(negligible) {
		return true
	}
	for negligible /= 2; !c.exhausted(); negligible /= 100 {
		if c.solveByTurns(negligible) {
			return true
		}
	}
	return false
}

// solveTimeless solves the fight as if it had no turn limit, in one sweep, and
// reports whether the limit is proved not to matter.
//
// The proof is Chernoff's bound. Beside each chance the sweep carries the same
// chance multiplied by z > 1 for each turn taken. Fights decided after turn L
// then have a chance of at most the decided fights' weighted total over z^L.
func (c *chain) solveTimeless(negligible float64) bool {
	turns := c.game.rules.TurnLimit
	if turns < 50 {
		return false // the bound would seldom be small enough
	}
	c.begin(negligible, 1+30/float64(turns))
	c.sweep(&c.now, &c.now)
	late := (c.wins.weighted + c.losses.weighted) / raise(c.growth, turns)
	return c.lost+late <= tolerance && !c.exhausted()
}

// solveByTurns follows the fight a turn at a time, and reports whether it lost
// no more than the tolerance.
func (c *chain) solveByTurns(negligible float64) bool {
	c.begin(negligible, 0)
	for range c.game.rules.TurnLimit {
		c.sweep(&c.now, &c.next)
		c.now, c.next = c.next, c.now
		if c.now.live.empty() || c.failed() {
			break
		}
	}
	return !c.failed()
}

// raise returns xⁿ by squaring, which unlike math.Pow is alike on every CPU.
func raise(x float64, n int) float64 {
	power := 1.0
	for ; n > 0; n /= 2 {
		if n%2 == 1 {
			power *= x
		}
		x *= x
	}
	return power
}

// Package odds works out the chances of a Sunburn fight without sampling it.
package odds

import (
	"strings"
	"sync"

	"github.com/contender/contender/games/sunburn/internal/ranges"
)

// Tolerance is the most chance that the odds may leave unaccounted for.
const Tolerance = 5e-10

// Rules are what the odds depend on besides the ships.
type Rules struct {
	TurnLimit int
	Opening   ranges.Opening
	// Drive is the system of a core that moves the ship. Every other is a weapon.
	Drive     byte
	HitChance func(weapon byte, at int) float64
}

// A Ship is its shields, then its other systems from the front. It must have one or the other.
type Ship struct {
	Shields int
	Core    string
	Wants   int // its preferred range
}

func (s Ship) size() int { return s.Shields + len(s.Core) }

func (r *Rules) drives(s Ship) int  { return strings.Count(s.Core, string(rune(r.Drive))) }
func (r *Rules) weapons(s Ship) int { return len(s.Core) - r.drives(s) }

var chains = sync.Pool{New: func() any { return new(chain) }}

// Solve returns a's chances to win and to lose, or false if they would cost too much time or memory.
func Solve(rules Rules, a, b Ship) (wins, losses float64, ok bool) {
	c := chains.Get().(*chain)
	defer chains.Put(c)
	if !c.prepare(rules, a, b) {
		return 0, 0, false
	}
	ok = c.solve()
	return c.wins.chance, c.losses.chance, ok
}

// solve leaves the odds in c.wins and c.losses, unless it runs out of budget.
func (c *chain) solve() bool {
	// What is dropped adds up with the number of states. This much each nearly always fits the tolerance.
	states := float64(c.a.size) * float64(c.b.size) * float64(c.width)
	negligible := 12 * Tolerance / max(states, 20_000)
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
	turns := c.rules.TurnLimit
	if turns < 50 {
		return false // the bound would seldom be small enough
	}
	c.begin(negligible, 1+30/float64(turns))
	c.sweep(&c.now, &c.now)
	late := (c.wins.weighted + c.losses.weighted) / raise(c.growth, turns)
	return c.lost+late <= Tolerance && !c.exhausted()
}

// solveByTurns follows the fight a turn at a time, and reports whether it lost
// no more than the tolerance.
func (c *chain) solveByTurns(negligible float64) bool {
	c.begin(negligible, 0)
	for range c.rules.TurnLimit {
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

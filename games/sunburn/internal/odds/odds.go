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
	return c.solve(rules, a, b)
}

func (c *chain) solve(rules Rules, a, b Ship) (wins, losses float64, ok bool) {
	if !c.prepare(rules, a, b) {
		return 0, 0, false
	}
	// What is dropped adds up with the number of states. This much each nearly always fits the tolerance.
	states := float64(c.a.size) * float64(c.b.size) * float64(c.blocks*lanes)
	negligible := 22 * Tolerance / max(states, 20_000)
	if rules.TurnLimit >= fewestTimelessTurns && c.solveTimeless(negligible, 1) {
		wins, losses = c.wins, c.losses
		if c.lateByPace() <= Tolerance || c.lateByWeight(negligible) <= Tolerance {
			return wins, losses, true
		}
	}
	for negligible /= 2; !c.exhausted(); negligible /= 100 {
		if c.solveByTurns(negligible) {
			return c.wins, c.losses, true
		}
	}
	return 0, 0, false
}

// solveTimeless solves the fight as if it had no turn limit, in one sweep, with all mass
// multiplied by growth in each turn. It reports whether it dropped no more than the tolerance.
func (c *chain) solveTimeless(negligible, growth float64) bool {
	c.begin(negligible, growth)
	c.sweep(&c.grids[0], &c.grids[0])
	return !c.failed()
}

// solveByTurns follows the fight a turn at a time, and reports whether it dropped
// no more than the tolerance.
func (c *chain) solveByTurns(negligible float64) bool {
	c.begin(negligible, 1)
	from, to := &c.grids[1], &c.grids[0]
	for range c.rules.TurnLimit {
		if c.sweep(from, to); to.live.empty() || c.failed() {
			break
		}
		from, to = to, from
	}
	return !c.failed()
}

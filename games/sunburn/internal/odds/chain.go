package odds

import "github.com/contender/contender/games/sunburn/internal/ranges"

// A chain is a fight as a Markov chain over both ships' damage, the range and
// the coin. Damage only grows, so one sweep over the grid from the least damage
// to the most carries all mass forward. It is reused from pair to pair.
//
// Ranges are counted from the shortest that the fight can reach.
type chain struct {
	rules     Rules
	a, b      armament
	ranges    span
	width     int // the number of ranges
	movements [2]ranges.Movement
	drifts    [][2]drift // by a's drives and b's, for each side of the coin; filled when first needed
	moves     []int32    // their memory

	// now holds mass that has just taken a turn's hits, and is yet to be judged.
	now, next grid
	// While a ship has shields its volley does not depend on its damage, so the
	// two ships' hits can land in two short steps instead of one long one. These
	// hold the mass that is still owed the shielded ship's volley.
	owedA grid
	owedB [1][]toss // for the row being swept
	pool  rowPool

	firing []toss    // the mass in the cell being swept that is about to shoot
	ones   []float64 // the chances of a volley of no shots

	negligible   float64
	growth       float64 // of weighted mass in a turn
	opening      bool    // the next cell is the first, which is not judged or moved
	wins, losses mass
	lost         float64 // chance that was dropped
	work         int64
}

// The budget for one pair. A larger one makes more odds exact, but nothing can
// interrupt Solve, and every worker may use this much memory at once.
const (
	mostTosses = 3 << 20 // 96 MB
	mostWork   = 3e8     // in steps of one or two nanoseconds
	// MostCost is roughly the nanoseconds after which Solve gives up.
	MostCost = 1.5 * mostWork
)

func (c *chain) exhausted() bool { return c.work > mostWork || c.pool.lent > mostTosses }
func (c *chain) failed() bool    { return c.lost > Tolerance || c.exhausted() }

// prepare sets the chain up for a pair, or reports that it would be too large.
func (c *chain) prepare(rules Rules, a, b Ship) bool {
	c.rules, c.work = rules, 0
	c.empty(0)
	c.ranges = span{min(rules.Opening.Nearest, a.Wants, b.Wants), max(rules.Opening.Farthest(), a.Wants, b.Wants) + 1}
	c.width = c.ranges.hi - c.ranges.lo
	drivePairs := (rules.drives(a) + 1) * (rules.drives(b) + 1)
	if armamentSize(rules.weapons(a), c.width)+armamentSize(rules.weapons(b), c.width)+drivePairs*c.width > mostTosses ||
		int64(b.size())*int64(c.width)*int64(2*rules.weapons(b)+3) > mostTosses {
		return false
	}
	c.a.compile(&c.rules, a, c.ranges)
	c.b.compile(&c.rules, b, c.ranges)
	for coin := range c.movements {
		c.movements[coin] = ranges.NewMovement(a.Wants-c.ranges.lo, b.Wants-c.ranges.lo, coin == 0)
	}
	c.moves, c.drifts = resized(c.moves, 2*drivePairs*c.width), resized(c.drifts, drivePairs)
	c.firing = resized(c.firing, c.width)
	c.ones = c.a.volleys[len(c.a.volleys)-1].exactly
	return true
}

func (c *chain) empty(rows int) {
	for _, g := range [...]*grid{&c.now, &c.next, &c.owedA} {
		g.reset(rows, &c.pool)
	}
}

// begin puts all of the mass in the first cell.
func (c *chain) begin(negligible, growth float64) {
	c.negligible, c.growth, c.opening = negligible, growth, true
	c.wins, c.losses, c.lost = mass{}, mass{}, 0
	c.empty(c.a.size)
	c.pool.length = c.b.size * c.width
	c.owedB[0] = resized(c.owedB[0], c.pool.length)

	o := c.rules.Opening
	c.now.lend(span{0, 1}, &c.pool)
	c.now.extents[0] = extent{span{0, 1}, span{o.Nearest - c.ranges.lo, o.Farthest() + 1 - c.ranges.lo}}
	for at := o.Nearest; at <= o.Farthest(); at++ {
		half := mass{o.Chance(at) / 2, o.Chance(at) / 2}
		c.now.rows[0][at-c.ranges.lo] = toss{half, half}
	}
}

// score counts the fights that the mass in c.firing wins and loses with this turn's shots.
func (c *chain) score(i, j int, ranges span, a, b *volley) {
	c.kill(&c.wins, ranges, a, c.b.size-j, b, c.a.driveless-i)
	c.kill(&c.losses, ranges, b, c.a.size-i, a, c.b.driveless-j)
}

// kill adds to total the fights in which a volley makes the hits that it needs,
// and the reply falls short of those that would take the last drive.
func (c *chain) kill(total *mass, ranges span, v *volley, needs int, reply *volley, fatal int) {
	if needs > v.weapons || fatal <= 0 {
		return
	}
	var sum mass
	for r := ranges.lo; r < ranges.hi; r++ {
		p := v.atLeast[needs*c.width+r]
		if fatal <= reply.weapons {
			p *= 1 - reply.atLeast[fatal*c.width+r]
		}
		t := &c.firing[r]
		sum.add(mass{t.chance(), t[0].weighted + t[1].weighted}.times(p))
	}
	total.add(sum)
}

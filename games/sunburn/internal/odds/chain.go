package odds

import (
	"math"

	"github.com/contender/contender/internal/reuse"
)

// A chain is a fight as a Markov chain over both ships' damage, the range and
// the coin. Damage only grows, so one sweep over the grid from the least damage
// to the most carries all mass forward. It is reused from pair to pair.
//
// Mass in row i of a grid has taken b's hits of a turn, and is still owed the
// volley that ship a has after i hits. So the two volleys land in two short steps,
// one down a column and one along a row, instead of one long one.
type chain struct {
	rules Rules
	a, b  armament
	// Ranges are counted from the nearest that the fight can reach. There are whole blocks of them.
	nearest, blocks int
	drifts          driftTable

	grids [2]grid
	pool  rowPool
	visitor

	// pace has the least expected hits in any turn that was played, by the total damage to both ships.
	pace         []quad
	wins, losses float64
	work         int64
}

// The budget for one pair. A larger one makes more odds exact, but nothing can
// interrupt Solve, and every worker may use this much memory at once.
const (
	mostTosses = 3 << 19 // 96 MB, though the last rows to be taken may double it
	mostWork   = 3e8     // in steps of one or two nanoseconds, or up to ten once volleys outgrow the cache
	// MostCost is roughly the nanoseconds after which Solve gives up.
	MostCost = 1.5 * mostWork
)

func (c *chain) exhausted() bool { return c.work > mostWork || c.pool.lent > mostTosses }
func (c *chain) failed() bool    { return c.dropped.sum() > Tolerance || c.exhausted() }

// prepare sets the chain up for a pair, or reports that it would be too large.
func (c *chain) prepare(rules Rules, a, b Ship) bool {
	c.rules, c.work = rules, 0
	for i := range c.grids { // or the last pair's rows would count against this one's budget
		c.grids[i].reset(0, &c.pool)
	}
	// Most mass ends up between the preferred ranges, so a block starts at the nearer.
	for c.nearest = min(a.Wants, b.Wants); c.nearest > rules.Opening.Nearest; {
		c.nearest -= lanes
	}
	c.blocks = (max(rules.Opening.Farthest(), a.Wants, b.Wants)-c.nearest)/lanes + 1
	c.stride = (b.size() + 1) | 1 // odd, so that a column spreads over the cache
	// The tables may take a quarter as much memory again. A line has half a toss for each block, and a drift about one.
	tables := (armamentLines(rules.weapons(a))+armamentLines(rules.weapons(b)))/2 + (rules.drives(a)+1)*(rules.drives(b)+1)
	rows := rules.weapons(b) + 2
	if int64(c.blocks)*max(4*int64(tables), int64(rows)*int64(c.stride)) > mostTosses {
		return false
	}
	c.pool.blocks, c.pool.stride = c.blocks, c.stride
	c.a.compile(&c.rules, a, c.nearest, c.blocks*lanes)
	c.b.compile(&c.rules, b, c.nearest, c.blocks*lanes)
	c.drifts.prepare(a.Wants-c.nearest, b.Wants-c.nearest, rules.drives(a), rules.drives(b), c.blocks)
	c.visitor.prepare(c.blocks)
	return true
}

// begin empties the chain, and lands b's first shots, which come before any move, in the first grid.
func (c *chain) begin(negligible, growth float64) {
	c.negligible, c.growth = negligible, growth
	c.wins, c.losses, c.dropped = 0, 0, quad{}
	inf := math.Inf(1)
	c.pace = reuse.Filled(c.pace, c.a.size+c.b.size-1, quad{inf, inf, inf, inf})
	for i := range c.grids {
		c.grids[i].reset(c.a.size+1, &c.pool)
	}

	o, b := c.rules.Opening, c.b.volley(0)
	for hits := range b.weapons + 1 {
		row, chances := c.grids[0].row(min(hits, c.a.size)), b.exactly(hits)
		for at := o.Nearest; at <= o.Farthest(); at++ {
			r := at - c.nearest
			t := &row.tosses[r/lanes*c.stride]
			t[0][r%lanes] += float64(o.Chance(at) / 2 * growth * chances[r])
			t[1][r%lanes] = t[0][r%lanes]
			row.columns[r/lanes] = only(0)
		}
	}
}

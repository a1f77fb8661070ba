package sunburn

// A chain is a fight as a Markov chain over both ships' damage, the range and
// the coin. Damage only grows, so one sweep over the grid from the least damage
// to the most carries all mass forward. It is reused from pair to pair.
//
// Ranges are counted from the shortest that the fight can reach.
type chain struct {
	game   *game
	a, b   armament
	ranges span
	width  int // the number of ranges
	tugs   [2]tug
	drifts [][2]drift // by a's drives and b's, for each side of the coin; filled when first needed
	moves  []int32    // their memory

	// now holds mass that has just taken a turn's hits, and is yet to be judged.
	now, next grid
	// While a ship has shields its volley does not depend on its damage, so the
	// two ships' hits can land in two short steps instead of one long one. These
	// hold the mass that is still owed the shielded ship's volley.
	owedA grid
	owedB []toss // for the row being swept
	stock stock

	firing []toss    // the mass in the cell being swept that is about to shoot
	ones   []float64 // a volley that never hits

	negligible   float64
	growth       float64 // of weighted mass in a turn
	opening      bool    // the next cell is the first, which is not judged or moved
	wins, losses mass
	lost         float64 // chance that was dropped
	work         int64
}

// The budget for one pair.
const (
	mostTosses = 8 << 20 // 256 MB
	mostWork   = 3e9     // in steps of about a nanosecond
)

func (c *chain) exhausted() bool { return c.work > mostWork }
func (c *chain) failed() bool    { return c.lost > tolerance || c.exhausted() }

// prepare sets the chain up for a pair, or reports that it would be too large.
func (c *chain) prepare(g *game, a, b Ship) bool {
	c.game, c.work = g, 0
	c.ranges = span{min(g.opening.nearest, int(a.wants), int(b.wants)), max(g.opening.farthest(), int(a.wants), int(b.wants)) + 1}
	c.width = c.ranges.hi - c.ranges.lo
	hullA, hullB := g.build(a), g.build(b)
	startA, startB := hullA.condition(), hullB.condition()
	drivePairs := (startA.drives + 1) * (startB.drives + 1)
	if armamentSize(hullA, c.width)+armamentSize(hullB, c.width)+drivePairs*c.width > mostTosses ||
		int64(startB.size)*int64(c.width)*int64(2*startB.weapons+3) > mostTosses {
		return false
	}
	c.a.compile(&g.rules, hullA, c.ranges)
	c.b.compile(&g.rules, hullB, c.ranges)
	for coin := range c.tugs {
		c.tugs[coin] = newTug(int(a.wants)-c.ranges.lo, int(b.wants)-c.ranges.lo, coin == 0)
	}
	c.moves, c.drifts = resized(c.moves, 2*drivePairs*c.width), resized(c.drifts, drivePairs)
	c.firing = resized(c.firing, c.width)
	c.ones = c.a.volleys[len(c.a.volleys)-1].exactly
	return true
}

// begin puts all of the mass in the first cell.
func (c *chain) begin(negligible, growth float64) {
	c.negligible, c.growth, c.opening = negligible, growth, true
	c.wins, c.losses, c.lost = mass{}, mass{}, 0
	for _, g := range [...]*grid{&c.now, &c.next, &c.owedA} {
		g.reset(c.a.size, &c.stock)
	}
	c.stock.length = c.b.size * c.width
	c.owedB = resized(c.owedB, c.stock.length)

	o := c.game.opening
	c.now.reach(span{0, 1}, &c.stock)
	c.now.extents[0] = extent{span{0, 1}, span{o.nearest - c.ranges.lo, o.farthest() + 1 - c.ranges.lo}}
	for at := o.nearest; at <= o.farthest(); at++ {
		half := mass{o.chance(at) / 2, o.chance(at) / 2}
		c.now.rows[0][at-c.ranges.lo] = toss{half, half}
	}
}

// sweep plays a turn for all of the mass in from, and leaves it in to. If they
// are one grid, mass meets the sweep again and again until its fight is over.
func (c *chain) sweep(from, to *grid) {
	for i := from.live.lo; (i < from.live.hi || i < c.owedA.live.hi) && !c.failed(); i++ {
		c.sweepRow(i, from, to)
		from.release(i, &c.stock)
		c.owedA.release(i, &c.stock)
		if c.stock.lent > mostTosses {
			c.work = mostWork + 1
		}
	}
	if !c.failed() {
		from.live, c.owedA.live = span{}, span{}
	}
}

func (c *chain) sweepRow(i int, from, to *grid) {
	held := from.extents[i]
	held.include(c.owedA.extents[i])
	if held.columns.empty() {
		return
	}
	timeless, shieldedA := from == to, i <= c.a.shields
	below := span{i, min(i+c.b.volley(held.columns.lo).weapons+1, c.a.size)}
	from.reach(span{i, i + 1}, &c.stock)
	to.reach(below, &c.stock)
	if shieldedA {
		c.owedA.reach(below, &c.stock)
	}
	fullA, fullB, volleyA := c.a.volley(0), c.b.volley(0), c.a.volley(i)
	row, owingA := to.rows[i:i+1], c.owedA.rows[i:i+1]
	owingB := [][]toss{c.owedB}

	// Each extent bounds what this row has put somewhere.
	var inRow, inBelow, inOwedA, inOwedB extent
	pendingA := c.owedA.extents[i]
	for j := held.columns.lo; j < max(held.columns.hi, inOwedB.columns.hi); j++ {
		cell := j * c.width
		var dueA span
		if owingA[0] != nil {
			dueA = c.trim(owingA[0][cell:], pendingA.ranges)
		}
		dueB := c.trim(c.owedB[cell:], inOwedB.ranges)
		if timeless { // a volley that is owed may miss, which leaves its mass in this cell
			c.spread(row, j, owingA[0], cell, dueA, c.ones, fullA.exactly[:c.width])
			c.spread(row, j, c.owedB, cell, dueB, fullB.exactly, c.ones)
		}

		volleyB := c.b.volley(j)
		firing := c.advance(from.rows[i][cell:cell+c.width], held.ranges.union(dueB), volleyA, volleyB, timeless)
		c.score(i, j, firing, volleyA, volleyB)
		reach := below
		reach.hi = min(i+volleyB.weapons+1, c.a.size)
		switch {
		case firing.empty():
		case shieldedA:
			inOwedA.include(c.spread(c.owedA.rows[reach.lo:reach.hi], j, c.firing, 0, firing, volleyB.exactly, c.ones))
			dueA = dueA.union(firing)
		case j <= c.b.shields:
			inOwedB.include(c.spread(owingB, j, c.firing, 0, firing, c.ones, volleyA.exactly))
			dueB = dueB.union(firing)
		default:
			inBelow.include(c.spread(to.rows[reach.lo:reach.hi], j, c.firing, 0, firing, volleyB.exactly, volleyA.exactly))
		}
		clear(c.firing[firing.lo:firing.hi])

		if !dueA.empty() {
			inRow.include(c.spread(row, j, owingA[0], cell, dueA, c.ones, fullA.exactly))
			clear(owingA[0][cell+dueA.lo : cell+dueA.hi])
		}
		if !dueB.empty() {
			reach.hi = min(i+fullB.weapons+1, c.a.size)
			inBelow.include(c.spread(to.rows[reach.lo:reach.hi], j, c.owedB, cell, dueB, fullB.exactly, c.ones))
			clear(c.owedB[cell+dueB.lo : cell+dueB.hi])
		}
		if timeless { // advance has already counted the turns in which nothing hits
			held.include(inRow)
			held.include(inBelow)
			clear(row[0][cell+held.ranges.lo : cell+held.ranges.hi])
		}
	}
	to.extents[i].include(inRow)
	for k := below.lo; k < below.hi; k++ {
		to.extents[k].include(inBelow)
		if shieldedA {
			c.owedA.extents[k].include(inOwedA)
		}
	}
}

// spread lands volleys on the mass that source holds at cell, adding it to
// column j of the first of the rows and on from there: down a row for each of
// b's hits, and across a column for each of a's. Mass that falls off the grid is
// a destroyed ship, which score has counted. It returns where the mass went.
func (c *chain) spread(rows [][]toss, j int, source []toss, cell int, ranges span, down, across []float64) extent {
	if ranges.empty() {
		return extent{}
	}
	columns := min(len(across)/c.width, c.b.size-j)
	scatter(rows, j*c.width+ranges.lo, columns, c.width, source[cell+ranges.lo:cell+ranges.hi], down[ranges.lo:], across[ranges.lo:])
	c.work += int64(len(rows) * (columns + 2) * (ranges.hi - ranges.lo))
	return extent{span{j, j + columns}, ranges}
}

// trim drops the negligible mass at both ends of a cell's ranges, and returns the rest.
func (c *chain) trim(cell []toss, ranges span) span {
	lost := 0.0
	for ; ranges.lo < ranges.hi && cell[ranges.lo].chance() < c.negligible; ranges.lo++ {
		lost += cell[ranges.lo].chance()
		cell[ranges.lo] = toss{}
	}
	for ; ranges.lo < ranges.hi && cell[ranges.hi-1].chance() < c.negligible; ranges.hi-- {
		lost += cell[ranges.hi-1].chance()
		cell[ranges.hi-1] = toss{}
	}
	c.lost += lost
	return ranges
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


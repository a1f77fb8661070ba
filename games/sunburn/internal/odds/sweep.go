package odds

// sweep plays a turn for all of the mass in from, and leaves it in to. If they
// are one grid, mass meets the sweep again and again until its fight is over.
func (c *chain) sweep(from, to *grid) {
	for i := min(from.live.lo, to.live.lo); i < min(max(from.live.hi, to.live.hi), c.a.size); i++ {
		if from.rows[i] != nil {
			c.sweepRow(i, from, to)
		}
		a := c.a.volley(i)
		if to.rows[i] != nil && i < c.a.driveless {
			c.wins += to.rows[i].kills(a, c.b.size)
		}
		from.release(i)
		// The rows below are about to be owed a volley with a weapon fewer, so that weapon fires now.
		if c.a.volley(i+1).weapons < a.weapons {
			for k := i + 1; k < to.live.hi; k++ {
				if r := to.rows[k]; r != nil {
					c.work += int64(4*c.blocks + r.shoot(a.front, c.b.size))
				}
			}
		}
		if c.failed() {
			return
		}
	}
	if wrecks := to.rows[c.a.size]; wrecks != nil {
		c.losses += wrecks.before(c.b.driveless)
		to.release(c.a.size)
	}
	from.live = nowhere
}

// sweepRow visits the cells in which ship a has taken i hits.
func (c *chain) sweepRow(i int, from, to *grid) {
	a, source := c.a.volley(i), from.rows[i]
	first, live := c.b.size, nowhere
	for block, columns := range source.columns {
		if !columns.empty() {
			first, live = min(first, columns.lo), live.union(only(block))
		}
		c.fired[block] = nowhere
	}
	if live.empty() {
		return
	}
	c.work += int64(50 + 4*c.blocks)
	c.source, c.targets, c.lingers = source.tosses, c.targets[:0], from == to
	for hits := range c.b.volley(first).weapons + 1 {
		c.targets = append(c.targets, to.row(min(i+hits, c.a.size)).tosses)
	}

	for j := first; j < c.b.size; j++ {
		spent := func(block int) bool { return max(source.columns[block].hi, c.fired[block].hi)+a.weapons <= j }
		for !live.empty() && spent(live.lo) {
			live.lo++
		}
		for !live.empty() && spent(live.hi-1) {
			live.hi--
		}
		b := c.b.volley(j)
		if live.empty() || !a.canWin() && !b.canWin() { // the latter is a draw, sooner or later
			break
		}
		d := c.drifts.with(a.drives, b.drives)
		// Mass that has moved out of the live blocks comes back to this cell if every shot misses.
		for blocks := live; !blocks.empty(); {
			c.work += int64(20 + (blocks.hi-blocks.lo)*(12+(a.weapons+b.weapons)/2))
			switch fired := c.visit(j, blocks, a, b, d, &c.pace[i+j]); {
			case c.lingers && fired.lo < live.lo:
				blocks, live.lo = span{fired.lo, live.lo}, fired.lo
			case c.lingers && fired.hi > live.hi:
				blocks, live.hi = span{live.hi, fired.hi}, fired.hi
			default:
				blocks = nowhere
			}
		}
	}
	c.widenTargets(i, to)
}

// widenTargets records where in a grid the mass that fired in row i has gone.
func (c *chain) widenTargets(i int, g *grid) {
	blocks := nowhere
	for block, fired := range c.fired {
		if !fired.empty() {
			blocks = blocks.union(only(block))
		}
	}
	end := c.b.size // of the columns in which b can make so many hits
	for hits := range c.targets {
		for c.b.volley(end-1).weapons < hits {
			end--
		}
		columns := g.rows[min(i+hits, c.a.size)].columns
		for block := blocks.lo; block < blocks.hi; block++ {
			if fired := c.fired[block]; fired.lo < end {
				columns[block] = columns[block].union(span{fired.lo, min(fired.hi, end)})
			}
		}
	}
}

package odds

// A drift is where each range moves to in a turn. Ranges below rest move up,
// those above it move down, and no two swap order.
type drift struct {
	to   []int32
	rest span
}

// driftsWith returns the drift for each side of the coin.
func (c *chain) driftsWith(aDrives, bDrives int) *[2]drift {
	k := aDrives*(c.b.volleys[0].drives+1) + bDrives
	drifts := &c.drifts[k]
	if drifts[0].to != nil {
		return drifts
	}
	for coin := range drifts {
		d := &drifts[coin]
		d.to = c.moves[(2*k+coin)*c.width:][:c.width]
		for r := range d.to {
			d.to[r] = int32(c.movements[coin].Move(r, aDrives, bDrives))
			if int(d.to[r]) == r {
				d.rest = d.rest.union(span{r, r + 1})
			}
		}
	}
	return drifts
}

// advance judges the mass in a cell, moves it into c.firing, and returns its ranges there.
func (c *chain) advance(cell []toss, ranges span, a, b *volley, timeless bool) (firing span) {
	if !a.canWin() && !b.canWin() { // a draw, sooner or later
		wipe(cell, ranges)
		return span{}
	}
	if ranges = c.trim(cell, ranges); ranges.empty() {
		return span{}
	}
	drifts := c.driftsWith(a.drives, b.drives)
	if c.opening { // the first shots come before any move
		c.opening, firing = false, ranges
		copy(c.firing, cell)
		clear(cell)
	} else if !timeless {
		firing = c.step(cell, ranges, drifts)
	}
	if timeless {
		for coin := range drifts {
			firing = firing.union(c.linger(cell, ranges, coin, &drifts[coin], a, b))
		}
	}
	wipe(cell, ranges)
	return firing
}

// step moves a cell's mass once.
func (c *chain) step(cell []toss, ranges span, drifts *[2]drift) (reached span) {
	firing := c.firing
	for coin := range drifts {
		to := drifts[coin].to[ranges.lo:ranges.hi]
		for r, from := range cell[ranges.lo:ranges.hi] {
			firing[to[r]][coin].chance += from[coin].chance
		}
		reached = reached.union(span{int(to[0]), int(to[len(to)-1]) + 1})
	}
	return reached
}

// linger moves a cell's mass for one side of the coin, and adds every later turn
// that it takes in the same cell because all shots missed. In those the range
// drifts on until it rests, and the turns at rest are a geometric series.
func (c *chain) linger(cell []toss, ranges span, coin int, d *drift, a, b *volley) span {
	n := len(cell)
	firing, to, missA, missB := c.firing[:n], d.to[:n], a.exactly[:n], b.exactly[:n]
	coin &= 1 // spares a bounds check at each use
	growth, negligible, lost := c.growth, c.negligible/4, 0.0
	reached := span{n, 0} // empty, and ready for min and max
	for r := ranges.lo; r < min(d.rest.lo, max(ranges.hi, reached.hi)); r++ {
		moving := cell[r][coin]
		moving.add(firing[r][coin].times(missA[r] * missB[r]))
		if moving.chance < negligible {
			lost += moving.chance
			continue
		}
		firing[to[r]][coin].add(moving.later(growth))
		reached = span{min(reached.lo, int(to[r])), int(to[r]) + 1}
	}
	for r := ranges.hi - 1; r >= max(d.rest.hi, min(ranges.lo, reached.lo)); r-- {
		moving := cell[r][coin]
		moving.add(firing[r][coin].times(missA[r] * missB[r]))
		if moving.chance < negligible {
			lost += moving.chance
			continue
		}
		firing[to[r]][coin].add(moving.later(growth))
		reached = span{min(reached.lo, int(to[r])), max(reached.hi, int(to[r])+1)}
	}
	resting := span{max(d.rest.lo, min(ranges.lo, reached.lo)), min(d.rest.hi, max(ranges.hi, reached.hi))}
	for r := resting.lo; r < resting.hi; r++ {
		m, idle := &firing[r][coin], float64(missA[r]*missB[r])
		m.add(cell[r][coin].later(growth))
		if leaving := 1 - float64(idle*growth); leaving > 0 {
			*m = mass{m.chance / (1 - idle), m.weighted / leaving}
			continue
		}
		// The weighted series has no sum. Unless no shot can ever hit, which is
		// a draw, nothing says whether these fights end in time.
		if idle < 1 {
			lost += m.chance
		}
		*m = mass{}
	}
	c.lost += lost
	return reached.union(resting)
}

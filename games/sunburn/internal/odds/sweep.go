package odds

// sweep plays a turn for all of the mass in from, and leaves it in to. If they
// are one grid, mass meets the sweep again and again until its fight is over.
func (c *chain) sweep(from, to *grid) {
	for i := from.live.lo; i < max(from.live.hi, c.owedA.live.hi); i++ {
		row := rowSweep{chain: c, from: from, to: to, i: i}
		row.run()
		from.release(i, &c.pool)
		c.owedA.release(i, &c.pool)
		if c.failed() {
			return
		}
	}
	from.live, c.owedA.live = span{}, span{}
}

// A rowSweep is the part of a sweep in which ship a has taken i hits.
type rowSweep struct {
	*chain
	from, to *grid
	i        int

	// held bounds the mass that the row starts with. The others bound what the
	// sweep has put in the row itself, in it and those below, and in each debt.
	held, inRow, inBelow, inOwedA, inOwedB extent
}

func (s *rowSweep) timeless() bool  { return s.from == s.to }
func (s *rowSweep) shieldedA() bool { return s.i <= s.a.shields }

// reach returns this row and those to which a volley of b's can send its mass.
func (s *rowSweep) reach(b *volley) span { return span{s.i, min(s.i+b.weapons+1, s.a.size)} }

func (s *rowSweep) run() {
	s.held = s.from.extents[s.i]
	s.held.include(s.owedA.extents[s.i])
	if s.held.columns.empty() {
		return
	}
	below := s.reach(s.b.volley(s.held.columns.lo))
	s.from.lend(span{s.i, s.i + 1}, &s.pool)
	s.to.lend(below, &s.pool)
	if s.shieldedA() {
		s.owedA.lend(below, &s.pool)
	}
	for j := s.held.columns.lo; j < max(s.held.columns.hi, s.inOwedB.columns.hi); j++ {
		s.visit(j)
	}
	s.to.extents[s.i].include(s.inRow)
	for k := below.lo; k < below.hi; k++ {
		s.to.extents[k].include(s.inBelow)
		s.owedA.extents[k].include(s.inOwedA)
	}
}

// cell returns column j of a row.
func (c *chain) cell(row []toss, j int) []toss { return row[j*c.width:][:c.width] }

// visit plays a turn for the cell in which ship b has taken j hits.
func (s *rowSweep) visit(j int) {
	a, b := s.a.volley(s.i), s.b.volley(j)
	dueA, dueB := s.collectDebts(j)
	cell := s.cell(s.from.rows[s.i], j)
	firing := s.advance(cell, s.held.ranges.union(dueB), a, b, s.timeless())
	switch {
	case firing.empty():
	case s.shieldedA():
		s.spread(s.firing, firing, s.owedA.in(s.reach(b)), j, b.exactly, s.ones, &s.inOwedA)
		dueA = dueA.union(firing)
	case j <= s.b.shields:
		s.spread(s.firing, firing, s.owedB[:], j, s.ones, a.exactly, &s.inOwedB)
		dueB = dueB.union(firing)
	default:
		s.spread(s.firing, firing, s.to.in(s.reach(b)), j, b.exactly, a.exactly, &s.inBelow)
	}
	s.score(s.i, j, firing, a, b)
	wipe(s.firing, firing)
	s.payDebts(j, dueA, dueB)
	if s.timeless() {
		s.held.include(s.inRow)
		s.held.include(s.inBelow)
		// What has just landed in this cell is misses that were counted before it fired.
		wipe(cell, firing.union(dueA).union(dueB))
	}
}

// collectDebts returns the ranges at which mass in column j is owed each ship's
// whole volley. That volley may miss, and in a timeless sweep such mass must be
// in the cell before it fires.
func (s *rowSweep) collectDebts(j int) (dueA, dueB span) {
	collect := func(row []toss, ranges span, owed *volley) span {
		if ranges.empty() {
			return span{}
		}
		debt := s.cell(row, j)
		if ranges = s.trim(debt, ranges); s.timeless() && !ranges.empty() {
			s.spread(debt, ranges, s.to.rows[s.i:s.i+1], j, s.ones, owed.exactly[:s.width], &s.inRow)
		}
		return ranges
	}
	return collect(s.owedA.rows[s.i], s.owedA.extents[s.i].ranges, s.a.volley(0)),
		collect(s.owedB[0], s.inOwedB.ranges, s.b.volley(0))
}

// payDebts lands the whole volleys that mass in column j is owed.
func (s *rowSweep) payDebts(j int, dueA, dueB span) {
	if !dueA.empty() {
		debt := s.cell(s.owedA.rows[s.i], j)
		s.spread(debt, dueA, s.to.rows[s.i:s.i+1], j, s.ones, s.a.volley(0).exactly, &s.inRow)
		wipe(debt, dueA)
	}
	if !dueB.empty() {
		debt, whole := s.cell(s.owedB[0], j), s.b.volley(0)
		s.spread(debt, dueB, s.to.in(s.reach(whole)), j, whole.exactly, s.ones, &s.inBelow)
		wipe(debt, dueB)
	}
}

// spread lands volleys on a cell's mass, adding it to column j of the first of
// the rows and on from there: down a row for each of b's hits, and across a
// column for each of a's. Mass that falls off the grid is a destroyed ship, which
// score counts. It widens reached to where the mass went.
func (c *chain) spread(cell []toss, ranges span, rows [][]toss, j int, down, across []float64, reached *extent) {
	across = across[:min(len(across), (c.b.size-j)*c.width)]
	scatter(rows, j*c.width+ranges.lo, c.width, cell[ranges.lo:ranges.hi], down[ranges.lo:], across[ranges.lo:])
	columns := int(uint32(len(across)) / uint32(c.width))
	c.work += int64(len(rows) * (columns + 2) * (ranges.hi - ranges.lo))
	reached.include(extent{span{j, j + columns}, ranges})
}

func wipe(cell []toss, ranges span) {
	if !ranges.empty() {
		clear(cell[ranges.lo:ranges.hi])
	}
}

// trim drops the negligible mass at both ends of a cell's ranges, and returns the rest.
func (c *chain) trim(cell []toss, ranges span) span {
	c.work += int64(20 + 4*(ranges.hi-ranges.lo))
	lo, hi, lost, negligible := ranges.lo, ranges.hi, 0.0, c.negligible
	for ; lo < hi && cell[lo].chance() < negligible; lo++ {
		lost += cell[lo].chance()
		cell[lo] = toss{}
	}
	for ; lo < hi && cell[hi-1].chance() < negligible; hi-- {
		lost += cell[hi-1].chance()
		cell[hi-1] = toss{}
	}
	c.lost += lost
	return span{lo, hi}
}

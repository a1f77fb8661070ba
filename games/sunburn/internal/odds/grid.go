package odds

// A mass is a chance, and the same chance weighted by the turns taken.
type mass struct{ chance, weighted float64 }

func (m *mass) add(n mass) { *m = mass{m.chance + n.chance, m.weighted + n.weighted} }

func (m mass) times(k float64) mass { return mass{float64(m.chance * k), float64(m.weighted * k)} }

// later returns the mass one turn on.
func (m mass) later(growth float64) mass { return mass{m.chance, float64(m.weighted * growth)} }

// A toss holds a state's mass for each side of the coin: when a steps first,
// and when b does. It is the size of one vector register.
type toss [2]mass

func (t *toss) chance() float64 { return t[0].chance + t[1].chance }

// A span is the numbers from lo to hi-1.
type span struct{ lo, hi int }

func (s span) empty() bool { return s.lo >= s.hi }

func (s span) union(t span) span {
	switch {
	case t.empty():
		return s
	case s.empty():
		return t
	}
	return span{min(s.lo, t.lo), max(s.hi, t.hi)}
}

// An extent bounds the part of a row that may hold mass.
type extent struct{ columns, ranges span }

func (e *extent) include(f extent) {
	e.columns, e.ranges = e.columns.union(f.columns), e.ranges.union(f.ranges)
}

// A grid holds the mass of each state of a fight. It has a row for each amount
// of damage to ship a, in that a cell for each amount to b, and in that a toss
// for each range. Only the live rows have memory.
type grid struct {
	rows    [][]toss
	extents []extent
	live    span
}

// A rowPool lends rows to grids. Rows go out and come back all zero.
type rowPool struct {
	spare  [][]toss
	length int // of a row
	lent   int // tosses in all rows that are out
}

func (s *rowPool) take() []toss {
	s.lent += s.length
	for len(s.spare) > 0 {
		row := s.spare[len(s.spare)-1]
		if s.spare = s.spare[:len(s.spare)-1]; len(row) >= s.length {
			return row
		}
	}
	return make([]toss, s.length+s.length/4) // room for the next pair to be larger
}

func (s *rowPool) give(row []toss) {
	s.lent -= s.length
	s.spare = append(s.spare, row)
}

func (g *grid) in(rows span) [][]toss { return g.rows[rows.lo:rows.hi] }

// lend gives memory to the rows in a span.
func (g *grid) lend(rows span, from *rowPool) {
	g.live = g.live.union(rows)
	for i := rows.lo; i < rows.hi; i++ {
		if g.rows[i] == nil {
			g.rows[i] = from.take()
		}
	}
}

// release hands back row i, which must be all zero and the first that is live.
func (g *grid) release(i int, to *rowPool) {
	if g.rows[i] != nil {
		to.give(g.rows[i])
		g.rows[i], g.extents[i] = nil, extent{}
	}
	g.live.lo = max(g.live.lo, i+1)
}

// reset empties the grid, and gives it a number of rows.
func (g *grid) reset(rows int, to *rowPool) {
	for i := g.live.lo; i < g.live.hi; i++ {
		clear(g.rows[i])
		g.release(i, to)
	}
	*g = grid{rows: resized(g.rows, rows), extents: resized(g.extents, rows)}
}

// resized returns n zeros, in the memory of s if there is room.
func resized[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }

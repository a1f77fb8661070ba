package odds

import "github.com/contender/contender/internal/reuse"

// lanes is the number of neighbouring ranges in a block, which fills a vector register.
const lanes = 4

// A quad holds a number for each range of a block.
type quad [lanes]float64

func (q *quad) sum() float64 { return (q[0] + q[1]) + (q[2] + q[3]) }

// quadOf returns a block of a line, which has a number for each range.
func quadOf(line []float64, block int) *quad { return (*quad)(line[block*lanes:]) }

// A toss holds a block's mass for each side of the coin: when a steps first, and when b does.
type toss [2]quad

func (t *toss) sum() float64 { return t[0].sum() + t[1].sum() }

func (t *toss) addProduct(u *toss, p *quad) {
	t[0][0], t[1][0] = t[0][0]+float64(u[0][0]*p[0]), t[1][0]+float64(u[1][0]*p[0])
	t[0][1], t[1][1] = t[0][1]+float64(u[0][1]*p[1]), t[1][1]+float64(u[1][1]*p[1])
	t[0][2], t[1][2] = t[0][2]+float64(u[0][2]*p[2]), t[1][2]+float64(u[1][2]*p[2])
	t[0][3], t[1][3] = t[0][3]+float64(u[0][3]*p[3]), t[1][3]+float64(u[1][3]*p[3])
}

// A span is the numbers from lo to hi-1.
type span struct{ lo, hi int }

// nowhere is the empty span that adds nothing to a union.
var nowhere = span{1 << 30, 0}

func only(n int) span { return span{n, n + 1} }

func (s span) empty() bool       { return s.lo >= s.hi }
func (s span) union(t span) span { return span{min(s.lo, t.lo), max(s.hi, t.hi)} }

// A grid has a row for each number of hits on ship a. In the last, a is destroyed.
// Only the rows in use have memory.
type grid struct {
	rows []*row
	live span
	pool *rowPool
}

// row returns row i, and gives it memory if it has none.
func (g *grid) row(i int) *row {
	if g.rows[i] == nil {
		g.rows[i], g.live = g.pool.take(), g.live.union(only(i))
	}
	return g.rows[i]
}

// release empties row i.
func (g *grid) release(i int) {
	if g.rows[i] != nil {
		g.pool.give(g.rows[i])
		g.rows[i] = nil
	}
}

// reset empties the grid, and gives it a number of rows.
func (g *grid) reset(rows int, pool *rowPool) {
	for i := g.live.lo; i < g.live.hi; i++ {
		g.release(i)
	}
	*g = grid{reuse.Zeros(g.rows, rows), nowhere, pool}
}

// A rowPool lends empty rows to grids.
type rowPool struct {
	spare          []*row
	blocks, stride int
	lent           int // tosses in all rows that are out
}

func (p *rowPool) take() (r *row) {
	if last := len(p.spare) - 1; last >= 0 {
		r, p.spare = p.spare[last], p.spare[:last]
	} else {
		r = new(row)
	}
	n := p.blocks * p.stride
	if cap(r.tosses) < n {
		r.tosses = make([]toss, n+min(n/4, 1024)) // room for the next pair to be larger
	}
	r.tosses, r.columns, r.stride = r.tosses[:n], reuse.Filled(r.columns, p.blocks, nowhere), p.stride
	p.lent += n
	return r
}

func (p *rowPool) give(r *row) {
	for block, columns := range r.columns {
		if strip := r.strip(block); !columns.empty() {
			clear(strip[columns.lo : columns.hi+1])
		}
	}
	p.lent -= len(r.tosses)
	p.spare = append(p.spare, r)
}

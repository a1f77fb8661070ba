package matrixgame

import (
	"errors"
	"math"
	"slices"
)

// A Program is a linear program in which doing nothing is allowed: maximise
// c·x subject to Ax ≤ b and x ≥ 0, where b ≥ 0. Its numbers should be near 1.
// The zero value is ready for Reset, which reuses its memory.
//
// It is solved by the simplex method on a dense, condensed tableau, with the
// Devex pricing and the ratio test of Harris, "Pivot selection methods of the
// Devex LP code" (1973).
type Program struct {
	rows, columns int
	// cells holds a row for each constraint, then the negated objective. A row
	// ends with its bound, and that bound nudged. Games are very degenerate,
	// and pivoting by the nudged bounds keeps the method from stalling.
	cells []float64
	// basic and free name the variable of each row and column. The slack
	// variable of constraint i is ^i.
	basic, free []int
	devex       []float64
	attempt     int // chooses the nudges

	limiting []limit // working space
	factors  []float64
}

// A limit is a row that a step of the simplex method must not break.
type limit struct {
	row          int
	pivot, bound float64
}

const (
	leastNudge = 1e-7
	leastPivot = 1e-9
	tolerance  = 1e-12
)

// The places of a row's two bounds, after its coefficients.
const (
	exact = iota
	nudged
)

var (
	errUnbounded = errors.New("the linear program is unbounded")
	errStalled   = errors.New("the simplex method stalled")
)

// Reset starts a program in which every number is 0.
func (p *Program) Reset(constraints, variables int) {
	p.rows, p.columns, p.attempt = constraints, variables, 0
	size := (constraints + 1) * (variables + 2)
	p.cells = slices.Grow(p.cells[:0], size)[:size]
	clear(p.cells)
	p.basic, p.free, p.devex = p.basic[:0], p.free[:0], p.devex[:0]
	for j := range variables {
		p.free, p.devex = append(p.free, j), append(p.devex, 1)
	}
	for i := range constraints {
		p.basic = append(p.basic, ^i)
	}
}

// Constrain sets the bound of constraint i, and returns its coefficients for the caller to fill.
func (p *Program) Constrain(i int, bound float64) []float64 {
	row := p.row(i)
	row[p.columns+exact] = bound
	return row[:p.columns]
}

// Reward sets the objective's coefficient of variable j.
func (p *Program) Reward(j int, reward float64) { p.row(p.rows)[j] = -reward }

func (p *Program) row(i int) []float64 {
	width := p.columns + 2
	return p.cells[i*width : (i+1)*width]
}

func (p *Program) at(i, j int) float64 { return p.cells[i*(p.columns+2)+j] }

// nudge returns constraint i's bound, raised by a tiny amount of its own.
func (p *Program) nudge(i int, bound float64) float64 {
	// Multiples of the golden ratio, modulo 1, are spread evenly.
	spread := float64(uint32(i+1+p.attempt*p.rows)*2654435769) / (1 << 32)
	return bound + float64(leastNudge*(1+float64(spread)))
}

// Maximise returns the objective's greatest value. It may stop as soon as that
// is known to be at least enough, in which case Values hold but Prices do not.
func (p *Program) Maximise(enough float64) (float64, error) {
	for i := range p.rows {
		p.row(i)[p.columns+nudged] = p.nudge(i, p.at(i, p.columns+exact))
	}
	err := p.climb(enough)
	if err == nil {
		err = p.mend(exact)
	}
	return p.at(p.rows, p.columns+exact), err
}

func (p *Program) mostPivots() int { return 1000 + 50*(p.rows+p.columns) }

// climb takes simplex steps to the optimum for the nudged bounds, or to a point
// within the exact ones that is worth enough.
func (p *Program) climb(enough float64) error {
	for range p.mostPivots() {
		if p.at(p.rows, p.columns+exact) >= enough && p.infeasibleRow(exact) < 0 {
			return nil
		}
		j := p.enteringColumn()
		if j < 0 {
			return nil
		}
		i := p.leavingRow(j)
		if i < 0 {
			return errUnbounded
		}
		p.pivot(i, j)
	}
	return errStalled
}

// mend takes dual simplex steps from an optimum to one within the given bounds.
func (p *Program) mend(bounds int) error {
	for range p.mostPivots() {
		i := p.infeasibleRow(bounds)
		if i < 0 {
			return nil
		}
		if j := p.mendingColumn(i); j >= 0 {
			p.pivot(i, j)
		} else {
			p.row(i)[p.columns+bounds] = 0 // x = 0 is feasible, so this is rounding error
		}
	}
	return errStalled
}

// enteringColumn returns the column that gains most steeply, or -1 at the optimum.
func (p *Program) enteringColumn() int {
	best, steepest := -1, 0.0
	for j, cost := range p.row(p.rows)[:p.columns] {
		if cost < -tolerance && cost*cost > steepest*p.devex[j] {
			best, steepest = j, cost*cost/p.devex[j]
		}
	}
	return best
}

// leavingRow returns the row with the largest pivot among those that limit column j, or -1.
func (p *Program) leavingRow(j int) int {
	// Which rows limit it is hard to guess, so they are listed without a branch.
	p.limiting = slices.Grow(p.limiting[:0], p.rows)[:p.rows]
	rows, cells, width, n := p.limiting, p.cells, p.columns+2, 0
	for i := range rows {
		pivot := cells[i*width+j]
		rows[n] = limit{i, pivot, cells[i*width+width-2+nudged]}
		if pivot > leastPivot {
			n++
		}
	}
	step := math.Inf(1)
	for _, r := range rows[:n] {
		if ratio := (max(r.bound, 0) + tolerance) / r.pivot; ratio < step {
			step = ratio
		}
	}
	best, largest := -1, leastPivot
	for _, r := range rows[:n] {
		if r.bound <= step*r.pivot && r.pivot > largest {
			best, largest = r.row, r.pivot
		}
	}
	return best
}

// infeasibleRow returns the row that breaks its bound most, or -1.
func (p *Program) infeasibleRow(bounds int) int {
	worst, least := -1, -tolerance
	for i := range p.rows {
		if bound := p.at(i, p.columns+bounds); bound < least {
			worst, least = i, bound
		}
	}
	return worst
}

// mendingColumn is the dual of leavingRow.
func (p *Program) mendingColumn(i int) int {
	row, costs := p.row(i)[:p.columns], p.row(p.rows)
	step := math.Inf(1)
	for j, a := range row {
		if -a > leastPivot {
			step = min(step, (max(costs[j], 0)+tolerance)/-a)
		}
	}
	best, largest := -1, leastPivot
	for j, a := range row {
		if -a > largest && costs[j] <= step*-a {
			best, largest = j, -a
		}
	}
	return best
}

// pivot exchanges the variables of row i and column j.
func (p *Program) pivot(i, j int) {
	source := p.row(i)
	inverse, weight := 1/source[j], p.devex[j]
	source[j], p.devex[j] = 1, 1
	for k := range source {
		source[k] *= inverse
	}
	for k, known := range p.devex {
		p.devex[k] = greater(known, source[k]*source[k]*weight)
	}
	if p.devex[j] > 1e8 {
		for k := range p.devex {
			p.devex[k] = 1
		}
	}
	p.factors = slices.Grow(p.factors[:0], p.rows+1)[:p.rows+1]
	cells, factors := p.cells, p.factors
	for r := range factors {
		factors[r], cells[r*len(source)+j] = cells[r*len(source)+j], 0
	}
	source[j], factors[i] = factors[i], 0
	Subtract(cells, source, factors)
	p.basic[i], p.free[j] = p.free[j], p.basic[i]
}

// greater is max for numbers of which neither is below zero, without its checks for NaN.
func greater(x, y float64) float64 {
	return math.Float64frombits(max(math.Float64bits(x), math.Float64bits(y)))
}

// plainSubtract takes a factor times source from each of the rows, which lie end to end, unless
// that factor is 0. The conversions forbid fused multiply-adds, which only some CPUs have.
func plainSubtract(rows, source, factors []float64) {
	for i, factor := range factors {
		if factor == 0 {
			continue
		}
		row, k := rows[i*len(source):][:len(source)], 0
		for ; k+4 <= len(row); k += 4 {
			r, s := row[k:k+4:k+4], source[k:k+4:k+4]
			r[0] -= float64(factor * s[0])
			r[1] -= float64(factor * s[1])
			r[2] -= float64(factor * s[2])
			r[3] -= float64(factor * s[3])
		}
		for ; k < len(row); k++ {
			row[k] -= float64(factor * source[k])
		}
	}
}

// Values returns each variable's value after Maximise, in buffer if it has room.
func (p *Program) Values(buffer []float64) []float64 {
	values := append(buffer[:0], make([]float64, p.columns)...)
	for i, variable := range p.basic {
		if variable >= 0 {
			values[variable] = max(p.at(i, p.columns+exact), 0)
		}
	}
	return values
}

// Prices returns the dual solution after Maximise, a number for each
// constraint, in buffer if it has room.
func (p *Program) Prices(buffer []float64) []float64 {
	prices := append(buffer[:0], make([]float64, p.rows)...)
	for j, variable := range p.free {
		if variable < 0 {
			prices[^variable] = max(p.at(p.rows, j), 0)
		}
	}
	return prices
}

package matrixgame

import (
	"errors"
	"math"

	"github.com/contender/contender/internal/reuse"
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
	tableau       tableau
	// bounds are as high as the tableau. Games are very degenerate, and
	// pivoting by the nudged bounds keeps the method from stalling.
	bounds    [2][]float64
	costs     []float64 // the objective's coefficients, negated
	objective float64   // within the exact bounds
	// basic and free name the variable of each row and column. The slack
	// variable of constraint i is ^i.
	basic, free []int
	devex       []float64
	attempt     int // chooses the nudges

	row, column, marks []float64 // working space
}

const (
	leastNudge = 1e-7
	leastPivot = 1e-9
	tolerance  = 1e-12
)

// The two kinds of bounds.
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
	p.rows, p.columns, p.objective, p.attempt = constraints, variables, 0, 0
	p.tableau.reset(constraints, variables)
	for kind, bounds := range p.bounds {
		p.bounds[kind] = reuse.Zeros(bounds, p.tableau.height)
	}
	p.costs = reuse.Zeros(p.costs, variables)
	p.basic, p.free, p.devex = reuse.Unset(p.basic, constraints), reuse.Unset(p.free, variables), reuse.Unset(p.devex, variables)
	for j := range p.free {
		p.free[j], p.devex[j] = j, 1
	}
	for i := range p.basic {
		p.basic[i] = ^i
	}
}

// Bounds returns each constraint's bound, for the caller to fill.
func (p *Program) Bounds() []float64 { return p.bounds[exact][:p.rows] }

// Variable sets the objective's coefficient of variable j, and returns its
// coefficient in each constraint for the caller to fill.
func (p *Program) Variable(j int, reward float64) []float64 {
	p.costs[j] = -reward
	return p.tableau.stored(j)[:p.rows]
}

// nudge returns constraint i's bound, raised by a tiny amount of its own.
func (p *Program) nudge(i int, bound float64) float64 {
	// Multiples of the golden ratio, modulo 1, are spread evenly.
	spread := float64(uint32(i+1+p.attempt*p.rows)*2654435769) / (1 << 32)
	return bound + float64(leastNudge*(1+float64(spread)))
}

// Maximise returns the objective's greatest value. It may stop as soon as that
// is known to be at least enough, in which case Values hold but Prices do not.
func (p *Program) Maximise(enough float64) (float64, error) {
	raised := p.bounds[nudged]
	for i, bound := range p.Bounds() {
		raised[i] = p.nudge(i, bound)
	}
	err := p.climb(enough)
	if err == nil {
		err = p.mend(exact)
	}
	return p.objective, err
}

func (p *Program) mostPivots() int { return 1000 + 50*(p.rows+p.columns) }

// climb takes simplex steps to the optimum for the nudged bounds, or to a point
// within the exact ones that is worth enough.
func (p *Program) climb(enough float64) error {
	for range p.mostPivots() {
		if p.objective >= enough && p.infeasibleRow(exact) < 0 {
			return nil
		}
		j := p.enteringColumn()
		if j < 0 {
			return nil
		}
		p.column = p.tableau.column(p.column, j)
		i := p.ratioTest(p.column, p.bounds[nudged], 1)
		if i < 0 {
			return errUnbounded
		}
		p.row = p.tableau.row(p.row, i)
		p.pivot(i, j)
	}
	return errStalled
}

// mend takes dual simplex steps from an optimum to one within a kind of bounds.
func (p *Program) mend(kind int) error {
	for range p.mostPivots() {
		i := p.infeasibleRow(kind)
		if i < 0 {
			return nil
		}
		p.row = p.tableau.row(p.row, i)
		if j := p.ratioTest(p.row, p.costs, -1); j >= 0 {
			p.column = p.tableau.column(p.column, j)
			p.pivot(i, j)
		} else {
			p.bounds[kind][i] = 0 // x = 0 is feasible, so this is rounding error
		}
	}
	return errStalled
}

// enteringColumn returns the column that gains most steeply, or -1 at the optimum.
func (p *Program) enteringColumn() int {
	best, steepest := -1, 0.0
	for j, cost := range p.costs {
		// The square keeps its sign so that the first test, which seldom passes, is easy to guess.
		if square := -cost * math.Abs(cost); square > steepest*p.devex[j] && cost < -tolerance {
			best, steepest = j, square/p.devex[j]
		}
	}
	return best
}

// infeasibleRow returns the row that breaks its bound most, or -1.
func (p *Program) infeasibleRow(kind int) int { return LeastBelow(p.bounds[kind], -tolerance) }

// ratioTest returns the place of the largest pivot among those that limit a step, or -1.
// The pivots are taken times sign: 1 for a column, and -1 for the row of a dual step.
func (p *Program) ratioTest(pivots, bounds []float64, sign float64) int {
	p.marks = reuse.Unset(p.marks, len(pivots))
	markLimits(p.marks, pivots, bounds, sign)
	return LeastBelow(p.marks, -leastPivot)
}

// pivot exchanges the variables of row i and column j, which must be in p.row and p.column.
func (p *Program) pivot(i, j int) {
	row, costs, devex := p.row, p.costs[:len(p.row)], p.devex[:len(p.row)]
	inverse, cost, weight := 1/row[j], costs[j], devex[j]
	row[j], p.column[i], costs[j], devex[j] = 1, 0, 0, 1
	for k := range row {
		x := row[k] * inverse
		row[k], costs[k], devex[k] = x, costs[k]-float64(cost*x), greater(devex[k], x*x*weight)
	}
	if devex[j] > 1e8 {
		for k := range devex {
			devex[k] = 1
		}
	}
	for _, bounds := range p.bounds {
		step := bounds[i] * inverse
		Subtract(bounds, p.column, []float64{step})
		bounds[i] = step
	}
	p.objective -= float64(cost * p.bounds[exact][i])
	p.tableau.pivot(i, j, row, p.column)
	p.basic[i], p.free[j] = p.free[j], p.basic[i]
}

// greater is max for numbers of which neither is below zero, without its checks for NaN.
func greater(x, y float64) float64 {
	return math.Float64frombits(max(math.Float64bits(x), math.Float64bits(y)))
}

// Values returns each variable's value after Maximise, in buffer if it has room.
func (p *Program) Values(buffer []float64) []float64 {
	values := reuse.Zeros(buffer, p.columns)
	for i, variable := range p.basic {
		if variable >= 0 {
			values[variable] = max(p.bounds[exact][i], 0)
		}
	}
	return values
}

// Prices returns the dual solution after Maximise, a number for each
// constraint, in buffer if it has room.
func (p *Program) Prices(buffer []float64) []float64 {
	prices := reuse.Zeros(buffer, p.rows)
	for j, variable := range p.free {
		if variable < 0 {
			prices[^variable] = max(p.costs[j], 0)
		}
	}
	return prices
}

package matrixgame

import (
	"math"

	"github.com/contender/contender/internal/reuse"
)

// A Growing game gains rows and columns one at a time, as in a double oracle.
// Each solution starts from the last, so it takes a few pivots however large
// the game has become.
type Growing struct {
	payoff    [][]float64
	low, span float64
	program   Program
	warm      bool // whether program holds payoff
	// widened is whether columns came last. The program is then within its
	// bounds but short of the optimum; after rows, it is the other way round.
	widened bool
}

// NewGrowing starts from a table of at least one payoff, which it keeps. All
// payoffs, now and later, must lie from low to high.
func NewGrowing(payoff [][]float64, low, high float64) *Growing {
	return &Growing{payoff: payoff, low: low, span: high - low}
}

// AddRow adds a row, with a payoff for each column. The game keeps the slice.
func (g *Growing) AddRow(payoffs []float64) {
	g.payoff = append(g.payoff, payoffs)
	if g.settle(false) {
		g.program.addConstraint(g.scaled(payoffs), 1)
	}
}

// AddColumn adds a column, with a payoff for each row.
func (g *Growing) AddColumn(payoffs []float64) {
	for i, x := range payoffs {
		g.payoff[i] = append(g.payoff[i], x)
	}
	if g.settle(true) {
		g.program.addVariable(g.scaled(payoffs), 1)
	}
}

// settle takes the program to its optimum between a run of rows and a run of
// columns, and reports whether it is still warm.
func (g *Growing) settle(widening bool) bool {
	switch {
	case g.warm && widening && !g.widened:
		g.warm = g.program.mend(nudged) == nil
	case g.warm && !widening && g.widened:
		g.warm = g.program.climb(math.Inf(1)) == nil
	}
	g.widened = widening
	return g.warm
}

func (g *Growing) scaled(payoffs []float64) []float64 {
	scaled := make([]float64, len(payoffs))
	for i, x := range payoffs {
		scaled[i] = scale(x, g.low, g.span)
	}
	return scaled
}

// Solve returns an equilibrium. It starts afresh if rounding error has built up.
func (g *Growing) Solve() (Solution, error) {
	if g.settle(true) && g.settle(false) && g.program.mend(exact) == nil {
		if solution, gap := g.program.solution(g.payoff); gap <= goodGap*g.span {
			return solution, nil
		}
	}
	solution, err := g.program.solve(g.payoff, g.low, g.span)
	g.warm = err == nil
	return solution, err
}

// addConstraint adds a row to a solved program, which may leave it infeasible.
func (p *Program) addConstraint(coefficients []float64, bound float64) {
	t := &p.tableau
	t.settle()
	if p.rows == t.height {
		t.heighten()
		for kind, bounds := range p.bounds {
			p.bounds[kind] = append(bounds, make([]float64, lanes)...)
		}
	}
	p.row = reuse.Zeros(p.row, p.columns)
	for j, variable := range p.free {
		if variable >= 0 {
			p.row[j] = coefficients[variable]
		}
	}
	p.bounds[exact][p.rows], p.bounds[nudged][p.rows] = bound, p.nudge(p.rows, bound)
	row, cells, height := p.row, t.cells, t.height
	for i, variable := range p.basic {
		if variable < 0 {
			continue
		}
		coefficient := coefficients[variable]
		for j := range row {
			row[j] -= float64(coefficient * cells[j*height+i])
		}
		for _, bounds := range p.bounds {
			bounds[p.rows] -= float64(coefficient * bounds[i])
		}
	}
	for j, x := range row {
		cells[j*height+p.rows] = x
	}
	p.basic = append(p.basic, ^p.rows)
	p.rows++
}

// addVariable adds a column to a solved program, which may leave it short of the optimum.
func (p *Program) addVariable(coefficients []float64, reward float64) {
	p.tableau.settle()
	column, cost := p.tableau.widen(), -reward
	for i, variable := range p.basic {
		if variable < 0 {
			column[i] = coefficients[^variable]
		}
	}
	// The slack variables' columns are the inverse of the basis.
	for j, variable := range p.free {
		if variable < 0 {
			Subtract(column, p.tableau.stored(j), []float64{-coefficients[^variable]})
			cost += float64(coefficients[^variable] * p.costs[j])
		}
	}
	p.costs, p.free, p.devex = append(p.costs, cost), append(p.free, p.columns), append(p.devex, 1)
	p.columns++
}

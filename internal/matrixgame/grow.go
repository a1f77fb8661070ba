package matrixgame

import (
	"math"
	"slices"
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
	row := make([]float64, p.columns+2)
	for j, variable := range p.free {
		if variable >= 0 {
			row[j] = coefficients[variable]
		}
	}
	row[p.columns+exact], row[p.columns+nudged] = bound, p.nudge(p.rows, bound)
	for i, variable := range p.basic {
		if variable >= 0 {
			Subtract(row, p.row(i), coefficients[variable:][:1])
		}
	}
	p.cells = slices.Insert(p.cells, p.rows*len(row), row...)
	p.basic = append(p.basic, ^p.rows)
	p.rows++
}

// addVariable adds a column to a solved program, which may leave it short of the optimum.
func (p *Program) addVariable(coefficients []float64, reward float64) {
	// The slack variables' columns are the inverse of the basis.
	column := make([]float64, p.rows+1)
	column[p.rows] = -reward
	for i, variable := range p.basic {
		if variable < 0 {
			column[i] = coefficients[^variable]
		}
	}
	slacks, weights := make([]int, 0, p.rows), make([]float64, 0, p.rows)
	for j, variable := range p.free {
		if variable < 0 {
			slacks, weights = append(slacks, j), append(weights, coefficients[^variable])
		}
	}
	for i, sum := range column {
		row := p.row(i)
		for k, j := range slacks {
			sum += float64(row[j] * weights[k])
		}
		column[i] = sum
	}
	width := p.columns + 2
	p.cells = append(p.cells, column...)
	for i := p.rows; i >= 0; i-- {
		old, row := p.cells[i*width:][:width], p.cells[i*(width+1):][:width+1]
		copy(row, old)
		row[width], row[width-1], row[width-2] = row[width-1], row[width-2], column[i]
	}
	p.free, p.devex = append(p.free, p.columns), append(p.devex, 1)
	p.columns++
}

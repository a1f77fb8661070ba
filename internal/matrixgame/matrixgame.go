// Package matrixgame solves two-player zero-sum games given as a table of
// payoffs, and the small linear programs that arise beside them. Results are
// the same on every CPU.
package matrixgame

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Solution is an equilibrium: a mix for each player, each adding up to 1,
// and the row player's expected payoff.
type Solution struct {
	Row, Column []float64
	Value       float64
}

// Best replies to a solution differ by a share of the payoffs' range. Solve
// tries again if that is over goodGap, and fails if it stays over worstGap.
const (
	goodGap  = 1e-10
	worstGap = 1e-6
	attempts = 4
)

// Solve returns an equilibrium of the game in which the row player receives,
// and the column player pays, payoff[row][column].
func Solve(payoff [][]float64) (Solution, error) {
	low, span, err := measure(payoff)
	if err != nil {
		return Solution{}, err
	}
	return new(Program).solve(payoff, low, span)
}

func (p *Program) solve(payoff [][]float64, low, span float64) (Solution, error) {
	var best Solution
	bestGap := math.Inf(1)
	for attempt := 0; attempt < attempts && bestGap > goodGap; attempt++ {
		p.state(payoff, low, span)
		p.attempt = attempt
		if _, err := p.Maximise(math.Inf(1)); err != nil {
			continue
		}
		if solution, gap := p.solution(payoff); gap/span < bestGap {
			best, bestGap = solution, gap/span
		}
	}
	if bestGap > worstGap {
		return Solution{}, fmt.Errorf("a %d by %d game was lost to rounding error", len(payoff), len(payoff[0]))
	}
	return best, nil
}

// measure checks a table, and returns its least payoff and a positive span that covers the rest.
func measure(payoff [][]float64) (low, span float64, err error) {
	if len(payoff) == 0 || len(payoff[0]) == 0 {
		return 0, 0, errors.New("a game needs at least one row and one column")
	}
	low, high := math.Inf(1), math.Inf(-1)
	for i, row := range payoff {
		if len(row) != len(payoff[0]) {
			return 0, 0, fmt.Errorf("row %d has %d payoffs, but the first has %d", i+1, len(row), len(payoff[0]))
		}
		low, high = min(low, slices.Min(row)), max(high, slices.Max(row))
	}
	span = high - low
	if math.IsNaN(span) || math.IsInf(span, 0) {
		return 0, 0, errors.New("payoffs must be finite")
	}
	if span == 0 {
		span = 1
	}
	return low, span, nil
}

// state writes the column player's program: with payoffs scaled to lie from 1
// to 2, maximise Σy subject to Ay ≤ 1. Its solution and its prices, scaled to
// add up to 1, are the two mixes (Chvátal, Linear Programming, chapter 15).
func (p *Program) state(payoff [][]float64, low, span float64) {
	p.Reset(len(payoff), len(payoff[0]))
	for j := range p.columns {
		scaled := p.Variable(j, 1)
		for i, row := range payoff {
			scaled[i] = scale(row[j], low, span)
		}
	}
	for i := range payoff {
		p.Bounds()[i] = 1
	}
}

func scale(payoff, low, span float64) float64 { return 1 + (payoff-low)/span }

// solution returns the mixes of a solved program, and how far best replies to them differ.
func (p *Program) solution(payoff [][]float64) (Solution, float64) {
	s := Solution{Row: normalise(p.Prices(nil)), Column: normalise(p.Values(nil))}
	floor, ceiling := s.bounds(payoff)
	s.Value = floor + float64((ceiling-floor)/2)
	return s, ceiling - floor
}

// normalise scales weights to add up to 1, leaving out those that are only rounding error.
func normalise(weights []float64) []float64 {
	total := 0.0
	for i, weight := range weights {
		if weight < 1e-12 {
			weights[i] = 0
		}
		total += weights[i]
	}
	for i := range weights {
		weights[i] /= total
	}
	return weights
}

// bounds returns the least that the row mix earns and the most that the column mix pays.
func (s Solution) bounds(payoff [][]float64) (floor, ceiling float64) {
	earned := make([]float64, len(s.Column))
	ceiling = math.Inf(-1)
	for i, row := range payoff {
		paid := 0.0
		for j, x := range row {
			paid += float64(x * s.Column[j])
			earned[j] += float64(x * s.Row[i])
		}
		ceiling = max(ceiling, paid)
	}
	return slices.Min(earned), ceiling
}

package matrixgame

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/contender/contender/internal/portable"
)

// A spreading seeks the mix of greatest entropy that no strategy gains on. It works on the
// dual problem: the mix is the softmax of minus a sum of rows, each times its price, and
// Newton's method sets the prices at which those rows gain nothing. Rows become binding
// one at a time, as in Goldfarb and Idnani, "A numerically stable dual method for solving
// strictly convex quadratic programs" (1983).
type spreading struct {
	rows        [][]float64 // each strategy's leads over the candidates, as shares of the span
	binding     []bindingRow
	powers, mix []float64 // by candidate
}

type bindingRow struct {
	row   int
	price float64
	// always says that the row is played in some equilibrium, and so breaks even against all.
	// Any other is dropped when its price falls to 0.
	always bool
}

// These are shares of the payoffs' span.
const (
	evenEnough = 1e-13 // a gain that Newton's method need not remove
	nearlyEven = 1e-7  // a loss that may be only the simplex method's rounding
)

// spreadOut returns the equilibrium of greatest entropy, given any one.
func spreadOut(ctx context.Context, lead [][]float64, span float64, known []float64) ([]float64, error) {
	var s spreading
	// Every equilibrium is a best reply to every other, so only those that break even can be in one.
	var candidates []int
	for i, row := range lead {
		if portable.Dot(row, known) > -nearlyEven*span {
			candidates = append(candidates, i)
		}
		if known[i] > nearlyEven {
			s.binding = append(s.binding, bindingRow{row: i, always: true})
		}
	}
	for _, row := range lead {
		scaled := pick(row, candidates)
		for k := range scaled {
			scaled[k] /= span
		}
		s.rows = append(s.rows, scaled)
	}
	s.powers, s.mix = make([]float64, len(candidates)), make([]float64, len(candidates))
	portable.Softmax(s.mix, s.powers)
	if err := s.solve(ctx); err != nil {
		return nil, err
	}
	mix := make([]float64, len(lead))
	for k, weight := range s.mix {
		if weight > 1e-10 { // a weight that is truly 0 is only ever approached
			mix[candidates[k]] = weight
		}
	}
	return normalise(mix), nil
}

func (s *spreading) solve(ctx context.Context) error {
	const mostSteps = 100 // for one set of binding rows; a few dozen are enough
	for range 10 * len(s.rows) {
		for steps := 0; steps < mostSteps && s.step(); steps++ {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
		best, most := 0, math.Inf(-1)
		for i, row := range s.rows {
			if gain := portable.Dot(row, s.mix); gain > most {
				best, most = i, gain
			}
		}
		switch binds := slices.ContainsFunc(s.binding, func(b bindingRow) bool { return b.row == best }); {
		case most <= 10*evenEnough || binds && most <= nearlyEven:
			return nil
		case !binds:
			s.binding = append(s.binding, bindingRow{row: best})
		}
	}
	return errors.New("the equilibrium of greatest entropy was lost to rounding error")
}

// step takes one of Newton's steps, unless the binding rows break even already.
func (s *spreading) step() bool {
	n := len(s.binding)
	gains, worst := make([]float64, n), 0.0
	for k, b := range s.binding {
		gains[k] = portable.Dot(s.rows[b.row], s.mix)
		worst = max(worst, math.Abs(gains[k]))
	}
	if worst <= evenEnough {
		return false
	}
	rises := s.rises(gains)

	change := make([]float64, len(s.mix))
	for k, b := range s.binding {
		Subtract(change, s.rows[b.row], rises[k:k+1])
	}
	// The curvature grows no faster than the fastest weight, so this much of the step is sure to help.
	length, dropped := 1.0, -1
	if growth := slices.Max(change) - portable.Dot(s.mix, change); growth > 1e-3 {
		length = portable.Log(1+growth) / growth
	}
	for k, b := range s.binding {
		if !b.always && b.price+float64(length*rises[k]) < 0 {
			length, dropped = b.price/-rises[k], k
		}
	}
	Subtract(s.powers, change, []float64{-length})
	portable.Softmax(s.mix, s.powers)
	for k := range s.binding {
		s.binding[k].price += float64(length * rises[k])
	}
	if dropped >= 0 {
		s.binding = slices.Delete(s.binding, dropped, dropped+1)
	}
	return true
}

// rises returns Newton's change to the prices: the gains, over the covariance of the binding rows
// under the mix. That is factored as RᵀR by Gram and Schmidt's method. Working it out would
// square its condition, and lose sight of a weight on its way to 0 at about 10⁻⁸.
func (s *spreading) rises(gains []float64) []float64 {
	const damping = 1e-8 // for rows that depend on others
	n, width := len(gains), len(s.mix)
	deviations, r := make([][]float64, n), make([][]float64, n)
	for k, b := range s.binding {
		d := make([]float64, width+k+1)
		for c, weight := range s.mix {
			d[c] = (s.rows[b.row][c] - gains[k]) * math.Sqrt(weight)
		}
		d[width+k], r[k] = damping, make([]float64, k+1)
		for i, earlier := range deviations[:k] {
			r[k][i] = portable.Dot(earlier, d)
			Subtract(d[:len(earlier)], earlier, r[k][i:i+1])
		}
		r[k][k] = math.Sqrt(portable.Dot(d, d))
		for c := range d {
			d[c] /= r[k][k]
		}
		deviations[k] = d
	}
	x := slices.Clone(gains)
	for k := range n {
		x[k] = (x[k] - portable.Dot(r[k][:k], x)) / r[k][k]
	}
	for k := n - 1; k >= 0; k-- {
		x[k] /= r[k][k]
		for i := range k {
			x[i] -= float64(r[k][i] * x[k])
		}
	}
	return x
}

package main

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"

	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/payoff"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/crowd"
)

// The fit compares what many probe entries score against a real field and against the
// model's. It takes the difference to be normal, as in Wood, "Statistical inference
// for noisy nonlinear ecological dynamic systems" (2010). People of every habit are
// drawn once for each field, and other shares only weigh them differently.
const (
	people, probes = 12_000, 160
	// ridge is the share of a probe's variance that is taken for noise. Less would
	// lean on fine detail, which the model gets wrong in ways that no shares can mend.
	ridge = 0.1
	// mostEntries is what a very large field counts for, since contests differ.
	mostEntries = 40
	// prior pulls the logarithms of the shares together, as a standard normal would.
	prior = 1
)

// A sample is the modelled people of one field's rules.
type sample struct {
	choices []crowd.Choices
	// scores has a row for each person, with what each probe scores against them, less
	// its mean against the real field. In whitened, the columns are made independent.
	scores, whitened *mat.Dense
}

// survey draws the field's sample.
func (f *field) survey(ctx context.Context) error {
	seed, even := games.Seed(0).For("fit"), crowd.Unfitted()
	entries, tries := make([]blotto.Entry, people), make([]int, people)
	f.choices = make([]crowd.Choices, people)
	for i := range entries {
		rng := seed.Key(i).Rand()
		f.choices[i] = even.Choose(f.rules.ByPoints, &rng)
		entries[i], tries[i] = f.rules.Idea(f.choices[i], &rng), f.choices[i].Tries()
	}
	if err := search.Tinker(ctx, f.game, entries, tries, slices.Clone(entries), arena.Options{Seed: seed.For("tinker")}); err != nil {
		return err
	}
	table, err := payoff.Between(ctx, f.game, entries[:probes], slices.Concat(entries, f.entries), payoff.Options{})
	if err != nil {
		return err
	}
	f.scores = mat.NewDense(people, probes, nil)
	for probe, row := range table {
		floats.AddConst(-stat.Mean(row[people:], nil), row)
		f.scores.SetCol(probe, row[:people])
	}

	var covariance mat.SymDense
	stat.CovarianceMatrix(&covariance, f.scores, nil)
	noise := ridge * covariance.Trace() / probes
	for i := range probes {
		covariance.SetSym(i, i, covariance.At(i, i)+noise)
	}
	var factors mat.Cholesky
	var inverse mat.TriDense
	if !factors.Factorize(&covariance) || inverse.InverseTri(factors.RawU()) != nil {
		return errors.New(f.name + ": every entry scores alike under its rules")
	}
	f.whitened = new(mat.Dense)
	f.whitened.Mul(f.scores, &inverse)
	return nil
}

// logits holds the logarithm of each share, up to a constant for each habit.
type logits [crowd.Habits][]float64

// asLogits cuts the optimiser's list into habits. It shares the list's memory.
func asLogits(list []float64) (l logits) {
	for habit, levels := range crowd.Levels {
		l[habit], list = list[:len(levels.Names)], list[len(levels.Names):]
	}
	return l
}

// weights returns each person's share of a crowd.
func (s *sample) weights(l logits) *mat.VecDense {
	weights := make([]float64, len(s.choices))
	for i, choices := range s.choices {
		for habit, level := range choices {
			if level != crowd.Unused {
				weights[i] += l[habit][level]
			}
		}
	}
	softmax(weights)
	return mat.NewVecDense(len(weights), weights)
}

func softmax(x []float64) {
	total := floats.LogSumExp(x)
	for i := range x {
		x[i] = math.Exp(x[i] - total)
	}
}

// loss returns twice the field's negative log likelihood, up to a constant, and adds its gradient to another.
func (f *field) loss(l, gradient logits) float64 {
	precision := 1 / (1/float64(len(f.entries)) + 1.0/mostEntries)
	var miss, pulls mat.VecDense
	weights := f.weights(l)
	miss.MulVec(f.whitened.T(), weights)
	pulls.MulVec(f.whitened, &miss)
	squared := mat.Dot(&miss, &miss)
	for i, choices := range f.choices {
		for habit, level := range choices {
			if level != crowd.Unused {
				gradient[habit][level] += 2 * precision * weights.AtVec(i) * (pulls.AtVec(i) - squared)
			}
		}
	}
	return precision * squared
}

// fitTo returns the shares that suit the fields best. The worth is measured on each
// contest with shares that have not seen it, since it is a claim about new ones.
func fitTo(fields []*field) (fit crowd.Fit, err error) {
	var excess float64
	for _, f := range fields {
		others, err := likeliest(slices.DeleteFunc(slices.Clone(fields), func(other *field) bool { return other.contest == f.contest }))
		if err != nil {
			return fit, err
		}
		excess += (f.scoreError(asLogits(others)) - 1/float64(len(f.entries))) / float64(len(fields))
	}
	best, err := likeliest(fields)
	if err != nil {
		return fit, err
	}
	fit = crowd.Fit{Shares: asLogits(slices.Clone(best)), Fields: len(fields), Worth: math.Round(1 / max(excess, 0.005))}
	for _, shares := range fit.Shares {
		softmax(shares)
	}
	return fit, nil
}

// fitsByFields holds what likeliest has returned, by the fields' names.
var fitsByFields = map[string][]float64{}

// likeliest returns the logits of the greatest likelihood, as one list.
func likeliest(fields []*field) ([]float64, error) {
	var names string
	for _, f := range fields {
		names += f.name + "/"
	}
	if best, ok := fitsByFields[names]; ok {
		return best, nil
	}
	even := crowd.Unfitted()
	count := len(slices.Concat(even.Shares[:]...))
	var at []float64
	var value float64
	slope := make([]float64, count)
	evaluate := func(x []float64) {
		if !slices.Equal(x, at) {
			at, value = slices.Clone(x), prior*floats.Dot(x, x)
			floats.ScaleTo(slope, 2*prior, x)
			for _, f := range fields {
				value += f.loss(asLogits(x), asLogits(slope))
			}
		}
	}
	best, err := optimize.Minimize(optimize.Problem{
		Func: func(x []float64) float64 { evaluate(x); return value },
		Grad: func(gradient, x []float64) { evaluate(x); copy(gradient, slope) },
	}, make([]float64, count), &optimize.Settings{GradientThreshold: 0.2}, &optimize.LBFGS{})
	if err != nil {
		return nil, err
	}
	fitsByFields[names] = best.X
	return best.X, nil
}

// scoreError returns the probes' squared error in mean score, as a share of the
// variance of one match. A field of n drawn from the model itself would give 1/n.
func (f *field) scoreError(l logits) float64 {
	var squared, variance float64
	weights, column := f.weights(l).RawVector().Data, make([]float64, people)
	for probe := range probes {
		miss, spread := stat.PopMeanVariance(mat.Col(column, probe, f.scores), weights)
		squared, variance = squared+miss*miss, variance+spread
	}
	return squared / variance
}

// Package formula reads and works out arithmetic on named numbers, such as
// "shields / (guns + lasers)" and "drives == 1 and missiles > 8".
//
// From loosest to tightest, the operators are: or; and; not; the comparisons;
// + and -; * and /; a leading minus. The functions are abs, min, max and log,
// which is natural. True is 1 and false is 0. NaN stands for a missing value:
// dividing by zero gives it, as does the log of 0 or less, and anything done to it keeps it.
package formula

import (
	"math"
	"slices"
)

// A Formula is ready to be worked out.
type Formula struct {
	// Of returns its value, given one for each of the names it was parsed with.
	Of func(values []float64) float64
	// Uses lists the names that it mentions, by position.
	Uses []int
	// Domain is what its value can be.
	Domain Domain
}

// A Domain is what is known of the values that a name or a formula can take. The zero value knows nothing.
type Domain struct {
	Bounded   bool
	Low, High float64
	// Discrete reports that they come from comparisons and numbers alone.
	Discrete bool
}

// A term is part of a formula.
type term struct {
	of func(values []float64) float64
	// gaps returns how far it is from being true and from being false. It is nil
	// unless the term is a comparison, or is made with "and", "or" or "not".
	gaps   func(values []float64) (toTrue, toFalse float64)
	isName bool
	Domain
}

func constant(x float64) term {
	return term{of: func([]float64) float64 { return x }, Domain: Domain{true, x, x, true}}
}

func join(operator string, left, right term) term {
	apply := operators[operator]
	of := func(values []float64) float64 {
		a, b := left.of(values), right.of(values)
		x := apply(a, b)
		if math.IsNaN(a) || math.IsNaN(b) || math.IsInf(x, 0) {
			return math.NaN()
		}
		return x
	}
	return term{of: of, gaps: joinGaps(operator, left, right), Domain: joinDomains(operator, left.Domain, right.Domain)}
}

// joinDomains is interval arithmetic: the ends of a result come from the ends of its operands.
func joinDomains(operator string, a, b Domain) Domain {
	switch {
	case slices.Contains(slices.Concat(levels[:comparisons+1]...), operator):
		return Domain{true, 0, 1, true}
	case !a.Bounded || !b.Bounded || operator == "/" && b.Low <= 0 && b.High >= 0:
		return Domain{}
	}
	apply := operators[operator]
	ends := []float64{apply(a.Low, b.Low), apply(a.Low, b.High), apply(a.High, b.Low), apply(a.High, b.High)}
	return Domain{true, slices.Min(ends), slices.Max(ends), a.Discrete && b.Discrete}
}

var operators = map[string]func(a, b float64) float64{
	"+":   func(a, b float64) float64 { return a + b },
	"-":   func(a, b float64) float64 { return a - b },
	"*":   func(a, b float64) float64 { return a * b },
	"/":   func(a, b float64) float64 { return a / b },
	"min": func(a, b float64) float64 { return min(a, b) },
	"max": func(a, b float64) float64 { return max(a, b) },
	"<":   func(a, b float64) float64 { return truth(a < b) },
	"<=":  func(a, b float64) float64 { return truth(a <= b) },
	">":   func(a, b float64) float64 { return truth(a > b) },
	">=":  func(a, b float64) float64 { return truth(a >= b) },
	"==":  func(a, b float64) float64 { return truth(a == b) },
	"!=":  func(a, b float64) float64 { return truth(a != b) },
	"and": func(a, b float64) float64 { return truth(a != 0 && b != 0) },
	"or":  func(a, b float64) float64 { return truth(a != 0 || b != 0) },
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

package formula

import (
	"math"
	"slices"
)

// A Condition is a formula that is true or false. It also knows how far it is
// from being true, which can guide a search for values that meet it.
type Condition struct{ whole term }

// ParseCondition reads a condition on names, each of which is a noun such as "trait".
func ParseCondition(source, noun string, names []string) (Condition, error) {
	p := parser{source: source, noun: noun, names: names, condition: true}
	whole, err := p.whole()
	return Condition{whole}, err
}

// Holds reports whether it is true. With a missing value it is not.
func (c Condition) Holds(values []float64) bool {
	x := c.whole.of(values)
	return x != 0 && !math.IsNaN(x)
}

// Gap is 0 where the condition holds, and otherwise about how much the values
// must change for it to: the "branch distance" of search-based testing.
func (c Condition) Gap(values []float64) float64 {
	if c.Holds(values) {
		return 0
	}
	if gap, _ := c.whole.distances(values); gap > 0 {
		return gap
	}
	return math.Inf(1) // a value is missing
}

// hair is the gap of a strict comparison between equals.
const hair = 1e-9

func (t term) distances(values []float64) (toTrue, toFalse float64) {
	if t.gaps != nil {
		return t.gaps(values)
	}
	x := t.of(values)
	return hair * truth(x == 0), math.Abs(x)
}

func negation(t term) term {
	negated := join("==", t, constant(0))
	negated.gaps = func(values []float64) (toTrue, toFalse float64) {
		toFalse, toTrue = t.distances(values)
		return toTrue, toFalse
	}
	return negated
}

func joinGaps(operator string, left, right term) func([]float64) (toTrue, toFalse float64) {
	switch apply := operators[operator]; {
	case operator == "and" || operator == "or":
		return func(values []float64) (toTrue, toFalse float64) {
			leftTrue, leftFalse := left.distances(values)
			rightTrue, rightFalse := right.distances(values)
			if operator == "and" {
				return leftTrue + rightTrue, min(leftFalse, rightFalse)
			}
			return min(leftTrue, rightTrue), leftFalse + rightFalse
		}
	case slices.Contains(levels[comparisons], operator):
		return func(values []float64) (toTrue, toFalse float64) {
			a, b := left.of(values), right.of(values)
			gap := math.Abs(a-b) + hair
			if apply(a, b) != 0 {
				return 0, gap
			}
			return gap, 0
		}
	}
	return nil
}

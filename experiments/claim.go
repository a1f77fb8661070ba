package experiments

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/contender/contender/experiments/internal/formula"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// A claim is a [[claim]]: that a measure's mean, or its lead over another arm's, lies within bounds.
type claim struct {
	table        tomlfile.Table
	text, credit string
	measure      string // a formula
	arm, versus  string
	above, below float64

	// These are filled by bind.
	arms     []int // in which it is checked
	rival    int   // the arm that versus names, or -1
	formulas map[int]formula.Formula
}

func (c *claim) keys() []key {
	return []key{
		{"text", prose(&c.text)},
		{"source", prose(&c.credit)},
		{"measure", prose(&c.measure)},
		{"arm", words(&c.arm)},
		{"versus", words(&c.versus)},
		{"above", finite(&c.above)},
		{"below", finite(&c.below)},
	}
}

func parseClaim(table tomlfile.Table) (*claim, error) {
	c := &claim{table: table, credit: ours, above: math.Inf(-1), below: math.Inf(1), rival: -1}
	if err := fill(table.Pairs, c.keys()); err != nil {
		return nil, err
	}
	if math.IsInf(c.above, 0) && math.IsInf(c.below, 0) {
		return nil, errors.New(`this [[claim]] needs the key "above" or "below", or both, as in measure = "diversity" with above = 1`)
	}
	if c.above >= c.below {
		return nil, at(c.table, "below", fmt.Errorf("nothing is above %g and below %g", c.above, c.below))
	}
	return c, require(table, "text", "measure")
}

// bind finds the claim's arms, and reads its formula for each.
func (c *claim) bind(e *Experiment) (err error) {
	if c.versus != "" {
		if c.rival, err = e.findArm(c.versus); err != nil {
			return at(c.table, "versus", err)
		}
	}
	if c.arm != "" {
		if _, err := e.findArm(c.arm); err != nil {
			return at(c.table, "arm", err)
		}
	}
	c.formulas = map[int]formula.Formula{}
	for i, a := range e.arms {
		checked := i != c.rival && (c.arm == "" || c.arm == a.name)
		if checked {
			c.arms = append(c.arms, i)
		}
		if checked || i == c.rival {
			if c.formulas[i], err = formula.Parse(c.measure, columnNames(a.columns)); err != nil {
				return at(c.table, "measure", e.inArm(a, err))
			}
		}
	}
	if len(c.arms) == 0 {
		return at(c.table, "versus", fmt.Errorf("the arm %s cannot be compared with itself", text.Quote(c.versus)))
	}
	return nil
}

// wanted spells the claim's bounds.
func (c *claim) wanted() string {
	above, below := strconv.FormatFloat(c.above, 'f', -1, 64), strconv.FormatFloat(c.below, 'f', -1, 64)
	switch {
	case math.IsInf(c.below, 0):
		return "above " + above
	case math.IsInf(c.above, 0):
		return "below " + below
	}
	return "between " + above + " and " + below
}

// A Verdict is what the data say of a claim.
type Verdict string

// The verdicts.
const (
	Holds        Verdict = "holds"         // the whole 95% interval is within the claim's bounds
	DoesNotHold  Verdict = "does not hold" // none of it is
	Inconclusive Verdict = "inconclusive"  // part of it is, or the runs are too few for an interval
)

func (c *claim) judge(measured stats.Estimate) Verdict {
	switch {
	case !measured.Firm:
		return Inconclusive
	case measured.Low > c.above && measured.High < c.below:
		return Holds
	case measured.High <= c.above || measured.Low >= c.below:
		return DoesNotHold
	}
	return Inconclusive
}

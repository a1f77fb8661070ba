package spec

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/contender/contender/internal/formula"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// A Claim is a [[claim]]: that a measure's mean, or its lead over another arm's, lies within bounds.
type Claim struct {
	table        tomlfile.Table
	Text, Source string
	Measure      string // a formula
	arm, Versus  string
	Above, Below float64

	// These are filled by Bind.
	Arms     []int // in which it is checked
	Rival    int   // the arm that versus names, or -1
	Formulas map[int]formula.Formula
}

func (c *Claim) keys() []key {
	return []key{
		{"text", prose(&c.Text)},
		{"source", prose(&c.Source)},
		{"measure", prose(&c.Measure)},
		{"arm", words(&c.arm)},
		{"versus", words(&c.Versus)},
		{"above", finite(&c.Above)},
		{"below", finite(&c.Below)},
	}
}

func parseClaim(table tomlfile.Table) (*Claim, error) {
	c := &Claim{table: table, Source: ours, Above: math.Inf(-1), Below: math.Inf(1), Rival: -1}
	if err := fill(table.Pairs, c.keys()); err != nil {
		return nil, err
	}
	if math.IsInf(c.Above, 0) && math.IsInf(c.Below, 0) {
		return nil, errors.New(`this [[claim]] needs the key "above" or "below", or both, as in measure = "diversity" with above = 1`)
	}
	if c.Above >= c.Below {
		return nil, At(c.table, "below", fmt.Errorf("nothing is above %g and below %g", c.Above, c.Below))
	}
	return c, require(table, "text", "measure")
}

// bind finds the claim's arms, and reads its formula for each.
func (c *Claim) bind(file *File) (err error) {
	if c.Versus != "" {
		if c.Rival, err = file.findArm(c.Versus); err != nil {
			return At(c.table, "versus", err)
		}
	}
	var named []int
	if c.arm != "" {
		if named, err = file.findArms(c.arm); err != nil {
			return At(c.table, "arm", err)
		}
	}
	c.Formulas = map[int]formula.Formula{}
	for i, a := range file.Arms {
		checked := i != c.Rival && (c.arm == "" || slices.Contains(named, i))
		if checked {
			c.Arms = append(c.Arms, i)
		}
		if checked || i == c.Rival {
			if c.Formulas[i], err = a.ParseFormula(c.Measure, a.Columns); err != nil {
				return At(c.table, "measure", file.InArm(a, err))
			}
		}
	}
	if len(c.Arms) == 0 {
		return At(c.table, "versus", fmt.Errorf("the arm %s cannot be compared with itself", text.Quote(c.Versus)))
	}
	return nil
}

// Wanted spells the claim's bounds.
func (c *Claim) Wanted() string {
	above, below := strconv.FormatFloat(c.Above, 'f', -1, 64), strconv.FormatFloat(c.Below, 'f', -1, 64)
	switch {
	case math.IsInf(c.Below, 0):
		return "above " + above
	case math.IsInf(c.Above, 0):
		return "below " + below
	}
	return "between " + above + " and " + below
}

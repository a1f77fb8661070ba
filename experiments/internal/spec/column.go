package spec

import (
	"strings"

	"github.com/contender/contender/internal/formula"
)

// A Column is a number that an arm's runs report, and so a column of runs.csv: a trait,
// a [Measure] or a study's figure. In package runner, a metric is the function that takes it.
type Column struct {
	Name, Unit, About string
	Part              bool // of the whole entry
	Unsigned          bool // never below zero
	Tracked           bool // through a run, not only at its end
	Domain            formula.Domain
}

func ColumnNames(columns []Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}

// Columns returns those of all arms, each once, in order of first appearance.
func (file *File) Columns() []Column {
	var all []Column
	seen := map[string]bool{}
	for _, a := range file.Arms {
		for _, c := range a.Columns {
			if !seen[c.Name] {
				all, seen[c.Name] = append(all, c), true
			}
		}
	}
	return all
}

// KeyHeadings are those of runs.csv and history.csv that no measure may share.
var KeyHeadings = []string{"arm", "run", "generation", "spent", "champion"}

// Share is the domain of a share.
var Share = formula.Domain{Bounded: true, High: 1}

// IsShare reports whether the column's unit says that it is one.
func (c Column) IsShare() bool { return strings.HasPrefix(c.Unit, "share") }

// ParseFormula reads a formula that may mention the columns, and the numbers that the file gives the arm's rules.
func (a *Arm) ParseFormula(source string, columns []Column) (formula.Formula, error) {
	domains := make([]formula.Domain, len(columns))
	for i, c := range columns {
		domains[i] = c.Domain
	}
	var constants []formula.Constant
	for _, pair := range a.Parameters {
		// Read as a formula, a fraction such as "-1/38" is a number too.
		if value, err := formula.Parse(strings.TrimPrefix(pair.String(), "+"), nil, nil); err == nil && value.Domain.Bounded {
			constants = append(constants, formula.Constant{Name: pair.Key, Value: value.Of(nil)})
		}
	}
	return formula.Parse(source, ColumnNames(columns), domains, constants...)
}

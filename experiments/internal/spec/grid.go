package spec

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// A Grid sets arms out by their choices: a column for each value of one, and a
// row for each combination of the others in which the arms differ.
type Grid struct {
	Along   string    // the columns' key
	Columns []string  // its values, rising if they are numbers
	Numbers []float64 // nil unless they are
	Rows    []Row
}

// A Row is the arms of a Grid that differ only in its Along.
type Row struct {
	Choices []Choice // none if the grid has one row
	Arms    []int    // by column: a place among the arms, or -1 if there is no such arm
}

// varying returns the keys in which some arms differ. They have the same keys, as all arms of one file do.
func varying(arms []*Arm) (keys []string) {
	for i, choice := range arms[0].Choices {
		if slices.ContainsFunc(arms, func(a *Arm) bool { return a.Choices[i] != choice }) {
			keys = append(keys, choice.Key)
		}
	}
	return keys
}

// NewGrid sets out one arm or more along a key or, if they do not differ in that, along the first in which they do.
func NewGrid(arms []*Arm, along string) Grid {
	keys := varying(arms)
	if keys == nil {
		return Grid{Along: ArmKey, Columns: []string{arms[0].Name}, Rows: []Row{{Arms: []int{0}}}}
	}
	if !slices.Contains(keys, along) {
		along = keys[0]
	}
	g := Grid{Along: along}
	at := slices.IndexFunc(arms[0].Choices, func(c Choice) bool { return c.Key == along })
	for _, a := range arms {
		if value := a.Choices[at].Value; !slices.Contains(g.Columns, value) {
			g.Columns = append(g.Columns, value)
		}
	}
	g.sortNumbers()
	for i, a := range arms {
		others := slices.DeleteFunc(slices.Delete(slices.Clone(a.Choices), at, at+1), func(c Choice) bool { return !slices.Contains(keys, c.Key) })
		row := slices.IndexFunc(g.Rows, func(r Row) bool { return slices.Equal(r.Choices, others) })
		if row < 0 {
			row, g.Rows = len(g.Rows), append(g.Rows, Row{others, slices.Repeat([]int{-1}, len(g.Columns))})
		}
		g.Rows[row].Arms[slices.Index(g.Columns, a.Choices[at].Value)] = i
	}
	return g
}

// sortNumbers puts the columns in order and fills in Numbers, if they are a sweep of numbers.
func (g *Grid) sortNumbers() {
	number := func(s string) float64 {
		if x, err := strconv.ParseFloat(s, 64); err == nil && !math.IsInf(x, 0) {
			return x
		}
		return math.NaN()
	}
	if g.Along == ArmKey || slices.ContainsFunc(g.Columns, func(s string) bool { return math.IsNaN(number(s)) }) {
		return
	}
	slices.SortStableFunc(g.Columns, func(a, b string) int { return cmp.Compare(number(a), number(b)) })
	for _, column := range g.Columns {
		g.Numbers = append(g.Numbers, number(column))
	}
}

package infer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/text"
)

// selectColumns returns the columns that a list such as "B-K" or "first,second" names.
func (s *sample) selectColumns(list string) ([]int, error) {
	if column, ok := s.byHeading(list); ok {
		return []int{column}, nil
	}
	var columns []int
	seen := map[int]bool{}
	for part := range strings.SplitSeq(list, ",") {
		from, to, err := s.selectRange(grid.Trim(part))
		if err != nil {
			return nil, err
		}
		for _, column := range s.between(from, to) {
			if seen[column] {
				return nil, fmt.Errorf("%s is listed twice", s.header.label(column))
			}
			seen[column], columns = true, append(columns, column)
		}
	}
	return columns, nil
}

// A reference is a column that the user has named.
type reference struct {
	column    int
	byHeading bool
}

func (s *sample) selectRange(part string) (from, to reference, err error) {
	if from, err = s.selectColumn(part); err == nil {
		return from, from, nil
	}
	for _, dash := range rangeDash().FindAllStringIndex(part, -1) {
		if from, err = s.selectColumn(part[:dash[0]]); err == nil {
			if to, err = s.selectColumn(part[dash[1]:]); err == nil {
				break
			}
		}
	}
	return from, to, err
}

var rangeDash = celltext.Pattern(`\.\.|[-–:]`)

// between returns a range's columns. Between two headings of a series they go by
// their numbers, and otherwise by their places.
func (s *sample) between(from, to reference) []int {
	order := make([]int, len(s.columns))
	for column := range order {
		order[column] = column
	}
	for _, r := range s.header.series {
		if columns := r.columns(); from.byHeading && slices.Contains(columns, from.column) && slices.Contains(columns, to.column) {
			order = columns
		}
	}
	first, last := slices.Index(order, from.column), slices.Index(order, to.column)
	columns := order[min(first, last) : max(first, last)+1]
	if first > last {
		slices.Reverse(columns)
	}
	return columns
}

// selectColumn finds a column by heading, number or letter. A number is always a place.
func (s *sample) selectColumn(name string) (reference, error) {
	name = grid.Trim(name)
	place, err := strconv.Atoi(name)
	if err != nil {
		if column, ok := s.byHeading(name); ok {
			return reference{column, true}, nil
		}
		if place, err = excelize.ColumnNameToNumber(name); err != nil || len(name) > 1 && place > len(s.columns) {
			headings := slices.DeleteFunc(slices.Clone(s.header.Cells), func(h string) bool { return h == "" })
			return reference{}, text.Unknown("column", name, headings[:min(len(headings), 40)])
		}
	}
	if place < 1 || place > len(s.columns) {
		return reference{}, fmt.Errorf("there is no column %s, as the rows have %s", name, text.Count(len(s.columns), "column", "columns"))
	}
	return reference{column: place - 1}, nil
}

func (s *sample) byHeading(name string) (int, bool) {
	if celltext.IsDigits(name) {
		return 0, false
	}
	column := slices.IndexFunc(s.header.Cells, func(h string) bool { return h != "" && strings.EqualFold(h, name) })
	if wanted := celltext.Squash(name); column < 0 && wanted != "" && !strings.ContainsAny(name, ",-–:.") {
		column = slices.IndexFunc(s.header.Cells, func(h string) bool { return celltext.Squash(h) == wanted })
	}
	return column, column >= 0
}

// spell returns columns as Options.Columns takes them.
func spell(columns []int) string {
	var parts []string
	for i := 0; i < len(columns); {
		last := i
		for _, step := range []int{1, -1} {
			for last+1 < len(columns) && columns[last+1] == columns[i]+step*(last+1-i) {
				last++
			}
		}
		part := strconv.Itoa(columns[i] + 1)
		if last > i {
			part += "-" + strconv.Itoa(columns[last]+1)
		}
		parts, i = append(parts, part), last+1
	}
	return strings.Join(parts, ",")
}

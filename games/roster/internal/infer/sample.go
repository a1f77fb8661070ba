package infer

import (
	"math"
	"slices"
	"strings"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
)

// A sample is what the first rows of a table show of its columns.
type sample struct {
	table   grid.Table
	game    *Game
	options Options
	header  header
	body    []grid.Row // the sampled rows under the header
	full    []grid.Row // those of them with several cells filled, which leaves out titles and notes
	columns []cellCounts
}

// A cellCounts counts what a column's sampled cells are.
type cellCounts struct {
	filled, numbers, zeros, addresses, times, lists int
	serials                                         int // numbers that could be a workbook's timestamps
}

func newSample(table grid.Table, game *Game, options Options) (*sample, error) {
	s := &sample{table: table, game: game, options: options}
	var err error
	if s.header, s.body, err = findHeader(table, table.Sample(), game, options); err != nil {
		return nil, err
	}
	for i := range s.body {
		if s.body[i].Filled() > 1 && !s.body[i].Hashed {
			s.full = append(s.full, s.body[i])
		}
	}
	if 2*len(s.full) < len(s.body) && !slices.ContainsFunc(s.full, func(r grid.Row) bool { return holdsEntry(&r, game) }) {
		s.full = s.body
	}
	s.columns = make([]cellCounts, len(s.header.Cells))
	for _, row := range s.body {
		s.columns = append(s.columns, make([]cellCounts, max(len(row.Cells)-len(s.columns), 0))...)
	}
	for i := range s.full {
		for column, cell := range s.full[i].Cells {
			s.columns[column].add(cell)
		}
	}
	if s.lacksCorner() {
		row := s.header.Row
		row.Cells = append([]string{""}, row.Cells...)
		s.header = game.newHeader(row)
	}
	// "Q1" to "Q12" number a form's questions, not an entry's parts, if some hold text.
	s.header.series = slices.DeleteFunc(s.header.series, func(r *series) bool {
		return r.generic() && slices.ContainsFunc(r.columns(), s.isText)
	})
	return s, nil
}

// lacksCorner reports whether the header leaves out the column that labels the
// rows, as R writes tables, so that each heading is one place left of its cells.
func (s *sample) lacksCorner() bool {
	width := len(s.header.Cells)
	if !s.header.worded() || len(s.columns) != width+1 || !s.isNumeric(width) {
		return false
	}
	first := slices.Min(s.header.series[0].columns())
	return s.isText(first) && !s.header.series[0].generic() || first == 0 && len(s.full) > 2 && s.numbersRows(0) && !s.isTotal(width, s.header.series[0].columns())
}

var numberList = celltext.Pattern(`^\W*\d[\d.]*([ ,;/|-]+\d[\d.]*){2,}\W*$`)

func (c *cellCounts) add(cell string) {
	if cell == "" {
		return
	}
	c.filled++
	switch number, ok := celltext.PlainNumber(celltext.Unbracket(cell), '.'); {
	case ok:
		if c.numbers++; number == "0" {
			c.zeros++
		} else if celltext.IsSerial(number) {
			c.serials++
		}
	case celltext.IsTimestamp(cell):
		c.times++
	case celltext.HasAddress(cell):
		if name, _ := celltext.SplitAddress(cell); name == "" {
			c.addresses++
		}
	case numberList().MatchString(cell[:min(len(cell), 200)]):
		c.lists++
	}
}

// isNumeric reports whether most rows have a number in a column.
func (s *sample) isNumeric(column int) bool {
	return column < len(s.columns) && 2*s.columns[column].numbers > len(s.full)
}

// isText reports whether most of a column's cells are words.
func (s *sample) isText(column int) bool {
	p := s.columns[column]
	return 2*(p.numbers+p.addresses+p.times+p.lists) < p.filled
}

// holdsNumbers reports whether numbers are at least half of a series' cells that are not empty.
// Half is what one entrant makes, under a second row of headings.
func (s *sample) holdsNumbers(r *series) bool {
	numbers, filled := 0, 0
	for _, column := range r.columns() {
		numbers, filled = numbers+s.columns[column].numbers, filled+s.columns[column].filled
	}
	return numbers > 0 && 2*numbers >= filled
}

// numberedColumns returns the length of the series that holds the entries, or 0.
func (s *sample) numberedColumns() int {
	if len(s.header.series) == 0 {
		return 0
	}
	r := s.header.series[0]
	if s.options.Columns != "" {
		chosen, _ := s.selectColumns(s.options.Columns)
		i := slices.IndexFunc(s.header.series, func(r *series) bool {
			return slices.Equal(slices.Sorted(slices.Values(chosen)), slices.Sorted(slices.Values(r.columns())))
		})
		if i < 0 {
			return 0
		}
		r = s.header.series[i]
	} else if s.hasOtherEntries(r) {
		return 0
	}
	if !r.complete() || !s.holdsNumbers(r) {
		return 0
	}
	return len(r.members)
}

// hasOtherEntries reports whether the entries seem to be outside a series, which then numbers something else.
func (s *sample) hasOtherEntries(r *series) bool {
	inSeries := setOf(r.columns())
	others := 0
	for column, p := range s.columns {
		if 2*p.lists > len(s.full) && s.header.roles[column] != commentRole {
			return true
		}
		if s.isNumeric(column) && s.header.roles[column] == unknownRole && !inSeries[column] {
			others++
		}
	}
	return others > len(r.members)
}

// numbersRows reports whether a column numbers the rows, one by one.
func (s *sample) numbersRows(column int) bool {
	steps, numbers, previous := 0, 0, math.NaN()
	for i := range s.full {
		if x, ok := celltext.Number(s.full[i].Cell(column)); ok {
			if numbers++; x == previous+1 || numbers == 1 && x == 1 {
				steps++
			}
			previous = x
		}
	}
	return steps > 0 && 4*steps >= 3*(numbers-1) && (numbers > 2 || steps == numbers || previous == 1)
}

// isTotal reports whether a column is the total of the others in most rows.
func (s *sample) isTotal(column int, others []int) bool {
	return 2*s.countRows(func(row *grid.Row) bool {
		total, ok := celltext.Number(row.Cell(column))
		return ok && math.Abs(total-addUp(row, others)) < 1e-6
	}) > len(s.full)
}

func addUp(row *grid.Row, columns []int) (sum float64) {
	for _, column := range columns {
		x, _ := celltext.Number(row.Cell(column))
		sum += x
	}
	return sum
}

// countRows counts the full rows that match.
func (s *sample) countRows(match func(*grid.Row) bool) (n int) {
	for i := range s.full {
		if match(&s.full[i]) {
			n++
		}
	}
	return n
}

// couldBeNames reports whether a column holds short texts that mostly differ.
func (s *sample) couldBeNames(column int) bool {
	distinct := map[string]bool{}
	wordCount := 0
	for i := range s.full {
		if cell := s.full[i].Cell(column); cell != "" {
			distinct[cell] = true
			wordCount += len(strings.Fields(cell))
		}
	}
	filled := s.columns[column].filled
	return s.isText(column) && 2*filled >= len(s.full) && 3*len(distinct) > filled && wordCount <= 4*filled
}

// setOf returns columns in a form that is quick to search, as a table may have thousands.
func setOf(columns []int) map[int]bool {
	set := make(map[int]bool, len(columns))
	for _, column := range columns {
		set[column] = true
	}
	return set
}

// isUnconfirmed reports whether spaces split the cells, and no header shows that they should. Single spaces
// are in names and titles too, so they need a header that typed lines cannot follow, such as "1 2 3 total".
func (s *sample) isUnconfirmed() bool {
	h := &s.header
	if !s.table.Aligned || s.table.Separator != ' ' || !h.counting() {
		return s.table.Aligned && (!h.exists() || s.table.Separator == ' ')
	}
	columns := h.series[0].columns()
	last := slices.Max(columns)
	return last-slices.Min(columns) >= len(columns) || last == len(h.Cells)-1
}

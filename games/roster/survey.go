package roster

import (
	"math"
	"slices"
	"strings"

	"github.com/contender/contender/games/roster/internal/grid"
)

// A survey is what the first rows of a table show of its columns.
type survey struct {
	table   grid.Table
	game    notation
	options Options
	header  header
	body    []grid.Row // the sampled rows under the header
	full    []grid.Row // those of them that are not titles or notes
	columns []profile
}

// A profile counts what a column's sampled cells are.
type profile struct {
	filled, numbers, zeros, addresses, times, lists int
	serials                                         int // numbers that could be a workbook's timestamps
}

func newSurvey(table grid.Table, game notation, options Options) (*survey, error) {
	s := &survey{table: table, game: game, options: options}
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
	s.columns = make([]profile, len(s.header.Cells))
	for _, row := range s.body {
		s.columns = append(s.columns, make([]profile, max(len(row.Cells)-len(s.columns), 0))...)
	}
	for i := range s.full {
		for column, cell := range s.full[i].Cells {
			s.columns[column].add(cell)
		}
	}
	if s.lacksCorner() {
		row := s.header.Row
		row.Cells = append([]string{""}, row.Cells...)
		s.header = newHeader(row)
	}
	// "Q1" to "Q12" number a form's questions, not an entry's parts, if some hold text.
	s.header.series = slices.DeleteFunc(s.header.series, func(r *series) bool {
		return r.generic() && slices.ContainsFunc(r.columns(), s.isText)
	})
	return s, nil
}

// lacksCorner reports whether the header leaves out the column that labels the
// rows, as R writes tables, so that each heading is one place left of its cells.
func (s *survey) lacksCorner() bool {
	width := len(s.header.Cells)
	if !s.header.worded() || len(s.columns) != width+1 || !s.isNumeric(width) {
		return false
	}
	first := slices.Min(s.header.series[0].columns())
	return s.isText(first) && !s.header.series[0].generic() || first == 0 && len(s.full) > 2 && s.counts(0) && !s.sums(width, s.header.series[0].columns())
}

var numberList = pattern(`^\W*\d[\d.]*([ ,;/|-]+\d[\d.]*){2,}\W*$`)

func (p *profile) add(cell string) {
	if cell == "" {
		return
	}
	p.filled++
	switch number, ok := plainNumber(unbracket(cell), '.'); {
	case ok:
		if p.numbers++; number == "0" {
			p.zeros++
		} else if isSerial(number) {
			p.serials++
		}
	case isTimestamp(cell):
		p.times++
	case holdsAddress(cell):
		if name, _ := splitAddress(cell); name == "" {
			p.addresses++
		}
	case numberList().MatchString(cell[:min(len(cell), 200)]):
		p.lists++
	}
}

// mark returns, for each column, whether it is one of these.
func (s *survey) mark(columns []int) []bool {
	marked := make([]bool, len(s.columns))
	for _, column := range columns {
		marked[column] = true
	}
	return marked
}

// isNumeric reports whether most rows have a number in a column.
func (s *survey) isNumeric(column int) bool {
	return column < len(s.columns) && 2*s.columns[column].numbers > len(s.full)
}

// isText reports whether most of a column's cells are words.
func (s *survey) isText(column int) bool {
	p := s.columns[column]
	return 2*(p.numbers+p.addresses+p.times+p.lists) < p.filled
}

// holdsNumbers reports whether a series' cells are mostly numbers, where they are not empty.
func (s *survey) holdsNumbers(r *series) bool {
	numbers, filled := 0, 0
	for _, column := range r.columns() {
		numbers, filled = numbers+s.columns[column].numbers, filled+s.columns[column].filled
	}
	return 2*numbers > filled
}

// numberedColumns returns the length of the series that holds the entries, or 0.
func (s *survey) numberedColumns() int {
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
func (s *survey) hasOtherEntries(r *series) bool {
	inSeries := s.mark(r.columns())
	others := 0
	for column, p := range s.columns {
		if 2*p.lists > len(s.full) && s.header.role(column) != commentRole {
			return true
		}
		if s.isNumeric(column) && s.header.role(column) == unknownRole && !inSeries[column] {
			others++
		}
	}
	return others > len(r.members)
}

// counts reports whether a column numbers the rows, one by one.
func (s *survey) counts(column int) bool {
	steps, numbers, previous := 0, 0, math.NaN()
	for i := range s.full {
		if x, ok := numberIn(s.full[i].Cell(column)); ok {
			if numbers++; x == previous+1 || numbers == 1 && x == 1 {
				steps++
			}
			previous = x
		}
	}
	return steps > 0 && 4*steps >= 3*(numbers-1) && (numbers > 2 || steps == numbers || previous == 1)
}

// sums reports whether a column is the total of the others in most rows.
func (s *survey) sums(column int, others []int) bool {
	matches := 0
	for i := range s.full {
		total, ok := numberIn(s.full[i].Cell(column))
		for _, other := range others {
			x, _ := numberIn(s.full[i].Cell(other))
			total -= x
		}
		if ok && math.Abs(total) < 1e-6 {
			matches++
		}
	}
	return 2*matches > len(s.full)
}

// couldBeNames reports whether a column holds short texts that mostly differ.
func (s *survey) couldBeNames(column int) bool {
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

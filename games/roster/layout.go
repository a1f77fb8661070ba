package roster

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/text"
)

// A shape is how a row holds its entry.
type shape int

const (
	oneCell     shape = iota
	numberCells       // a number in each column
	joinedCells       // parts in several columns, such as a gene and its range
	typedLine         // a line of text, with or without a name
)

// A layout says where in a row the entry is, and takes it out.
type layout struct {
	game   notation
	header *header
	shape  shape
	entry  []int // its columns, in order

	mark      byte  // the decimal mark, or 0 if nothing shows it
	blankZero bool  // an empty cell is 0
	dashZero  bool  // so is a dash, as accounting formats show it
	spare     int   // a column where a number would be one too many, or -1
	order     []int // for a line or a cell under a heading out of order: where each number is

	buffer []byte
}

// errEitherMark stops the reading of a file, where other errors only reject a row.
var errEitherMark = errors.New("is valid with either decimal mark, as different entries; settle it with --decimal point or --decimal comma")

var errNoEntry = errors.New("there is no entry")

func (s *survey) newLayout(shape shape, columns []int) *layout {
	l := &layout{game: s.game, header: &s.header, shape: shape, entry: columns, mark: s.options.Decimal, spare: -1}
	if shape == oneCell {
		l.order = countdown(s.header.Cell(columns[0]), s.game.columns())
	}
	if shape != numberCells {
		return l
	}
	if l.mark == 0 {
		l.mark = shownMark(s.full, columns)
	}
	if l.mark == 0 && s.table.Points {
		l.mark = '.'
	}
	if next := slices.Max(columns) + 1; s.header.Cell(next) == "" && !s.isNumeric(next) {
		l.spare = next
	}
	if !slices.ContainsFunc(columns, func(c int) bool { return s.columns[c].zeros > 0 }) {
		l.blankZero = s.habitually("", columns, 2)
		l.dashZero = l.blankZero || s.habitually("-", columns, 10)
	}
	return l
}

// habitually reports whether several rows, and at least one in every so many, have this cell among the columns.
func (s *survey) habitually(cell string, columns []int, every int) bool {
	rows := 0
	for i := range s.full {
		if slices.ContainsFunc(columns, func(c int) bool { return s.full[i].Cell(c) == cell }) {
			rows++
		}
	}
	return s.header.exists() && rows > 1 && every*rows >= len(s.full)
}

// take makes a row's entry the game's current one, or says why it cannot. For a
// typed line it returns the name. It may join cells that an entry was split into.
func (l *layout) take(row *grid.Row) (name string, err error) {
	switch l.shape {
	case numberCells:
		return "", l.takeNumbers(row)
	case joinedCells:
		return "", l.takeJoined(row)
	case typedLine:
		return l.takeLine(row.Cells[0])
	}
	return "", l.takeCell(row)
}

// rangeLabel matches an entry's last part where it is labelled as its column would be.
var rangeLabel = pattern(`(?i)[ ,;(]+range[ :=]*(\d+)\)?$`)

// parse is the game's, but forgives the ways in which people write a list of numbers.
func (l *layout) parse(entry string) error {
	if entry == "" {
		return errNoEntry
	}
	err := l.game.parse(entry)
	if err == nil {
		return nil
	}
	if count := l.game.columns(); count > 1 {
		if list, ok := relist(entry, count); ok {
			return l.game.parse(list)
		}
	}
	if l.game.columns() == 0 && strings.Contains(strings.ToLower(entry), "range") {
		if bare := rangeLabel().ReplaceAllString(entry, ",$1"); bare != entry {
			return l.game.parse(bare)
		}
	}
	if holdsAddress(entry) {
		// The game's reason could quote a piece of it.
		return errors.New("there is an e-mail address where the entry should be")
	}
	return err
}

func (l *layout) takeCell(row *grid.Row) error {
	column := l.entry[0]
	if end := l.spillEnd(row); end > column+1 {
		joined := strings.Join(row.Cells[column:end], ",")
		err := l.parseOrdered(joined)
		if err == nil {
			row.Cells = slices.Concat(row.Cells[:column], []string{joined}, row.Cells[end:])
		}
		if err == nil || isNumber(unbracket(row.Cells[column])) {
			return err
		}
	}
	return l.parseOrdered(unguard(row.Cell(column)))
}

// spillEnd returns where an entry would end if, having commas and no quotes, it has spilled over the cells that follow.
func (l *layout) spillEnd(row *grid.Row) int {
	column := l.entry[0]
	if l.header.Cell(column) == "" {
		return 0
	}
	end := column
	// Only words can be told from the entry where a row may lack its last cells.
	if next := l.header.role(column + 1); next == unknownRole || next == commentRole {
		for end < column+l.game.columns() && isNumber(unbracket(row.Cell(end))) {
			end++
		}
	}
	return max(end, column+1+len(row.Cells)-len(l.header.Cells))
}

func (l *layout) takeJoined(row *grid.Row) error {
	var parts []string
	for _, column := range l.entry {
		cell := row.Cell(column)
		if number, ok := plainNumber(cell, '.'); ok {
			cell = number
		}
		parts = append(parts, cell)
	}
	err := l.parse(strings.TrimRight(strings.Join(parts, ","), ","))
	// The last part may be given twice: in its own column, and at the end of the first.
	if err != nil && len(parts) == 2 && strings.TrimRight(parts[0], "0123456789")+parts[1] == parts[0] {
		return l.parse(parts[0])
	}
	return err
}

func (l *layout) takeNumbers(row *grid.Row) error {
	if isNumber(row.Cell(l.spare)) {
		return fmt.Errorf("has more than the %d numbers of an entry", len(l.entry))
	}
	if l.mark != 0 || !slices.ContainsFunc(l.entry, func(c int) bool { return eitherMark(row.Cell(c)) }) {
		return l.parseNumbers(row, l.mark)
	}
	if l.parseNumbers(row, ',') != nil {
		return l.parseNumbers(row, '.')
	}
	withComma := l.game.current()
	if l.parseNumbers(row, '.') == nil && l.game.current() != withComma {
		return errEitherMark
	}
	return nil
}

func (l *layout) parseNumbers(row *grid.Row, mark byte) error {
	l.buffer = l.buffer[:0]
	filled := false
	for i, column := range l.entry {
		cell := row.Cell(column)
		filled = filled || cell != ""
		if n := len(cell); n > 0 && n <= 2 && cell[0]-'0' < 10 && cell[n-1]-'0' < 10 { // nearly every cell
			if l.buffer = append(l.buffer, cell[0]); n == 2 {
				l.buffer = append(l.buffer, cell[1])
			}
			l.buffer = append(l.buffer, ',')
			continue
		}
		number, ok := plainNumber(cell, mark)
		if !ok && (i == 0 || i == len(l.entry)-1) {
			number, ok = plainNumber(unbracket(cell), mark)
		}
		if !ok && (l.blankZero && cell == "" || l.dashZero && cell == "-") {
			number, ok = "0", true
		}
		if !ok {
			return l.notNumbers(row, column)
		}
		l.buffer = append(append(l.buffer, number...), ',')
	}
	if !filled {
		return errNoEntry
	}
	return l.game.parse(string(l.buffer[:len(l.buffer)-1]))
}

// notNumbers deals with a row that has no number in a column of its entry.
func (l *layout) notNumbers(row *grid.Row, column int) error {
	var filled []string
	for _, c := range l.entry {
		if cell := row.Cell(c); cell != "" {
			filled = append(filled, cell)
		}
	}
	switch cell := row.Cell(column); {
	case len(filled) == 0:
		return errNoEntry
	case len(filled) == 1 && !isNumber(filled[0]) && slices.IsSorted(l.entry):
		return l.parse(filled[0]) // the whole entry, typed into one cell
	case cell == "":
		return fmt.Errorf("%s is empty, so the row has %d of its %d numbers", l.header.label(column), len(filled), len(l.entry))
	default:
		return fmt.Errorf("%s is %s, which is not a number", l.header.label(column), text.Quote(hideAddresses(cell)))
	}
}

// describe says where the entries are.
func (l *layout) describe() string {
	first, last := l.entry[0], l.entry[len(l.entry)-1]
	switch {
	case l.shape == typedLine && l.order != nil:
		return "one to a line, in the order of the heading"
	case l.shape == typedLine:
		return "one to a line"
	case l.order != nil:
		return "in " + l.header.label(first) + ", last number first"
	case len(l.entry) == 1:
		return "in " + l.header.label(first)
	case l.header.Cell(first) == "" || l.header.Cell(last) == "":
		return "in columns " + spell(l.entry)
	case len(l.entry) == 2:
		return "in " + l.header.label(first) + " and " + l.header.label(last)
	}
	return "in " + l.header.label(first) + " to " + l.header.label(last)
}

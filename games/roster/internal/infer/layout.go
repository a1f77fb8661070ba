package infer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/text"
)

// A shape is how a row holds its entry.
type shape int

const (
	oneCell     shape = iota
	numberCells       // a number in each column
	joinedCells       // parts in several columns
	typedLine         // a line of text, with or without a name
)

// A layout says where in a row the entry is, and takes it out.
type layout struct {
	game   *Game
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
var errEitherMark = errors.New("is valid with either decimal mark, as different entries; settle it with Options.Decimal=point or Options.Decimal=comma")

var errNoEntry = errors.New("there is no entry")

func (s *sample) newLayout(shape shape, columns []int) *layout {
	l := &layout{game: s.game, header: &s.header, shape: shape, entry: columns, mark: s.options.Decimal, spare: -1}
	if shape == oneCell {
		l.order = countdown(s.header.Cell(columns[0]), s.game.Columns)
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
func (s *sample) habitually(cell string, columns []int, every int) bool {
	rows := s.countRows(func(row *grid.Row) bool {
		return slices.ContainsFunc(columns, func(c int) bool { return row.Cell(c) == cell })
	})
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

// labelledEnd matches an entry whose last part is labelled as its column would be.
var labelledEnd = celltext.Pattern(`^(.*?)[ ,;(]+(\pL+)[ :=]*(\d+)\)?$`)

// parse is the game's, but forgives the ways in which people write a list of numbers.
func (l *layout) parse(entry string) error {
	if entry == "" {
		return errNoEntry
	}
	err := l.game.Parse(entry)
	if err == nil {
		return nil
	}
	if count := l.game.Columns; count > 1 {
		if list, ok := celltext.Relist(entry, count); ok {
			return l.game.Parse(list)
		}
	}
	if len(l.game.Headings.LastPart) > 0 {
		if parts := labelledEnd().FindStringSubmatch(entry); parts != nil && slices.Contains(l.game.Headings.LastPart, strings.ToLower(parts[2])) {
			return l.game.Parse(parts[1] + "," + parts[3])
		}
	}
	if celltext.HasAddress(entry) {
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
		if err == nil || celltext.IsNumber(celltext.Unbracket(row.Cells[column])) {
			return err
		}
	}
	return l.parseOrdered(celltext.Unguard(row.Cell(column)))
}

// spillEnd returns where an entry would end if, having commas and no quotes, it has spilled over the cells that follow.
func (l *layout) spillEnd(row *grid.Row) int {
	column := l.entry[0]
	if l.header.Cell(column) == "" {
		return 0
	}
	end := column
	// Only words can be told from the entry where a row may lack its last cells.
	if next := l.header.roles[column+1]; next == unknownRole || next == commentRole {
		for end < column+l.game.Columns && celltext.IsNumber(celltext.Unbracket(row.Cell(end))) {
			end++
		}
	}
	return max(end, column+1+len(row.Cells)-len(l.header.Cells))
}

func (l *layout) takeJoined(row *grid.Row) error {
	var parts []string
	for _, column := range l.entry {
		cell := row.Cell(column)
		if number, ok := celltext.PlainNumber(cell, '.'); ok {
			cell = number
		} else if cell != "" && l.header.roles[column] == lastPartRole && !digits().MatchString(cell) {
			return l.notNumber(column, cell)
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
	if celltext.IsNumber(row.Cell(l.spare)) {
		return fmt.Errorf("has more than the %d numbers of an entry", len(l.entry))
	}
	if l.mark != 0 || !slices.ContainsFunc(l.entry, func(c int) bool { return celltext.EitherMark(row.Cell(c)) }) {
		return l.parseNumbers(row, l.mark)
	}
	if l.parseNumbers(row, ',') != nil {
		return l.parseNumbers(row, '.')
	}
	withComma := l.game.Current()
	if l.parseNumbers(row, '.') == nil && l.game.Current() != withComma {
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
		if celltext.IsDigits(cell) { // nearly every cell
			l.buffer = append(append(l.buffer, cell...), ',')
			continue
		}
		number, ok := celltext.PlainNumber(cell, mark)
		if !ok && (i == 0 || i == len(l.entry)-1) {
			number, ok = celltext.PlainNumber(celltext.Unbracket(cell), mark)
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
	entry := string(l.buffer[:len(l.buffer)-1])
	err := l.game.Parse(entry)
	if err != nil && row.Rounded != nil {
		numbers := strings.Split(entry, ",")
		which := slices.IndexFunc(l.entry, func(c int) bool { return slices.Contains(row.Rounded, c) })
		if which >= 0 && celltext.Balance(numbers, which) && l.game.Parse(strings.Join(numbers, ",")) == nil {
			return nil
		}
	}
	return err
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
	case len(filled) == 1 && !celltext.IsNumber(filled[0]) && slices.IsSorted(l.entry):
		return l.parse(filled[0]) // the whole entry, typed into one cell
	case cell == "":
		return fmt.Errorf("%s is empty, so the row has %d of its %d numbers", l.header.label(column), len(filled), len(l.entry))
	default:
		return l.notNumber(column, cell)
	}
}

func (l *layout) notNumber(column int, cell string) error {
	return fmt.Errorf("%s is %s, which is not a number", l.header.label(column), text.Quote(celltext.HideAddresses(cell)))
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

// shownMark returns the decimal mark that the numbers in some columns show, or 0 if they show none or both.
func shownMark(rows []grid.Row, columns []int) (shown byte) {
	for i := range rows {
		for _, column := range columns {
			cell := rows[i].Cell(column)
			last := strings.LastIndexAny(cell, ".,")
			if last < 0 || !celltext.IsNumber(cell) || celltext.EitherMark(cell) {
				continue
			}
			mark := cell[last]
			if strings.IndexByte(cell, mark) < last { // a mark that comes twice is not the decimal one
				mark = '.' + ',' - mark
			}
			if shown != 0 && shown != mark {
				return 0
			}
			shown = mark
		}
	}
	return shown
}

var countsDown = celltext.Pattern(`(?i)(\d+) *(?:(?:down )?to|through|[-–—→…]|\.\.+) *(?:\pL+ )?1\b`)

// countdown returns where each of count numbers is in a cell under a heading
// such as "Parts 10 to 1", and nil under any other.
func countdown(heading string, count int) (order []int) {
	if count < 2 || heading == "" {
		return nil
	}
	if match := countsDown().FindStringSubmatch(heading); match != nil && celltext.Atoi(match[1]) == count {
		for place := range count {
			order = append(order, count-1-place)
		}
	}
	return order
}

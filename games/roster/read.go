package roster

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// Read finds a game's entries in a file. An invalid row is left out and listed
// in Rejected. It is an error if the file is ambiguous, has no valid row or is
// over 90% invalid, or with [Options].Strict has any invalid row.
func Read[E any](file *File, game games.Game[E]) (_ *Roster[E], err error) {
	defer parallel.Recover(&err)
	if file == nil || file.document == nil {
		return nil, errors.New("roster.Read needs a File from Open or Load")
	}
	r := &reader[E]{file: file, game: &gameNotation[E]{game: games.CapabilitiesOf(game), info: games.Describe(game)}}
	if err := r.read(); err != nil {
		return nil, file.wrap(err)
	}
	return &r.Roster, nil
}

// A reader takes one pass over a file's rows, by a plan made from the first of them.
type reader[E any] struct {
	Roster[E]
	file     *File
	game     *gameNotation[E]
	plan     plan
	layout   *layout
	details  details
	sieve    sieve
	captions *captions // nil unless names are on lines of their own
	players  []string  // the game's built-in players, which go by their own names

	senders  []sender // one for each entrant, if only the latest are kept
	failed   []sender // likewise for the rejected rows
	skipped  []int    // the lines of filler
	footer   int      // how many of the last rejections are filler, if no entry follows
	moved    []int    // after a repeated header in another order, where each column now is
	warnings warnings
}

func (r *reader[E]) read() (err error) {
	if r.plan, err = r.file.plan(r.game); err != nil {
		return err
	}
	if r.layout = r.plan.trial.layout; r.layout == nil || len(r.plan.body) == 0 {
		return errNoRows
	}
	if r.details, err = r.plan.findDetails(r.layout); err != nil {
		return err
	}
	r.sieve = newSieve(r.plan.trial)
	if len(r.details.name) == 0 && r.file.options.NameColumn == "" {
		r.captions = r.plan.findCaptions(r.sieve)
	}
	if namer := r.game.game.PlayerNamer; namer != nil {
		r.players = namer.Players()
	}
	if r.plan.trial.valid > 0 {
		r.Entrants = make([]Entrant[E], 0, r.expectedRows())
	}
	for row := range r.plan.table.Rows {
		if err := r.readRow(row); err != nil {
			return err
		}
		if len(r.Entrants)+len(r.Rejected) > limit.Entries {
			return grid.ErrRows
		}
		if len(r.Entrants) == 0 && len(r.Rejected) == hopeless {
			return r.checkRejected()
		}
	}
	r.endCaptions()
	r.dropFooter()
	if err := r.checkRejected(); err != nil {
		return err
	}
	return r.finish()
}

// expectedRows saves a long list of entrants from growing by copies.
func (r *reader[E]) expectedRows() int {
	body := r.plan.body
	lines := max(strings.Count(r.file.raw, "\n"), strings.Count(r.file.raw, "\r")) + 1
	return min(lines*len(body)/(body[len(body)-1].Line-body[0].Line+1), limit.Entries)
}

func (r *reader[E]) readRow(row *grid.Row) error {
	h := r.layout.header
	if h.exists() && row.Line <= h.Line {
		r.readAboveHeader(row)
		return nil
	}
	typed := *row
	if r.moved != nil {
		typed.Cells = r.move(row)
	}
	name, err := r.layout.take(&typed)
	switch {
	case err == errEitherMark:
		return fmt.Errorf("line %d %w", row.Line, err)
	case isRemark(row):
		if r.skip(row); err == nil {
			r.warnings.add(commentedOut, row.Line)
		}
		return nil
	case r.repeatsHeader(row, err == nil):
		r.skip(row)
		return nil
	case err != nil && r.readCaption(row):
	case err != nil:
		return r.readInvalid(&typed, r.captions.name(name), err)
	case r.atStart() && h.exists() && r.layout.shape == numberCells && isValues(row):
		r.skip(row)
	default:
		r.accept(&typed, r.captions.name(name))
	}
	return nil
}

func (r *reader[E]) atStart() bool      { return len(r.Entrants) == 0 && len(r.Rejected) == 0 }
func (r *reader[E]) skip(row *grid.Row) { r.skipped = append(r.skipped, row.Line) }

func (r *reader[E]) readAboveHeader(row *grid.Row) {
	if row.Line == r.layout.header.Line {
		return
	}
	if _, err := r.layout.take(row); err == nil && !isValues(row) && !row.Hashed && r.file.options.Header == "" {
		r.Rejected = append(r.Rejected, Rejection{row.Line, fmt.Sprintf("is above the header, on line %d", r.layout.header.Line)})
	} else {
		r.skip(row)
	}
}

// repeatsHeader reports whether a row has the header's headings, and follows it if their order is new.
func (r *reader[E]) repeatsHeader(row *grid.Row, valid bool) bool {
	h := r.layout.header
	if len(row.Cells) != len(h.Cells) || valid && (!slices.Equal(row.Cells, h.Cells) || h.counting() && h.Filled() == len(r.layout.entry)) {
		return false
	}
	moved := make([]int, len(h.Cells))
	for column, heading := range h.Cells {
		if moved[column] = column; !strings.EqualFold(row.Cells[column], heading) {
			if moved[column] = slices.IndexFunc(row.Cells, func(cell string) bool { return strings.EqualFold(cell, heading) }); moved[column] < 0 {
				return false
			}
		}
	}
	if r.moved = moved; slices.IsSorted(moved) {
		r.moved = nil
	}
	return true
}

func (r *reader[E]) move(row *grid.Row) []string {
	cells := make([]string, len(r.moved))
	for column, from := range r.moved {
		cells[column] = row.Cell(from)
	}
	return append(cells, row.Cells[min(len(cells), len(row.Cells)):]...)
}

func (r *reader[E]) readInvalid(row *grid.Row, name string, reason error) error {
	h := r.layout.header
	if !r.plan.table.Exact {
		leading := r.atStart() && r.plan.trial.valid > 0 && r.file.options.Header == ""
		switch {
		case isRule(row), isExportTag(row.Cells[0]), row.Hashed && !r.sieve.resembles(row),
			leading && !h.exists() && !r.sieve.resembles(row),
			leading && h.exists() && (r.sieve.isUnits(row) || isValues(row)):
			r.skip(row)
			return nil
		case r.startsAnotherTable(row):
			return fmt.Errorf("line %d starts another table, whose columns differ from those above; put each in a file of its own, or give them one header", row.Line)
		case r.sieve.isFooter(row, row.Gap || r.footer > 0):
			r.footer++
		default:
			r.footer = 0
		}
	}
	message := reason.Error()
	if row.Unclosed {
		message = "a quote is opened and never closed; " + message
	}
	r.Rejected = append(r.Rejected, Rejection{row.Line, text.Plain(hideAddresses(message))})
	if r.file.options.Keep != KeepAll {
		r.failed = append(r.failed, r.sender(row, name))
	}
	return nil
}

// startsAnotherTable reports whether a row is a numbered header that the layout does not fit.
func (r *reader[E]) startsAnotherTable(row *grid.Row) bool {
	if r.layout.shape != numberCells || slices.ContainsFunc(row.Cells, isDigits) {
		return false
	}
	h := newHeader(*row)
	return h.worded() && h.series[0].complete() && !slices.Equal(h.series[0].columns(), r.layout.entry)
}

func (r *reader[E]) accept(row *grid.Row, name string) {
	from := r.sender(row, name)
	entrant := Entrant[E]{Name: from.name, Entry: r.game.entry, Line: row.Line}
	entrant.Size, entrant.Lines = r.count(row, r.details.size), r.count(row, r.details.lines)
	entrant.Team, _ = cleanName(r.cell(row, r.details.team))
	if entrant.Name == "" && r.players != nil {
		entrant.Name = r.playerName()
	}
	if r.atStart() && !r.layout.header.exists() && r.file.options.Header == "" {
		if h := newHeader(*row); h.counting() {
			r.warnings.add(perhapsHeader, row.Line)
		}
	}
	r.Entrants, r.footer = append(r.Entrants, entrant), 0
	if r.file.options.Keep != KeepAll {
		r.senders = append(r.senders, from)
	}
	if row.Unclosed {
		r.warnings.add(unclosedQuote, row.Line)
	}
	if row.Spans && r.swallows(row) {
		r.warnings.add(swallowedRow, row.Line)
	}
}

// cell returns a cell's text as it was before it was guarded for a spreadsheet.
func (r *reader[E]) cell(row *grid.Row, column int) string {
	if r.plan.table.Guarded {
		return unguard(row.Cell(column))
	}
	return row.Cell(column)
}

func (r *reader[E]) sender(row *grid.Row, name string) sender {
	if r.layout.shape == typedLine || r.captions != nil {
		if name = strings.Trim(name, `"`); r.file.options.NameColumn != "" {
			name = ""
		}
	} else {
		for i, column := range r.details.name {
			if i > 0 && name != "" {
				name += " "
			}
			name += r.cell(row, column)
		}
	}
	s := sender{line: row.Line, time: row.Cell(r.details.time), clock: row.Cell(r.details.clock)}
	s.name, s.email = cleanName(name)
	if r.file.options.Keep != KeepAll {
		if _, email := splitAddress(row.Cell(r.details.email)); email != "" {
			s.email = email
		}
	}
	return s
}

// playerName returns the current entry if it is a built-in player, such as "always:100".
func (r *reader[E]) playerName() string {
	entry := r.game.current()
	kind, _, _ := strings.Cut(entry, ":")
	for _, player := range r.players {
		if known, _, _ := strings.Cut(player, ":"); known == kind && len(entry) <= 40 {
			return entry
		}
	}
	return ""
}

// count reads a size or a count of lines. It is 0 if there is none.
func (r *reader[E]) count(row *grid.Row, column int) int {
	cell := row.Cell(column)
	if cell == "" {
		return 0
	}
	cell = grid.Trim(strings.TrimSuffix(strings.TrimSuffix(cell, "bytes"), "lines"))
	if eitherMark(cell) { // a count has no fraction
		cell = cell[:len(cell)-4] + cell[len(cell)-3:]
	}
	x, ok := numberIn(cell)
	if !ok || x < 1 || x > math.MaxInt32 || x != math.Trunc(x) {
		r.warnings.add(badCount, row.Line)
		return 0
	}
	return int(x)
}

// swallows reports whether a cell of several lines has in it what looks like a whole row.
func (r *reader[E]) swallows(row *grid.Row) bool {
	separator := string(rune(r.plan.table.Separator))
	for column, cell := range row.Cells {
		_, rest, _ := strings.Cut(cell, "\n")
		for line := range strings.Lines(rest) {
			if strings.Count(line, separator) < column {
				continue
			}
			inner := grid.Row{Cells: strings.Split(grid.Trim(line), separator)}
			if _, err := r.layout.take(&inner); err == nil {
				return true
			}
		}
	}
	return false
}

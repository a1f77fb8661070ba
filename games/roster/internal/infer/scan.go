package infer

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/games/roster/internal/people"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// A Record is what a valid row holds besides its entry.
type Record struct {
	people.Submission
	Size, Lines int
	Team        string
}

// A Rejection is an invalid row.
type Rejection struct {
	Line         int
	Name, Reason string
}

// A Scan is what a pass over the rows has found besides the entries.
type Scan struct {
	Rejected []Rejection
	// Failed says who sent the rejected rows.
	Failed   []people.Submission
	Warnings Warnings
	// ByDivision is set for a league's standings, where one entrant can have several rows.
	ByDivision bool

	plan       Plan
	layout     *layout
	others     otherColumns
	namesAbove *namesAbove // nil unless names are on lines of their own
	passedOver []int       // the lines of filler
}

// A scanner is a Scan in progress.
type scanner struct {
	Scan
	game    *Game
	accept  func(Record)
	senders bool  // whether to say who sent each row
	midway  bool  // whether another scanner has the rows before these
	entries int   // how many rows have been accepted
	footer  int   // how many of the last rejections are filler, if no entry follows
	moved   []int // after a repeated header in another order, where each column now is
}

// Hopeless is how many rows may be invalid, with none valid, before the rest go unread.
const Hopeless = 20_000

// Scan reads every row, and calls accept while a valid row's entry is the game's
// current one. Only with senders does it look for who sent each row.
func (p Plan) Scan(senders bool, accept func(Record)) (*Scan, error) {
	others, err := p.findOtherColumns(p.candidate.layout)
	if err != nil {
		return nil, err
	}
	r := p.newScanner(others, senders, accept)
	if len(others.name) == 0 && p.options.NameColumn == "" {
		r.namesAbove = p.findNamesAbove()
	}
	if err := r.readRows(p.table.Rows); err != nil {
		return nil, err
	} else if r.hopeless() {
		return &r.Scan, nil
	}
	return r.finish(), nil
}

func (p Plan) newScanner(others otherColumns, senders bool, accept func(Record)) *scanner {
	r := &scanner{game: p.game, accept: accept, senders: senders}
	r.plan, r.layout, r.others, r.Warnings = p, p.candidate.layout, others, Warnings{}
	r.ByDivision = p.header.has[divisionRole] && slices.Contains(p.header.Cells, "place")
	return r
}

func (r *scanner) readRows(rows iter.Seq[*grid.Row]) error {
	for row := range rows {
		if err := r.readRow(row); err != nil {
			return err
		}
		if r.entries+len(r.Rejected) > limit.Entries {
			return grid.ErrRows
		}
		if r.hopeless() {
			break
		}
	}
	return nil
}

func (r *scanner) hopeless() bool { return !r.midway && r.entries == 0 && len(r.Rejected) == Hopeless }

// finish settles what only the end of the rows can show.
func (r *scanner) finish() *Scan {
	if r.namesAbove != nil {
		r.dropWaitingName(r.namesAbove.labelled)
	}
	for _, rejection := range r.Rejected[len(r.Rejected)-r.footer:] {
		r.PassOver(rejection.Line)
	}
	r.Rejected = r.Rejected[:len(r.Rejected)-r.footer]
	return &r.Scan
}

// PassOver records that a line is filler.
func (s *Scan) PassOver(line int) { s.passedOver = append(s.passedOver, line) }

func (r *scanner) atStart() bool { return !r.midway && r.entries == 0 && len(r.Rejected) == 0 }

func (r *scanner) readRow(row *grid.Row) error {
	h := r.layout.header
	if row.Prose || h.exists() && row.Line <= h.Line {
		r.readOutsideTable(row)
		return nil
	}
	typed := *row
	if r.moved != nil {
		typed.Cells, typed.Rounded = r.move(row), nil
	}
	name, err := r.layout.take(&typed)
	switch {
	case err == errEitherMark:
		return fmt.Errorf("line %d %w", row.Line, err)
	case isRemark(row):
		if r.PassOver(row.Line); err == nil {
			r.Warnings.Add(commentedOut, row.Line)
		}
		return nil
	case r.repeatsHeader(row, err == nil):
		r.PassOver(row.Line)
		return nil
	case err != nil && r.readNameLine(row):
	case err != nil:
		return r.readInvalid(&typed, r.namesAbove.name(name), err)
	case r.atStart() && h.exists() && r.layout.shape == numberCells && r.game.isValues(row):
		r.PassOver(row.Line)
	default:
		r.readValid(&typed, r.namesAbove.name(name))
	}
	return nil
}

// readOutsideTable rejects a row above the header, or in the prose after a table, if it is meant as an entry.
func (r *scanner) readOutsideTable(row *grid.Row) {
	h, c, where := r.layout.header, r.plan.candidate, "is above the header, on line %d"
	if row.Prose {
		c.layout, where = r.plan.newLayout(typedLine, []int{0}), "is outside the table that starts on line %d"
	}
	if row.Line == h.Line {
		return
	}
	_, err := c.take(row)
	labels := r.game.newHeader(*row)
	meant := err == nil || c.hasNearlyEntry(row) && (len(labels.series) == 0 || !labels.series[0].complete()) && !r.game.isSummary(row)
	if meant && !r.game.isValues(row) && !row.Hashed && r.plan.options.Header == "" {
		r.Rejected, r.footer = append(r.Rejected, Rejection{Line: row.Line, Reason: fmt.Sprintf(where, h.Line)}), 0
	} else if !row.Prose {
		r.PassOver(row.Line)
	}
}

// repeatsHeader reports whether a row has the header's headings, and follows it if their order is new.
func (r *scanner) repeatsHeader(row *grid.Row, valid bool) bool {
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

func (r *scanner) move(row *grid.Row) []string {
	cells := make([]string, len(r.moved))
	for column, from := range r.moved {
		cells[column] = row.Cell(from)
	}
	return append(cells, row.Cells[min(len(cells), len(row.Cells)):]...)
}

func (r *scanner) readInvalid(row *grid.Row, name string, reason error) error {
	h := r.layout.header
	if !r.plan.table.Exact {
		// Rows above the first entry may be titles or headings, unless the user has said where the header is.
		leading := r.atStart() && r.plan.candidate.valid > 0 && r.plan.options.Header == ""
		switch {
		case isRule(row), isExportTag(row.Cells[0]), row.Hashed && !r.plan.candidate.resembles(row),
			leading && !h.exists() && r.plan.candidate.isTitle(row),
			leading && h.exists() && (r.plan.candidate.isUnits(row) || r.game.isValues(row)):
			r.PassOver(row.Line)
			return nil
		case r.startsAnotherTable(row):
			return fmt.Errorf("line %d starts another table, whose columns differ from those above; put each in a file of its own, or give them one header", row.Line)
		case r.plan.candidate.isFooter(row, row.Gap || r.footer > 0):
			r.footer++
		default:
			r.footer = 0
		}
		if leading && !h.exists() && !r.plan.candidate.resembles(row) {
			r.Warnings.Add(perhapsTitle, row.Line)
		}
	}
	if r.atStart() && !h.exists() && r.plan.options.Header == "" && row.Filled() > 1 && !r.plan.candidate.hasNearlyEntry(row) &&
		!slices.ContainsFunc(row.Cells, digits().MatchString) {
		r.Warnings.Add(perhapsHeadings, row.Line)
	}
	message := reason.Error()
	if row.Unclosed {
		message = "a quote is opened and never closed; " + message
	}
	sender := r.submission(row, name)
	r.Rejected = append(r.Rejected, Rejection{row.Line, sender.Name, text.Plain(celltext.HideAddresses(message))})
	if r.senders {
		r.Failed = append(r.Failed, sender)
	}
	return nil
}

// startsAnotherTable reports whether a row is a numbered header that the layout does not fit.
func (r *scanner) startsAnotherTable(row *grid.Row) bool {
	if r.layout.shape != numberCells || slices.ContainsFunc(row.Cells, celltext.IsDigits) {
		return false
	}
	h := r.game.newHeader(*row)
	return h.worded() && h.series[0].complete() && !slices.Equal(h.series[0].columns(), r.layout.entry)
}

func (r *scanner) readValid(row *grid.Row, name string) {
	record := Record{Submission: r.submission(row, name), Size: r.count(row, r.others.size), Lines: r.count(row, r.others.lines)}
	record.Team, _ = celltext.CleanName(cellText(r.plan.table, row, r.others.team))
	if r.atStart() && !r.layout.header.exists() && r.plan.options.Header == "" {
		if h := r.game.newHeader(*row); h.counting() {
			r.Warnings.Add(perhapsHeader, row.Line)
		}
	}
	r.entries, r.footer = r.entries+1, 0
	r.accept(record)
	if row.Hidden {
		r.Warnings.Add(hiddenRow, row.Line)
	}
	if row.Unclosed {
		r.Warnings.Add(unclosedQuote, row.Line)
	}
	if row.Spans && r.swallows(row) {
		r.Warnings.Add(swallowedRow, row.Line)
	}
}

// submission says who sent a row. The name is what was typed beside or above its entry, if anything was.
func (r *scanner) submission(row *grid.Row, name string) people.Submission {
	if r.layout.shape == typedLine || r.namesAbove != nil {
		if name = strings.Trim(name, `"`); r.plan.options.NameColumn != "" {
			name = ""
		}
	} else {
		for _, column := range r.others.name {
			if name != "" {
				name += " "
			}
			name += cellText(r.plan.table, row, column)
		}
		if !r.layout.header.exists() && strings.ContainsAny(name, ".):") {
			name = beforeName().ReplaceAllString(name, "")
		}
	}
	s := people.Submission{Line: row.Line, Time: row.Cell(r.others.time), Clock: row.Cell(r.others.clock)}
	s.Name, s.Email = celltext.CleanName(name)
	if id := row.Cell(r.others.id); id != "" && !celltext.Among(celltext.Squash(id), "anonymous unknown guest none na") {
		if s.ID = id; s.Name == "" && r.plan.options.NameColumn == "" {
			s.Name, _ = celltext.CleanName(id)
		}
	}
	if r.senders {
		_, email := celltext.SplitAddress(row.Cell(r.others.email))
		s.Email = cmp.Or(email, s.Email)
	}
	return s
}

// count reads a size or a count of lines. It is 0 if there is none.
func (r *scanner) count(row *grid.Row, column int) int {
	cell := row.Cell(column)
	if cell == "" {
		return 0
	}
	cell = grid.Trim(strings.TrimSuffix(strings.TrimSuffix(cell, "bytes"), "lines"))
	if celltext.EitherMark(cell) { // a count has no fraction
		cell = cell[:len(cell)-4] + cell[len(cell)-3:]
	}
	x, ok := celltext.Number(cell)
	if !ok || x < 1 || x > math.MaxInt32 || x != math.Trunc(x) {
		r.Warnings.Add(badCount, row.Line)
		return 0
	}
	return int(x)
}

// swallows reports whether a cell of several lines has in it what looks like a whole row.
func (r *scanner) swallows(row *grid.Row) bool {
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

// cellText returns a cell as it was before it was guarded for a spreadsheet.
func cellText(table grid.Table, row *grid.Row, column int) string {
	if table.Guarded {
		return celltext.Unguard(row.Cell(column))
	}
	return row.Cell(column)
}

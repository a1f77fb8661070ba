package roster

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// A Row is a row of a table, and the line on which it starts.
type Row struct {
	Line  int
	Cells []string
}

// Table reads a file that holds something other than entries. It returns the
// rows under the header that has all of these headings, in any order and case,
// with each row's cells in the order asked for. A file with no header and just
// that many columns is taken as it stands. The layout is as in a [Roster].
//
// Fractions come back with a decimal point, and text is fit to be published: an
// e-mail address becomes "person 1", the same wherever it appears.
func (f *File) Table(headings ...string) (rows []Row, layout string, err error) {
	found, lacking := findTables(f.sheets, headings)
	if len(found) == 0 && f.options.Sheet == "" {
		// Such as the battles in a league's results, behind its standings.
		found, lacking = findTables(f.document.Sheets, headings)
	}
	switch len(found) {
	case 0:
		return nil, "", f.wrap(fmt.Errorf("no column is headed %s; the header should be %s", strings.Join(lacking, " or "), strings.Join(headings, ",")))
	case 1:
		c := found[0]
		if rows, err = c.rows(f.options.Decimal); err != nil {
			return nil, "", f.wrap(err)
		}
		layout = fmt.Sprintf("read %s (%s)", text.Count(len(rows), "row", "rows"), f.describeForm(c.table, c.sheet))
		if len(c.header.Cells) == 0 {
			layout += " with no header, as " + strings.Join(headings, ",")
		}
		return rows, f.say(layout), nil
	}
	return nil, "", f.wrap(fmt.Errorf("both %s and %s have these columns; choose one with --sheet", text.Quote(found[0].sheet), text.Quote(found[1].sheet)))
}

// findTables returns each sheet's table with the headings, and the fewest that any other lacks.
func findTables(sheets []grid.Sheet, headings []string) (found []namedColumns, lacking []string) {
	for _, sheet := range sheets {
		for _, table := range sheet.Tables {
			c, missing := findColumns(table, headings)
			if c.sheet = sheet.Name; len(missing) == 0 {
				found = append(found, c)
				break
			} else if lacking == nil || len(missing) < len(lacking) {
				lacking = missing
			}
		}
	}
	return found, lacking
}

// namedColumns are the columns of a table that have been asked for.
type namedColumns struct {
	table   grid.Table
	sheet   string
	header  grid.Row
	columns []int
	sample  []grid.Row
}

// findColumns finds the row with the most of the headings, and returns those that it lacks.
func findColumns(table grid.Table, headings []string) (best namedColumns, lacking []string) {
	sample := table.Sample()
	lacking = headings
	for i, row := range sample {
		c := namedColumns{table: table, header: row, sample: sample[i+1:]}
		var missing []string
		for _, heading := range headings {
			column := slices.IndexFunc(row.Cells, func(cell string) bool { return squash(cell) == squash(heading) })
			if c.columns = append(c.columns, column); column < 0 {
				missing = append(missing, heading)
			}
		}
		if len(missing) < len(lacking) {
			best, lacking = c, missing
		}
		if len(lacking) == 0 {
			return best, nil
		}
	}
	if len(sample) == 0 || len(sample[0].Cells) != len(headings) || !slices.ContainsFunc(sample[0].Cells, isNumber) {
		return best, lacking
	}
	best = namedColumns{table: table, sample: sample}
	for column := range headings {
		best.columns = append(best.columns, column)
	}
	return best, nil
}

func (c namedColumns) rows(mark byte) ([]Row, error) {
	if mark == 0 {
		mark = shownMark(c.sample, c.columns)
	}
	var rows []Row
	aliases := map[string]string{}
	for row := range c.table.Rows {
		if row.Line <= c.header.Line || isRemark(row) || isRule(row) || slices.Equal(row.Cells, c.header.Cells) {
			continue
		}
		if len(rows) == limit.Entries {
			return nil, grid.ErrRows
		}
		if c.table.Separator != 0 && len(row.Cells) > max(len(c.header.Cells), len(c.columns)) && isNumber(row.Cells[len(row.Cells)-1]) {
			return nil, fmt.Errorf("line %d has more cells than there are columns; put quotes around a cell that holds the separator", row.Line)
		}
		cells := make([]string, len(c.columns))
		for i, column := range c.columns {
			cell := row.Cell(column)
			if mark == 0 && eitherMark(cell) && !c.table.Points {
				return nil, fmt.Errorf("line %d: %s could have either decimal mark; settle it with --decimal point or --decimal comma", row.Line, cell)
			}
			cells[i] = c.tidy(cell, mark, aliases)
		}
		rows = append(rows, Row{row.Line, cells})
	}
	return rows, nil
}

func (c namedColumns) tidy(cell string, mark byte, aliases map[string]string) string {
	if mark == 0 {
		mark = '.'
	}
	if number, ok := plainNumber(cell, mark); ok && (mark == ',' || strings.Contains(cell, ",") || !isSimple(cell)) {
		return number
	}
	if c.table.Guarded {
		cell = unguard(cell)
	}
	name, email := cleanName(cell)
	if email == "" {
		return name
	}
	if aliases[email] == "" {
		// The number keeps two people of one name apart.
		aliases[email] = "person " + strconv.Itoa(len(aliases)+1)
		if name != "" {
			aliases[email] = name + " (" + aliases[email] + ")"
		}
	}
	return aliases[email]
}

package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// ReadTable returns the rows under the header that has all of these headings,
// each with its cells in their order, and says how it read them. It looks in
// the sheets of likely, and failing that in those of others.
func ReadTable(document *grid.Document, likely, others []grid.Sheet, headings []string, mark byte) (rows []grid.Row, layout string, err error) {
	found, lacking := findTables(likely, headings)
	if len(found) == 0 && others != nil {
		found, lacking = findTables(others, headings)
	}
	if len(found) == 0 {
		return nil, "", fmt.Errorf("no column is headed %s; the header should be %s", strings.Join(lacking, " or "), strings.Join(headings, ","))
	}
	c := found[0]
	if len(found) > 1 {
		return nil, "", fmt.Errorf("both %s and %s have these columns; choose one with Options.Sheet", text.Quote(c.sheet), text.Quote(found[1].sheet))
	}
	rows, err = c.rows(mark)
	layout = fmt.Sprintf("read %s (%s)", text.Count(len(rows), "row", "rows"), document.Describe(c.table, c.sheet))
	if len(c.header.Cells) == 0 {
		layout += " with no header, as " + strings.Join(headings, ",")
	}
	return rows, layout, err
}

// findTables returns each sheet's table with the headings, and the fewest that any other lacks.
func findTables(sheets []grid.Sheet, headings []string) (found []headedColumns, lacking []string) {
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

// headedColumns are the columns of a table that have been asked for.
type headedColumns struct {
	table   grid.Table
	sheet   string
	header  grid.Row
	columns []int
	sample  []grid.Row
}

// findColumns finds the row with the most of the headings, and returns those that it lacks.
func findColumns(table grid.Table, headings []string) (best headedColumns, lacking []string) {
	sample := table.Sample()
	lacking = headings
	for i, row := range sample {
		c := headedColumns{table: table, header: row, sample: sample[i+1:]}
		var missing []string
		for _, heading := range headings {
			column := slices.IndexFunc(row.Cells, func(cell string) bool { return celltext.Squash(cell) == celltext.Squash(heading) })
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
	if len(sample) == 0 || len(sample[0].Cells) != len(headings) || !slices.ContainsFunc(sample[0].Cells, celltext.IsNumber) {
		return best, lacking
	}
	best = headedColumns{table: table, sample: sample}
	for column := range headings {
		best.columns = append(best.columns, column)
	}
	return best, nil
}

func (c headedColumns) rows(mark byte) ([]grid.Row, error) {
	if mark == 0 {
		mark = shownMark(c.sample, c.columns)
	}
	var rows []grid.Row
	aliases := map[string]string{}
	for row := range c.table.Rows {
		if row.Line <= c.header.Line || row.Prose || isRemark(row) || isRule(row) || slices.Equal(row.Cells, c.header.Cells) {
			continue
		}
		if len(rows) == limit.Entries {
			return nil, grid.ErrRows
		}
		if c.table.Separator != 0 && len(row.Cells) > max(len(c.header.Cells), len(c.columns)) && celltext.IsNumber(row.Cells[len(row.Cells)-1]) {
			return nil, fmt.Errorf("line %d has more cells than there are columns; put quotes around a cell that holds the separator", row.Line)
		}
		cells := make([]string, len(c.columns))
		for i, column := range c.columns {
			cell := cellText(c.table, row, column)
			if mark == 0 && celltext.EitherMark(cell) && !c.table.Points {
				return nil, fmt.Errorf("line %d: %s could have either decimal mark; settle it with Options.Decimal=point or Options.Decimal=comma", row.Line, cell)
			}
			cells[i] = tidy(cell, mark, aliases)
		}
		rows = append(rows, grid.Row{Line: row.Line, Cells: cells})
	}
	return rows, nil
}

// tidy gives a fraction a decimal point, and an address an alias.
func tidy(cell string, mark byte, aliases map[string]string) string {
	if number, ok := celltext.PlainNumber(cell, cmp.Or(mark, '.')); ok && (mark == ',' || strings.Contains(cell, ",") || !text.IsASCII(cell)) {
		return number
	}
	name, email := celltext.CleanName(cell)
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

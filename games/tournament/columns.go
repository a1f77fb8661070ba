package tournament

import (
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// A column is a heading, and how to fill its cell for one T.
type column[T any] struct {
	heading string
	cell    func(*T) text.Cell
}

func textColumn[T any](heading string, cell func(*T) string) column[T] {
	return column[T]{heading, func(item *T) text.Cell { return text.TextCell(cell(item)) }}
}

// decimals is the most that a table shows of a count or a score.
const decimals = 3

func numberColumn[T any](heading string, cell func(*T) float64) column[T] {
	return column[T]{heading, func(item *T) text.Cell { return text.NumberCell(cell(item), decimals) }}
}

func headings[T any](columns []column[T]) (header []string) {
	for _, c := range columns {
		header = append(header, c.heading)
	}
	return header
}

// tabulate returns a table with a row for each item.
func tabulate[T any](title string, items []T, columns []column[T]) games.Section {
	table := games.Section{Title: title, Header: headings(columns), Rows: make([][]string, len(items))}
	cells := make([]string, len(items)*len(columns))
	for i := range items {
		row := cells[i*len(columns):][:len(columns):len(columns)]
		for c := range columns {
			row[c] = columns[c].cell(&items[i]).String()
		}
		table.Rows[i] = row
	}
	return table
}

// lazyTable is tabulate for a table that is only to be printed.
func lazyTable[T any](items []T, columns []column[T]) text.Table {
	return text.Table{Header: headings(columns), Rows: len(items), Row: func(cells []text.Cell, row int) []text.Cell {
		for _, c := range columns {
			cells = append(cells, c.cell(&items[row]))
		}
		return cells
	}}
}

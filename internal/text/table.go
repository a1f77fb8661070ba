package text

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// WriteTable writes rows under a header, which may be nil, in aligned columns.
// Columns of numbers are aligned right. Every cell goes through Plain. A cell
// far longer than the rest of its column juts out, so that it does not pad every row.
func WriteTable(w io.Writer, header []string, rows [][]string) error {
	type column struct {
		cells, total int // their count, and the sum of their widths
		width        int
		words        bool
	}
	var columns []column
	measure := func(visit func(c *column, cell string, width int, body bool)) {
		for i := -1; i < len(rows); i++ {
			row := header
			if i >= 0 {
				row = rows[i]
			}
			for c, cell := range row {
				if c == len(columns) {
					columns = append(columns, column{})
				}
				_, width := shown(cell)
				visit(&columns[c], cell, width, i >= 0)
			}
		}
	}
	measure(func(c *column, cell string, width int, body bool) {
		c.cells, c.total, c.width = c.cells+1, c.total+width, max(c.width, width)
		c.words = c.words || body && !isFigure(cell)
	})
	// Up to this width a cell is always padded to. More would align longer names, and waste more on one of them.
	const ordinary = 100
	if slices.ContainsFunc(columns, func(c column) bool { return c.width > ordinary }) {
		for c := range columns {
			columns[c].width = 0
		}
		measure(func(c *column, _ string, width int, _ bool) {
			if width <= max(ordinary, 2*c.total/c.cells) {
				c.width = max(c.width, width)
			}
		})
	}

	out := bufio.NewWriter(w)
	var line []byte
	write := func(row []string) {
		line = line[:0]
		gap := 0 // spaces are owed until text follows, so that no line ends in them
		for c, cell := range row {
			cell, width := shown(cell)
			before, after := max(columns[c].width-width, 0), 0
			if columns[c].words {
				before, after = after, before
			}
			if gap += before; cell != "" {
				for ; gap > 0; gap-- {
					line = append(line, ' ')
				}
				line = append(line, cell...)
			}
			gap += after + 2
		}
		line = append(line, '\n')
		out.Write(line) // Flush reports a failure
	}
	if len(header) > 0 {
		write(header)
	}
	for _, row := range rows {
		write(row)
	}
	return out.Flush()
}

// shown returns a cell as it is printed, and the terminal cells that it fills.
func shown(cell string) (plain string, width int) {
	if IsASCII(cell) {
		return cell, len(cell)
	}
	plain = Plain(cell)
	return plain, uniseg.StringWidth(plain)
}

// isFigure reports whether a cell has only digits and the signs that go with them.
func isFigure(cell string) bool {
	for _, r := range cell {
		if (r < '0' || r > '9') && !strings.ContainsRune(".+-−±% ", r) {
			return false
		}
	}
	return true
}

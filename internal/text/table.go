package text

import (
	"bufio"
	"io"
	"strings"

	"github.com/rivo/uniseg"
)

// WriteTable writes rows under a header, which may be nil, in aligned columns.
// Columns of numbers are aligned right. Every cell goes through Plain.
func WriteTable(w io.Writer, header []string, rows [][]string) error {
	type column struct {
		width int
		words bool
	}
	var columns []column
	measure := func(row []string, body bool) {
		for c, cell := range row {
			if c == len(columns) {
				columns = append(columns, column{})
			}
			_, width := shown(cell)
			columns[c].width = max(columns[c].width, width)
			columns[c].words = columns[c].words || body && !isFigure(cell)
		}
	}
	measure(header, false)
	for _, row := range rows {
		measure(row, true)
	}

	out := bufio.NewWriter(w)
	var line []byte
	write := func(row []string) {
		line = line[:0]
		gap := 0 // spaces are owed until text follows, so that no line ends in them
		for c, cell := range row {
			cell, width := shown(cell)
			before, after := columns[c].width-width, 0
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

package text

import (
	"bufio"
	"io"
	"strings"
	"unicode/utf8"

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
			columns[c].width = max(columns[c].width, width(Plain(cell)))
			columns[c].words = columns[c].words || body && strings.Trim(cell, "0123456789.+-−±% ") != ""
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
			cell = Plain(cell)
			before, after := columns[c].width-width(cell), 0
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

// width returns the terminal cells that s fills.
func width(s string) int {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return uniseg.StringWidth(s)
		}
	}
	return len(s)
}

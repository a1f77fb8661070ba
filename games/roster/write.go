package roster

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/contender/contender/internal/text"
)

// WriteCSV writes a table that [Read] reads back. Control characters are
// spelled out, and a cell that a spreadsheet would run as a formula gets a
// leading apostrophe, which Read removes.
func WriteCSV(w io.Writer, header []string, rows [][]string) error {
	out := csv.NewWriter(w)
	var cells []string
	write := func(row []string) {
		cells = cells[:0]
		for _, cell := range row {
			if cell = text.Plain(cell); needsGuard(cell) {
				cell = "'" + cell
			}
			cells = append(cells, cell)
		}
		out.Write(cells) // Error reports a failure
	}
	write(header)
	for _, row := range rows {
		write(row)
	}
	out.Flush()
	return out.Error()
}

// needsGuard reports whether a cell looks like a formula, or like a guarded one.
func needsGuard(cell string) bool {
	bare := strings.TrimLeft(cell, "' ")
	if bare == "" || !strings.Contains("=+-@", bare[:1]) {
		return false
	}
	_, err := strconv.ParseFloat(cell, 64)
	return err != nil || strings.Trim(cell, "-0123456789.e") != ""
}

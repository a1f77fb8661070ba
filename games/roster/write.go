package roster

import (
	"bufio"
	"io"
	"strings"

	"github.com/contender/contender/internal/text"
)

// WriteCSV writes a table that [Read] reads back. Control characters are
// spelled out, and a cell that a spreadsheet would run as a formula gets a
// leading apostrophe, which Read removes.
func WriteCSV(w io.Writer, header []string, rows [][]string) error {
	out := bufio.NewWriter(w) // Flush reports any failure
	write := func(row []string) {
		for i, cell := range row {
			if i > 0 {
				out.WriteByte(',')
			}
			if cell = text.Plain(cell); needsGuard(cell) {
				cell = "'" + cell
			}
			// Unlike encoding/csv, this quotes what could pass for a comment or for another separator.
			if strings.ContainsAny(cell, `,";#/`) || strings.HasPrefix(cell, " ") {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			out.WriteString(cell)
		}
		out.WriteByte('\n')
	}
	if len(header) > 0 {
		write(header)
	}
	for _, row := range rows {
		write(row)
	}
	return out.Flush()
}

// needsGuard reports whether a cell looks like a formula, or like a guarded one.
func needsGuard(cell string) bool {
	bare := strings.TrimLeft(cell, "' ")
	if bare == "" || !strings.Contains("=+-@", bare[:1]) {
		return false
	}
	return cell[0] != '-' || !decimalNumber().MatchString(cell)
}

// unguard undoes the guard that WriteCSV, like other careful programs, puts on a cell.
func unguard(cell string) string {
	if strings.HasPrefix(cell, "'") && needsGuard(cell) {
		return cell[1:]
	}
	return cell
}

package roster

import (
	"bufio"
	"io"
	"strings"

	"github.com/contender/contender/games/roster/internal/celltext"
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
			if cell = text.Plain(cell); celltext.NeedsGuard(cell) {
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

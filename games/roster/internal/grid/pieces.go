package grid

import (
	"iter"
	"strings"
)

// A Piece is a run of a table's rows that can be read without the rest. Its first row never has a Gap.
type Piece struct {
	Rows iter.Seq[*Row]
	// Line is where it starts, from 1, and Lines is how many it has.
	Line, Lines int
}

// cutPieces cuts delimited text between rows, into pieces of at least so many bytes but for the last.
func cutPieces(text string, separator byte, size int) (pieces []Piece) {
	start, end, line, open := 0, 0, 1, false
	for end < len(text) {
		from := end
		end = min(end+size, len(text))
		restOfLine, _, _ := strings.Cut(text[end:], "\n")
		end = min(end+len(restOfLine)+1, len(text))
		if strings.Contains(text[from:end], `"`) {
			open = mayLeaveQuoteOpen(text[from:end], separator)
		}
		if !open || end == len(text) {
			lines := strings.Count(text[start:end-1], "\n") + 1
			pieces = append(pieces, Piece{delimitedRows(text[start:end], separator, line), line, lines})
			start, line = end, line+lines
		}
	}
	return pieces
}

// mayLeaveQuoteOpen reports whether the last quote in some lines could start a cell, or be one of a doubled pair.
// Any other ends the search for a closing quote, so no cell runs on past it.
func mayLeaveQuoteOpen(lines string, separator byte) bool {
	last := strings.LastIndexByte(lines, '"')
	return last == 0 || lines[last-1] == separator || strings.IndexByte(" \n\"", lines[last-1]) >= 0
}

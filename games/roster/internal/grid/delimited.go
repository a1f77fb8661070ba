package grid

import (
	"cmp"
	"iter"
	"regexp"
	"strings"

	"github.com/contender/contender/internal/limit"
)

// textTables returns the ways to split text, whose lines end with LF.
func textTables(text string) []Table {
	start := text[:min(len(text), 64<<10)]
	first, _, _ := strings.Cut(start, "\n")
	// Excel's way of naming the separator.
	if named, ok := strings.CutPrefix(strings.ToLower(strings.Trim(first, `" `)), "sep="); ok && named != "" && named[0] < 0x80 {
		return []Table{delimited(text[len(first):], named[0])}
	}
	var tables []Table
	for _, separator := range []byte(",;\t|") {
		if strings.IndexByte(start, separator) >= 0 {
			tables = append(tables, delimited(text, separator))
		}
	}
	lines := wholeLines(text)
	if strings.Contains(start, "  ") {
		tables = append(tables, aligned(lines))
	} else if tables == nil && strings.Contains(start, " ") {
		spaced := delimited(text, ' ')
		spaced.Aligned = true
		tables = append(tables, spaced)
	}
	if strings.HasPrefix(first, `"`) {
		// A spreadsheet that holds each row in one cell saves it in quotes.
		return append(tables, splitCells(lines, "")...)
	}
	return append(tables, Table{Form: "text", Rows: lines, Whole: true})
}

func separatedBy(separator byte) string {
	names := map[byte]string{',': "commas", ';': "semicolons", '\t': "tabs", '|': "bars", ' ': "spaces"}
	return "separated by " + cmp.Or(names[separator], string(rune(separator)))
}

// delimited reads CSV and its kin. It replaces encoding/csv, which either fails
// the whole file for one stray quote or lets it swallow the rows that follow.
func delimited(text string, separator byte) Table {
	return Table{
		Form: separatedBy(separator), Separator: separator, Points: separator == ',', Guarded: true,
		Rows:   delimitedRows(text, separator, 1),
		Pieces: func(size int) []Piece { return cutPieces(text, separator, size) },
	}
}

func delimitedRows(text string, separator byte, firstLine int) iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		out := rowWriter{yield: yield}
		for rest, line := text, firstLine; rest != ""; {
			var lines int
			rest, lines = splitRow(rest, separator, &out.Row)
			if !out.emit(line) {
				return
			}
			line += lines
		}
	}
}

func hashed(line string) bool {
	line = strings.TrimLeft(line, " ")
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}

// splitRow adds the cells of text's first row to row. It returns the text after
// it and the number of lines that it took.
func splitRow(text string, separator byte, row *Row) (rest string, lines int) {
	row.Hashed = hashed(text)
	lines = 1
	for i := 0; ; i++ {
		for i < len(text) && text[i] == ' ' && separator != ' ' {
			i++
		}
		cell, quoted := "", false
		if i < len(text) && text[i] == '"' {
			var size int
			if cell, size, quoted = unquote(text[i:], separator); quoted {
				breaks := strings.Count(cell, "\n")
				i, lines, row.Spans = i+size, lines+breaks, row.Spans || breaks > 0
			} else {
				line, _, _ := strings.Cut(text[i:], "\n")
				row.Unclosed = row.Unclosed || strings.Count(line, `"`)%2 == 1
			}
		}
		if !quoted {
			start := i
			for i < len(text) && text[i] != separator && text[i] != '\n' {
				i++
			}
			cell = text[start:i]
		}
		if len(row.Cells) < limit.Columns {
			row.Cells = append(row.Cells, cell)
		}
		if i == len(text) || text[i] == '\n' {
			return text[min(i+1, len(text)):], lines
		}
	}
}

// unquote reads the quoted cell that text starts with, and says how many bytes
// it takes. It fails unless a closing quote comes at the end of a cell.
func unquote(text string, separator byte) (cell string, size int, ok bool) {
	text = text[:min(len(text), limit.LineBytes)]
	for i := 1; ; i++ {
		next := strings.IndexByte(text[i:], '"')
		if next < 0 {
			return "", 0, false
		}
		if i += next + 1; i < len(text) && text[i] == '"' {
			continue
		}
		size = len(text) - len(strings.TrimLeft(text[i:], " "))
		if separator == ' ' {
			size = i
		}
		if size < len(text) && text[size] != separator && text[size] != '\n' {
			return "", 0, false
		}
		return strings.ReplaceAll(text[1:i-1], `""`, `"`), size, true
	}
}

// wholeLines yields each line as one cell, without any quotes around the whole of it.
func wholeLines(text string) iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		out := rowWriter{yield: yield}
		number := 0
		for line := range strings.Lines(text) {
			number++
			line = Trim(line)
			out.Hashed = hashed(line)
			if strings.HasPrefix(line, `"`) {
				if cell, _, ok := unquote(line, '\n'); ok {
					line = cell
				}
			}
			out.Cells = append(out.Cells, line)
			if !out.emit(number) {
				return
			}
		}
	}
}

// resplit yields rows with their cells joined into a line, which split cuts up afresh.
func resplit(rows iter.Seq[*Row], split func(line string, row *Row)) iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		out := rowWriter{yield: yield}
		for row := range rows {
			out.Gap, out.Hashed, out.Hidden = row.Gap, row.Hashed, row.Hidden
			split(Trim(strings.Join(row.Cells, "\t")), &out.Row)
			if !out.emit(row.Line) {
				return
			}
		}
	}
}

// splitCells returns the ways to read rows whose one cell holds a whole line of text.
func splitCells(rows iter.Seq[*Row], form string) []Table {
	var tables []Table
	for _, separator := range []byte{',', ';'} {
		split := func(line string, row *Row) { splitRow(strings.ReplaceAll(line, "\n", " "), separator, row) }
		tables = append(tables, Table{Form: form + separatedBy(separator), Rows: resplit(rows, split), Points: separator == ','})
	}
	whole := func(line string, row *Row) { row.Cells = append(row.Cells, line) }
	return append(tables, Table{Form: form + "text", Rows: resplit(rows, whole), Whole: true})
}

var gap = regexp.MustCompile(`[ \t]{2,}|\t`)

// aligned reads columns that are lined up with spaces, as a terminal shows them.
func aligned(lines iter.Seq[*Row]) Table {
	split := func(line string, row *Row) { row.Cells = append(row.Cells, gap.Split(line, limit.Columns)...) }
	return Table{Form: "aligned with spaces", Rows: resplit(lines, split), Aligned: true}
}

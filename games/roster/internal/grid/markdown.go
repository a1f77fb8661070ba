package grid

import (
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/contender/contender/internal/limit"
)

// underline matches the row of dashes that makes the line above it a table's header.
var underline = regexp.MustCompile(`^[ \t]*\|?([ \t]*:?-+:?[ \t]*\|)+([ \t]*:?-+:?)?[ \t]*\n?$`)

func isUnderline(line string) bool {
	return strings.Trim(line, " \t\n|:-") == "" && underline.MatchString(line)
}

// A span is the text of one Markdown table, up to the next.
type span struct {
	line, start, end int
}

// markdownSheets returns a sheet for each distinct header among the tables in
// text, or nil if it has none. Tables with one header make one sheet.
func markdownSheets(text string) []Sheet {
	start := text[:min(len(text), 64<<10)]
	if !strings.Contains(start, "|") || !strings.Contains(start, "-") {
		return nil
	}
	var tables [][]span
	var open *span
	byHeader := map[string]int{}
	number, offset, previous := 0, 0, ""
	for line := range strings.Lines(text) {
		if isUnderline(line) && strings.Contains(previous, "|") && !isUnderline(previous) {
			if open != nil {
				open.end = offset - len(previous)
			}
			header := strings.Join(markdownCells(nil, previous), "|")
			if _, known := byHeader[header]; !known {
				byHeader[header], tables = len(tables), append(tables, nil)
			}
			t := byHeader[header]
			tables[t] = append(tables[t], span{number, offset - len(previous), len(text)})
			open = &tables[t][len(tables[t])-1]
		}
		number, offset, previous = number+1, offset+len(line), line
	}
	// A cell of CSV can hold a table; Markdown does not open with quotes around one.
	if len(tables) == 0 || strings.Count(text[:tables[0][0].start], `"`)%2 == 1 && strings.Contains(start, `,"`) {
		return nil
	}
	sheets := make([]Sheet, len(tables))
	for t, spans := range tables {
		sheets[t].Tables = []Table{markdownTable(text, spans)}
		if len(tables) > 1 {
			sheets[t].Name = "table " + strconv.Itoa(t+1)
		}
	}
	return sheets
}

func markdownTable(text string, spans []span) Table {
	rows := func(yield func(*Row) bool) {
		out := rowWriter{yield: yield}
		for _, s := range spans {
			number, ended := s.line-1, false
			for line := range strings.Lines(text[s.start:s.end]) {
				number++
				// After a blank line comes prose, though a stray blank line must not lose rows.
				line = Trim(line)
				if ended = ended || line == ""; isUnderline(line) || line == "" {
					continue
				}
				if out.Prose = ended && !strings.HasPrefix(line, "|") && !strings.Contains(line, " | "); out.Prose {
					out.Cells = append(out.Cells, line)
				} else {
					out.Cells = markdownCells(out.Cells, line)
				}
				if !out.emit(number) {
					return
				}
			}
		}
	}
	return Table{Form: "Markdown", Rows: rows}
}

// markdownCells appends the plain text of a row's cells.
func markdownCells(cells []string, line string) []string {
	line = strings.TrimPrefix(Trim(line), "|")
	start := 0
	for i := 0; i < len(line) && len(cells) < limit.Columns; i++ {
		switch line[i] {
		case '\\':
			i++
		case '|':
			cells, start = append(cells, markdownText(line[start:i])), i+1
		}
	}
	return append(cells, markdownText(line[start:]))
}

var escaped = regexp.MustCompile(`\\[[:punct:]]|&#?\w+;`)

// markdownText drops the emphasis around a cell and undoes its escapes.
func markdownText(cell string) string {
	cell = Trim(cell)
	for _, mark := range []string{"**", "__", "*", "`"} {
		if len(cell) > 2*len(mark) && strings.HasPrefix(cell, mark) && strings.HasSuffix(cell, mark) {
			cell = cell[len(mark) : len(cell)-len(mark)]
		}
	}
	if !strings.ContainsAny(cell, `\&`) {
		return cell
	}
	return escaped.ReplaceAllStringFunc(cell, func(escape string) string {
		if escape[0] == '&' {
			return html.UnescapeString(escape)
		}
		return escape[1:]
	})
}

// Package grid turns the bytes of a file into rows of cells. It knows formats
// and encodings, and nothing of games: where text can be split in several ways,
// it offers each and leaves the choice to its caller.
package grid

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/contender/contender/internal/text"
)

// A Document is a decoded file.
type Document struct {
	Sheets []Sheet
	// Encoding names the text's encoding, unless that is UTF-8.
	Encoding string
	// Guessed is set if the encoding is only a guess, which matters to letters outside ASCII.
	Guessed bool
}

// A Sheet is a worksheet, one of the tables in Markdown or JSON, or a whole text file.
type Sheet struct {
	Name   string // empty for a whole file
	Hidden bool
	// Tables are the ways to split it into cells, likeliest first.
	Tables []Table
}

// A Table is one way to split a sheet into cells.
type Table struct {
	// Form describes it, as "separated by semicolons".
	Form string
	// Rows yields the rows that are not blank. A row is valid until the next.
	Rows iter.Seq[*Row]
	// Pieces, unless it is nil, cuts the rows into pieces of about so many bytes.
	Pieces func(size int) []Piece
	// Separator is the character between cells, if there is one.
	Separator byte
	// Exact is set if a program wrote every row as an item, so that none is a title or a note.
	Exact bool
	// Whole is set if lines are not split at all, so that each row has one cell.
	Whole bool
	// Headed is set if the first row is known to be a header.
	Headed bool
	// Aligned is set if spaces split the cells, which only a header can confirm.
	Aligned bool
	// Points is set if the format makes a point the likely decimal mark.
	Points bool
	// Guarded is set if an apostrophe may be guarding a cell against being run as a formula.
	Guarded bool
}

// A Row is a row of a table. Its cells are trimmed, and the last is not empty.
type Row struct {
	Line  int // where it starts, from 1
	Cells []string
	// Gap is set if a blank row comes before it.
	Gap bool
	// Hashed is set if it starts with # or //, outside quotes.
	Hashed bool
	// Unclosed is set if a cell opens a quote that never closes, and so was read as it stands.
	Unclosed bool
	// Spans is set if a quoted cell runs over several lines.
	Spans bool
	// Hidden is set if a spreadsheet does not show it.
	Hidden bool
	// Prose is set for a line of Markdown that follows a table, and is not part of it.
	Prose bool
	// Rounded lists the cells in which a spreadsheet has run out of digits, as it does for 100/3.
	Rounded []int
}

// Cell returns the cell in a column, or "" if the row has none there.
func (r *Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Filled counts the cells that are not empty.
func (r *Row) Filled() int {
	n := 0
	for _, cell := range r.Cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// Sample returns copies of the first rows. Tables of one sheet sample about the
// same lines, so that what they make of them can be compared.
func (t Table) Sample() []Row {
	const leastRows, lines, mostBytes = 60, 300, 256 << 10
	var sample []Row
	size := 0
	for row := range t.Rows {
		if len(sample) >= leastRows && row.Line-sample[0].Line >= lines || len(sample) > 3 && size > mostBytes {
			break
		}
		if row.Prose {
			continue
		}
		kept := *row
		kept.Cells = slices.Clone(row.Cells)
		sample = append(sample, kept)
		for _, cell := range row.Cells {
			size += len(cell) + 1
		}
	}
	return sample
}

// Decode works out a file's format from its bytes, never from its name. An
// empty encoding is worked out too.
func Decode(raw, encoding string) (*Document, error) {
	if strings.HasPrefix(raw, zipMagic) {
		sheets, err := workbookSheets(raw)
		return &Document{Sheets: sheets}, err
	}
	if err := refuseForeign(raw); err != nil {
		return nil, err
	}
	document := new(Document)
	text, err := document.decodeText(raw, encoding)
	if err != nil {
		return nil, err
	}
	if Trim(text) == "" {
		return nil, errors.New("the file is empty")
	}
	if document.Sheets, err = jsonSheets(text); err != nil || document.Sheets != nil {
		return document, err
	}
	if document.Sheets = markdownSheets(text); document.Sheets == nil {
		document.Sheets = []Sheet{{Tables: textTables(text)}}
	}
	return document, nil
}

// Describe says what kind of file this is, read as a table of one of its sheets.
func (d *Document) Describe(table Table, sheet string) string {
	form := table.Form
	if d.Encoding != "" {
		form = d.Encoding + ", " + form
	}
	if sheet != "" {
		form += ", from " + text.Quote(sheet)
	}
	return form
}

// refuseForeign names the formats that are often mistaken for ones that can be read.
func refuseForeign(raw string) error {
	start := strings.ToLower(Trim(raw[:min(len(raw), 64)]))
	switch {
	case strings.HasPrefix(raw, "\xd0\xcf\x11\xe0"):
		return errors.New("this is an old .xls workbook, or one with a password; save it as .xlsx or CSV")
	case strings.HasPrefix(raw, "\x1f\x8b"):
		return errors.New("this file is compressed with gzip; unpack it first")
	case strings.HasPrefix(raw, "%PDF-"), strings.HasPrefix(raw, `{\rtf`):
		return errors.New("this is a PDF or rich-text document; save the entries as plain text, CSV or .xlsx")
	case strings.HasPrefix(start, "<!doctype"), strings.HasPrefix(start, "<html"), strings.HasPrefix(start, "<?xml"):
		return errors.New("this is a web page or XML; download the raw file, or save the entries as CSV or .xlsx")
	}
	return nil
}

// Trim removes spaces, and the invisible marks that exports and pasting leave, from both ends.
func Trim(s string) string {
	if n := len(s); n == 0 || s[0] > ' ' && s[0] < 0x7f && s[n-1] > ' ' && s[n-1] < 0x7f {
		return s
	}
	return strings.TrimFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("\x00\x1a\u200b\u200e\u200f\u2060\ufeff", r)
	})
}

// A rowWriter tidies rows on their way to a consumer and drops the blank ones.
type rowWriter struct {
	Row
	yield func(*Row) bool
}

// emit passes on the row in hand and clears it. It returns false once the consumer has stopped.
func (w *rowWriter) emit(line int) bool {
	filled := 0
	for c, cell := range w.Cells {
		if w.Cells[c] = Trim(cell); w.Cells[c] != "" {
			filled = c + 1
		}
	}
	w.Line, w.Cells = line, w.Cells[:filled]
	more := filled == 0 || w.yield(&w.Row)
	w.Row = Row{Cells: w.Cells[:0], Gap: filled == 0}
	return more
}

// Transposed returns a small table with its columns as rows, each numbered as
// a line. Titles, which have one cell, are left out.
func (t Table) Transposed() Table {
	rows := slices.DeleteFunc(t.Sample(), func(r Row) bool { return r.Filled() < 2 })
	width := 0
	for _, row := range rows {
		width = max(width, len(row.Cells))
	}
	t.Form, t.Headed, t.Pieces = t.Form+", each column counted as a line", false, nil
	t.Rows = func(yield func(*Row) bool) {
		out := rowWriter{yield: yield}
		for column := range width {
			for r, row := range rows {
				if out.Cells = append(out.Cells, row.Cell(column)); slices.Contains(row.Rounded, column) {
					out.Rounded = append(out.Rounded, r)
				}
			}
			if !out.emit(column + 1) {
				return
			}
		}
	}
	return t
}

// ChooseSheets returns the sheet that the user names, or else those that may hold the entries.
func ChooseSheets(sheets []Sheet, wanted string) ([]Sheet, error) {
	if wanted == "" || len(sheets) == 1 && sheets[0].Name == "" {
		if isPublished(sheets) {
			return sheets[:1], nil
		}
		if visible := slices.DeleteFunc(slices.Clone(sheets), func(s Sheet) bool { return s.Hidden }); len(visible) > 0 {
			return visible, nil
		}
		return sheets, nil
	}
	names := make([]string, len(sheets))
	for i, sheet := range sheets {
		if names[i] = sheet.Name; strings.EqualFold(Trim(sheet.Name), Trim(wanted)) {
			return sheets[i : i+1], nil
		}
	}
	if n, err := strconv.Atoi(wanted); err == nil && n >= 1 && n <= len(sheets) {
		return sheets[n-1 : n], nil
	}
	return nil, fmt.Errorf("Options.Sheet: %w", text.Unknown("sheet", wanted, names))
}

// isPublished reports whether sheets are a tournament's results as contender
// writes them: the standings first, and the settings last.
func isPublished(sheets []Sheet) bool {
	headed := func(sheet Sheet, headings ...string) bool {
		for row := range sheet.Tables[0].Rows {
			return !slices.ContainsFunc(headings, func(h string) bool { return !slices.Contains(row.Cells, h) })
		}
		return false
	}
	return len(sheets) > 1 && headed(sheets[0], "place", "name", "entry") && headed(sheets[len(sheets)-1], "setting", "value")
}

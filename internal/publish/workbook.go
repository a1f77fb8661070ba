package publish

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// writeWorkbook writes a sheet for each table. Cells are text or numbers, never formulas.
func (r *Results) writeWorkbook(w io.Writer) error {
	tables := slices.Clone(r.tables)
	if r.meetings != nil {
		tables = append(tables, *r.meetings)
	}
	// Notes would spoil a sheet for sorting and for reading back, so they go with the settings.
	settings := r.settingsTable()
	settings.Rows = append(settings.Rows, []string{"command", r.command}, []string{"summary", r.summary})
	for _, table := range tables {
		for _, note := range table.Notes {
			settings.Rows = append(settings.Rows, []string{table.Title, note})
		}
	}
	tables = append(tables, r.rejectedTable(), settings)

	book := excelize.NewFile()
	defer book.Close()
	if err := book.SetSheetName(book.GetSheetName(0), tables[0].Title); err != nil {
		return err
	}
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	for _, table := range tables {
		if err := writeSheet(book, table, bold); err != nil {
			return err
		}
	}
	packed, err := book.WriteToBuffer()
	if err != nil {
		return err
	}
	return sortParts(w, packed.Bytes())
}

// sortParts copies an archive with its parts in a fixed order, as excelize writes streamed sheets in a map's.
func sortParts(w io.Writer, packed []byte) error {
	in, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return err
	}
	out := zip.NewWriter(w)
	for _, part := range slices.SortedFunc(slices.Values(in.File), func(a, b *zip.File) int { return cmp.Compare(a.Name, b.Name) }) {
		if err := out.Copy(part); err != nil {
			return err
		}
	}
	return out.Close()
}

func writeSheet(book *excelize.File, table games.Section, headerStyle int) error {
	if len(table.Rows) >= excelize.TotalRows {
		return fmt.Errorf("a sheet holds %d rows, too few for the %s; write CSV or JSON instead", excelize.TotalRows, table.Title)
	}
	if err := checkCells(table); err != nil {
		return err
	}
	if _, err := book.NewSheet(table.Title); err != nil {
		return err
	}
	sheet, err := book.NewStreamWriter(table.Title)
	if err != nil {
		return err
	}
	if err := sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	cells := make([]any, len(table.Header))
	words := make([]bool, len(table.Header))
	for c, heading := range table.Header {
		if err := sheet.SetColWidth(c+1, c+1, columnWidth(table, c)); err != nil {
			return err
		}
		cells[c] = excelize.Cell{StyleID: headerStyle, Value: text.Plain(heading)}
		// After its first, the headings of a head-to-head table are names, and its cells scores.
		words[c] = holdsText(heading) && (c == 0 || table.Header[0] != "name")
	}
	if err := sheet.SetRow("A1", cells); err != nil {
		return err
	}
	for i, row := range table.Rows {
		for c, cell := range row {
			cells[c] = cellValue(cell, words[c])
		}
		if err := sheet.SetRow("A"+strconv.Itoa(i+2), cells[:len(row)]); err != nil {
			return err
		}
	}
	return sheet.Flush()
}

// checkCells refuses a cell that excelize would cut short without a word.
func checkCells(table games.Section) error {
	for i, row := range append([][]string{table.Header}, table.Rows...) {
		for _, cell := range row {
			if cell = text.Plain(cell); len(cell) <= excelize.TotalCellChars {
				continue
			}
			if length := len(utf16.Encode([]rune(cell))); length > excelize.TotalCellChars {
				return fmt.Errorf("a workbook's cell holds %d characters, but in row %d of the %s sheet, %s has %d; write CSV or JSON instead",
					excelize.TotalCellChars, i+1, table.Title, text.Quote(cell), length)
			}
		}
	}
	return nil
}

// cellValue returns what excelize takes: nothing, a number or a string.
func cellValue(cell string, isText bool) any {
	if cell == "" {
		return nil
	}
	if !isText {
		if x, err := strconv.ParseFloat(cell, 64); err == nil {
			return x
		}
	}
	return text.Plain(cell)
}

func columnWidth(table games.Section, column int) float64 {
	const narrowest, widest = 6, 80
	width := max(utf8.RuneCountInString(table.Header[column]), narrowest)
	for _, row := range table.Rows[:min(len(table.Rows), 1000)] {
		width = max(width, utf8.RuneCountInString(row[column]))
	}
	return float64(min(width, widest) + 2)
}

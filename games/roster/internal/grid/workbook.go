package grid

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

const zipMagic = "PK\x03\x04"

// workbookSheets reads the values in an xlsx workbook, not what its number formats show of them.
func workbookSheets(raw string) (sheets []Sheet, err error) {
	if err := checkArchive(raw); err != nil {
		return nil, err
	}
	defer func() { // excelize trusts the indices in a file
		if fault := recover(); fault != nil {
			sheets, err = nil, damaged(fmt.Errorf("%v", fault))
		}
	}()
	book, err := excelize.OpenReader(strings.NewReader(raw), excelize.Options{UnzipSizeLimit: limit.WorkbookBytes, UnzipXMLSizeLimit: 64 << 20})
	if err != nil {
		return nil, damaged(err)
	}
	defer book.Close()
	var blanks int
	for _, name := range book.GetSheetList() {
		rows, err := readSheet(book, name, &blanks)
		if err != nil {
			return nil, fmt.Errorf("sheet %s: %w", text.Quote(name), err)
		}
		visible, _ := book.GetSheetVisible(name)
		sheet := Sheet{Name: name, Hidden: !visible, Tables: []Table{{Form: "workbook", Rows: rows, Points: true}}}
		if isOneColumn(sheet.Tables[0]) {
			sheet.Tables = append(sheet.Tables, splitCells(rows, "workbook, ")...)
		}
		sheets = append(sheets, sheet)
	}
	if len(sheets) == 0 {
		return nil, damaged(errors.New("it has no sheets"))
	}
	return sheets, nil
}

func damaged(cause error) error {
	return fmt.Errorf("the workbook is damaged (%s); save it again, or as CSV", text.Plain(cause.Error()))
}

func isOneColumn(table Table) bool {
	for _, row := range table.Sample() {
		if row.Filled() > 1 {
			return false
		}
	}
	return true
}

// checkArchive refuses an archive that is too large or is no workbook, by its
// directory alone, and then one that is damaged. Package zip holds each part to its stated size.
func checkArchive(raw string) error {
	archive, err := zip.NewReader(strings.NewReader(raw), int64(len(raw)))
	if err != nil {
		return damaged(err)
	}
	var size uint64
	isWorkbook := false
	for _, part := range archive.File {
		size += min(part.UncompressedSize64, limit.WorkbookBytes+1)
		isWorkbook = isWorkbook || strings.EqualFold(path.Base(part.Name), "workbook.xml")
	}
	switch {
	case size > limit.WorkbookBytes:
		return fmt.Errorf("the workbook unpacks to over %d MiB, which is the limit; save the entries as CSV", limit.WorkbookBytes>>20)
	case size > uncheckedBytes && size/limit.WorkbookRatio > uint64(len(raw)):
		return fmt.Errorf("the workbook unpacks to over %d times its size, which is the limit; save the entries as CSV", limit.WorkbookRatio)
	case !isWorkbook:
		return errors.New("this is a zip archive or a spreadsheet other than .xlsx; save the entries as .xlsx or CSV")
	}
	for _, part := range archive.File {
		if err := checkPart(part); err != nil {
			return damaged(fmt.Errorf("%s: %w", part.Name, err))
		}
	}
	return nil
}

// checkPart checks that a worksheet is whole, since excelize takes any fault for its end.
func checkPart(part *zip.File) error {
	if path.Base(path.Dir(part.Name)) != "worksheets" || path.Ext(part.Name) != ".xml" {
		return nil
	}
	contents, err := part.Open()
	if err != nil {
		return err
	}
	defer contents.Close()
	if _, err := io.CopyN(io.Discard, contents, max(int64(part.UncompressedSize64)-256, 0)); err != nil {
		return err
	}
	end, err := io.ReadAll(contents)
	if err == nil && !bytes.Contains(end, []byte("worksheet")) {
		err = io.ErrUnexpectedEOF
	}
	return err
}

// readSheet reads a sheet into one string a row, which takes far less memory
// than a string a cell. It adds the empty rows and cells that it passes to blanks.
func readSheet(book *excelize.File, name string, blanks *int) (iter.Seq[*Row], error) {
	// An empty cell takes no room in the file, but takes time to read.
	const mostBlanks, blanksACell = 8 << 20, 20
	type packed struct {
		line  int
		cells string
	}
	var kept []packed
	rows, err := book.Rows(name)
	if err != nil {
		return nil, damaged(err)
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, damaged(err)
		}
		*blanks += len(cells) + 1
		for c, cell := range cells {
			if cell != "" {
				cells[c] = strings.ReplaceAll(shownDigits(cell), "\x00", "")
				*blanks -= blanksACell
			}
		}
		if *blanks > mostBlanks {
			return nil, fmt.Errorf("by row %d its values are spread over millions of empty cells, past the limit; copy the entries to a new workbook", line)
		}
		if len(cells) > 0 {
			kept = append(kept, packed{line, strings.Join(cells, "\x00")})
		}
	}
	if err := rows.Error(); err != nil {
		return nil, damaged(err)
	}
	return func(yield func(*Row) bool) {
		out := rowWriter{yield: yield}
		for i, row := range kept {
			out.Gap = out.Gap || i > 0 && kept[i-1].line < row.line-1
			for cell := range strings.SplitSeq(row.cells, "\x00") {
				out.Cells = append(out.Cells, cell)
			}
			if !out.emit(row.line) {
				return
			}
		}
	}, nil
}

// shownDigits rounds a number to the 15 digits that a spreadsheet shows, so
// that 33.299999999999997 is the 33.3 that was typed.
func shownDigits(cell string) string {
	if len(cell) < 17 || !strings.Contains(cell, ".") {
		return cell
	}
	x, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		return cell
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 14, 64), 64)
	return strconv.FormatFloat(x, 'f', -1, 64)
}

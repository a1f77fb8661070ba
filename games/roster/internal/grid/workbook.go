package grid

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

const zipMagic = "PK\x03\x04"

// A workbook is an xlsx file being read. Its XML is read here because excelize's
// stream of rows does not tell text from numbers, takes damage for the end of a
// sheet, and refuses the long sheet names that other programs write.
type workbook struct {
	parts  map[string]*zip.File // by path, in lower case
	shared []string             // the texts that cells refer to by number
	blanks int                  // empty cells passed, less an allowance for each value
}

// workbookSheets reads the values in an xlsx workbook, not what its number formats show of them.
func workbookSheets(raw string) (sheets []Sheet, err error) {
	book, index, err := openWorkbook(raw)
	if err != nil {
		return nil, err
	}
	targets := map[string]string{}
	err = book.walk(path.Join(path.Dir(index), "_rels", path.Base(index)+".rels"), func(_ *xml.Decoder, link xml.StartElement) error {
		target, absolute := strings.CutPrefix(attribute(link, "Target"), "/")
		if !absolute {
			target = path.Join(path.Dir(index), target)
		}
		if targets[attribute(link, "Id")] = target; path.Base(attribute(link, "Type")) == "sharedStrings" && book.shared == nil {
			return book.readShared(target)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = book.walk(index, func(_ *xml.Decoder, e xml.StartElement) error {
		id, name := attribute(e, "id"), attribute(e, "name")
		if e.Name.Local != "sheet" || id == "" {
			return nil
		}
		rows, err := book.readSheet(targets[id])
		if err != nil {
			return fmt.Errorf("sheet %s: %w", text.Quote(name), err)
		}
		tables := []Table{{Form: "workbook", Rows: rows, Points: true}}
		if !slices.ContainsFunc(tables[0].Sample(), func(r Row) bool { return r.Filled() > 1 }) {
			tables = append(tables, splitCells(rows, "workbook, ")...)
		}
		sheets = append(sheets, Sheet{Name: name, Hidden: cmp.Or(attribute(e, "state"), "visible") != "visible", Tables: tables})
		return nil
	})
	if err == nil && len(sheets) == 0 {
		err = damaged(errors.New("it has no sheets"))
	}
	return sheets, err
}

func damaged(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("the workbook is damaged (%s); save it again, or as CSV", text.Plain(cause.Error()))
}

// openWorkbook also returns the path of the list of sheets. It refuses an archive that is
// too large by its directory alone, since package zip holds each part to its stated size.
func openWorkbook(raw string) (book *workbook, index string, err error) {
	archive, err := zip.NewReader(strings.NewReader(raw), int64(len(raw)))
	if err != nil {
		return nil, "", damaged(err)
	}
	book = &workbook{parts: map[string]*zip.File{}}
	var size uint64
	for _, part := range archive.File {
		size += min(part.UncompressedSize64, limit.WorkbookBytes+1)
		name := strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))
		if book.parts[name] = part; path.Base(name) == "workbook.xml" {
			index = name
		}
	}
	switch {
	case size > limit.WorkbookBytes:
		err = fmt.Errorf("the workbook unpacks to over %d MiB, which is the limit; save the entries as CSV", limit.WorkbookBytes>>20)
	case size > uncheckedBytes && size/limit.WorkbookRatio > uint64(len(raw)):
		err = fmt.Errorf("the workbook unpacks to over %d times its size, which is the limit; save the entries as CSV", limit.WorkbookRatio)
	case index == "":
		err = errors.New("this is a zip archive or a spreadsheet other than .xlsx; save the entries as .xlsx or CSV")
	}
	return book, index, err
}

// walk visits the start of each element in a part. A part is read only once, which keeps the work within the limits.
func (b *workbook) walk(name string, visit func(*xml.Decoder, xml.StartElement) error) error {
	part := b.parts[strings.ToLower(name)]
	if delete(b.parts, strings.ToLower(name)); part == nil {
		return damaged(fmt.Errorf("it lacks the part %s", text.Quote(name)))
	}
	contents, err := part.Open()
	if err != nil {
		return damaged(err)
	}
	defer contents.Close()
	decoder := xml.NewDecoder(contents)
	decoder.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		named, err := lookUp(label)
		if named == nil {
			return r, err
		}
		return named.NewDecoder().Reader(r), nil
	}
	for err == nil {
		var token xml.Token
		if token, err = decoder.Token(); err == io.EOF {
			return nil
		} else if start, ok := token.(xml.StartElement); ok {
			err = visit(decoder, start)
		} else {
			err = damaged(err)
		}
	}
	return err
}

func attribute(e xml.StartElement, name string) string {
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return e.Attr[i].Value
	}
	return ""
}

var escapedCharacter = regexp.MustCompile(`_x[[:xdigit:]]{4}_`)

// readValue reads to the end of a cell or a shared text, and returns its value without any formula or phonetic guide.
func readValue(decoder *xml.Decoder) (string, error) {
	var value []byte
	for open := []string{""}; len(open) > 0; {
		token, err := decoder.Token()
		switch token := token.(type) {
		case nil:
			return "", damaged(err)
		case xml.StartElement:
			open = append(open, token.Name.Local)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if inner := open[len(open)-1]; inner == "v" || inner == "t" && open[len(open)-2] != "rPh" {
				value = append(value, token...)
			}
		}
	}
	return escapedCharacter.ReplaceAllStringFunc(string(value), func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return strings.Trim(string(rune(code)), "\x00")
	}), nil
}

func (b *workbook) readShared(name string) error {
	return b.walk(name, func(decoder *xml.Decoder, e xml.StartElement) error {
		if e.Name.Local != "si" {
			return nil
		}
		value, err := readValue(decoder)
		b.shared = append(b.shared, value)
		return err
	})
}

// readSheet reads a sheet into one string a row, which takes far less memory than a string a cell.
func (b *workbook) readSheet(name string) (iter.Seq[*Row], error) {
	// An empty cell takes no room in the file, but takes time to read.
	const mostBlanks, blanksPerValue = 8 << 20, 20
	type packedRow struct {
		line, width int
		cells       []byte // each followed by a zero byte
		hidden      bool
		rounded     []int
	}
	rows := []packedRow{{}}
	err := b.walk(name, func(decoder *xml.Decoder, e xml.StartElement) error {
		row := &rows[len(rows)-1]
		if e.Name.Local == "row" {
			line, _ := strconv.Atoi(attribute(e, "r"))
			hidden, _ := strconv.ParseBool(attribute(e, "hidden"))
			next := packedRow{line: max(line, row.line+1), hidden: hidden}
			if row.width == 0 {
				rows = rows[:len(rows)-1]
			}
			rows = append(rows, next)
		}
		if e.Name.Local != "c" || row.line == 0 {
			return nil
		}
		value, rounded, err := b.readCell(decoder, e)
		place, _, _ := excelize.CellNameToCoordinates(attribute(e, "r"))
		if err != nil || value == "" && place > 0 || row.width >= limit.Columns {
			return err
		}
		skipped := max(place-1-row.width, 0)
		if b.blanks += skipped - blanksPerValue; b.blanks > mostBlanks {
			return fmt.Errorf("by row %d its values are spread over millions of empty cells, past the limit; copy the entries to a new workbook", row.line)
		}
		if row.width += skipped + 1; rounded {
			row.rounded = append(row.rounded, row.width-1)
		}
		row.cells = append(append(append(row.cells, make([]byte, skipped)...), value...), 0)
		return nil
	})
	return func(yield func(*Row) bool) {
		out := rowWriter{yield: yield}
		for i, row := range rows {
			out.Gap, out.Hidden, out.Rounded = out.Gap || i > 0 && rows[i-1].line < row.line-1, row.hidden, row.rounded
			if out.Cells = slices.AppendSeq(out.Cells, strings.SplitSeq(string(row.cells), "\x00")); !out.emit(row.line) {
				return
			}
		}
	}, err
}

// readCell returns text as it was typed, and a number as [storedNumber] does.
func (b *workbook) readCell(decoder *xml.Decoder, e xml.StartElement) (value string, rounded bool, err error) {
	if value, err = readValue(decoder); err != nil || value == "" {
		return "", false, err
	}
	switch attribute(e, "t") {
	case "s":
		i, err := strconv.Atoi(Trim(value))
		if err != nil || i < 0 || i >= len(b.shared) {
			return "", false, damaged(fmt.Errorf("it lacks the text of cell %s", attribute(e, "r")))
		}
		value = b.shared[i]
	case "b":
		value = strconv.FormatBool(value == "1")
	case "n", "":
		value, rounded = storedNumber(value)
	}
	return value, rounded, nil
}

// storedNumber takes the noise of binary arithmetic off a number, so that
// 33.299999999999997 is the 33.3 that was typed and 100-99.8 is 0.2. A fraction that
// never ends is cut to the 15 digits that a spreadsheet holds, and reported as
// rounded. It is never rounded up, which could take a total past its limit.
func storedNumber(value string) (number string, rounded bool) {
	x, err := strconv.ParseFloat(value, 64)
	if err != nil || len(value) < 16 || !strings.Contains(value, ".") || math.IsInf(x, 0) {
		return value, false
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
	digits := len(mantissa) - 1
	near := math.Round(x*1e6) / 1e6
	switch isNear := math.Abs(x-near) < max(1e-12, 4e-15*math.Abs(x)); {
	case isNear && (digits > 15 || digits > 12 && near == 0):
		return strconv.FormatFloat(cmp.Or(near, 0), 'f', -1, 64), false // never -0
	case digits > 15:
		cut, _ := strconv.ParseFloat(mantissa[:16]+"e"+exponent, 64)
		x = math.Copysign(cut, x)
	}
	return strconv.FormatFloat(x, 'f', -1, 64), digits >= 15
}

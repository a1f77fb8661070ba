package roster

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/text"
)

// A File is an entry file in memory, not yet tied to a game. It can be read any number of times.
type File struct {
	name, raw string
	options   Options
	document  *grid.Document
	sheets    []grid.Sheet // those that the options leave in question
}

// Open loads the file at path.
func Open(path string, options Options) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	defer file.Close()
	return Load(path, file, options)
}

// Load takes in a file from r. The name is only for messages: the format is
// told from the contents. Input past the size limits is refused, even if endless.
func Load(name string, r io.Reader, options Options) (*File, error) {
	f := &File{name: name, options: options}
	var err error
	if f.raw, err = grid.ReadAll(r); err != nil {
		return nil, cannotRead(name, err)
	}
	if f.document, err = grid.Decode(f.raw, options.Encoding); err != nil {
		return nil, f.wrap(err)
	}
	if f.sheets, err = chooseSheets(f.document.Sheets, options.Sheet); err != nil {
		return nil, f.wrap(err)
	}
	return f, nil
}

func cannotRead(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", text.Plain(name), err)
}

// say returns a message about the file, fit to be published.
func (f *File) say(message string) string {
	return text.Plain(f.name + ": " + hideAddresses(message))
}

func (f *File) wrap(err error) error { return errors.New(f.say(err.Error())) }

// describeForm says what kind of file this is, read as one of its tables.
func (f *File) describeForm(table grid.Table, sheet string) string {
	form := table.Form
	if f.document.Encoding != "" {
		form = f.document.Encoding + ", " + form
	}
	if sheet != "" {
		form += ", from " + text.Quote(sheet)
	}
	return form
}

// Size returns the file's size in bytes.
func (f *File) Size() int { return len(f.raw) }

// Name returns the name that the file was opened or loaded by.
func (f *File) Name() string { return f.name }

// SHA256 returns the hash of the file's bytes, in hexadecimal.
func (f *File) SHA256() string {
	hash := sha256.New()
	io.Copy(hash, struct{ io.Reader }{strings.NewReader(f.raw)}) // in pieces, not as one copy; it cannot fail
	return hex.EncodeToString(hash.Sum(nil))
}

// NumberedColumns returns n if the entries are under a header that numbers
// their columns from 1 to n, as in "Castle 1" to "Castle 13", and otherwise 0.
func (f *File) NumberedColumns() int {
	found := 0
	for _, sheet := range f.sheets {
		for _, table := range sheet.Tables {
			s, err := newSurvey(table, unknownGame{}, f.options)
			if err != nil {
				continue
			}
			if n := s.numberedColumns(); n > 0 {
				if found > 0 && n != found {
					return 0
				}
				found = n
				break
			}
		}
	}
	return found
}

// chooseSheets returns the sheet that the user names, or else those that may hold the entries.
func chooseSheets(sheets []grid.Sheet, wanted string) ([]grid.Sheet, error) {
	if wanted == "" || len(sheets) == 1 && sheets[0].Name == "" {
		if isPublished(sheets) {
			return sheets[:1], nil
		}
		if visible := slices.DeleteFunc(slices.Clone(sheets), func(s grid.Sheet) bool { return s.Hidden }); len(visible) > 0 {
			return visible, nil
		}
		return sheets, nil
	}
	names := make([]string, len(sheets))
	for i, sheet := range sheets {
		if names[i] = sheet.Name; strings.EqualFold(grid.Trim(sheet.Name), grid.Trim(wanted)) {
			return sheets[i : i+1], nil
		}
	}
	if n, err := strconv.Atoi(wanted); err == nil && n >= 1 && n <= len(sheets) {
		return sheets[n-1 : n], nil
	}
	return nil, fmt.Errorf("--sheet: %w", text.Unknown("sheet", wanted, names))
}

// isPublished reports whether sheets are a tournament's results as contender
// writes them: the standings first, and the settings last.
func isPublished(sheets []grid.Sheet) bool {
	headed := func(sheet grid.Sheet, headings ...string) bool {
		for row := range sheet.Tables[0].Rows {
			return !slices.ContainsFunc(headings, func(h string) bool { return !slices.Contains(row.Cells, h) })
		}
		return false
	}
	return len(sheets) > 1 && headed(sheets[0], "place", "name", "entry") && headed(sheets[len(sheets)-1], "setting", "value")
}

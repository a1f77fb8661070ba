package roster

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/games/roster/internal/infer"
	"github.com/contender/contender/internal/text"
)

// A File is an entry file in memory, not yet tied to a game. It can be read any number of times.
type File struct {
	name, raw  string
	options    Options
	document   *grid.Document
	sheets     []grid.Sheet // those that the options leave in question
	pieceBytes int          // how much of it a worker reads at a time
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
	f := &File{name: name, options: options, pieceBytes: pieceBytes}
	var err error
	if f.raw, err = grid.ReadAll(r); err != nil {
		return nil, cannotRead(name, err)
	}
	if f.document, err = grid.Decode(f.raw, options.Encoding); err != nil {
		return nil, f.wrap(err)
	}
	if f.sheets, err = grid.ChooseSheets(f.document.Sheets, options.Sheet); err != nil {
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
	return text.Plain(f.name + ": " + celltext.HideAddresses(message))
}

func (f *File) wrap(err error) error { return errors.New(f.say(err.Error())) }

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
// their columns from 1 to n, and otherwise 0.
func (f *File) NumberedColumns() int { return infer.NumberedColumns(f.sheets, f.options.layout()) }

// A Row is a row of a table, and the line on which it starts.
type Row struct {
	Line  int
	Cells []string
}

// Table reads a file that holds something other than entries. It returns the
// rows under the header that has all of these headings, in any order and case,
// with each row's cells in the order asked for. A file with no header and just
// that many columns is taken as it stands. The layout is as in a [Roster].
//
// Fractions come back with a decimal point, and text is fit to be published: an
// e-mail address becomes "person 1", the same wherever it appears.
func (f *File) Table(headings ...string) (rows []Row, layout string, err error) {
	var others []grid.Sheet
	if f.options.Sheet == "" {
		others = f.document.Sheets // such as the battles in a league's results, behind its standings
	}
	found, layout, err := infer.ReadTable(f.document, f.sheets, others, headings, f.options.Decimal)
	if err != nil {
		return nil, "", f.wrap(err)
	}
	for _, row := range found {
		rows = append(rows, Row{row.Line, row.Cells})
	}
	return rows, f.say(layout), nil
}

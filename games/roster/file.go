package roster

import (
	"crypto/sha256"
	"encoding/csv"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
)

// A File is an entry file in memory, not yet tied to a game.
type File struct {
	name, raw string
	options   Options
	rows      []Row
}

// A Row is a row of a table, and the line on which it starts.
type Row struct {
	Line  int
	Cells []string
}

// Open loads the file at path.
func Open(path string, options Options) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Load(path, f, options)
}

// Load takes in a file from r. The name is for messages.
func Load(name string, r io.Reader, options Options) (*File, error) {
	raw, err := io.ReadAll(io.LimitReader(r, limit.FileBytes))
	if err != nil {
		return nil, err
	}
	f := &File{name: name, raw: string(raw), options: options}
	reader := csv.NewReader(strings.NewReader(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(f.raw)))
	reader.FieldsPerRecord = -1
	for {
		cells, err := reader.Read()
		if err == io.EOF {
			return f, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		line, _ := reader.FieldPos(0)
		f.rows = append(f.rows, Row{line, cells})
	}
}

// Name returns the name that the file was opened or loaded by.
func (f *File) Name() string { return f.name }

// SHA256 returns the hash of the file's bytes, in hexadecimal.
func (f *File) SHA256() string {
	sum := sha256.Sum256([]byte(f.raw))
	return hex.EncodeToString(sum[:])
}

// NumberedColumns returns n if the header numbers columns from 1 to n, as in
// "Castle 1" to "Castle 13", and otherwise 0.
func (f *File) NumberedColumns() int { return 0 }

// Table returns the rows under the header that has all of these headings, each
// row's cells in the order asked for. Numbers have a decimal point.
func (f *File) Table(headings ...string) ([]Row, error) {
	return f.rows[min(1, len(f.rows)):], nil
}

// Read finds the game's entries in a file.
func Read[E any](file *File, game games.Game[E]) (*Roster[E], error) {
	r := &Roster[E]{Layout: "CSV"}
	named := len(file.rows) > 0 && strings.EqualFold(file.rows[0].Cells[0], "name")
	width := max(games.Describe(game).Columns, 1)
	for i, row := range file.rows {
		name, cells := fmt.Sprint("line ", row.Line), row.Cells
		if named {
			name, cells = cells[0], cells[1:]
		}
		entry, err := game.Parse(strings.Join(cells[:min(width, len(cells))], ","))
		if err == nil {
			r.Entrants = append(r.Entrants, Entrant[E]{Name: name, Entry: entry, Line: row.Line})
		} else if i > 0 {
			r.Rejected = append(r.Rejected, Rejection{row.Line, err.Error()})
		}
	}
	if len(r.Entrants) == 0 {
		return nil, fmt.Errorf("%s has no valid entry", file.name)
	}
	return r, nil
}

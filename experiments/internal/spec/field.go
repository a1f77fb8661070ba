package spec

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// A Field is a [[field]]: named entries to evolve against, start from or measure by.
type Field struct {
	Table          tomlfile.Table
	Name, FileName string
	reading        roster.Options
	Entries        []string
	Random         int
	Fresh          bool // the random entries are drawn again for each run

	Path     string // at which the file was found
	Contents []byte // its contents
	Loaded   *roster.File
}

func (f *Field) keys() []key {
	return []key{
		{"name", label(&f.Name)},
		{"file", words(&f.FileName)},
		{"sheet", words(&f.reading.Sheet)},
		{"columns", words(&f.reading.Columns)},
		{"encoding", words(&f.reading.Encoding)},
		{"entries", wordList(&f.Entries)},
		{"random", whole(&f.Random, 1, limit.Entries)},
		{"fresh", yesNo(&f.Fresh)},
	}
}

func parseField(table tomlfile.Table) (*Field, error) {
	f := &Field{Table: table}
	if err := cmp.Or(fill(table.Pairs, f.keys()), require(table, "name")); err != nil {
		return nil, err
	}
	switch {
	case slices.Contains(Sides, f.Name):
		return nil, At(f.Table, "name", fmt.Errorf("%s already means something to a measure; choose another name", text.Quote(f.Name)))
	case f.FileName == "" && f.Entries == nil && f.Random == 0:
		return nil, errors.New(`this [[field]] needs the key "file", "entries" or "random"`)
	case f.FileName == "" && f.reading != roster.Options{}:
		return nil, errors.New(`sheet, columns and encoding say how to read a file, and this [[field]] has none`)
	case f.Fresh && f.Random == 0:
		return nil, At(f.Table, "fresh", errors.New("fresh draws the random entries again for each run, and this [[field]] has none"))
	}
	return f, nil
}

// load takes in the field's file, if it has one, and keeps its bytes for the folder.
func (f *Field) load(locate func(*Field) string) error {
	if f.FileName == "" {
		return nil
	}
	f.Path = locate(f)
	file, err := os.Open(f.Path)
	if err != nil {
		return At(f.Table, "file", err)
	}
	defer file.Close()
	var raw bytes.Buffer
	f.Loaded, err = roster.Load(f.FileName, io.TeeReader(file, &raw), f.reading)
	f.Contents = raw.Bytes()
	return At(f.Table, "file", err)
}

// FindField returns the place of a field in the file. An error offers the others as well.
func (file *File) FindField(name string, others ...string) (int, error) {
	names := slices.Clone(others)
	for i, f := range file.Fields {
		if names = append(names, f.Name); f.Name == name {
			return i, nil
		}
	}
	if len(names) == 0 {
		return 0, fmt.Errorf("there is no [[field]] with the name %s", text.Quote(name))
	}
	return 0, text.Unknown("field", name, names)
}

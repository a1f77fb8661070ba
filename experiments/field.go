package experiments

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// A field is a [[field]]: named entries to evolve against, start from or measure by.
type field struct {
	table      tomlfile.Table
	name, file string
	reading    roster.Options
	entries    []string
	random     int
	fresh      bool // the random entries are drawn again for each run

	path   string // at which the file was found
	raw    []byte // its contents
	loaded *roster.File
}

func (f *field) keys() []key {
	return []key{
		{"name", label(&f.name)},
		{"file", words(&f.file)},
		{"sheet", words(&f.reading.Sheet)},
		{"columns", words(&f.reading.Columns)},
		{"encoding", words(&f.reading.Encoding)},
		{"entries", wordList(&f.entries)},
		{"random", whole(&f.random, 1, limit.Entries)},
		{"fresh", yesNo(&f.fresh)},
	}
}

func parseField(table tomlfile.Table) (*field, error) {
	f := &field{table: table}
	if err := cmp.Or(fill(table.Pairs, f.keys()), require(table, "name")); err != nil {
		return nil, err
	}
	switch {
	case slices.Contains(sides, f.name):
		return nil, at(f.table, "name", fmt.Errorf("%s already means something to a measure; choose another name", text.Quote(f.name)))
	case f.file == "" && f.entries == nil && f.random == 0:
		return nil, errors.New(`this [[field]] needs the key "file", "entries" or "random"`)
	case f.file == "" && f.reading != roster.Options{}:
		return nil, errors.New(`sheet, columns and encoding say how to read a file, and this [[field]] has none`)
	case f.fresh && f.random == 0:
		return nil, at(f.table, "fresh", errors.New("fresh draws the random entries again for each run, and this [[field]] has none"))
	}
	return f, nil
}

// load takes in the field's file, if it has one, and keeps its bytes for the folder.
func (f *field) load(locate func(*field) string) error {
	if f.file == "" {
		return nil
	}
	f.path = locate(f)
	file, err := os.Open(f.path)
	if err != nil {
		return at(f.table, "file", err)
	}
	defer file.Close()
	var raw bytes.Buffer
	f.loaded, err = roster.Load(f.file, io.TeeReader(file, &raw), f.reading)
	f.raw = raw.Bytes()
	return at(f.table, "file", err)
}

// givenEntries returns the field's entries that are not random, under one game's rules.
func givenEntries[E any](e *Experiment, f *field, game *games.Capabilities[E]) ([]E, error) {
	var entries []E
	if f.loaded != nil {
		read, err := roster.Read(f.loaded, game)
		if err != nil {
			return nil, at(f.table, "file", err)
		}
		entries = read.Entries()
		addOnce(&e.layouts, read.Layout)
		addOnce(&e.warnings, read.Notes...)
		if len(read.Rejected) > 0 {
			first := read.Rejected[0]
			e.rejection = cmp.Or(e.rejection, fmt.Errorf("%s: line %d: %s", f.file, first.Line, first.Reason))
			addOnce(&e.warnings, fmt.Sprintf("%s: %s skipped, the first on line %d: %s", f.file, text.Count(len(read.Rejected), "row", "rows"), first.Line, first.Reason))
		}
	}
	for _, notation := range f.entries {
		entry, err := game.Parse(notation)
		if err != nil {
			return nil, at(f.table, "entries", fmt.Errorf("entry %s: %w", text.Quote(notation), err))
		}
		entries = append(entries, entry)
	}
	return entries, at(f.table, "random", limit.Check("the entries of a field", len(entries)+f.random, 1, limit.Entries))
}

// addOnce keeps a file that is read under several rules from being reported again.
func addOnce(notes *[]string, more ...string) {
	for _, note := range more {
		if !slices.Contains(*notes, note) {
			*notes = append(*notes, note)
		}
	}
}

// findField returns the place of a field in the file. An error offers the others as well.
func (e *Experiment) findField(name string, others ...string) (int, error) {
	names := slices.Clone(others)
	for i, f := range e.fields {
		if names = append(names, f.name); f.name == name {
			return i, nil
		}
	}
	if len(names) == 0 {
		return 0, fmt.Errorf("there is no [[field]] with the name %s", text.Quote(name))
	}
	return 0, text.Unknown("field", name, names)
}

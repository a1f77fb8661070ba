// Package roster reads entry files as people save them, for any game.
//
// [Open] or [Load] takes in a file: CSV, TSV, plain text, a Markdown table,
// JSON or an xlsx workbook. [Read] then works out which of its columns hold the
// entries and the names. Where a file can be read in two ways that give
// different entries, Read stops and names the [Options] field that settles it.
package roster

import "github.com/contender/contender/games/roster/internal/infer"

// Options settle what a file leaves open. The zero value works everything out.
type Options struct {
	// Sheet is the worksheet to read, by name or by number from 1.
	Sheet string
	// Columns lists the columns that hold an entry, in order, by heading,
	// letter or number from 1: "Strategy", "B-K" or "11-2".
	Columns string
	// NameColumn is the column that holds names, or "none".
	NameColumn string
	// Header is the header's line, from 1, or "none".
	Header string
	// Encoding names the text's encoding, such as "shift_jis" or "windows-1250".
	Encoding string
	// Decimal is the decimal mark, '.' or ',', which decides what 1,500 is.
	Decimal byte
	// Keep chooses among one person's entries.
	Keep Keep
	// Deadline leaves out the rows with a later timestamp, before Keep chooses. It is a date,
	// for the end of that day, or a date and a time. Without a zone it is in the timestamps' own.
	Deadline string
	// HideEntries keeps entries out of names, reasons and errors, as when one is typed in the wrong column.
	HideEntries bool
	// Strict makes an invalid row an error.
	Strict bool
	// Workers is the most goroutines that read a long file; 0 means one per core. What is read does not depend on it.
	Workers int
}

func (o Options) needsSenders() bool { return o.Keep != KeepAll || o.Deadline != "" }

func (o Options) layout() infer.Options {
	return infer.Options{Columns: o.Columns, NameColumn: o.NameColumn, Header: o.Header, Decimal: o.Decimal}
}

// Keep chooses among the valid rows of one person, who is known by id or,
// failing that, by e-mail address or, failing that, by name.
type Keep int

// The ways to choose.
const (
	KeepAll     Keep = iota // every row; repeated names are numbered
	KeepLast                // the latest by timestamp, or without one the last in the file
	KeepLastRow             // the last in the file, whatever the timestamps say
)

// A Roster is what a file holds for one game.
type Roster[E any] struct {
	// Entrants are the valid rows, in the file's order. There is at least one.
	Entrants []Entrant[E]
	// Rejected are the invalid and late rows, in the file's order.
	Rejected []Rejection
	// Layout says in one line how the file was read. Like each note, it starts with the file's name.
	Layout string
	// Notes are warnings, a line each.
	Notes []string
}

// An Entrant is a valid row.
type Entrant[E any] struct {
	// Name is unique in its roster and holds no e-mail address. A row without
	// one is called after its line, as "line 7".
	Name  string
	Entry E
	// Line is where the row starts, from 1. In a workbook it is the row's number.
	Line int
	// Size and Lines come from the optional columns of those names. They are 0 if not given.
	Size, Lines int
	// Team comes from an optional "team" column beside the names.
	Team string
}

// A Rejection is a row that is left out.
type Rejection struct {
	Line   int    `json:"line"`
	Reason string `json:"reason"`
	// Name is whose row it is, if the row says.
	Name string `json:"name"`
	// Late says that the row is valid, but was sent after [Options].Deadline.
	Late bool `json:"late,omitempty"`
}

// Entries returns the entrants' entries.
func (r *Roster[E]) Entries() []E {
	entries := make([]E, len(r.Entrants))
	for i := range r.Entrants {
		entries[i] = r.Entrants[i].Entry
	}
	return entries
}

// Package infer finds a game's entries in rows of cells.
//
// [NewPlan] samples the first rows of each way to split a file, finds the
// header, and tries each candidate layout against the game's own notation.
// [Plan.Scan] then reads every row by the layout that found the most entries,
// and sorts the rows into entries, invalid rows and filler: the titles, notes
// and totals that are passed over.
//
// Each type builds on the one before. A header gives each column a role. A sample
// is a table's header and first rows. A layout says where in a row the entry is.
// A candidate is a layout tried on a sample, and a Plan is the best candidate.
package infer

import (
	"errors"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster/internal/grid"
)

// A Game is all that this package knows of one.
type Game struct {
	Name string // in lower case
	// Parse says why text is not an entry. If it is one, it becomes the current entry.
	Parse func(text string) error
	// Current returns the last entry parsed, in canonical notation.
	Current func() string
	// Columns is the count of numbers in an entry, or 0 if it is not a list of numbers.
	Columns int
	// OwnValues is set if the columns are worth something other than 1, 2, 3 and so on.
	OwnValues bool
	Headings  games.Headings
	// Players are the built-in players, as [games.PlayerNamer] lists them.
	Players []string
}

// Options are those of package roster that bear on where the entries are.
type Options struct {
	Columns, NameColumn, Header string
	Decimal                     byte
}

// NumberedColumns returns n if the entries, of whatever game, are under a
// header that numbers their columns from 1 to n, and otherwise 0.
func NumberedColumns(sheets []grid.Sheet, options Options) int {
	unknown := &Game{Parse: func(string) error { return errors.ErrUnsupported }}
	found := 0
	for _, sheet := range sheets {
		for _, table := range sheet.Tables {
			s, err := newSample(table, unknown, options)
			if err != nil || s.isUnconfirmed() {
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

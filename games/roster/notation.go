package roster

import (
	"errors"
	"slices"

	"github.com/contender/contender/games"
)

// A notation is all that the reader knows of a game.
type notation interface {
	// parse says why text is not an entry. If it is one, it becomes the current entry.
	parse(text string) error
	// current returns the last entry parsed, in canonical notation.
	current() string
	// columns is the count of numbers in an entry, or 0 if it is not a list of numbers.
	columns() int
	// valuesCount reports whether the nth number of an entry is worth n points, if numbers have values at all.
	valuesCount() bool
}

type gameNotation[E any] struct {
	game  *games.Capabilities[E]
	info  games.Info
	entry E
}

func (n *gameNotation[E]) parse(text string) error {
	entry, err := n.game.Parse(text)
	if err == nil {
		n.entry = entry
	}
	return err
}

func (n *gameNotation[E]) current() string { return n.game.Format(n.entry) }
func (n *gameNotation[E]) columns() int    { return max(n.info.Columns, 0) }

func (n *gameNotation[E]) valuesCount() bool {
	resizer := n.game.Resizer
	if resizer == nil {
		return true
	}
	counting := resizer.Resize(n.columns())
	return !slices.ContainsFunc(n.info.Rules.Settings, func(s games.Setting) bool { return s.Key == counting.Key && s != counting })
}

// unknownGame stands in while the rules are still to be chosen.
type unknownGame struct{}

func (unknownGame) parse(string) error { return errors.ErrUnsupported }
func (unknownGame) current() string    { return "" }
func (unknownGame) columns() int       { return 0 }
func (unknownGame) valuesCount() bool  { return true }

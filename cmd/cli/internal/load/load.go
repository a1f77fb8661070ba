// Package load opens a game under the rule flags, and reads entry files for it
// under the input flags. It sees to it that every game it opens is closed.
package load

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/rulefile"
	"github.com/contender/contender/internal/text"
)

// A Loader holds those flags, and the game that is open. It closes one game
// before it opens the next, since a game may hold what only one can have.
type Loader struct {
	ctx     context.Context // ends the reading of files
	console *console.Console
	kinds   []Kind
	workers *int // the flag
	rules   ruleFlags
	input   inputFlags

	closeOpen func() error // nil if no game is open
	unclosed  error        // every failure to close so far
	noted     []string     // what the games opened so far have told the user
}

// New returns a loader for a program's games. It reads *workers only once the flags are set. The caller closes it.
func New(ctx context.Context, c *console.Console, kinds []Kind, workers *int) *Loader {
	return &Loader{ctx: ctx, console: c, kinds: kinds, workers: workers}
}

// A Kind is a games.Kind with its entry type hidden.
type Kind struct {
	Name, Summary string
	RuleSets      []string
	Parameters    []games.Parameter
	Protocol      string
	// reads reports whether most of a file's rows are valid under a rule set.
	reads func(l *Loader, set string, file *roster.File) bool
}

// KindOf hides a kind's entry type.
func KindOf[E any](kind games.Kind[E]) Kind {
	return Kind{kind.Name, kind.Summary, kind.RuleSets, kind.Parameters, kind.Protocol, func(l *Loader, set string, file *roster.File) bool {
		game, err := Open(l, kind, games.RuleChoice{Set: set})
		if err != nil {
			return false
		}
		read, err := readEntries(l, file, game)
		return err == nil && len(read.Entrants) > len(read.Rejected)
	}}
}

// Find returns the index of the kind that a name, in any case, stands for.
func (l *Loader) Find(name string) (int, error) {
	for i, kind := range l.kinds {
		if strings.EqualFold(kind.Name, name) {
			return i, nil
		}
	}
	return 0, text.Unknown("game", name, l.Names())
}

// Names lists the games.
func (l *Loader) Names() (names []string) {
	for _, kind := range l.kinds {
		names = append(names, kind.Name)
	}
	return names
}

// Open returns a game under the chosen rules. It can be used until the loader
// opens another, or is closed.
func Open[E any](l *Loader, kind games.Kind[E], choice games.RuleChoice) (*games.Capabilities[E], error) {
	l.closeGame()
	game, err := kind.Load(choice)
	if err != nil {
		return nil, err
	}
	l.closeOpen = func() error { return rulefile.Close(game) }
	for _, note := range game.Info.Notes {
		if !slices.Contains(l.noted, note) {
			l.noted = append(l.noted, note)
			l.console.Note("%s", note)
		}
	}
	return game, nil
}

// Close closes the game that is open, and returns every failure to close one.
func (l *Loader) Close() error {
	l.closeGame()
	return l.unclosed
}

func (l *Loader) closeGame() {
	if l.closeOpen != nil {
		l.unclosed, l.closeOpen = errors.Join(l.unclosed, l.closeOpen()), nil
	}
}

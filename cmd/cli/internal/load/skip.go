package load

import (
	"fmt"
	"strings"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/text"
)

// HideEntries has files read so that their names, reasons and errors show no entry.
func (l *Loader) HideEntries() { l.input.HideEntries = true }

// Check reads one file, and leaves its rejected rows for the caller to tell of. If the
// error is only that too few rows are valid, it returns the file too.
func Check[E any](l *Loader, kind games.Kind[E], path string) (*games.Capabilities[E], File[E], error) {
	game, opened, err := openFiles(l, kind, ToPlay, 0, []string{path})
	if err != nil {
		return nil, File[E]{}, err
	}
	read, err := readEntries(l, opened[0], game)
	if err == nil {
		tellHowRead(l, read)
	}
	for i := 0; read != nil && i < len(read.Rejected); i++ {
		read.Rejected[i].Reason = console.AsFlags(read.Rejected[i].Reason)
	}
	return game, File[E]{Roster: read, Name: opened[0].Name()}, l.explain(err, opened[0], KindOf(kind))
}

// Skip warns of a file's rows that are left out, or with --strict returns the first
// invalid one as an error. It rewrites their reasons to name flags, for JSON and published files.
func (l *Loader) Skip(name string, rows []roster.Rejection) error {
	var invalid []roster.Rejection
	var late []string
	for i, row := range rows {
		if rows[i].Reason = console.AsFlags(row.Reason); row.Late {
			late = append(late, fmt.Sprintf("line %d%s", row.Line, whose(row)))
		} else {
			invalid = append(invalid, rows[i])
		}
	}
	if len(invalid) > 0 && l.input.Strict {
		return fmt.Errorf("%s: line %d: %s; mend it, or leave out --strict to skip it", name, invalid[0].Line, invalid[0].Reason)
	}
	if l.warnOfInvalid(name, invalid); len(late) > 0 {
		l.console.Warn("%s: left out for missing the deadline: %s", name, strings.Join(late, ", "))
	}
	return nil
}

func whose(row roster.Rejection) string {
	if row.Name == "" {
		return ""
	}
	return " (" + text.Quote(row.Name) + ")"
}

func (l *Loader) warnOfInvalid(name string, rows []roster.Rejection) {
	const mostListed = 10
	inAll := text.Count(len(rows), "row", "rows")
	if l.console.Quiet && len(rows) > 1 {
		l.console.Warn("%s: %s skipped, of which the first is line %d: %s", name, inAll, rows[0].Line, rows[0].Reason)
		return
	}
	for _, r := range rows[:min(mostListed, len(rows))] {
		l.console.Warn("%s: line %d skipped: %s%s", name, r.Line, r.Reason, whose(r))
	}
	if len(rows) > mostListed {
		l.console.Warn("%s: %s skipped in all; --json lists them", name, inAll)
	}
}

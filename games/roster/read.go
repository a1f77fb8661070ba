package roster

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster/internal/infer"
	"github.com/contender/contender/games/roster/internal/people"
	"github.com/contender/contender/internal/parallel"
)

// Read finds a game's entries in a file. An invalid row is left out and listed
// in Rejected. It is an error if the file is ambiguous, has no valid row or is
// over 90% invalid, or with [Options].Strict has any invalid row. With those
// errors, and if every row is late, it also returns what it read.
func Read[E any](file *File, game games.Game[E]) (_ *Roster[E], err error) {
	defer parallel.Recover(&err)
	if file == nil || file.document == nil {
		return nil, errors.New("roster.Read needs a File from Open or Load")
	}
	r := &reader[E]{file: file, game: games.CapabilitiesOf(game)}
	if r.game.PlayerNamer != nil {
		r.players = r.game.PlayerNamer.Players()
	}
	if err := r.read(); errors.As(err, new(tooFewValid)) {
		r.nameEveryone()
		return &r.Roster, file.wrap(err)
	} else if err != nil {
		return nil, file.wrap(err)
	}
	return &r.Roster, nil
}

// tooFewValid is the error for a file whose rows were read, and were not good enough.
type tooFewValid struct{ error }

// A reader fills a Roster.
type reader[E any] struct {
	Roster[E]
	file    *File
	game    *games.Capabilities[E]
	players []string // the game's built-in players
	parsed  E        // the last entry parsed
	plan    infer.Plan
	scan    *infer.Scan
	senders []people.Submission // one for each entrant, if the options need them
}

func (r *reader[E]) read() (err error) {
	options := r.file.options
	if r.plan, err = infer.NewPlan(r.file.sheets, r.notation(), options.layout()); err != nil {
		return err
	}
	if r.scanPieces(); r.scan == nil {
		lines := max(strings.Count(r.file.raw, "\n"), strings.Count(r.file.raw, "\r")) + 1
		r.Entrants = make([]Entrant[E], 0, r.plan.ExpectedRows(lines))
		if r.scan, err = r.plan.Scan(options.needsSenders(), r.accept); err != nil {
			return err
		}
	}
	for _, rejection := range r.scan.Rejected {
		r.Rejected = append(r.Rejected, Rejection{Line: rejection.Line, Reason: rejection.Reason, Name: rejection.Name})
	}
	if r.dropAverages(); options.HideEntries {
		r.hideEntries()
	}
	if err := r.checkRejected(); err != nil {
		return err
	}
	if options.Deadline != "" {
		if err := r.dropLate(); err != nil {
			return err
		}
	}
	if r.scan.ByDivision {
		r.mergeDivisions()
	} else if options.Keep != KeepAll {
		if err := r.keepLatest(); err != nil {
			return err
		}
	}
	r.nameEveryone()
	r.checkEncoding()
	for _, warning := range r.scan.Warnings.Notes() {
		r.note("%s", warning)
	}
	r.Layout = r.file.say(r.scan.Describe(r.file.document, len(r.Entrants)))
	return nil
}

func (r *reader[E]) note(format string, args ...any) {
	r.Notes = append(r.Notes, r.file.say(fmt.Sprintf(format, args...)))
}

// notation returns the game without its type of entry.
func (r *reader[E]) notation() *infer.Game {
	info := r.game.Info
	game := &infer.Game{Name: strings.ToLower(info.Name), Columns: max(info.Columns, 0), Headings: info.Headings, Players: r.players}
	game.Current = func() string { return r.game.Format(r.parsed) }
	game.Parse = func(text string) error {
		entry, err := r.game.Parse(text)
		if err == nil {
			r.parsed = entry
		}
		return err
	}
	if r.game.Resizer != nil {
		counting := r.game.Resizer.Resize(game.Columns)
		game.OwnValues = info.Rules.Script.Text != "" || slices.ContainsFunc(info.Rules.Settings, func(s games.Setting) bool { return s.Key == counting.Key && s != counting })
	}
	return game
}

func (r *reader[E]) accept(row infer.Record) {
	entrant := Entrant[E]{Name: row.Name, Entry: r.parsed, Line: row.Line, Size: row.Size, Lines: row.Lines, Team: row.Team}
	if entrant.Name == "" && r.players != nil {
		entrant.Name = r.playerName(r.game.Format(r.parsed))
	}
	r.Entrants = append(r.Entrants, entrant)
	if r.file.options.needsSenders() {
		r.senders = append(r.senders, row.Submission)
	}
}

// dropAverages passes over the rows of averages at the end, which under some rules are valid entries.
func (r *reader[E]) dropAverages() {
	players := len(r.Entrants)
	for players > 0 && r.plan.NamedLikeSummary(r.Entrants[players-1].Name) {
		players--
	}
	if players == len(r.Entrants) {
		return
	}
	entries := make([]string, len(r.Entrants))
	for i := range entries {
		entries[i] = r.game.Format(r.Entrants[i].Entry)
	}
	for i := len(entries) - 1; i >= players; i-- {
		if line := r.Entrants[i].Line; infer.Summarises(entries[i], entries[:players]) {
			r.scan.PassOver(line)
			r.Entrants = slices.Delete(r.Entrants, i, i+1)
			r.senders = slices.DeleteFunc(r.senders, func(s people.Submission) bool { return s.Line == line })
		} else {
			r.scan.Warnings.Add("taken for an entry, though it is named like a total; delete it if it is one", line)
		}
	}
}

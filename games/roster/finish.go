package roster

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/text"
)

// dropFooter turns the notes and totals at the end of the file into filler.
func (r *reader[E]) dropFooter() {
	for _, rejection := range r.Rejected[len(r.Rejected)-r.footer:] {
		r.skipped = append(r.skipped, rejection.Line)
	}
	r.Rejected = r.Rejected[:len(r.Rejected)-r.footer]

	// Under some rules a row of averages is a valid entry.
	players := len(r.Entrants)
	for players > 0 && r.Entrants[players-1].Name != "" && isSummary(&grid.Row{Cells: []string{r.Entrants[players-1].Name}}) {
		players--
	}
	if players == len(r.Entrants) || r.layout.shape != numberCells {
		return
	}
	entries := make([]string, len(r.Entrants))
	for i := range entries {
		entries[i] = r.game.game.Format(r.Entrants[i].Entry)
	}
	for i := len(entries) - 1; i >= players; i-- {
		if line := r.Entrants[i].Line; summarises(entries[i], entries[:players]) {
			r.skipped, r.Entrants = append(r.skipped, line), slices.Delete(r.Entrants, i, i+1)
			r.senders = slices.DeleteFunc(r.senders, func(s sender) bool { return s.line == line })
		} else {
			r.warnings.add(perhapsSummary, line)
		}
	}
}

// finish settles who is who, and says how the file was read.
func (r *reader[E]) finish() error {
	var notes []string
	switch {
	case r.details.divided:
		r.mergeDivisions()
	case r.file.options.Keep != KeepAll:
		note, err := r.keepLatest()
		if err != nil {
			return err
		}
		notes = append(notes, note)
	}
	duplicates := nameEveryone(r.Entrants)
	if duplicates != "" && r.file.options.Keep == KeepAll {
		duplicates += "; --keep last takes each person's latest entry"
	}
	notes = append(notes, duplicates, r.encodingNote())
	for _, note := range append(notes, r.warnings.notes()...) {
		if note != "" {
			r.Notes = append(r.Notes, r.file.say(note))
		}
	}
	r.Layout = r.file.say(r.describe())
	return nil
}

// mergeDivisions keeps one row for an entrant who played in several divisions of a league.
func (r *reader[E]) mergeDivisions() {
	seen := map[[2]string]bool{}
	r.Entrants = slices.DeleteFunc(r.Entrants, func(e Entrant[E]) bool {
		key := [2]string{e.Name, r.game.game.Format(e.Entry)}
		repeated := seen[key] && e.Name != ""
		seen[key] = true
		return repeated
	})
}

func (r *reader[E]) keepLatest() (note string, err error) {
	if !slices.ContainsFunc(r.senders, func(s sender) bool { return s.name != "" || s.email != "" }) {
		return "no row has a name or an e-mail address, so --keep leaves them all; name the column with --name-column", nil
	}
	kept, err := latest(r.senders, r.details.time >= 0 && r.file.options.Keep == KeepLast)
	if err != nil {
		return "", err
	}
	for _, group := range people(slices.Concat(r.senders, r.failed)) {
		if last := group[len(group)-1]; group[0] < len(r.senders) && last >= len(r.senders) {
			r.warnings.add(validKept, r.failed[last-len(r.senders)].line)
		}
	}
	var dropped []int
	for i, k := 0, 0; i < len(r.Entrants); i++ {
		if k < len(kept) && kept[k] == i {
			r.Entrants[k] = r.Entrants[i]
			k++
		} else {
			dropped = append(dropped, r.Entrants[i].Line)
		}
	}
	if r.Entrants = r.Entrants[:len(kept)]; len(dropped) > 0 {
		note = listLines(dropped) + ": left out for a later entry by the same person"
	}
	return note, nil
}

// encodingNote warns of a guessed encoding that has made nonsense of a name.
func (r *reader[E]) encodingNote() string {
	if !r.file.document.Guessed {
		return ""
	}
	for _, e := range r.Entrants {
		// Western names have few accented letters together; other scripts, misread, have little else.
		if wide := len(e.Name) - utf8.RuneCountInString(e.Name); 2*wide > utf8.RuneCountInString(e.Name) {
			return fmt.Sprintf("the text is not UTF-8, and as %s line %d is named %s; if that is wrong, give --encoding, such as windows-1251, shift_jis or gbk",
				r.file.document.Encoding, e.Line, text.Quote(e.Name))
		}
	}
	return ""
}

func (r *reader[E]) describe() string {
	form := []string{r.file.describeForm(r.plan.table, r.plan.sheet)}
	if r.layout.mark == ',' {
		form = append(form, "decimal commas")
	}
	if r.layout.blankZero {
		form = append(form, "empty cells as 0")
	} else if r.layout.dashZero {
		form = append(form, "dashes as 0")
	}
	description := fmt.Sprintf("read %s (%s) %s", text.Count(len(r.Entrants), "entry", "entries"), strings.Join(form, ", "), r.layout.describe())
	if len(r.details.name) > 0 && r.layout.shape != typedLine {
		labels := make([]string, len(r.details.name))
		for i, column := range r.details.name {
			labels[i] = r.layout.header.label(column)
		}
		description += ", names in " + strings.Join(labels, " and ")
	}
	if r.captions != nil {
		description += ", each under its name"
	}
	if slices.Sort(r.skipped); len(r.skipped) > 0 {
		description += "; passed over " + listLines(r.skipped)
	}
	return description
}

// listLines returns "line 3" or "lines 3, 5, 8 and 2 more".
func listLines(lines []int) string {
	const shown = 5
	parts := make([]string, min(len(lines), shown))
	for i := range parts {
		parts[i] = strconv.Itoa(lines[i])
	}
	switch list := strings.Join(parts, ", "); {
	case len(lines) == 1:
		return "line " + list
	case len(lines) > shown:
		return fmt.Sprintf("lines %s and %d more", list, len(lines)-shown)
	default:
		return "lines " + list
	}
}

// A warning is something odd about a row that was read all the same.
type warning string

const (
	commentedOut   warning = "taken for a comment, though it holds a valid entry"
	perhapsHeader  warning = "taken for an entry, though it counts like a header; if it is one, give its line with --header"
	perhapsSummary warning = "taken for an entry, though it is named like a total; delete it if it is one"
	unclosedQuote  warning = "a quote is opened and never closed, so it was read as an ordinary character"
	swallowedRow   warning = "a quoted cell runs on over what looks like another entry; check that its quote closes where it should"
	badCount       warning = "the size or the lines are not a whole number above 0, and were left out"
	validKept      warning = "invalid, so a valid entry by the same person is kept"
)

// warnings gathers the lines of each warning, so that each is given once.
type warnings map[warning][]int

func (w *warnings) add(what warning, line int) {
	if *w == nil {
		*w = warnings{}
	}
	(*w)[what] = append((*w)[what], line)
}

func (w warnings) notes() []string {
	var notes []string
	for what, lines := range w {
		slices.Sort(lines)
		notes = append(notes, listLines(slices.Compact(lines))+": "+string(what))
	}
	slices.Sort(notes)
	return notes
}

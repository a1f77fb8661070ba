package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/text"
)

// Timed reports whether the rows have timestamps.
func (s *Scan) Timed() bool { return s.others.time >= 0 }

// Headings returns the cells of the header, if there is one.
func (p Plan) Headings() []string { return p.header.Cells }

// Describe says in one line how a document's entries were read.
func (s *Scan) Describe(document *grid.Document, entries int) string {
	form := document.Describe(s.plan.table, s.plan.sheet)
	if s.layout.mark == ',' {
		form += ", decimal commas"
	}
	if s.layout.blankZero {
		form += ", empty cells as 0"
	} else if s.layout.dashZero {
		form += ", dashes as 0"
	}
	description := fmt.Sprintf("read %s (%s) %s", text.Count(entries, "entry", "entries"), form, s.layout.describe())
	if len(s.others.name) > 0 && s.layout.shape != typedLine {
		joint := ", names in "
		for _, column := range s.others.name {
			description, joint = description+joint+s.layout.header.label(column), " and "
		}
	}
	if s.namesAbove != nil {
		description += ", each under its name"
	}
	if len(s.passedOver) > 0 {
		description += "; passed over " + ListLines(s.passedOver)
	}
	return description
}

// ListLines sorts lines, and returns "line 3" or "lines 3, 5, 8 and 2 more".
func ListLines(lines []int) string {
	const shown = 5
	slices.Sort(lines)
	list := strings.ReplaceAll(strings.Trim(fmt.Sprint(lines[:min(len(lines), shown)]), "[]"), " ", ", ")
	switch {
	case len(lines) == 1:
		return "line " + list
	case len(lines) > shown:
		return fmt.Sprintf("lines %s and %d more", list, len(lines)-shown)
	}
	return "lines " + list
}

// A Warning is something odd about a row that was read all the same.
type Warning string

const (
	commentedOut    Warning = "taken for a comment, though it holds a valid entry"
	perhapsHeader   Warning = "taken for an entry, though it counts like a header; if it is one, give its line with Options.Header"
	perhapsHeadings Warning = "taken for an invalid row, as nothing shows that it is a header; if it is one, give its line with Options.Header"
	perhapsTitle    Warning = "taken for an invalid row, as nothing shows that it is a title; if it is one, put a blank line under it"
	hiddenRow       Warning = "hidden in the workbook, but read like any other row; delete it to leave it out"
	unclosedQuote   Warning = "a quote is opened and never closed, so it was read as an ordinary character"
	swallowedRow    Warning = "a quoted cell runs on over what looks like another entry; check that its quote closes where it should"
	badCount        Warning = "the size or the lines are not a whole number above 0, and were left out"
)

// Warnings gathers the lines of each warning, so that each is given once.
type Warnings map[Warning][]int

// Add warns of a line.
func (w Warnings) Add(what Warning, line int) {
	if lines := w[what]; len(lines) == 0 || lines[len(lines)-1] != line {
		w[what] = append(lines, line)
	}
}

// Notes returns each warning with its lines.
func (w Warnings) Notes() []string {
	var notes []string
	for what, lines := range w {
		notes = append(notes, ListLines(lines)+": "+string(what))
	}
	slices.Sort(notes)
	return notes
}

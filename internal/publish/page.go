package publish

import (
	"fmt"
	"io"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/plots"
)

func (r *Results) writePage(w io.Writer) error {
	page := plots.Report{Title: r.title, Summary: r.summary, Result: r.headline, Settings: r.settings, Command: r.command}
	for _, table := range r.withRejected(r.tables) {
		page.Sections = append(page.Sections, section(scoreFirst(table)))
	}
	page.Sections = slices.Insert(page.Sections, 1, append([]plots.Section{{Heading: "Charts", Figures: r.figures}}, r.extras...)...)
	if r.explorer != nil {
		var err error
		if page.Script, err = r.explorer.script(); err != nil {
			return err
		}
	}
	return page.Write(w)
}

func section(table games.Section) plots.Section {
	s := plots.Section{Heading: table.Title, Text: table.Notes}
	if len(table.Rows) > limit.PageRows {
		s.Text = append([]string{fmt.Sprintf("The first %d rows of %d; the other formats have them all.", limit.PageRows, len(table.Rows))}, s.Text...)
	}
	s.Tables = []plots.Table{{Header: table.Header, Rows: table.Rows[:min(len(table.Rows), limit.PageRows)]}}
	return s
}

// scoreFirst moves the score of standings next to the name, and the entry to
// the end, so that a narrow screen shows what the table is ranked by.
func scoreFirst(table games.Section) games.Section {
	wins := slices.Index(table.Header, "wins")
	score := max(slices.Index(table.Header, "score"), slices.Index(table.Header, "rating"))
	afterName := slices.Index(table.Header, "name") + 1
	if afterName == 0 || wins < afterName || score < wins {
		return table
	}
	move := func(row []string) []string {
		return slices.Concat(row[:afterName], row[score:score+1], row[wins:score], row[score+1:], row[afterName:wins])
	}
	table.Header, table.Rows = move(table.Header), slices.Clone(table.Rows)
	for i, row := range table.Rows {
		table.Rows[i] = move(row)
	}
	return table
}

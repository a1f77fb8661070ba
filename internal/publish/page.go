package publish

import (
	"fmt"
	"io"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/plots"
)

func (r *Results) writePage(w io.Writer) error {
	page := plots.Report{Title: r.title, Summary: r.summary, Result: r.headline, Settings: r.settings, Command: r.command}
	charts := plots.Section{Heading: "Charts", Figures: r.figures}
	// Under a long table, nobody would find the charts.
	short := len(r.tables[0].Rows) <= 2*leaders
	if !short {
		page.Sections = append(page.Sections, charts)
	}
	for i, table := range r.withRejected(r.tables) {
		if page.Sections = append(page.Sections, section(scoreFirst(table))); i == 0 && short {
			page.Sections = append(page.Sections, charts)
		}
	}
	return page.Write(w)
}

func section(table games.Section) plots.Section {
	const mostRows = 10_000 // a browser struggles with more
	s := plots.Section{Heading: table.Title, Text: table.Notes}
	if len(table.Rows) > mostRows {
		s.Text = append([]string{fmt.Sprintf("The first %d rows of %d; the other formats have them all.", mostRows, len(table.Rows))}, s.Text...)
	}
	s.Tables = []plots.Table{{Header: table.Header, Rows: table.Rows[:min(len(table.Rows), mostRows)]}}
	return s
}

// scoreFirst moves the score of standings next to the name, and the entry to
// the end, so that a narrow screen shows what the table is ranked by.
func scoreFirst(table games.Section) games.Section {
	entry := slices.Index(table.Header, "entry")
	score := max(slices.Index(table.Header, "score"), slices.Index(table.Header, "rating"))
	if entry < 0 || score < entry {
		return table
	}
	move := func(row []string) []string {
		return slices.Concat(row[:entry], row[score:score+1], row[entry+1:score], row[score+1:], row[entry:entry+1])
	}
	table.Header, table.Rows = move(table.Header), slices.Clone(table.Rows)
	for i, row := range table.Rows {
		table.Rows[i] = move(row)
	}
	return table
}

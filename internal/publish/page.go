package publish

import (
	"fmt"
	"io"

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
		if page.Sections = append(page.Sections, section(table)); i == 0 && short {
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

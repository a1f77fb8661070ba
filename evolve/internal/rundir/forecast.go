package rundir

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// Prospects are the findings of a run for a forecast contest.
type Prospects struct {
	outlook.Summary
	// Spreads holds the field's 10th, 25th, 50th, 75th and 90th percentile of each trait.
	Spreads [][5]float64 `json:"spreads,omitempty"`
	// The first entry met some of the field and was beaten by some. Threats are the strongest of those.
	Met      int      `json:"met"`
	BeatenBy int      `json:"beaten_by"`
	Threats  []string `json:"threats,omitempty"`
}

// forecastReport rewrites a finished run's page for an entrant, who cares little how the search went.
func (s savedRun) forecastReport(report plots.Report) plots.Report {
	p, best := s.Findings.Prospects, s.Findings.Best[0]
	first, table := p.Entries[0], s.Contest.Table(p.Summary, p.Entries...)
	report.Title = "A forecast for " + Title(s.Game, s.Rules)
	report.Summary = fmt.Sprintf("Against %s, the entry below comes first in %s of simulated contests, and usually in place %d to %d of %d.",
		s.fieldName(), text.Chance(first.First), first.Low, first.High, s.Contest.Entrants+1)
	report.Result = []plots.Fact{{Name: "Entry", Value: best.Entry}, {Name: "Chance of first", Value: table.Rows[0][0]},
		{Name: "Chance of the top tenth", Value: table.Rows[0][1]}, {Name: "Likely place", Value: table.Rows[0][2] + " (80% interval: " + table.Rows[0][3] + ")"}}

	entries := plots.Table{Header: slices.Concat([]string{"choice", "entry"}, table.Header, []string{"fitness"})}
	for i, f := range s.Findings.Best {
		entries.Rows = append(entries.Rows, slices.Concat([]string{strconv.Itoa(i + 1), f.Entry}, table.Rows[i], []string{fitnessText(f)}))
	}
	notes := append(table.Notes, fmt.Sprintf("The entries are the best found, ordered by how often they come first or close. Fitness is %s against the whole model (%s).", s.Score, best.Method))
	if s.Findings.Hurried {
		notes = append(notes, hurriedNote)
	}
	report.Sections = []plots.Section{{Heading: "The outlook", Text: append(notes, s.Findings.Remarks...), Tables: []plots.Table{entries}}}
	if len(p.Spreads) > 0 && s.Findings.BestTraits != nil {
		report.Sections = append(report.Sections, s.fieldSection())
	}
	report.Sections = append(report.Sections, s.threatsSection(), plots.Section{Heading: "The search", Figures: []plots.Figure{s.fitnessFigure()}})
	report.Sections = append(report.Sections, s.mapSections()...)
	return report
}

func (s savedRun) fieldSection() plots.Section {
	traits, unit, _ := s.charted()
	ours, field := plots.Series{Name: "the entry"}, plots.Series{Name: "the field's median", Band: "its middle 80%"}
	table := plots.Table{
		Caption: "Percentiles of the modelled field: at the 75th, three quarters have that much or less.",
		Header:  []string{"", "the entry", "10th", "25th", "median", "75th", "90th"},
	}
	var names []string
	for _, t := range traits {
		spread, row := s.Findings.Prospects.Spreads[t], []string{s.traitName(t), text.Number(s.Findings.BestTraits[t], 2)}
		for _, value := range spread {
			row = append(row, text.Number(value, 2))
		}
		names, table.Rows, ours.Y = append(names, row[0]), append(table.Rows, row), append(ours.Y, s.Findings.BestTraits[t])
		field.Low, field.Y, field.High = append(field.Low, spread[0]), append(field.Y, spread[2]), append(field.High, spread[4])
	}
	return plots.Section{Heading: "The field to expect", Tables: []plots.Table{table}, Figures: []plots.Figure{{
		Name: entryChart, Caption: "The first entry beside the modelled field.",
		Chart: plots.Bars{Title: "The entry and the field to expect", Y: plots.Axis{Label: unit}, Names: names, Series: []plots.Series{ours, field}},
	}}}
}

func (s savedRun) threatsSection() plots.Section {
	p := s.Findings.Prospects
	section := plots.Section{Heading: "What would beat it", Text: []string{
		fmt.Sprintf("The first entry met %d of the modelled entries, and lost to %d (%s).", p.Met, p.BeatenBy, text.Chance(float64(p.BeatenBy)/float64(max(p.Met, 1)))),
	}}
	if len(p.Threats) > 0 {
		threats := plots.Table{Caption: "The strongest of those. If you expect many entries like these, choose another.", Header: []string{"entry"}}
		for _, threat := range p.Threats {
			threats.Rows = append(threats.Rows, []string{threat})
		}
		section.Tables = append(section.Tables, threats)
	}
	cells := s.Contest.Table(p.Summary, p.Scenarios...)
	scenarios := plots.Table{
		Caption: "Its outlook in each scenario. Keen entrants work at their entries or, after past rounds, adapt to them.",
		Header:  append([]string{"scenario", "its chance", "keen entrants"}, cells.Header...),
	}
	for k, scenario := range s.Contest.Scenarios[:min(len(s.Contest.Scenarios), len(p.Scenarios))] {
		if p.Scenarios[k].Median > 0 {
			scenarios.Rows = append(scenarios.Rows, append([]string{scenario.Name, text.Chance(scenario.Chance), text.Percent(scenario.Keen)}, cells.Rows[k]...))
		}
	}
	section.Tables = append(section.Tables, scenarios)
	return section
}

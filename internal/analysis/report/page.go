package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/analysis"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// MainChart is the name of the chart that stands for the whole analysis.
const MainChart = "survivors"

// Page returns the report. Its settings follow the ones given.
func (v View) Page(game string, settings []plots.Fact, command string) plots.Report {
	page := plots.Report{
		Title: "A " + game + " field", Summary: strings.Join(v.Intro(), " "), Command: command,
		Result: []plots.Fact{
			{Name: "Types", Value: strconv.Itoa(len(v.last().Types))},
			{Name: "First in the long run", Value: label(v.met(v.Leaders(1, byLongRun.share)[0]))},
		},
		Sections: []plots.Section{v.typesSection(), v.survivalSection(), v.circlesSection(), v.playedSection()},
		Settings: append(settings, plots.Fact{Name: "Moran population", Value: strconv.Itoa(v.Population)}, plots.Fact{Name: "Intensity", Value: fmt.Sprint(v.Intensity)}),
	}
	if v.hasEquilibrium() {
		page.Result = append(page.Result, plots.Fact{Name: "Entries in the equilibrium", Value: strconv.Itoa(v.support())})
	}
	if v.Ladder != nil {
		page.Result = append(page.Result, plots.Fact{Name: "Ladder", Value: text.Percent(*v.Ladder)})
	}
	return page
}

func tableOf(s games.Section) plots.Table {
	return plots.Table{Caption: s.Title, Header: s.Header, Rows: s.Rows}
}

// Played returns what one field played, from [analysis.Describe].
func (v View) Played() plots.Section {
	types := plots.Table{Caption: "The main types", Header: []string{"share", "typical entry"}}
	for _, t := range v.last().Types {
		types.Rows = append(types.Rows, []string{share(t.Share), v.Types[t.Type-1]})
	}
	section := v.playedSection()
	section.Tables = append([]plots.Table{types}, section.Tables...)
	return section
}

// playedSection has the commonest entries and the traits.
func (v View) playedSection() plots.Section {
	section := plots.Section{Heading: "What the field played"}
	for r, name := range v.roundNames() {
		if round := v.Rounds[r]; len(round.Commonest) == 0 {
			section.Text = append(section.Text, "No entry in "+name+" was sent twice.")
		} else {
			section.Tables = append(section.Tables, tableOf(commonestTable("The commonest entries in "+name, round)))
		}
	}
	if traits := len(v.last().Traits); traits > 0 {
		table := tableOf(v.traitsTable())
		table.Caption = "Traits in " + v.roundNames()[len(v.Rounds)-1]
		caption := "The share of entrants at each value. A long tail of under 2% is cut off."
		if traits > mostHistograms {
			caption += fmt.Sprintf(" These are the first %d traits of %d.", mostHistograms, traits)
		}
		section.Tables, section.Figures = append(section.Tables, table), []plots.Figure{{Name: "traits", Chart: v.histograms(), Caption: caption}}
	}
	return section
}

func (v View) typesSection() plots.Section {
	section := plots.Section{
		Heading: "The main types",
		Text:    []string{"Each entry belongs to the type whose typical entry it is most like. A type's payoff is its mean against the whole field. It beats the types that it takes more from than they take from it."},
		Tables:  []plots.Table{tableOf(v.typesTable())},
		Figures: []plots.Figure{{Name: "type-leads", Chart: v.typeLeads(), Caption: "Each row's mean payoff against each column, less the column's against the row."}},
	}
	section.Tables[0].Caption = ""
	if len(v.Rounds) > 1 {
		section.Text = append(section.Text, "The types are found from all the rounds together, so that they can be followed from one to the next.")
		section.Tables = append(section.Tables,
			tableOf(v.typesByRound("Share, round by round", func(t analysis.Type) string { return share(t.Share) })),
			tableOf(v.typesByRound("Payoff, round by round", func(t analysis.Type) string { return v.payoff(t.Fitness) })))
		section.Figures = append([]plots.Figure{{Name: "types", Chart: v.typeShares(), Caption: "How each type's share moved."}}, section.Figures...)
	}
	return section
}

func (v View) survivalSection() plots.Section {
	table := v.survivorsTable(10)
	section := plots.Section{
		Heading: table.Title, Text: table.Notes, Tables: []plots.Table{{Header: table.Header, Rows: table.Rows}},
		Findings: []plots.Fact{
			{Name: "Equilibrium", Value: "The most even mix of these entries that none of them beats."},
			{Name: "Replicator", Value: "Starting from the field, each entry spreads as fast as its payoff is above the mean. This is its share, averaged over time."},
			{Name: "Long run", Value: fmt.Sprintf("A population of %d all play one entry, until a rare mutant takes over. This is the share of the time that it spends at each.", v.Population)},
		},
		Figures: []plots.Figure{
			{Name: MainChart, Chart: v.survivorShares(), Caption: "The leaders by each measure."},
			{Name: "replicator", Chart: v.replicator(), Caption: "Each point is the mean since the one before, so late cycles are smoothed. In a unit of time, the greatest possible advantage multiplies a share by e."},
			{Name: "fixation", Chart: v.fixation(), Caption: fmt.Sprintf("The chance that one mutant takes over, among the leaders in the long run. With no advantage it is 1 in %d.", v.Population)},
		},
	}
	if !v.hasEquilibrium() {
		section.Findings = section.Findings[1:]
	}
	return section
}

func (v View) circlesSection() plots.Section {
	section := plots.Section{
		Heading: "Ladder and circles", Text: v.ladder(),
		Figures: []plots.Figure{{Name: "payoffs", Chart: v.payoffs(), Caption: "Each row's payoff against each column, with self-play on the diagonal. Entries go type by type, the best of each first."}},
	}
	if v.Ladder != nil {
		section.Text = append(section.Text, "The ladder is the part of the squared leads that one rating for each entry explains. Where a narrow win counts as much as a wide one, even a strict pecking order is only about two thirds ladder, but it has no circles. If coins decided, a quarter of the threes would be circles.")
	}
	if len(v.Circles) > 0 {
		table := plots.Table{Caption: "Circles among the leaders in the long run", Header: []string{"this entry", "beats this", "which beats this, which beats the first"}}
		for _, c := range v.Circles {
			table.Rows = append(table.Rows, c[:])
		}
		section.Tables = []plots.Table{table}
	}
	return section
}

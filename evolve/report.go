package evolve

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// report returns a run's page, which holds all of its charts.
func (s savedRun) report() plots.Report {
	reached := len(s.History) - 1
	report := plots.Report{
		Title:    "Evolving " + gameTitle(s.Game, s.Rules),
		Summary:  fmt.Sprintf("This run has reached generation %d of %d. Resume it for its result.", reached, s.Settings.Generations),
		Sections: []plots.Section{{Heading: "How it evolved", Figures: s.progressFigures()}},
		Settings: s.settingFacts(),
	}
	if len(s.Command) > 0 {
		report.Command = text.Command(slices.Concat(s.Command, []string{"--generations", strconv.Itoa(max(reached, 1))})...)
	}
	if s.Findings == nil {
		return report
	}
	report.Sections[0].Figures = append(report.Sections[0].Figures, s.championsFigure())
	if curves := s.curvesFigures(); curves != nil {
		report.Sections = append(report.Sections, plots.Section{Heading: "The rules", Figures: curves})
	}
	report.Summary = fmt.Sprintf("This run bred %s.", text.Count(reached, "generation", "generations"))
	if len(s.Findings.Best) > 0 {
		best := s.Findings.Best[0]
		report.Summary = fmt.Sprintf("The best entry found in %s scores %s (%s) against %s.",
			text.Count(reached, "generation", "generations"), fitnessText(best), s.Score, s.panelName())
		report.Result = []plots.Fact{
			{Name: "Best entry found", Value: best.Entry},
			{Name: "Fitness", Value: fitnessText(best)},
			{Name: "Method", Value: best.Method},
		}
		report.Sections = slices.Insert(report.Sections, 0, s.bestSection())
	}
	return report
}

func fitnessText(f Finalist[string]) string { return text.Fitness(f.Fitness, f.Margin) }

func (s savedRun) bestSection() plots.Section {
	table := plots.Table{Header: []string{"place", "entry", "fitness", "method"}}
	for i, f := range s.Findings.Best {
		table.Rows = append(table.Rows, []string{strconv.Itoa(i + 1), f.Entry, fitnessText(f), f.Method})
	}
	notes := []string{"Each is a different idea, scored again after the search. A sampled fitness has its 95% interval."}
	if !s.Settings.meetsField() {
		notes = append(notes, "They were chosen to beat these opponents, so their fitness compares them with each other. Expect less against other people's entries.")
	}
	if s.Findings.Hurried {
		notes = append(notes, "Time ran out during the final, so only its leader is shown. Resuming the run, or the command below, holds the final in full.")
	}
	return plots.Section{
		Heading: "The best entries",
		Text:    notes,
		Tables:  []plots.Table{table},
		Figures: s.bestFigures(),
	}
}

// opponentsName says whom entries met for their fitness.
func (s savedRun) opponentsName() string {
	switch s.Settings.Opponents {
	case Field:
		return "the field"
	case Both:
		return "the field and each other"
	}
	return "each other"
}

// panelName says whom the finalists were scored against.
func (s savedRun) panelName() string {
	count := text.Count(s.Findings.OpponentCount, "entry", "entries")
	if s.Settings.meetsField() {
		return cmp.Or(s.FieldLabel, "the field") + ", " + count
	}
	return count + " that evolved in the run, listed in " + opponentsFile
}

// settingFacts lists what the run was made from, under the names that run.json uses.
func (s savedRun) settingFacts() []plots.Fact {
	facts := []plots.Fact{{Name: "game", Value: gameTitle(s.Game, s.Rules)}}
	for field, value := range reflect.ValueOf(s.Settings).Fields() {
		key, optional := strings.CutSuffix(field.Tag.Get("json"), ",omitempty")
		if value.IsZero() && (optional || value.Kind() == reflect.Pointer) {
			continue
		}
		facts = append(facts, plots.Fact{Name: strings.ReplaceAll(key, "_", " "), Value: fmt.Sprint(reflect.Indirect(value))})
	}
	for _, input := range s.Inputs {
		facts = append(facts, plots.Fact{Name: "input", Value: input.Name + ", SHA-256 " + input.SHA256})
	}
	return facts
}

// comparison returns a page that sets runs side by side. Each game has its own
// panels, as their scores are on different scales.
func comparison(names []string, runs []savedRun) plots.Report {
	overlay := func(title string, label func(savedRun) string, shown func(savedRun) bool, figure func(*Record) float64) (panels plots.Panels) {
		var kinds []string
		for i, s := range runs {
			if !shown(s) {
				continue
			}
			kind := s.Game + label(s)
			if !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
				panels = append(panels, plots.Lines{Title: title + ", " + s.Game, X: generationAxis, Y: plots.Axis{Label: label(s)}})
			}
			at := slices.Index(kinds, kind)
			lines := panels[at].(plots.Lines)
			lines.Series = append(lines.Series, s.series(names[i], figure))
			panels[at] = lines
		}
		return panels
	}
	fitness := slices.Concat(
		overlay("Best fitness", func(s savedRun) string { return s.Score }, func(s savedRun) bool { return !s.Settings.Unranked }, bestOf),
		overlay("Population against the yardstick", func(s savedRun) string { return s.MatchScore }, func(s savedRun) bool { return s.Settings.measured() }, yardstickOf))
	diversity := overlay("Diversity", func(savedRun) string { return "mean distance" }, func(savedRun) bool { return true }, diversityOf)

	section := plots.Section{Tables: []plots.Table{comparisonTable(names, runs)}}
	if len(fitness) > 0 {
		section.Figures = []plots.Figure{{Name: fitnessChart, Chart: fitness,
			Caption: "Fitness compares runs that met the same field; the yardstick, runs under the same rules."}}
	}
	section.Figures = append(section.Figures, plots.Figure{Name: diversityChart, Chart: diversity, Caption: "The mean distance between two entries of a generation."})
	return plots.Report{Title: fmt.Sprintf("%d runs compared", len(runs)), Sections: []plots.Section{section}}
}

func comparisonTable(names []string, runs []savedRun) plots.Table {
	table := plots.Table{Header: []string{"run", "game", "model", "seed", "population", "generations", "best entry", "fitness"}}
	for i, s := range runs {
		entry, fitness := "", ""
		if s.Findings != nil && len(s.Findings.Best) > 0 {
			entry, fitness = s.Findings.Best[0].Entry, fitnessText(s.Findings.Best[0])
		}
		table.Rows = append(table.Rows, []string{
			names[i], gameTitle(s.Game, s.Rules), string(s.Settings.Model), fmt.Sprint(s.Seed),
			strconv.Itoa(s.Settings.Population), strconv.Itoa(len(s.History) - 1), entry, fitness,
		})
	}
	return table
}

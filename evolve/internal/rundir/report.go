package rundir

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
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
		Title:    "Evolving " + Title(s.Game, s.Rules),
		Summary:  fmt.Sprintf("This run has reached generation %d of %d. Resume it for its result.", reached, s.shown.Generations),
		Sections: append(s.mapSections(), plots.Section{Heading: "How it evolved", Figures: s.progressFigures()}),
		Settings: s.settingFacts(),
	}
	if len(s.Command) > 0 {
		report.Command = text.Command(slices.Concat(s.Command, []string{"--generations", strconv.Itoa(max(reached, 1))})...)
	}
	if s.Findings == nil {
		return report
	}
	if s.Findings.Prospects != nil && s.Contest != nil {
		return s.forecastReport(report)
	}
	progress := &report.Sections[len(report.Sections)-1]
	progress.Figures = append(progress.Figures, s.championsFigure())
	if curves := s.curvesFigures(); curves != nil {
		report.Sections = append(report.Sections, plots.Section{Heading: "The rules", Figures: curves})
	}
	report.Summary = fmt.Sprintf("This run bred %s.", text.Count(reached, "generation", "generations"))
	if s.Findings.Matches > 0 {
		report.Settings = append(report.Settings, plots.Fact{Name: "matches played", Value: fmt.Sprintf("%d, of which %d selected entries", s.Findings.Matches, s.History[reached].Matches)})
	}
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

const hurriedNote = "Time ran out during the final, so only its leader is shown. Resuming the run, or the command below, redoes the final ranking."

func fitnessText(f Finalist) string { return text.Fitness(f.Fitness, f.Margin) }

func (s savedRun) bestSection() plots.Section {
	table := plots.Table{Header: []string{"place", "entry", "fitness", "method"}}
	for i, f := range s.Findings.Best {
		table.Rows = append(table.Rows, []string{strconv.Itoa(i + 1), f.Entry, fitnessText(f), f.Method})
	}
	notes := []string{"These are the best found, not proved the best. Each is a different idea, and its method says how it was scored after the search. A sampled fitness has its 95% interval."}
	if !s.shown.meetsField() {
		notes = append(notes, "They were chosen to beat these opponents, so their fitness compares them with each other. Expect less against other people's entries.")
	}
	if s.Findings.Hurried {
		notes = append(notes, hurriedNote)
	}
	return plots.Section{
		Heading: "The best entries",
		Text:    append(notes, s.Findings.Remarks...),
		Tables:  []plots.Table{table},
		Figures: s.bestFigures(),
	}
}

// opponentsName says whom entries met for their fitness.
func (s savedRun) opponentsName() string {
	switch s.shown.Opponents {
	case "field":
		return "the field"
	case "both":
		return "the field and each other"
	}
	return "each other"
}

func (s savedRun) fieldName() string { return cmp.Or(s.FieldLabel, "the field") }

// panelName says whom the finalists were scored against.
func (s savedRun) panelName() string {
	count := text.Count(s.Findings.OpponentCount, "entry", "entries")
	if s.shown.meetsField() {
		return s.fieldName() + ", " + count
	}
	return count + " that evolved in the run, listed in " + opponentsFile
}

// settingFacts lists what the run was made from, under the names that run.json uses.
func (s savedRun) settingFacts() []plots.Fact {
	facts := []plots.Fact{{Name: "game", Value: Title(s.Game, s.Rules)}}
	// The settings are one flat object, which is read by tokens to keep its order.
	settings := json.NewDecoder(bytes.NewReader(s.Settings))
	settings.UseNumber()
	for _, err := settings.Token(); err == nil && settings.More(); {
		key, _ := settings.Token() // if this fails, so does the next
		var value json.Token
		if value, err = settings.Token(); value != nil {
			facts = append(facts, plots.Fact{Name: strings.ReplaceAll(fmt.Sprint(key), "_", " "), Value: fmt.Sprint(value)})
		}
	}
	for _, input := range s.Inputs {
		facts = append(facts, plots.Fact{Name: "input", Value: input.Name + ", SHA-256 " + input.SHA256})
	}
	return facts
}

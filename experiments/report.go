package experiments

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/experiments/internal/stats"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// report returns the page that tells the whole experiment, verdicts first.
func (r *Result) report() plots.Report {
	f := r.store
	report := plots.Report{Title: cmp.Or(f.title, f.name), Summary: f.question, Settings: r.settings(), Command: f.command()}
	if len(r.Claims) > 0 {
		report.Summary = strings.TrimSpace(report.Summary + " " + r.verdicts())
		report.Sections = append(report.Sections, r.claimsSection())
	}
	for _, study := range r.studySections() {
		section := plots.Section{Heading: study.Title, Text: study.Notes}
		if len(study.Rows) > 0 {
			section.Tables = []plots.Table{{Header: study.Header, Rows: study.Rows}}
		}
		report.Sections = append(report.Sections, section)
	}
	if figures := r.figures(); len(figures) > 0 {
		report.Sections = append(report.Sections, plots.Section{Heading: "Charts", Figures: figures})
	}
	report.Sections = append(report.Sections, plots.Section{Heading: "Measures", Tables: append(r.endings(), r.glossary()...)})
	if len(r.Comparisons) > 0 {
		report.Sections = append(report.Sections, r.comparisonsSection())
	}
	return report
}

func (r *Result) claimsSection() plots.Section {
	table := plots.Table{Header: []string{"claim", "verdict"}} // two columns fit a phone
	for _, f := range r.Claims {
		table.Rows = append(table.Rows, []string{f.credited(), strings.ToUpper(string(f.Verdict)) + ": " + r.evidence(f)})
	}
	method := "A claim holds if the whole 95% interval across runs lies within its bounds, does not hold if none of it does, and is otherwise inconclusive."
	if r.hasStudy() {
		method += " A study's figures are judged as they stand, even from one run; its notes say which are exact and which sampled."
	}
	return plots.Section{Heading: "Claims", Text: []string{method}, Tables: []plots.Table{shorten(table, "claims.csv")}}
}

func (r *Result) glossary() []plots.Table {
	table := plots.Table{Caption: "What they are:", Header: []string{"measure", "unit", "meaning"}}
	for _, c := range r.store.columns() {
		if c.about != "" {
			table.Rows = append(table.Rows, []string{c.name, c.unit, c.about})
		}
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return []plots.Table{table}
}

func (r *Result) comparisonsSection() plots.Section {
	table := plots.Table{Header: []string{"measure", "arm", "less", "difference", "adjusted p", "effect g"}}
	for _, c := range r.Comparisons {
		p := spellP(c.AdjustedP)
		if c.Test == stats.NoTest {
			p = ""
		}
		table.Rows = append(table.Rows, []string{c.Measure, c.Arm, c.Versus, c.Difference.String(), p, spellEffect(c.Effect)})
	}
	const method = "Welch's t-test, or an exact permutation test where neither arm varies, with p adjusted by Holm's method among the " +
		"comparisons on one measure. Hedges' g is the difference in standard deviations between runs."
	return plots.Section{Heading: "Arms compared", Text: []string{method}, Tables: []plots.Table{shorten(table, "comparisons.csv")}}
}

// settings lists what all arms share, then what each has of its own.
func (r *Result) settings() []plots.Fact {
	f := r.store
	facts := []plots.Fact{
		{Name: "source", Value: f.credit},
		{Name: "game", Value: f.game},
		{Name: "runs an arm", Value: strconv.Itoa(f.Runs)},
		{Name: "seed", Value: strconv.FormatUint(uint64(f.Seed), 10)},
	}
	shared := f.arms[0].facts()
	for _, a := range f.arms[1:] {
		own := a.facts()
		shared = slices.DeleteFunc(shared, func(fact plots.Fact) bool { return !slices.Contains(own, fact) })
	}
	facts = append(facts, shared...)
	for _, a := range f.arms[:min(len(f.arms), mostRows)] {
		var own []string
		for _, fact := range a.facts() {
			if !slices.Contains(shared, fact) {
				own = append(own, fact.Name+": "+fact.Value)
			}
		}
		if len(own) > 0 {
			facts = append(facts, plots.Fact{Name: "arm " + text.Quote(a.name), Value: strings.Join(own, "; ")})
		}
	}
	return facts
}

// facts lists the arm's rules, the main settings in force and whatever else its keys set.
func (a *arm) facts() []plots.Fact {
	var facts []plots.Fact
	add := func(name, value string) {
		if !slices.ContainsFunc(facts, func(f plots.Fact) bool { return f.Name == name }) {
			facts = append(facts, plots.Fact{Name: name, Value: value})
		}
	}
	add("rules", a.lab.rules().String())
	if a.study != "" {
		add("study", a.study)
		return facts
	}
	s := a.settings
	add("model", string(s.Model))
	add("population", strconv.Itoa(s.Population))
	if a.budget == 0 {
		add("generations", strconv.Itoa(s.Generations))
	}
	if s.Model == evolve.Gladiatorial {
		add("events", strconv.Itoa(s.Events))
	} else {
		add("elite", strconv.Itoa(*s.Elite))
		add("sample", strconv.Itoa(s.Sample))
		add("repeats", strconv.Itoa(s.Repeats))
	}
	if s.Model == evolve.Generational {
		add("selection", strconv.Itoa(s.Selection))
	}
	if s.Model == evolve.Generational || s.Model == evolve.Gladiatorial {
		add("crossover_rate", cell(*s.CrossoverRate))
		add("mutation_rate", cell(*s.MutationRate))
	}
	for _, pair := range a.pairs {
		if !strings.HasPrefix(pair.Key, rulePrefix) {
			add(pair.Key, pair.String())
		}
	}
	return facts
}

package experiments

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/internal/stats"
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
	report.Sections = append(report.Sections, r.championsSection(), plots.Section{Heading: "Measures", Tables: append(r.endings(), r.glossary()...)})
	if len(r.Comparisons) > 0 {
		report.Sections = append(report.Sections, r.comparisonsSection())
	}
	return report
}

func (r *Result) claimsSection() plots.Section {
	method := "A claim holds if the whole 95% interval across runs lies within its bounds, does not hold if none of it does, and is otherwise inconclusive."
	if r.hasStudy() {
		method += " A study's figures are judged as they stand, even from one run; its notes say which are exact and which sampled."
	}
	section := plots.Section{Heading: "Claims", Text: []string{method}}
	for _, f := range r.Claims[:min(len(r.Claims), mostRows)] {
		verdict := strings.ToUpper(string(f.Verdict[:1])) + string(f.Verdict[1:])
		section.Findings = append(section.Findings, plots.Fact{Name: verdict + ": " + f.credited(), Value: r.evidence(f)})
	}
	if len(r.Claims) > mostRows {
		section.Text = append(section.Text, "These are the first "+strconv.Itoa(mostRows)+"; claims.csv has them all.")
	}
	return section
}

// championsSection shows what evolved, as entries: the first few runs of each arm.
func (r *Result) championsSection() plots.Section {
	table := plots.Table{Header: []string{"run", "entry"}}
	if len(r.tallies) > 1 {
		table.Header = slices.Insert(table.Header, 0, "arm")
	}
	for _, t := range r.tallies {
		for run, champion := range t.champions[:min(len(t.champions), max(1, shownChampions/len(r.tallies)))] {
			row := []string{t.name, strconv.Itoa(run + 1), champion}
			table.Rows = append(table.Rows, row[len(row)-len(table.Header):])
		}
	}
	if len(table.Rows) == 0 {
		return plots.Section{}
	}
	about := "The entry that each of the first runs ended with: its champion or, where gladiators were not ranked, its last winner. runs.csv has every run's."
	return plots.Section{Heading: "What evolved", Text: []string{about}, Tables: []plots.Table{shorten(table, "runs.csv")}}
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

func (r *Result) settings() []plots.Fact {
	f := r.store
	return append([]plots.Fact{
		{Name: "source", Value: f.credit},
		{Name: "game", Value: f.game},
		{Name: "runs an arm", Value: strconv.Itoa(f.Runs)},
		{Name: "seed", Value: strconv.FormatUint(uint64(f.Seed), 10)},
	}, f.armFacts()...)
}

// armFacts lists what all arms share, then what each has of its own.
func (e *Experiment) armFacts() []plots.Fact {
	shared := e.arms[0].facts()
	for _, a := range e.arms[1:] {
		own := a.facts()
		shared = slices.DeleteFunc(shared, func(fact plots.Fact) bool { return !slices.Contains(own, fact) })
	}
	facts := slices.Clone(shared)
	for _, a := range e.arms[:min(len(e.arms), mostRows)] {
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

package experiments

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/experiments/internal/stats"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// mostRows bounds a table in a report. The CSV files have every row.
const mostRows = 300

// String returns the estimate as "10.70 ± 0.31", or "0.10 (0.01 to 0.32)" if it is lopsided, to the precision that its interval warrants.
func (e Estimate) String() string {
	margin := (e.High - e.Low) / 2
	switch {
	case e.Runs == 0:
		return ""
	case margin == 0:
		return text.Number(e.Mean, decimalsFor(e.Mean, 4))
	}
	decimals := decimalsFor(margin, 2)
	spell := func(x float64) string { return strconv.FormatFloat(x, 'f', decimals, 64) }
	if lopsided := math.Abs(e.High-e.Mean-margin) > margin/100; lopsided {
		return fmt.Sprintf("%s (%s to %s)", spell(e.Mean), spell(e.Low), spell(e.High))
	}
	return spell(e.Mean) + " ± " + spell(margin)
}

// decimalsFor returns the decimals that show so many significant digits of x.
func decimalsFor(x float64, digits int) int {
	const most = 6
	decimals := digits - 1
	for x = math.Abs(x); x >= 10 && decimals > 0; x /= 10 {
		decimals--
	}
	for ; x < 1 && decimals < most; x *= 10 {
		decimals++
	}
	return decimals
}

func spellP(p float64) string {
	if p < 0.001 {
		return "< 0.001"
	}
	return strconv.FormatFloat(p, 'f', 3, 64)
}

func spellEffect(g *float64) string {
	if g == nil {
		return ""
	}
	return strconv.FormatFloat(*g, 'f', 1, 64)
}

// evidence says in a line what was measured, and what the claim needs.
func (r *Result) evidence(f Finding) string {
	what := f.Measure
	if f.Versus != "" {
		what += fmt.Sprintf(" in %s less that in %s", text.Quote(f.Arm), text.Quote(f.Versus))
	} else if len(r.Arms) > 1 {
		what += " in " + text.Quote(f.Arm)
	}
	measured := cmp.Or(f.Measured.String(), "undefined")
	if f.Effect != nil {
		measured += fmt.Sprintf(" (p %s, g = %s)", strings.Replace("= "+spellP(*f.P), "= <", "<", 1), spellEffect(f.Effect))
	}
	return fmt.Sprintf("%s is %s; claimed %s", what, measured, f.Wanted)
}

// Sections returns the result for a terminal: the studies' findings, how the
// runs ended, and each claim with its verdict.
func (r *Result) Sections() []games.Section {
	sections := r.studySections()
	for _, ending := range r.endings() {
		sections = append(sections, games.Section{Title: ending.Caption, Header: ending.Header, Rows: ending.Rows})
	}
	if len(r.Claims) == 0 {
		return sections
	}
	claims := games.Section{Title: r.verdicts()}
	for _, f := range r.Claims {
		claims.Rows = append(claims.Rows, []string{string(f.Verdict), fmt.Sprintf("%s (%s)", f.Claim, f.Source)}, []string{"", "  " + r.evidence(f)})
	}
	return append(sections, claims)
}

func (r *Result) studySections() []games.Section {
	var sections []games.Section
	for _, t := range r.tallies {
		if t.first != nil {
			sections = append(sections, t.first.Sections...)
		}
	}
	return sections
}

// endings tabulates how the runs ended, in tables narrow enough for a terminal.
func (r *Result) endings() []plots.Table {
	const mostColumns = 5
	columns := r.store.columns()
	var tables []plots.Table
	switch {
	case len(columns) == 0:
		return nil
	case slices.ContainsFunc(r.tallies, func(t *tally) bool { return t.study != "" }):
		tables = append(tables, r.endingsByRow(columns))
	case len(r.Arms) <= mostColumns:
		tables = append(tables, r.endingsByMeasure(columns))
	default:
		for some := range slices.Chunk(columns, mostColumns) {
			tables = append(tables, r.endingsByArm(some))
		}
	}
	tables[0].Caption = "At the end of a run, mean ± half its 95% interval:"
	if r.store.Runs == 1 {
		tables[0].Caption = "From one run, so without intervals:"
	}
	for i := range tables {
		tables[i] = shorten(tables[i], "summary.csv")
	}
	return tables
}

// endingsByRow suits arms that have few measures in common.
func (r *Result) endingsByRow(columns []column) plots.Table {
	table := plots.Table{Header: []string{"arm", "measure", "value"}}
	for _, a := range r.Arms {
		for _, c := range columns {
			if estimate, ok := a.Final[c.name]; ok {
				table.Rows = append(table.Rows, []string{a.Name, c.name, estimate.String()})
			}
		}
	}
	return table
}

func (r *Result) endingsByMeasure(columns []column) plots.Table {
	table := plots.Table{Header: []string{"measure"}}
	for _, a := range r.Arms {
		table.Header = append(table.Header, a.Name)
	}
	if len(r.Arms) == 1 && r.Arms[0].Name == soleArm {
		table.Header[1] = "value"
	}
	for _, c := range columns {
		row := []string{c.name}
		for _, a := range r.Arms {
			row = append(row, a.Final[c.name].String())
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (r *Result) endingsByArm(columns []column) plots.Table {
	table := plots.Table{Header: append([]string{"arm"}, columnNames(columns)...)}
	for _, a := range r.Arms {
		row := []string{a.Name}
		for _, c := range columns {
			row = append(row, a.Final[c.name].String())
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func shorten(table plots.Table, file string) plots.Table {
	if len(table.Rows) > mostRows {
		table.Caption += fmt.Sprintf(" (the first %d of %d rows; %s has them all)", mostRows, len(table.Rows), file)
		table.Rows = table.Rows[:mostRows]
	}
	return table
}

// verdicts counts them in a sentence.
func (r *Result) verdicts() string {
	var counts []string
	for _, v := range []struct {
		Verdict
		one, many string
	}{{Holds, "holds", "hold"}, {DoesNotHold, "does not hold", "do not hold"}, {Inconclusive, "is inconclusive", "are inconclusive"}} {
		if n := len(slices.DeleteFunc(slices.Clone(r.Claims), func(f Finding) bool { return f.Verdict != v.Verdict })); n > 0 {
			counts = append(counts, text.Count(n, v.one, v.many))
		}
	}
	return fmt.Sprintf("Of %s, %s.", text.Count(len(r.Claims), "claim", "claims"), strings.Join(counts, ", "))
}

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
	table := plots.Table{Header: []string{"verdict", "claim", "measured"}}
	for _, f := range r.Claims {
		table.Rows = append(table.Rows, []string{string(f.Verdict), fmt.Sprintf("%s (%s)", f.Claim, f.Source), r.evidence(f)})
	}
	const method = "A claim holds if the whole 95% interval across runs lies within its bounds, does not hold if none of it does, " +
		"and is otherwise inconclusive. A study's figures are computed, and are judged as they stand."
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

// facts lists the arm's rules, the sizes in force and whatever else its keys set.
func (a *arm) facts() []plots.Fact {
	facts := []plots.Fact{{Name: "rules", Value: a.lab.rules().String()}}
	if a.study != "" {
		return append(facts, plots.Fact{Name: "study", Value: a.study})
	}
	facts = append(facts, plots.Fact{Name: "model", Value: string(a.settings.Model)}, plots.Fact{Name: "population", Value: strconv.Itoa(a.settings.Population)})
	if a.budget == 0 {
		facts = append(facts, plots.Fact{Name: "generations", Value: strconv.Itoa(a.settings.Generations)})
	}
	for _, pair := range a.pairs {
		if !strings.HasPrefix(pair.Key, rulePrefix) && !slices.ContainsFunc(facts, func(f plots.Fact) bool { return f.Name == pair.Key }) {
			facts = append(facts, plots.Fact{Name: pair.Key, Value: pair.String()})
		}
	}
	return facts
}

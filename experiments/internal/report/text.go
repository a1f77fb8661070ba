package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/summary"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// mostRows bounds a table in a report. The CSV files have every row.
const mostRows = 300

// Spell returns an estimate as "10.70 ± 0.31", or "0.10 (0.01 to 0.32)" if it is lopsided, to the precision that its interval warrants.
func Spell(e stats.Estimate) string {
	margin := float64((e.High - e.Low) / 2)
	switch {
	case e.Count == 0:
		return ""
	case margin == 0:
		return text.Number(e.Value, decimalsFor(e.Value, 4))
	}
	decimals := decimalsFor(margin, 2)
	spell := func(x float64) string { return strconv.FormatFloat(x, 'f', decimals, 64) }
	if lopsided := math.Abs(e.High-e.Value-margin) > margin/100; lopsided {
		return fmt.Sprintf("%s (%s to %s)", spell(e.Value), spell(e.Low), spell(e.High))
	}
	return spell(e.Value) + " ± " + spell(margin)
}

// spellFinal spells how an arm's runs ended, and says so if only some have a value.
func spellFinal(t *summary.Tally, c spec.Column) string {
	e := t.Final(c.Name).Estimate()
	if e.Count > 0 && e.Count < t.Runs {
		return fmt.Sprintf("%s in %d of %d runs", Spell(e), e.Count, t.Runs)
	}
	return Spell(e)
}

// decimalsFor returns the decimals that show so many significant digits of x.
func decimalsFor(x float64, digits int) int {
	const most = 12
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

// stateP returns "p = 0.012" or "p < 0.001".
func stateP(p float64) string {
	return strings.Replace("p = "+spellP(p), "= <", "<", 1)
}

func spellEffect(g *float64) string {
	if g == nil {
		return ""
	}
	return strconv.FormatFloat(*g, 'f', 1, 64)
}

func credited(f summary.Finding) string { return f.Claim.Text + " (" + f.Claim.Source + ")" }

// evidence says in a line what was measured, and what the claim needs.
func (r Report) evidence(f summary.Finding) string {
	what := f.Claim.Measure
	if f.Claim.Versus != "" {
		what += fmt.Sprintf(" in %s less that in %s", text.Quote(f.Arm), text.Quote(f.Claim.Versus))
	} else if len(r.Arms) > 1 {
		what += " in " + text.Quote(f.Arm)
	}
	measured := cmp.Or(Spell(f.Measured), "undefined")
	if f.Effect != nil {
		measured += fmt.Sprintf(" (%s, g = %s; by ranks %s)", stateP(*f.P), spellEffect(f.Effect), stateP(f.Ranks.P))
	}
	if f.Caveat != "" {
		return fmt.Sprintf("%s is %s; claimed %s; %s", what, measured, f.Claim.Wanted(), f.Caveat)
	}
	return fmt.Sprintf("%s is %s; claimed %s", what, measured, f.Claim.Wanted())
}

// Sections returns the result for a terminal: the studies' findings, how the
// runs ended, and each claim with its verdict.
func (r Report) Sections() []games.Section {
	sections := r.studySections()
	for _, table := range append(r.endings(), r.sizedTable()) {
		if table.Rows != nil {
			sections = append(sections, games.Section{Title: table.Caption, Header: table.Header, Rows: table.Rows})
		}
	}
	if len(r.Findings) == 0 {
		return sections
	}
	claims := games.Section{Title: r.verdicts()}
	for _, f := range r.Findings {
		claims.Rows = append(claims.Rows, []string{string(f.Verdict), credited(f)}, []string{"", "  " + r.evidence(f)})
	}
	return append(sections, claims)
}

// sizedTable shows how the arms differ in settings that the file leaves open. It has no rows if they do not.
func (r Report) sizedTable() plots.Table {
	keys := r.SizedApart()
	if keys == nil {
		return plots.Table{}
	}
	table := plots.Table{
		Caption: "The arms also differ in these settings, which were sized for each. Set them in the file to make them the same:",
		Header:  append([]string{"arm"}, keys...),
	}
	for _, a := range r.Arms {
		row, settings := []string{a.Name}, a.SettingsByKey()
		for _, key := range keys {
			row = append(row, settings[key])
		}
		table.Rows = append(table.Rows, row)
	}
	return shorten(table, "experiment.json")
}

func (r Report) hasStudy() bool {
	return slices.ContainsFunc(r.Tallies, func(t *summary.Tally) bool { return t.Study != "" })
}

func (r Report) studySections() []games.Section {
	var sections []games.Section
	for _, t := range r.Tallies {
		if t.First != nil {
			sections = append(sections, t.First.Sections...)
		}
	}
	return sections
}

// endings tabulates how the runs ended, in tables narrow enough for a terminal.
func (r Report) endings() []plots.Table {
	const mostColumns = 5
	columns := r.Columns()
	var tables []plots.Table
	switch {
	case len(columns) == 0:
		return nil
	case r.hasStudy():
		tables = append(tables, r.endingsByRow(columns))
	case len(r.Arms) <= mostColumns:
		tables = append(tables, r.endingsByMeasure(columns))
	default:
		for some := range slices.Chunk(columns, mostColumns) {
			tables = append(tables, r.endingsByArm(some))
		}
	}
	tables[0].Caption = "At the end of a run, the mean with its 95% interval:"
	if r.Runs == 1 {
		tables[0].Caption = "From one run, so without intervals:"
	}
	for i := range tables {
		tables[i] = shorten(tables[i], "summary.csv")
	}
	return tables
}

// endingsByRow suits arms that have few measures in common.
func (r Report) endingsByRow(columns []spec.Column) plots.Table {
	table := plots.Table{Header: []string{"arm", "measure", "value"}}
	for _, t := range r.Tallies {
		for _, c := range columns {
			if value := spellFinal(t, c); value != "" {
				table.Rows = append(table.Rows, []string{t.Name, c.Name, value})
			}
		}
	}
	return table
}

func (r Report) endingsByMeasure(columns []spec.Column) plots.Table {
	table := plots.Table{Header: []string{"measure"}}
	for _, t := range r.Tallies {
		table.Header = append(table.Header, t.Name)
	}
	if len(r.Arms) == 1 && r.Arms[0].Name == spec.SoleArm {
		table.Header[1] = "value"
	}
	for _, c := range columns {
		row := []string{c.Name}
		for _, t := range r.Tallies {
			row = append(row, spellFinal(t, c))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (r Report) endingsByArm(columns []spec.Column) plots.Table {
	table := plots.Table{Header: append([]string{"arm"}, spec.ColumnNames(columns)...)}
	for _, t := range r.Tallies {
		row := []string{t.Name}
		for _, c := range columns {
			row = append(row, spellFinal(t, c))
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
func (r Report) verdicts() string {
	var counts []string
	for _, v := range []struct {
		summary.Verdict
		one, many string
	}{{summary.Holds, "holds", "hold"}, {summary.DoesNotHold, "does not hold", "do not hold"}, {summary.Inconclusive, "is inconclusive", "are inconclusive"}} {
		if n := len(slices.DeleteFunc(slices.Clone(r.Findings), func(f summary.Finding) bool { return f.Verdict != v.Verdict })); n > 0 {
			counts = append(counts, text.Count(n, v.one, v.many))
		}
	}
	return fmt.Sprintf("Of %s, %s.", text.Count(len(r.Findings), "claim", "claims"), strings.Join(counts, ", "))
}

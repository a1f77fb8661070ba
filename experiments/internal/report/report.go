// Package report presents an experiment's summary: as text for a terminal, as
// CSV tables, and as a page with charts.
package report

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/experiments/internal/summary"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// A Report presents a summary.
type Report struct{ *summary.Summary }

// Publish sums up a finished folder and, unless it is a shard, writes its tables, charts and page.
// It adds to warnings if the charts cannot show some text rightly.
func Publish(ctx context.Context, f *store.Folder, workers int, warnings *[]string) (s *summary.Summary, err error) {
	if f.Shard != (store.Shard{}) {
		return summary.Read(ctx, f, nil)
	}
	if s, err = writeTables(ctx, f); err == nil {
		_, err = gallery.Request{Out: f.Path, Workers: workers, Context: ctx, Warnings: warnings}.Fill(Report{s}.Page())
	}
	return s, err
}

// Page returns the page that tells the whole experiment, verdicts first.
func (r Report) Page() plots.Report {
	page := plots.Report{Title: cmp.Or(r.Title, r.Name), Summary: r.Question, Settings: r.settings()}
	if r.Command != nil {
		page.Command = *r.Command
	}
	if len(r.Findings) > 0 {
		page.Summary = strings.TrimSpace(page.Summary + " " + r.verdicts())
		page.Sections = append(page.Sections, r.claimsSection())
	}
	for _, study := range r.studySections() {
		section := plots.Section{Heading: study.Title, Text: study.Notes}
		if len(study.Rows) > 0 {
			section.Tables = []plots.Table{{Header: study.Header, Rows: study.Rows}}
		}
		page.Sections = append(page.Sections, section)
	}
	if figures := r.figures(); len(figures) > 0 {
		page.Sections = append(page.Sections, plots.Section{Heading: "Charts", Figures: figures})
	}
	page.Sections = append(page.Sections, r.championsSection(), plots.Section{Heading: "Measures", Tables: append(r.endings(), r.glossary()...)})
	if sized := r.sizedTable(); sized.Rows != nil {
		page.Sections = append(page.Sections, plots.Section{Heading: "Other differences between arms", Tables: []plots.Table{sized}})
	}
	if len(r.Comparisons) > 0 {
		page.Sections = append(page.Sections, r.comparisonsSection())
	}
	return page
}

func (r Report) claimsSection() plots.Section {
	method := "A claim holds if the whole 95% interval across runs lies within its bounds, does not hold if none of it does, and is otherwise inconclusive."
	if r.hasStudy() {
		method += " An exact study's figures are judged as they stand, even from one run."
	}
	section := plots.Section{Heading: "Claims", Text: []string{method}}
	for _, f := range r.Findings[:min(len(r.Findings), mostRows)] {
		verdict := strings.ToUpper(string(f.Verdict[:1])) + string(f.Verdict[1:])
		section.Findings = append(section.Findings, plots.Fact{Name: verdict + ": " + credited(f), Value: r.evidence(f)})
	}
	if len(r.Findings) > mostRows {
		section.Text = append(section.Text, "These are the first "+strconv.Itoa(mostRows)+"; claims.csv has them all.")
	}
	return section
}

// championsSection shows what evolved, as entries: the first few runs of each arm.
func (r Report) championsSection() plots.Section {
	table := plots.Table{Header: []string{"run", "entry"}}
	if len(r.Tallies) > 1 {
		table.Header = slices.Insert(table.Header, 0, "arm")
	}
	for _, t := range r.Tallies {
		for run, champion := range t.Champions[:min(len(t.Champions), max(1, summary.ShownChampions/len(r.Tallies)))] {
			row := []string{t.Name, strconv.Itoa(run + 1), champion}
			table.Rows = append(table.Rows, row[len(row)-len(table.Header):])
		}
	}
	if len(table.Rows) == 0 {
		return plots.Section{}
	}
	about := "The entry that each of the first runs ended with: its champion or, where gladiators were not ranked, its last winner. runs.csv has every run's."
	return plots.Section{Heading: "What evolved", Text: []string{about}, Tables: []plots.Table{shorten(table, "runs.csv")}}
}

func (r Report) glossary() []plots.Table {
	table := plots.Table{Caption: "What they are:", Header: []string{"measure", "unit", "meaning"}}
	for _, c := range r.Columns() {
		if c.About != "" {
			table.Rows = append(table.Rows, []string{c.Name, c.Unit, c.About})
		}
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return []plots.Table{table}
}

func (r Report) comparisonsSection() plots.Section {
	table := plots.Table{Header: []string{"measure", "arm", "less", "difference", "adjusted p", "effect g", "adjusted p by ranks", "ahead"}}
	for _, c := range r.Comparisons {
		tests := make([]string, 4)
		if c.Ranks != nil {
			tests = []string{spellP(c.AdjustedP), spellEffect(c.Effect), spellP(c.AdjustedRankP), text.Percent(c.Ranks.Ahead)}
		}
		table.Rows = append(table.Rows, append([]string{c.Measure, c.Arm, c.Versus, Spell(c.Estimate)}, tests...))
	}
	const method = "Welch's t-test; or Fisher's exact test with Newcombe's interval for two shares of runs; or an exact permutation test where " +
		"neither arm varies. Each p is adjusted by Holm's method among the comparisons on one measure. Hedges' g is the difference in standard deviations between runs."
	byRanks := "The test by ranks is Mann and Whitney's, exact for up to " + strconv.Itoa(stats.MostExactRanks) + " runs in the two arms. " +
		"Ahead is the share of pairs of runs in which the first arm's value is the greater, with a tie as a half (Vargha and Delaney's A); ranks.csv has those."
	return plots.Section{Heading: "Arms compared", Text: []string{method, byRanks}, Tables: []plots.Table{shorten(table, "comparisons.csv")}}
}

func (r Report) settings() []plots.Fact {
	return append([]plots.Fact{
		{Name: "source", Value: r.Source},
		{Name: "game", Value: r.Game},
		{Name: "runs per arm", Value: strconv.Itoa(r.Runs)},
		{Name: "seed", Value: strconv.FormatUint(uint64(r.Seed), 10)},
	}, r.armFacts()...)
}

// armFacts lists what all arms share, then what each has of its own.
func (r Report) armFacts() (facts []plots.Fact) {
	shared := r.Arms[0].InForce()
	for _, a := range r.Arms[1:] {
		own := a.InForce()
		shared = slices.DeleteFunc(shared, func(s games.Setting) bool { return !slices.Contains(own, s) })
	}
	for _, s := range shared {
		facts = append(facts, plots.Fact{Name: s.Key, Value: s.Value})
	}
	for _, a := range r.Arms[:min(len(r.Arms), mostRows)] {
		var own []string
		for _, s := range a.InForce() {
			if !slices.Contains(shared, s) {
				own = append(own, s.Key+": "+s.Value)
			}
		}
		if len(own) > 0 {
			facts = append(facts, plots.Fact{Name: "arm " + text.Quote(a.Name), Value: strings.Join(own, "; ")})
		}
	}
	return facts
}

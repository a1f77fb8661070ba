// Package report words and draws an analysis: as a short summary, a page with charts, and CSV files.
package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/analysis"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

// A View is an analysis, ready to be shown.
type View struct{ *analysis.Result }

func (v View) last() analysis.Round { return v.Rounds[len(v.Rounds)-1] }

// met returns the entry in a row of the matrices.
func (v View) met(row int) analysis.Entry { return v.Entries[v.Met[row]] }

// roundNames returns the files' names, without their folders if that tells them apart.
func (v View) roundNames() (names []string) {
	for _, round := range v.Rounds {
		names = append(names, filepath.Base(round.Field))
	}
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		for r, round := range v.Rounds {
			names[r] = fmt.Sprintf("%d: %s", r+1, round.Field)
		}
	}
	return names
}

// Intro says what was analysed, and what kind of number the payoffs are.
func (v View) Intro() []string {
	last := v.last()
	lines := []string{fmt.Sprintf("%s has %s, with %s.", last.Field, text.Count(last.Entrants, "entrant", "entrants"), text.Count(last.Distinct, "distinct entry", "distinct entries"))}
	payoffs := fmt.Sprintf("A payoff is %s per match: %s.", v.Score, v.Method)
	if v.Margin != nil {
		widest := 0.0
		for _, row := range v.Margin {
			widest = max(widest, slices.Max(row))
		}
		payoffs = fmt.Sprintf("A payoff is %s per match: %s, from %d matches a pair, with 95%% intervals of up to ±%s. All that survives is worked out from those estimates, and shares their error.",
			v.Score, v.Method, v.Matches, figure(widest, 2))
	}
	if lines = append(lines, payoffs); v.Representatives > 0 {
		lines = append(lines, fmt.Sprintf("The entries are too many to meet, so a fair sample of %d stand for the rest, each for the narrow type around it. Payoffs and all that survives are among those representatives.", v.Representatives))
	}
	for _, round := range v.Rounds[:len(v.Rounds)-1] {
		if round.Method != v.Method || round.Met < round.Distinct {
			lines = append(lines, fmt.Sprintf("The types' payoffs in %s are %s, among %d of its %d distinct entries.", round.Field, round.Method, round.Met, round.Distinct))
		}
	}
	return lines
}

// Summary returns what is printed.
func (v View) Summary() []games.Section {
	sections := []games.Section{v.typesTable()}
	if common := v.last().Commonest; len(common) > 0 {
		sections[0].Notes = append(sections[0].Notes, fmt.Sprintf("The commonest entry is %s, with %d copies.", common[0].Entry, common[0].Copies))
	}
	survivors := v.survivorsTable(3)
	survivors.Notes = append(survivors.Notes, v.ladder()...)
	if len(v.Circles) > 0 {
		survivors.Notes = append(survivors.Notes, circle(v.Circles[0]))
	}
	if len(v.Rounds) > 1 {
		sections = append(sections, v.typesByRound("Each type's share, round by round", func(t analysis.Type) string { return share(t.Share) }))
	}
	return append(sections, survivors)
}

// figure keeps so many significant digits, and all of a whole number.
func figure(x float64, digits int) string {
	return strconv.FormatFloat(stats.Digits(x, digits), 'f', -1, 64)
}

// payoff keeps the decimals that give the payoffs' span five digits, so that a column lines up.
func (v View) payoff(x float64) string {
	decimals := max(4-stats.Magnitude(v.Span), 0)
	if text.Number(x, decimals) == "0" {
		x = 0 // without a minus
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

func share(x float64) string { return strconv.FormatFloat(100*x, 'f', 1, 64) + "%" }

func typeName(number int) string { return "type " + strconv.Itoa(number) }

// label names an entry on a chart: by its entrant, unless that is only a line's number.
func label(e analysis.Entry) string {
	if strings.HasPrefix(e.Name, "line ") || e.Name == "" {
		return e.Entry
	}
	return e.Name
}

func (v View) typesTable() games.Section {
	table := games.Section{Title: "Types", Header: []string{"type", "share", "typical entry", "payoff", "beats"}}
	for _, t := range v.last().Types {
		var beaten []string
		for _, other := range t.Beats {
			beaten = append(beaten, strconv.Itoa(other))
		}
		table.Rows = append(table.Rows, []string{strconv.Itoa(t.Type), share(t.Share), v.Types[t.Type-1], v.payoff(t.Fitness), text.List(beaten, "and")})
	}
	return table
}

// typesByRound tabulates something about each type in each round that it was played.
func (v View) typesByRound(title string, cell func(analysis.Type) string) games.Section {
	table := games.Section{Title: title, Header: append([]string{"type", "typical entry"}, v.roundNames()...)}
	for kind, typical := range v.Types {
		table.Rows = append(table.Rows, append([]string{strconv.Itoa(kind + 1), typical}, make([]string, len(v.Rounds))...))
	}
	for r, round := range v.Rounds {
		for _, t := range round.Types {
			table.Rows[t.Type-1][2+r] = cell(t)
		}
	}
	return table
}

// A measure is one way to say what survives.
type measure struct {
	name  string
	share func(analysis.Entry) float64
}

var (
	byReplicator = measure{"replicator", func(e analysis.Entry) float64 { return e.Replicator }}
	byLongRun    = measure{"long run", func(e analysis.Entry) float64 { return e.LongRun }}
)

func (v View) hasEquilibrium() bool { return v.Entries[0].Nash != nil }

func (v View) measures() []measure {
	if !v.hasEquilibrium() {
		return []measure{byReplicator, byLongRun}
	}
	return []measure{{"equilibrium", func(e analysis.Entry) float64 { return *e.Nash }}, byReplicator, byLongRun}
}

// survivors returns the entries that are among the first so many by any measure.
func (v View) survivors(most int) (entries []analysis.Entry) {
	var rows []int
	for _, m := range v.measures() {
		for _, row := range v.Leaders(most, m.share) {
			if e := v.met(row); !slices.Contains(rows, row) && (m.share(e) >= 0.0005 || len(rows) == 0) {
				rows, entries = append(rows, row), append(entries, e)
			}
		}
	}
	return entries
}

func (v View) survivorsTable(most int) games.Section {
	table := games.Section{Title: "What survives", Header: []string{"name", "entry", "type", "payoff"}}
	for _, m := range v.measures() {
		table.Header = append(table.Header, m.name)
	}
	for _, e := range v.survivors(most) {
		row := []string{e.Name, e.Entry, strconv.Itoa(e.Type), v.payoff(*e.Fitness)}
		for _, m := range v.measures() {
			row = append(row, share(m.share(e)))
		}
		table.Rows = append(table.Rows, row)
	}
	table.Notes = []string{"There is no equilibrium of leads to give, as the two sides' points do not add up to a constant."}
	if v.hasEquilibrium() {
		table.Notes[0] = fmt.Sprintf("The equilibrium has %s. It is safe against the entries that met here, not against all.", text.Count(v.support(), "entry", "entries"))
	}
	if !v.Settled {
		table.Notes = append(table.Notes, "The replicator's averages did not settle, so they depend on when it was stopped.")
	}
	return table
}

func (v View) support() (count int) {
	for _, e := range v.Entries {
		if *e.Nash > 0 {
			count++
		}
	}
	return count
}

// ladder says how much of the game is a ladder, if anything beats anything.
func (v View) ladder() []string {
	if v.Ladder == nil {
		return nil
	}
	line := fmt.Sprintf("Among these entries the game is %s ladder and %s circle.", text.Percent(*v.Ladder), text.Percent(1-*v.Ladder))
	if v.Circular != nil {
		line += fmt.Sprintf(" Of all threes, %s beat each other in a circle.", share(*v.Circular))
	}
	if v.Margin != nil {
		line += " Sampling error adds to the game's share of circle, but not to the threes."
	}
	return []string{line}
}

func circle(c [3]string) string {
	return fmt.Sprintf("%s beats %s, which beats %s, which beats the first.", c[0], c[1], c[2])
}

func (v View) traitsTable() games.Section {
	table := games.Section{Header: []string{"trait", "mean", "lower quartile", "median", "upper quartile"}}
	for _, name := range v.roundNames()[:len(v.Rounds)-1] {
		table.Header = append(table.Header, "mean in "+name)
	}
	for t, trait := range v.last().Traits {
		row := []string{trait.Name, text.Number(trait.Mean, 2)}
		for _, quartile := range trait.Quartiles {
			row = append(row, figure(quartile, 4))
		}
		for _, round := range v.Rounds[:len(v.Rounds)-1] {
			row = append(row, text.Number(round.Traits[t].Mean, 2))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func commonestTable(title string, round analysis.Round) games.Section {
	table := games.Section{Title: title, Header: []string{"entry", "copies", "share"}}
	for _, c := range round.Commonest {
		table.Rows = append(table.Rows, []string{c.Entry, strconv.Itoa(c.Copies), share(float64(c.Copies) / float64(round.Entrants))})
	}
	return table
}

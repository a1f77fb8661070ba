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
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// armsWith returns at most n of the arms that have any of the columns, and a
// sentence for a caption if that leaves some out.
func (r Report) armsWith(columns []spec.Column, n int) ([]*summary.Tally, string) {
	all := slices.DeleteFunc(slices.Clone(r.Tallies), func(t *summary.Tally) bool {
		return !slices.ContainsFunc(columns, func(c spec.Column) bool { return t.Has(c) })
	})
	if len(all) <= n {
		return all, ""
	}
	return pickSpaced(all, n), fmt.Sprintf(" %d of the %d arms are shown.", n, len(all))
}

// averaged says what a chart's values are.
func (r Report) averaged() string {
	switch {
	case r.Runs == 1:
		return "One run"
	case slices.ContainsFunc(r.Tallies, func(t *summary.Tally) bool { return t.Runs != r.Runs }):
		return "Means of each arm's runs"
	}
	return fmt.Sprintf("Means of %d runs", r.Runs)
}

func (r Report) meansCaption() string {
	if r.Runs == 1 {
		return r.averaged() + "."
	}
	return r.averaged() + ", with 95% intervals."
}

// spaced turns a file's keys into a chart's words: "shield_factor=2" into "shield factor = 2".
var spaced = strings.NewReplacer("_", " ", "=", " = ").Replace

// columnHeading returns the column's name as a chart shows it.
func columnHeading(c spec.Column) string { return spaced(c.Name) }

// armHeading returns the arm's name as a chart shows it.
func armHeading(a *summary.Tally) string {
	if len(a.SweptValues) == 0 {
		return a.Name
	}
	return spaced(a.Name)
}

// newSeries draws samples of a column, or of several like it. An interval is cut off where the possible values end.
func newSeries(name string, samples []stats.Bounded, c spec.Column) plots.Series {
	s := plots.Series{Name: name, Band: "95% interval"}
	banded := false
	for _, sample := range samples {
		e := sample.Estimate()
		if (c.Unsigned || c.IsShare()) && e.Value >= 0 {
			e.Low = max(e.Low, 0)
		}
		if c.IsShare() && e.Value <= 1 {
			e.High = min(e.High, 1)
		}
		if sample.Count() == 0 {
			e.Value, e.Low, e.High = math.NaN(), math.NaN(), math.NaN()
		}
		s.Y, s.Low, s.High = append(s.Y, e.Value), append(s.Low, e.Low), append(s.High, e.High)
		banded = banded || sample.Count() > 1
	}
	if !banded {
		s.Low, s.High, s.Band = nil, nil, ""
	}
	return s
}

func valueAxis(columns ...spec.Column) plots.Axis {
	var units []string
	for _, c := range columns {
		if unit := cmp.Or(c.Unit, columnHeading(c)); !slices.Contains(units, unit) {
			units = append(units, unit)
		}
	}
	return plots.Axis{Label: strings.Join(units, "; "), Percent: len(units) == 1 && columns[0].IsShare()}
}

func (r Report) timeAxis() plots.Axis {
	if r.Tallies[0].Budget > 0 {
		return plots.Axis{Label: "matches spent"}
	}
	events := r.Tallies[0].Settings.Events
	if events == 0 || slices.ContainsFunc(r.Tallies, func(t *summary.Tally) bool { return t.Settings.Events != events }) {
		return plots.Axis{Label: "generation"}
	}
	return plots.Axis{Label: "generation, each of " + text.Count(events, "mating event", "mating events")}
}

func times(t *summary.Tally) []float64 {
	var times []float64
	for _, mark := range t.Marks() {
		times = append(times, float64(mark))
	}
	return times
}

// historyFigure has a line for each measure of a lone arm, and otherwise a panel
// for each measure with a line for each arm.
func (r Report) historyFigure(title string, columns []spec.Column) plots.Figure {
	arms, omitted := r.armsWith(columns, mostLines)
	line := func(name string, t *summary.Tally, c spec.Column) plots.Series {
		s := newSeries(name, t.History(c.Name), c)
		s.X = times(t)[:len(s.Y)]
		return s
	}
	var panels plots.Panels
	for _, group := range groupColumns(columns, len(arms) == 1) {
		lines := plots.Lines{Title: title, X: r.timeAxis(), Y: valueAxis(group...)}
		if len(arms) > 1 && len(columns) > 1 {
			lines.Title = title + " (" + columnHeading(group[0]) + ")"
		} else if len(panels) > 0 {
			lines.Title = ""
		}
		for _, c := range group {
			for _, t := range arms {
				if len(arms) == 1 {
					lines.Series = append(lines.Series, line(columnHeading(c), t, c))
				} else {
					lines.Series = append(lines.Series, line(armHeading(t), t, c))
				}
			}
		}
		panels = append(panels, lines)
	}
	return plots.Figure{Caption: r.meansCaption() + omitted, Chart: stack(panels)}
}

// groupColumns puts columns of one unit together if they may share a panel, and otherwise each alone.
func groupColumns(columns []spec.Column, share bool) [][]spec.Column {
	var groups [][]spec.Column
	for _, c := range columns {
		if i := slices.IndexFunc(groups, func(g []spec.Column) bool { return g[0].Unit == c.Unit }); share && i >= 0 {
			groups[i] = append(groups[i], c)
		} else {
			groups = append(groups, []spec.Column{c})
		}
	}
	return groups
}

func stack(panels plots.Panels) plots.Chart {
	if len(panels) == 1 {
		return panels[0]
	}
	return panels
}

// finalFigure has a panel for each unit. It draws lines along a sweep of one
// number, and otherwise a dot for each measure and arm.
func (r Report) finalFigure(title string, columns []spec.Column) plots.Figure {
	arms, omitted := r.armsWith(columns, mostCategories)
	swept := r.sweptNumbers()
	if swept != nil {
		arms, omitted = r.Tallies, ""
	}
	var panels plots.Panels
	for _, group := range groupColumns(columns, true) {
		if swept != nil {
			axis := plots.Axis{Label: spaced(strings.TrimPrefix(r.SweptKeys[0], spec.RulePrefix))}
			panels = append(panels, plots.Lines{Title: title, X: axis, Y: valueAxis(group...), At: swept, Series: seriesByColumn(arms, group)})
		} else {
			panels = append(panels, dots(title, arms, group))
		}
		title = ""
	}
	return plots.Figure{Caption: "At the end of a run. " + r.meansCaption() + omitted, Chart: stack(panels)}
}

// sweptNumbers returns each arm's value if the arms are a rising sweep of one number, and otherwise nil.
func (r Report) sweptNumbers() []float64 {
	if len(r.SweptKeys) != 1 || len(r.Tallies) < 3 {
		return nil
	}
	var values []float64
	for i, t := range r.Tallies {
		x, err := strconv.ParseFloat(t.SweptValues[0], 64)
		if err != nil || i > 0 && !(x > values[i-1]) {
			return nil
		}
		values = append(values, x)
	}
	return values
}

func seriesByColumn(arms []*summary.Tally, columns []spec.Column) []plots.Series {
	var all []plots.Series
	for _, c := range columns {
		var samples []stats.Bounded
		for _, t := range arms {
			samples = append(samples, t.Final(c.Name))
		}
		all = append(all, newSeries(columnHeading(c), samples, c))
	}
	return all
}

// dots gives the colours to the arms or to the measures, whichever are fewer.
func dots(title string, arms []*summary.Tally, columns []spec.Column) plots.Bars {
	bars := plots.Bars{Title: title, Y: valueAxis(columns...), Points: true}
	if len(columns) < len(arms) {
		for _, t := range arms {
			bars.Names = append(bars.Names, armHeading(t))
		}
		bars.X.Label, bars.Series = "arm", seriesByColumn(arms, columns)
		return bars
	}
	bars.X.Label = "measure"
	for _, c := range columns {
		bars.Names = append(bars.Names, columnHeading(c))
	}
	for _, t := range arms {
		var samples []stats.Bounded
		for _, c := range columns {
			samples = append(samples, t.Final(c.Name))
		}
		bars.Series = append(bars.Series, newSeries(armHeading(t), samples, columns[0]))
	}
	if len(arms) == 1 {
		bars.Series[0].Name = ""
	}
	return bars
}

package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/summary"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// armsWith returns the arms that have any of the columns.
func (r Report) armsWith(columns []spec.Column) []*summary.Tally {
	return slices.DeleteFunc(slices.Clone(r.Tallies), func(t *summary.Tally) bool { return !slices.ContainsFunc(columns, t.Has) })
}

// thinArms returns at most n arms, evenly spaced, and words for a title if that leaves some out.
func thinArms(arms []*summary.Tally, n int) (picked []*summary.Tally, omitted string) {
	return thin(arms, "arms", n)
}

// thin is thinArms for items of any kind, which a noun names.
func thin[T any](items []T, noun string, n int) (picked []T, omitted string) {
	if len(items) <= n {
		return items, ""
	}
	for i := range n {
		picked = append(picked, items[i*(len(items)-1)/(n-1)])
	}
	return picked, fmt.Sprintf(" (only %d of %d %s are drawn)", n, len(items), noun)
}

// inPanels deals arms, or rows of them, evenly into panels for one of a chart's groups of columns.
// A panel has its usual number if there is room for so many, and up to the most if not.
func inPanels[T any](arms []T, noun string, groups, usual, most int) (panels [][]T, omitted string) {
	room := max(mostPanels/groups, 1)
	arms, omitted = thin(arms, noun, room*most)
	n := min(room, (len(arms)+usual-1)/usual)
	for i := range n {
		panels = append(panels, arms[i*len(arms)/n:(i+1)*len(arms)/n])
	}
	return panels, omitted
}

// sharedAxis is valueAxis for series that are dealt into panels, each of which must span them all.
func sharedAxis(chart *spec.Chart, columns []spec.Column, series []plots.Series, panels int) plots.Axis {
	axis, low, high := valueAxis(columns...), math.Inf(1), math.Inf(-1)
	if axis.Log = chart.LogY(); panels == 1 {
		return axis
	}
	for _, s := range series {
		for _, y := range slices.Concat(s.Y, s.Low, s.High) {
			if !math.IsNaN(y) && (y > 0 || !axis.Log) {
				low, high = min(low, y), max(high, y)
			}
		}
	}
	axis.Include = []float64{low, high}
	return axis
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

// asWords turns a file's keys into a chart's words: "shield_factor=2" into "shield factor = 2".
var asWords = strings.NewReplacer("_", " ", "=", " = ").Replace

// columnHeading returns the column's name as a chart shows it.
func columnHeading(c spec.Column) string { return asWords(c.Name) }

// armHeading returns the arm's name as a chart shows it.
func armHeading(a *summary.Tally) string {
	if len(a.SweptValues) == 0 {
		return a.Name
	}
	return asWords(a.Name)
}

// choicesHeading returns choices as a chart shows them.
func choicesHeading(choices []spec.Choice) string {
	var parts []string
	for _, c := range choices {
		if c.Key == spec.ArmKey || c.Key == experimentKey {
			parts = append(parts, c.Value)
		} else {
			parts = append(parts, asWords(c.String()))
		}
	}
	return strings.Join(parts, ", ")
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

// historyFigure has a line for each measure of a lone arm, and otherwise panels
// for each measure with a line for each arm.
func (r Report) historyFigure(chart *spec.Chart) plots.Figure {
	title, columns := chart.Title, chart.Columns
	lone := len(r.armsWith(columns)) == 1
	groups := groupColumns(columns, lone)
	var panels plots.Panels
	for _, group := range groups {
		shares, omitted := inPanels(r.armsWith(group), "arms", len(groups), usualLines, mostLines)
		var series []plots.Series
		for _, t := range slices.Concat(shares...) {
			for _, c := range group {
				s := newSeries(armHeading(t), t.History(c.Name), c)
				if s.X = times(t)[:len(s.Y)]; lone {
					s.Name = columnHeading(c)
				}
				series = append(series, s)
			}
		}
		lines := plots.Lines{Title: title + omitted, X: r.timeAxis(), Y: sharedAxis(chart, group, series, len(shares))}
		lines.X.Log = chart.LogX()
		if !lone && len(columns) > 1 {
			lines.Title = title + " (" + columnHeading(group[0]) + ")" + omitted
		} else if len(panels) > 0 {
			lines.Title = ""
		}
		for _, arms := range shares {
			lines.Series, series = series[:len(arms)*len(group)], series[len(arms)*len(group):]
			panels, lines.Title = append(panels, lines), ""
		}
	}
	return plots.Figure{Caption: r.meansCaption(), Chart: stack(panels)}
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

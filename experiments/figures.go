package experiments

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/experiments/internal/stats"
	"github.com/contender/contender/internal/power"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// How much one picture can show and stay readable.
const (
	mostLines      = 6
	mostPanels     = 4
	mostCategories = 24
)

// figures returns the experiment's charts: those that its file asks for, the
// champions against each other, what the entries are made of, and the rules.
func (r *Result) figures() []plots.Figure {
	var figures []plots.Figure
	for _, c := range r.store.charts {
		draw := r.historyFigure
		if c.kind == chartFinal {
			draw = r.finalFigure
		}
		figure := draw(cmp.Or(c.title, strings.Join(c.measures, ", ")), c.columns)
		figure.Name, figure.Caption = c.name, strings.TrimSpace(c.caption+" "+figure.Caption)
		figures = append(figures, figure)
	}
	if len(r.tallies) == 1 {
		// With no arms to compare, what evolved is the main finding.
		return slices.Concat(r.compositionFigures(), figures, r.championsFigures(), r.rulesFigures())
	}
	return slices.Concat(figures, r.championsFigures(), r.compositionFigures(), r.rulesFigures())
}

// armsWith returns at most n of the arms that have any of the columns, and a
// sentence for a caption if that leaves some out.
func (r *Result) armsWith(columns []column, n int) ([]*tally, string) {
	all := slices.DeleteFunc(slices.Clone(r.tallies), func(t *tally) bool {
		return !slices.ContainsFunc(columns, func(c column) bool { return t.samples(c.name) != nil })
	})
	if len(all) <= n {
		return all, ""
	}
	return pickSpaced(all, n), fmt.Sprintf(" %d of the %d arms are shown.", n, len(all))
}

func (r *Result) meansCaption() string {
	if r.store.Runs == 1 {
		return "One run."
	}
	return fmt.Sprintf("Means of %d runs, with 95%% intervals.", r.store.Runs)
}

// heading returns the column's name as a chart shows it.
func (c column) heading() string { return strings.ReplaceAll(c.name, "_", " ") }

func (c column) isShare() bool { return strings.HasPrefix(c.unit, "share") }

// newSeries draws samples of one unit. A share's interval is cut off where shares end.
func newSeries(name string, samples []stats.Sample, share bool) plots.Series {
	s := plots.Series{Name: name, Band: "95% interval"}
	banded := false
	for _, sample := range samples {
		e := sample.Estimate()
		if share && e.Value >= 0 && e.Value <= 1 {
			e.Low, e.High = max(e.Low, 0), min(e.High, 1)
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

func valueAxis(columns ...column) plots.Axis {
	var units []string
	for _, c := range columns {
		if unit := cmp.Or(c.unit, c.heading()); !slices.Contains(units, unit) {
			units = append(units, unit)
		}
	}
	return plots.Axis{Label: strings.Join(units, "; "), Percent: len(units) == 1 && columns[0].isShare()}
}

func (r *Result) timeAxis() plots.Axis {
	if r.tallies[0].budget > 0 {
		return plots.Axis{Label: "matches spent"}
	}
	events := r.tallies[0].settings.Events
	if events == 0 || slices.ContainsFunc(r.tallies, func(t *tally) bool { return t.settings.Events != events }) {
		return plots.Axis{Label: "generation"}
	}
	return plots.Axis{Label: "generation, each of " + text.Count(events, "mating event", "mating events")}
}

func (t *tally) times() []float64 {
	var times []float64
	for _, mark := range t.marks() {
		times = append(times, float64(mark))
	}
	return times
}

// historyFigure has a line for each measure of a lone arm, and otherwise a panel
// for each measure with a line for each arm.
func (r *Result) historyFigure(title string, columns []column) plots.Figure {
	arms, omitted := r.armsWith(columns, mostLines)
	line := func(name string, t *tally, c column) plots.Series {
		s := newSeries(name, t.samples(c.name), c.isShare())
		s.X = t.times()[:len(s.Y)]
		return s
	}
	var panels plots.Panels
	for _, group := range groupColumns(columns, len(arms) == 1) {
		lines := plots.Lines{Title: title, X: r.timeAxis(), Y: valueAxis(group...)}
		if len(arms) > 1 && len(columns) > 1 {
			lines.Title = title + ": " + group[0].heading()
		} else if len(panels) > 0 {
			lines.Title = ""
		}
		for _, c := range group {
			for _, t := range arms {
				if len(arms) == 1 {
					lines.Series = append(lines.Series, line(c.heading(), t, c))
				} else {
					lines.Series = append(lines.Series, line(t.name, t, c))
				}
			}
		}
		panels = append(panels, lines)
	}
	return plots.Figure{Caption: r.meansCaption() + omitted, Chart: stack(panels)}
}

// groupColumns puts columns of one unit together if they may share a panel, and otherwise each alone.
func groupColumns(columns []column, share bool) [][]column {
	var groups [][]column
	for _, c := range columns {
		if i := slices.IndexFunc(groups, func(g []column) bool { return g[0].unit == c.unit }); share && i >= 0 {
			groups[i] = append(groups[i], c)
		} else {
			groups = append(groups, []column{c})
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
func (r *Result) finalFigure(title string, columns []column) plots.Figure {
	arms, omitted := r.armsWith(columns, mostCategories)
	swept := r.sweptNumbers()
	if swept != nil {
		arms, omitted = r.tallies, ""
	}
	var panels plots.Panels
	for _, group := range groupColumns(columns, true) {
		if swept != nil {
			axis := plots.Axis{Label: strings.TrimPrefix(r.store.swept[0], rulePrefix)}
			panels = append(panels, plots.Lines{Title: title, X: axis, Y: valueAxis(group...), At: swept, Series: seriesByColumn(arms, group)})
		} else {
			panels = append(panels, dots(title, arms, group))
		}
		title = ""
	}
	return plots.Figure{Caption: "At the end of a run. " + r.meansCaption() + omitted, Chart: stack(panels)}
}

// sweptNumbers returns each arm's value if the arms are a rising sweep of one number, and otherwise nil.
func (r *Result) sweptNumbers() []float64 {
	if len(r.store.swept) != 1 || len(r.tallies) < 3 {
		return nil
	}
	var values []float64
	for i, t := range r.tallies {
		x, err := strconv.ParseFloat(t.swept[0], 64)
		if err != nil || i > 0 && !(x > values[i-1]) {
			return nil
		}
		values = append(values, x)
	}
	return values
}

func seriesByColumn(arms []*tally, columns []column) []plots.Series {
	var all []plots.Series
	for _, c := range columns {
		var samples []stats.Sample
		for _, t := range arms {
			samples = append(samples, t.final(c.name))
		}
		all = append(all, newSeries(c.heading(), samples, c.isShare()))
	}
	return all
}

// dots gives the colours to the arms or to the measures, whichever are fewer.
func dots(title string, arms []*tally, columns []column) plots.Bars {
	bars := plots.Bars{Title: title, Y: valueAxis(columns...), Points: true}
	if len(columns) < len(arms) {
		for _, t := range arms {
			bars.Names = append(bars.Names, t.name)
		}
		bars.X.Label, bars.Series = "arm", seriesByColumn(arms, columns)
		return bars
	}
	bars.X.Label = "measure"
	for _, c := range columns {
		bars.Names = append(bars.Names, c.heading())
	}
	for _, t := range arms {
		var samples []stats.Sample
		for _, c := range columns {
			samples = append(samples, t.final(c.name))
		}
		bars.Series = append(bars.Series, newSeries(t.name, samples, columns[0].isShare()))
	}
	if len(arms) == 1 {
		bars.Series[0].Name = ""
	}
	return bars
}

func partsOf(columns []column) []column {
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !c.part })
}

// titled adds an arm's name to a title, if there are other arms.
func (r *Result) titled(title string, t *tally) string {
	if len(r.tallies) == 1 {
		return title
	}
	return title + ": " + t.name
}

func (r *Result) compositionFigures() []plots.Figure {
	const title = "What the population is made of"
	parts := partsOf(r.store.columns())
	arms, omitted := r.armsWith(parts, mostPanels)
	if len(arms) == 0 {
		return nil
	}
	if len(arms) == 1 && len(parts) <= mostLines {
		figure := r.historyFigure(title, parts)
		figure.Name = compositionChart
		return []plots.Figure{figure}
	}
	var panels plots.Panels
	for _, t := range arms {
		areas := plots.Areas{Title: r.titled(title, t), X: r.timeAxis(), Y: valueAxis(parts...), At: t.times(), Ordered: len(parts) > mostLines}
		for _, c := range partsOf(t.columns) {
			areas.Parts = append(areas.Parts, plots.Series{Name: c.heading(), Y: newSeries("", t.samples(c.name), false).Y})
		}
		panels = append(panels, areas)
	}
	caption := "Means of " + text.Count(r.store.Runs, "run", "runs") + "." + omitted
	figures := []plots.Figure{{Name: compositionChart, Caption: caption, Chart: stack(panels)}}
	if len(arms) > 1 && len(parts) <= mostChartMeasures {
		final := r.finalFigure("What the last population is made of", parts)
		final.Name = finalPartsChart
		figures = slices.Insert(figures, 0, final)
	}
	return figures
}

func (r *Result) championsFigures() []plots.Figure {
	var panels plots.Panels
	for _, t := range r.tallies {
		if t.first == nil || t.first.Champions == nil {
			continue
		}
		heat := plots.HeatMap{
			Title: r.titled("Champion against champion", t), Scale: plots.Axis{Label: "the row's edge"},
			X: plots.Axis{Label: "opponent's generation"}, Y: plots.Axis{Label: "champion's generation"},
		}
		for _, generation := range t.first.Champions.Generations {
			heat.Rows = append(heat.Rows, strconv.Itoa(generation))
		}
		heat.Columns = heat.Rows
		for _, edges := range t.first.Champions.Edges {
			row := make([]float64, len(edges))
			for j, edge := range edges {
				row[j] = float64(edge)
			}
			heat.Values = append(heat.Values, row)
		}
		panels = append(panels, heat)
	}
	if len(panels) == 0 {
		return nil
	}
	const caption = "The first run. Steady progress is all blue below the diagonal; orange there is a later champion losing to an earlier one."
	return []plots.Figure{{Name: championsChart, Caption: caption, Chart: stack(pickSpaced(panels, mostPanels))}}
}

// rulesFigures draws the game's curves, once for each arm in which they differ.
func (r *Result) rulesFigures() []plots.Figure {
	var seen []power.Curves
	var panels plots.Panels
	for _, t := range r.tallies {
		curves, ok := t.lab.curves()
		if !ok || slices.ContainsFunc(seen, func(c power.Curves) bool { return reflect.DeepEqual(c, curves) }) {
			continue
		}
		lines := plots.Lines{Title: curves.Title, X: plots.Axis{Label: curves.XLabel}, Y: plots.Axis{Label: curves.YLabel, Include: []float64{0}}, At: curves.X}
		if len(seen) > 0 {
			lines.Title = r.titled(curves.Title, t)
		}
		for i, name := range curves.Names {
			lines.Series = append(lines.Series, plots.Series{Name: name, Y: curves.Y[i]})
		}
		seen, panels = append(seen, curves), append(panels, lines)
	}
	if len(panels) == 0 {
		return nil
	}
	caption := "From the rules, not from the runs."
	if len(panels) > 1 {
		caption += " The first panel is for the arm " + text.Quote(r.tallies[0].name) + "."
	}
	return []plots.Figure{{Name: rulesChart, Caption: caption, Chart: stack(pickSpaced(panels, mostPanels))}}
}

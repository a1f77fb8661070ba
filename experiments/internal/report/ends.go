package report

import (
	"math"
	"slices"
	"strings"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/summary"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/plots"
)

const atTheEnd = "At the end of a run. "

// A grid sets out a report's arms for a chart of how their runs ended.
type grid struct {
	spec.Grid
	chart   *spec.Chart
	tallies []*summary.Tally
}

func (r Report) grid(chart *spec.Chart) grid {
	arms := make([]*spec.Arm, len(r.Tallies))
	for i, t := range r.Tallies {
		arms[i] = t.Arm
	}
	return grid{spec.NewGrid(arms, chart.Along), chart, r.Tallies}
}

func (g grid) xAxis() plots.Axis { return plots.Axis{Label: asWords(g.Along), Log: g.chart.LogX()} }

// arms returns a row's arms by column. One that the chart leaves out has no values.
func (g grid) arms(row spec.Row) []*summary.Tally {
	arms := make([]*summary.Tally, len(row.Arms))
	for column, i := range row.Arms {
		if arms[column] = new(summary.Tally); i >= 0 {
			arms[column] = g.tallies[i]
		}
	}
	return arms
}

// title names the measure too, if the chart has a panel for each of several.
func (g grid) title(c spec.Column) string {
	if len(g.chart.Columns) == 1 {
		return g.chart.Title
	}
	return g.chart.Title + " (" + columnHeading(c) + ")"
}

// means returns a row's means and intervals in a column.
func (g grid) means(row spec.Row, c spec.Column) plots.Series {
	series := seriesByColumn(g.arms(row), []spec.Column{c})[0]
	series.Name = choicesHeading(row.Choices)
	return series
}

// samples returns a row's runs in a column.
func (g grid) samples(name string, row spec.Row, c spec.Column) plots.Samples {
	samples := plots.Samples{Name: name}
	for _, t := range g.arms(row) {
		samples.Values = append(samples.Values, t.Ends(c.Name))
	}
	return samples
}

// byRows has panels for each measure. Draw makes one of them from some rows, and
// spanned returns the values of a row that their axis must hold.
func (g grid) byRows(spanned func(spec.Row, spec.Column) plots.Series, draw func(title string, y plots.Axis, rows []spec.Row, c spec.Column) plots.Chart) (panels plots.Panels) {
	shares, omitted := inPanels(g.Rows, "series", len(g.chart.Columns), usualLines, mostLines)
	for _, c := range g.chart.Columns {
		var all []plots.Series
		for _, row := range slices.Concat(shares...) {
			all = append(all, spanned(row, c))
		}
		title, axis := g.title(c)+omitted, sharedAxis(g.chart, []spec.Column{c}, all, len(shares))
		for _, rows := range shares {
			panels, title = append(panels, draw(title, axis, rows, c)), ""
		}
	}
	return panels
}

// finalFigure draws means: as lines along a swept number, and otherwise as dots.
func (r Report) finalFigure(chart *spec.Chart) plots.Figure {
	g := r.grid(chart)
	figure := plots.Figure{Caption: atTheEnd + r.meansCaption()}
	if len(g.Rows) == 1 {
		figure.Chart = stack(r.byMeasures(g))
		return figure
	}
	figure.Chart = stack(g.byRows(g.means, func(title string, y plots.Axis, rows []spec.Row, c spec.Column) plots.Chart {
		var series []plots.Series
		for _, row := range rows {
			series = append(series, g.means(row, c))
		}
		if g.Numbers == nil {
			return plots.Bars{Title: title, X: g.xAxis(), Y: y, Names: g.Columns, Series: series, Points: true}
		}
		for i := range series {
			series[i] = joinedUp(series[i], g.Numbers, rows[i])
		}
		return plots.Lines{Title: title, X: g.xAxis(), Y: y, Series: series}
	}))
	return figure
}

// joinedUp places a row's means along an axis, with no gap where it has no arm.
func joinedUp(s plots.Series, at []float64, row spec.Row) plots.Series {
	places := make([]int, 0, len(at))
	for column, arm := range row.Arms {
		if arm >= 0 {
			places = append(places, column)
		}
	}
	if s.X, s.Y = spec.Pick(at, places), spec.Pick(s.Y, places); s.Low != nil {
		s.Low, s.High = spec.Pick(s.Low, places), spec.Pick(s.High, places)
	}
	return s
}

// byMeasures draws the means of arms that differ in one way, with panels for each unit.
func (r Report) byMeasures(g grid) (panels plots.Panels) {
	title, groups := g.chart.Title, groupColumns(g.chart.Columns, true)
	// Two values make no curve, unless the chart asks for their axis.
	curved := g.Numbers != nil && (len(g.Numbers) > 2 || g.chart.Along != "" || g.chart.LogX())
	for _, group := range groups {
		if curved {
			lines := plots.Lines{Title: title, X: g.xAxis(), Y: sharedAxis(g.chart, group, nil, 1), At: g.Numbers, Series: seriesByColumn(g.arms(g.Rows[0]), group)}
			panels, title = append(panels, lines), ""
			continue
		}
		shares, omitted := inPanels(r.armsWith(group), "arms", len(groups), mostCategories, mostCategories)
		axis := sharedAxis(g.chart, group, seriesByColumn(slices.Concat(shares...), group), len(shares))
		for _, arms := range shares {
			bars := dots(arms, group)
			bars.Title, bars.Y, title, omitted = title+omitted, axis, "", ""
			panels = append(panels, bars)
		}
	}
	return panels
}

// heatMapFigure has a map for each measure. Its colours part at zero only if there are means on both sides.
func (r Report) heatMapFigure(chart *spec.Chart) plots.Figure {
	g := r.grid(chart)
	var keys, names []string
	for _, choice := range g.Rows[0].Choices {
		keys = append(keys, asWords(choice.Key))
	}
	for _, row := range g.Rows {
		var values []string
		for _, choice := range row.Choices {
			values = append(values, choice.Value)
		}
		names = append(names, strings.Join(values, ", "))
	}
	var panels plots.Panels
	for _, c := range chart.Columns {
		heat := plots.HeatMap{Title: g.title(c), X: g.xAxis(), Y: plots.Axis{Label: strings.Join(keys, ", ")}, Columns: g.Columns, Rows: names, Scale: valueAxis(c)}
		for _, row := range g.Rows {
			heat.Values = append(heat.Values, g.means(row, c).Y)
		}
		means := slices.DeleteFunc(slices.Concat(heat.Values...), math.IsNaN)
		heat.Sequential = len(means) == 0 || slices.Min(means) >= 0 || slices.Max(means) <= 0
		panels = append(panels, heat)
	}
	caption := atTheEnd + r.averaged() + "."
	if r.Runs > 1 {
		caption += " Their intervals are under Measures."
	}
	return plots.Figure{Caption: caption, Chart: stack(panels)}
}

// boxFigure has a box for each arm and measure. Measures of one unit share a panel if the arms differ in only one way.
func (r Report) boxFigure(chart *spec.Chart) plots.Figure {
	const caption = "Each box spans the middle half of an arm's runs, with a line at their median. Its whiskers reach the last runs within 1.5 of its lengths, and any beyond are dots."
	g := r.grid(chart)
	var panels plots.Panels
	if len(g.Rows) > 1 {
		runs := func(row spec.Row, c spec.Column) plots.Series {
			return plots.Series{Y: slices.Concat(g.samples("", row, c).Values...)}
		}
		panels = g.byRows(runs, func(title string, y plots.Axis, rows []spec.Row, c spec.Column) plots.Chart {
			boxes := plots.Boxes{Title: title, X: g.xAxis(), Y: y, Names: g.Columns}
			for _, row := range rows {
				boxes.Series = append(boxes.Series, g.samples(choicesHeading(row.Choices), row, c))
			}
			return boxes
		})
		return plots.Figure{Caption: atTheEnd + caption, Chart: stack(panels)}
	}
	title := chart.Title
	for _, group := range groupColumns(chart.Columns, true) {
		boxes := plots.Boxes{Title: title, X: g.xAxis(), Y: sharedAxis(chart, group, nil, 1), Names: g.Columns}
		for _, c := range group {
			boxes.Series = append(boxes.Series, g.samples(columnHeading(c), g.Rows[0], c))
		}
		if len(r.Tallies) == 1 {
			boxes = turned(boxes)
		}
		panels, title = append(panels, boxes), ""
	}
	return plots.Figure{Caption: atTheEnd + caption, Chart: stack(panels)}
}

// turned makes the measures of a lone arm the categories.
func turned(lone plots.Boxes) plots.Boxes {
	boxes := plots.Boxes{Title: lone.Title, X: plots.Axis{Label: "measure"}, Y: lone.Y, Series: make([]plots.Samples, 1)}
	for _, measure := range lone.Series {
		boxes.Names, boxes.Series[0].Values = append(boxes.Names, measure.Name), append(boxes.Series[0].Values, measure.Values[0])
	}
	return boxes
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
func dots(arms []*summary.Tally, columns []spec.Column) plots.Bars {
	bars := plots.Bars{Points: true}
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

package report

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/summary"
	"github.com/contender/contender/plots"
)

// How much one picture can show and stay readable. A chart that must leave arms out says so in its title.
const (
	usualLines     = 6  // in a panel
	mostLines      = 28 // as many as plots has pens
	mostCategories = 24
	mostPanels     = 36
)

// figures returns the experiment's charts: those that its file asks for, the champions
// against each other, what the entries are made of, their progress, and the rules.
func (r Report) figures() []plots.Figure {
	asked := r.chartFigures(r.Charts)
	last := slices.Concat(r.chartFigures(r.UsualCharts()), r.rulesFigures())
	if len(r.Tallies) == 1 {
		// With no arms to compare, what evolved is the main finding.
		return slices.Concat(r.compositionFigures(), asked, r.championsFigures(), last)
	}
	return slices.Concat(asked, r.championsFigures(), r.compositionFigures(), last)
}

func (r Report) chartFigures(charts []*spec.Chart) (figures []plots.Figure) {
	for _, c := range charts {
		figures = append(figures, r.chartFigure(*c))
	}
	return figures
}

func (r Report) chartFigure(c spec.Chart) plots.Figure {
	c.Title = cmp.Or(c.Title, asWords(strings.Join(c.Measures, ", ")))
	drawn := Report{&summary.Summary{Folder: r.Folder, Tallies: spec.Pick(r.Tallies, c.Arms)}}
	draw := drawn.historyFigure
	switch c.Kind {
	case spec.ChartFinal:
		draw = drawn.finalFigure
	case spec.ChartHeatMap:
		draw = drawn.heatMapFigure
	case spec.ChartBox:
		draw = drawn.boxFigure
	}
	figure := draw(&c)
	figure.Name, figure.Caption = c.Name, strings.TrimSpace(c.Caption+" "+figure.Caption)
	if shared := drawn.sharedChoices(r); shared != "" {
		figure.Caption += " Only for " + shared + "."
	}
	if c.Width != 0 || c.Height != 0 {
		figure.Chart = plots.Sized{Chart: figure.Chart, Width: c.Width, Height: c.Height}
	}
	return figure
}

// sharedChoices spells what some arms have in common that the whole experiment's have not, which no legend shows.
func (r Report) sharedChoices(whole Report) string {
	allHave := func(arms []*summary.Tally, choice spec.Choice) bool {
		return !slices.ContainsFunc(arms, func(t *summary.Tally) bool { return !slices.Contains(t.Choices, choice) })
	}
	return choicesHeading(slices.DeleteFunc(slices.Clone(r.Tallies[0].Choices), func(c spec.Choice) bool {
		return !allHave(r.Tallies, c) || allHave(whole.Tallies, c)
	}))
}

func partsOf(columns []spec.Column) []spec.Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c spec.Column) bool { return !c.Part })
}

// titled adds an arm's name to a title, if there are other arms.
func (r Report) titled(title string, t *summary.Tally) string {
	if len(r.Tallies) == 1 {
		return title
	}
	return title + ": " + armHeading(t)
}

func (r Report) compositionFigures() []plots.Figure {
	const title = "What the population is made of"
	parts := partsOf(r.Columns())
	arms, omitted := thinArms(r.armsWith(parts), mostPanels)
	if len(arms) == 0 {
		return nil
	}
	if len(arms) == 1 && len(parts) <= usualLines {
		return []plots.Figure{r.chartFigure(spec.Chart{Name: spec.CompositionChart, Title: title, Columns: parts})}
	}
	var panels plots.Panels
	for _, t := range arms {
		areas := plots.Areas{Title: r.titled(title+omitted, t), X: r.timeAxis(), Y: valueAxis(parts...), At: times(t), Ordered: len(parts) > usualLines}
		for _, c := range partsOf(t.Columns) {
			areas.Parts = append(areas.Parts, plots.Series{Name: columnHeading(c), Y: newSeries("", t.History(c.Name), c).Y})
		}
		panels = append(panels, areas)
	}
	caption := r.averaged() + "."
	figures := []plots.Figure{{Name: spec.CompositionChart, Caption: caption, Chart: stack(panels)}}
	if len(arms) > 1 && len(parts) <= spec.MostChartMeasures {
		final := spec.Chart{Name: spec.FinalPartsChart, Kind: spec.ChartFinal, Title: "What the last population is made of", Columns: parts}
		figures = slices.Insert(figures, 0, r.chartFigure(final))
	}
	return figures
}

func (r Report) championsFigures() []plots.Figure {
	var panels plots.Panels
	arms, omitted := thinArms(slices.DeleteFunc(slices.Clone(r.Tallies), func(t *summary.Tally) bool { return t.First == nil || t.First.Champions == nil }), mostPanels)
	caption := "Steady progress is all blue below the diagonal; orange there is a later champion losing to an earlier one."
	for _, t := range arms {
		scale := "the row's edge per match"
		if t.First.Champions.OwnPoints {
			scale, caption = "the row's points per match", "The game ranks by a side's own points. Later champions do better against an opponent where its column turns bluer downwards."
		}
		heat := plots.HeatMap{
			Title: r.titled("Champion against champion in the first run"+omitted, t), Scale: plots.Axis{Label: scale},
			X: plots.Axis{Label: "opponent's generation"}, Y: plots.Axis{Label: "champion's generation"},
		}
		for _, generation := range t.First.Champions.Generations {
			heat.Rows = append(heat.Rows, strconv.Itoa(generation))
		}
		heat.Columns = heat.Rows
		for _, edges := range t.First.Champions.Edges {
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
	return []plots.Figure{{Name: spec.ChampionsChart, Caption: caption, Chart: stack(panels)}}
}

// rulesFigures draws the game's curves, once for each arm in which they differ.
func (r Report) rulesFigures() []plots.Figure {
	var arms []*summary.Tally
	for _, t := range r.Tallies {
		if t.Curves != nil && !slices.ContainsFunc(arms, func(seen *summary.Tally) bool { return reflect.DeepEqual(seen.Curves, t.Curves) }) {
			arms = append(arms, t)
		}
	}
	if len(arms) == 0 {
		return nil
	}
	arms, omitted := thinArms(arms, mostPanels)
	var panels plots.Panels
	for _, t := range arms {
		curves := t.Curves
		lines := plots.Lines{Title: curves.Title, X: plots.Axis{Label: curves.XLabel}, Y: plots.Axis{Label: curves.YLabel, Include: []float64{0}}, At: curves.X}
		if len(arms) > 1 {
			lines.Title = r.titled(curves.Title+omitted, t)
		}
		for i, name := range curves.Names {
			lines.Series = append(lines.Series, plots.Series{Name: name, Y: curves.Y[i]})
		}
		panels = append(panels, lines)
	}
	caption := "From the rules, not from the runs."
	if 1 < len(arms) && len(arms) < len(r.Tallies) {
		caption += " Arms with the same curves are drawn once."
	}
	return []plots.Figure{{Name: spec.RulesChart, Caption: caption, Chart: stack(panels)}}
}

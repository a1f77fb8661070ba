package rundir

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/plots"
)

// The names of a run's charts. outdir.Run lists them too, to keep other outputs off them.
const (
	fitnessChart     = "fitness"
	compositionChart = "composition"
	diversityChart   = "diversity"
	championsChart   = "champions"
	headToHeadChart  = "head-to-head"
	entryChart       = "entry"
	curvesChart      = "curves"
	mapChart         = "map"
)

// MainChart names the chart that stands for a run.
const MainChart = fitnessChart

var generationAxis = plots.Axis{Label: "generation"}

// series returns one figure of every generation.
func (s savedRun) series(name string, figure func(*Record) float64) plots.Series {
	series := plots.Series{Name: name, Y: make([]float64, len(s.History))}
	for g := range s.History {
		series.Y[g] = figure(&s.History[g])
	}
	return series
}

func bestOf(r *Record) float64          { return r.Best }
func meanOf(r *Record) float64          { return r.Mean }
func yardstickOf(r *Record) float64     { return r.Yardstick }
func bestYardstickOf(r *Record) float64 { return r.BestYardstick }
func diversityOf(r *Record) float64     { return r.Diversity }

// withBand returns a series with a band of one standard deviation to each side.
func withBand(series plots.Series, deviations []float64) plots.Series {
	series.Band = "± 1 standard deviation"
	for i, y := range series.Y {
		series.Low, series.High = append(series.Low, y-deviations[i]), append(series.High, y+deviations[i])
	}
	return series
}

// progressFigures chart the history.
func (s savedRun) progressFigures() []plots.Figure {
	figures := []plots.Figure{s.fitnessFigure()}
	if len(s.Traits) > 0 {
		figures = append(figures, s.compositionFigure())
	}
	return append(figures, plots.Figure{
		Name:    diversityChart,
		Caption: "The mean distance between two entries of a generation. Entries 1 or more apart count as different ideas.",
		Chart: plots.Lines{
			Title: "Diversity", X: generationAxis, Y: plots.Axis{Label: "mean distance", Include: []float64{0}},
			Series: []plots.Series{s.series("", diversityOf)},
		},
	})
}

func (s savedRun) fitnessFigure() plots.Figure {
	var panels plots.Panels
	var captions []string
	if !s.shown.Unranked {
		mean := withBand(s.series("mean", meanOf), s.series("", func(r *Record) float64 { return r.Spread }).Y)
		for g := range mean.High {
			mean.High[g] = min(mean.High[g], s.History[g].Best) // nobody is above the best
		}
		panels = append(panels, plots.Lines{
			Title: "Fitness against " + s.opponentsName(), X: generationAxis, Y: plots.Axis{Label: s.Score},
			Series: []plots.Series{s.series("best", bestOf), mean},
		})
		captions = append(captions, "Each generation's best fitness, its mean and its spread.")
	}
	if s.shown.Yardstick > 0 {
		panels = append(panels, plots.Lines{
			Title: "Progress against a fixed yardstick", X: generationAxis, Y: plots.Axis{Label: s.MatchScore},
			Series: []plots.Series{s.series("champion", bestYardstickOf), s.series("population", yardstickOf)},
		})
		captions = append(captions, fmt.Sprintf("Opponents that evolve hide progress, so it is also measured against %d that never change, from random to strong.", s.shown.Yardstick))
	}
	if len(panels) == 0 {
		panels = append(panels, plots.Lines{
			Title: "Fights drawn", X: generationAxis, Y: plots.Axis{Label: "share of fights", Percent: true, Include: []float64{0}},
			Series: []plots.Series{s.series("", func(r *Record) float64 { return r.Drawn })},
		})
		captions = append(captions, "This run measured no fitness.")
	}
	return plots.Figure{Name: fitnessChart, Caption: strings.Join(captions, " "), Chart: panels}
}

// charted returns the traits to chart: those that add up to a whole entry, or
// if there are none, all of them.
func (s savedRun) charted() (traits []int, unit string, whole bool) {
	var all []int
	unit = s.Traits[0].Unit
	for t, trait := range s.Traits {
		if all = append(all, t); trait.Part {
			traits = append(traits, t)
		}
		if trait.Unit != unit {
			unit = ""
		}
	}
	if len(traits) > 0 {
		return traits, s.Traits[traits[0]].Unit, true
	}
	return all, cmp.Or(unit, "value"), false
}

func (s savedRun) traitName(t int) string { return strings.ReplaceAll(s.Traits[t].Name, "_", " ") }

func (s savedRun) compositionFigure() plots.Figure {
	const title = "What the population is made of"
	traits, unit, whole := s.charted()
	var parts []plots.Series
	numbered := true
	for _, t := range traits {
		parts = append(parts, s.series(s.traitName(t), func(r *Record) float64 { return r.TraitMeans[t] }))
		numbered = numbered && strings.ContainsAny(s.Traits[t].Name, "0123456789")
	}
	figure := plots.Figure{Name: compositionChart, Caption: "The mean entry of each generation."}
	if whole {
		areas := plots.Areas{Title: title, X: generationAxis, Y: plots.Axis{Label: unit}, Parts: parts, Ordered: numbered}
		figure.Chart = append(plots.Panels{areas}, s.otherTraits()...)
	} else {
		figure.Chart = plots.Lines{Title: title, X: generationAxis, Y: plots.Axis{Label: unit}, Series: parts}
	}
	return figure
}

// otherTraits charts the traits that are no part of a whole, a panel for each of their first few units.
func (s savedRun) otherTraits() (panels plots.Panels) {
	const most = 2
	var units []string
	for _, trait := range s.Traits {
		if !trait.Part && len(units) < most && !slices.Contains(units, trait.Unit) {
			units = append(units, trait.Unit)
		}
	}
	for _, unit := range units {
		lines := plots.Lines{X: generationAxis, Y: plots.Axis{Label: unit, Include: []float64{0}}}
		for t, trait := range s.Traits {
			if !trait.Part && trait.Unit == unit {
				lines.Series = append(lines.Series, s.series(s.traitName(t), func(r *Record) float64 { return r.TraitMeans[t] }))
			}
		}
		panels = append(panels, lines)
	}
	return panels
}

// bestFigures chart the finalists.
func (s savedRun) bestFigures() []plots.Figure {
	f := s.Findings
	var figures []plots.Figure
	if f.BestTraits != nil && f.OpponentMeans != nil && f.OpponentDeviations != nil && len(s.Traits) > 0 {
		figures = append(figures, s.entryFigure())
	}
	if len(f.HeadToHead.Names) > 1 {
		figures = append(figures, plots.Figure{
			Name:    headToHeadChart,
			Caption: f.HeadToHead.caption() + " They are numbered as in the table.",
			Chart:   f.HeadToHead.heatMap("The best entries against each other", "entry"),
		})
	}
	return figures
}

func (s savedRun) entryFigure() plots.Figure {
	f := s.Findings
	traits, unit, _ := s.charted()
	best := plots.Series{Name: "best entry"}
	field := plots.Series{Name: "opponents' mean"}
	var names []string
	var deviations []float64
	for _, t := range traits {
		names = append(names, s.traitName(t))
		best.Y, field.Y = append(best.Y, f.BestTraits[t]), append(field.Y, f.OpponentMeans[t])
		deviations = append(deviations, f.OpponentDeviations[t])
	}
	field = withBand(field, deviations)
	for i, t := range traits {
		if s.Traits[t].Part {
			field.Low[i] = max(field.Low[i], 0)
		}
	}
	return plots.Figure{
		Name:    entryChart,
		Caption: "The best entry beside the opponents that it was scored against.",
		Chart: plots.Bars{
			Title: "The best entry and its opponents", Y: plots.Axis{Label: unit},
			Names: names, Series: []plots.Series{best, field},
		},
	}
}

func (s savedRun) championsFigure() plots.Figure {
	table := s.Findings.Champions
	return plots.Figure{
		Name:    championsChart,
		Caption: table.caption() + " Steady progress leaves everything below the diagonal above 0; patches of the other colour there show a cycle.",
		Chart:   table.heatMap("Champions against each other", "generation"),
	}
}

func (t Crosstable) caption() string {
	if t.Gains {
		return "What each row scores against each column, less what the column scores against itself (" + t.Note + ")."
	}
	return "Each row's lead over each column (" + t.Note + ")."
}

func (t Crosstable) heatMap(title, label string) plots.HeatMap {
	return plots.HeatMap{
		Title: title, X: plots.Axis{Label: "against " + label}, Y: plots.Axis{Label: label},
		Columns: t.Names, Rows: t.Names, Values: t.Leads, Scale: plots.Axis{Label: t.Unit},
	}
}

// curvesFigures chart the rules, if the game offers that.
func (s savedRun) curvesFigures() []plots.Figure {
	curves := s.Findings.Curves
	if curves == nil {
		return nil
	}
	chart := plots.Lines{Title: curves.Title, X: plots.Axis{Label: curves.XLabel}, Y: plots.Axis{Label: curves.YLabel, Include: []float64{0}}, At: curves.X}
	for i, name := range curves.Names[:min(len(curves.Names), len(curves.Y))] {
		chart.Series = append(chart.Series, plots.Series{Name: name, Y: curves.Y[i]})
	}
	return []plots.Figure{{Name: curvesChart, Caption: "Under this run's rules.", Chart: chart}}
}

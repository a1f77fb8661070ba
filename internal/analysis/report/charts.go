package report

import (
	"cmp"
	"slices"

	"github.com/contender/contender/internal/analysis"
	"github.com/contender/contender/plots"
)

// mostHistograms is as many as make a picture that can still be scrolled through.
const mostHistograms = 20

func shareAxis(label string) plots.Axis {
	return plots.Axis{Label: label, Percent: true, Include: []float64{0}}
}

// histograms draws a panel for each trait, and one for all those that are only ever 0 or 1.
func (v View) histograms() plots.Chart {
	var panels plots.Panels
	either := plots.Bars{Title: "Traits that are 0 or 1", Y: shareAxis("entrants with 1")}
	for _, name := range v.roundNames() {
		either.Series = append(either.Series, plots.Series{Name: name})
	}
	for t, trait := range v.last().Traits[:min(len(v.last().Traits), mostHistograms)] {
		if h := trait.Histogram; !h.Whole || h.From < 0 || h.Edge(len(h.Counts)) > 2 {
			panels = append(panels, v.histogram(t))
			continue
		}
		either.Names = append(either.Names, trait.Name)
		for r, round := range v.Rounds {
			either.Series[r].Y = append(either.Series[r].Y, round.Traits[t].Mean)
		}
	}
	if either.Names != nil {
		panels = append(panels, either)
	}
	return panels
}

// histogram is filled for one round, and has a line for each of several.
func (v View) histogram(t int) plots.Chart {
	trait, bins := v.last().Traits[t], v.binsToDraw(t)
	lines := plots.Lines{Title: trait.Name, X: plots.Axis{Label: trait.Unit}, Y: shareAxis("entrants")}
	shift := 0.0
	if trait.Histogram.Whole {
		shift = -0.5 // so that a bin stands over its number
	}
	for bin := range bins {
		lines.At = append(lines.At, trait.Histogram.Edge(bin)+shift, trait.Histogram.Edge(bin+1)+shift)
	}
	for r, name := range v.roundNames() {
		series := plots.Series{Name: name}
		for _, count := range v.Rounds[r].Traits[t].Histogram.Counts[:bins] {
			part := float64(count) / float64(v.Rounds[r].Entrants)
			series.Y = append(series.Y, part, part)
		}
		lines.Series = append(lines.Series, series)
	}
	if len(v.Rounds) > 1 {
		return lines
	}
	return plots.Areas{Title: lines.Title, X: lines.X, Y: lines.Y, At: lines.At, Parts: []plots.Series{{Y: lines.Series[0].Y}}}
}

// binsToDraw leaves out a trait's highest bins while they hold under 2% of every round, since a few such entrants would squeeze the rest.
func (v View) binsToDraw(trait int) (bins int) {
	for _, round := range v.Rounds {
		counts := round.Traits[trait].Histogram.Counts
		kept, beyond := len(counts), 0
		for kept > 20 && 50*(beyond+counts[kept-1]) < round.Entrants {
			kept, beyond = kept-1, beyond+counts[kept-1]
		}
		bins = max(bins, kept)
	}
	return bins
}

func (v View) typeShares() plots.Chart {
	chart := plots.Bars{Title: "The types' shares", Y: shareAxis("entrants")}
	for kind := range v.Types {
		chart.Names = append(chart.Names, typeName(kind+1))
	}
	for r, name := range v.roundNames() {
		series := plots.Series{Name: name, Y: make([]float64, len(v.Types))}
		for _, t := range v.Rounds[r].Types {
			series.Y[t.Type-1] = t.Share
		}
		chart.Series = append(chart.Series, series)
	}
	return chart
}

// typeLeads draws a panel for each round, all in the same colours.
func (v View) typeLeads() plots.Chart {
	var panels plots.Panels
	widest := []float64{0} // the panels share it
	for r, name := range v.roundNames() {
		types := v.Rounds[r].Types
		chart := plots.HeatMap{Title: "Type against type in " + name, X: plots.Axis{Label: "opponent"}, Scale: plots.Axis{Label: "lead in " + v.Score, Include: widest}}
		for a, mine := range types {
			leads := make([]float64, len(types))
			for b, theirs := range types {
				leads[b] = mine.Payoffs[b] - theirs.Payoffs[a]
				widest[0] = max(widest[0], leads[b])
			}
			chart.Rows, chart.Values = append(chart.Rows, typeName(mine.Type)), append(chart.Values, leads)
		}
		chart.Columns = chart.Rows
		panels = append(panels, chart)
	}
	return panels
}

// excerpt draws some rows of a matrix against each other, by name if they are few.
func (v View) excerpt(chart plots.HeatMap, matrix [][]float64, rows []int) plots.Chart {
	const mostNamed = 40
	for _, i := range rows {
		values := make([]float64, len(rows))
		for k, j := range rows {
			values[k] = matrix[i][j]
		}
		if chart.Values = append(chart.Values, values); len(rows) <= mostNamed {
			chart.Rows = append(chart.Rows, label(v.met(i)))
		}
	}
	chart.Columns, chart.Sequential = chart.Rows, true
	return chart
}

func (v View) payoffs() plots.Chart {
	rows := v.Leaders(len(v.Met), func(e analysis.Entry) float64 { return *e.Fitness })
	slices.SortStableFunc(rows, func(i, j int) int { return cmp.Compare(v.met(i).Type, v.met(j).Type) })
	return v.excerpt(plots.HeatMap{Title: "Payoffs", X: plots.Axis{Label: "opponent"}, Scale: plots.Axis{Label: v.Score + " per match"}}, v.Payoff, rows)
}

func (v View) fixation() plots.Chart {
	chart := plots.HeatMap{Title: "Who takes over from whom", X: plots.Axis{Label: "resident"}, Y: plots.Axis{Label: "mutant"}, Scale: shareAxis("chance of taking over")}
	return v.excerpt(chart, v.Fixation, v.Leaders(12, byLongRun.share))
}

func (v View) survivorShares() plots.Chart {
	chart, entries := plots.Bars{Title: "What survives", Y: shareAxis("share")}, v.survivors(5)
	for _, e := range entries {
		chart.Names = append(chart.Names, label(e))
	}
	for _, m := range v.measures() {
		series := plots.Series{Name: m.name}
		for _, e := range entries {
			series.Y = append(series.Y, m.share(e))
		}
		chart.Series = append(chart.Series, series)
	}
	return chart
}

// typeCourses returns each type's share at each time of the replicator's course.
func (v View) typeCourses() (courses []plots.Series) {
	for _, t := range v.last().Types {
		series := plots.Series{Name: typeName(t.Type), Y: make([]float64, len(v.Course.Times))}
		for k, shares := range v.Course.Shares {
			for row, part := range shares {
				if v.met(row).Type == t.Type {
					series.Y[k] += part
				}
			}
		}
		courses = append(courses, series)
	}
	return courses
}

func (v View) replicator() plots.Chart {
	x, y := plots.Axis{Label: "time", Log: true}, shareAxis("share")
	entries := plots.Lines{Title: "Replicator dynamics: the entries that last", X: x, Y: y, At: v.Course.Times}
	for _, row := range v.Leaders(6, byReplicator.share) {
		series := plots.Series{Name: label(v.met(row))}
		for _, shares := range v.Course.Shares {
			series.Y = append(series.Y, shares[row])
		}
		entries.Series = append(entries.Series, series)
	}
	return plots.Panels{entries, plots.Lines{Title: "Replicator dynamics: the types", X: x, Y: y, At: v.Course.Times, Series: v.typeCourses()}}
}

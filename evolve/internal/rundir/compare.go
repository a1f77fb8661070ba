package rundir

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/contender/contender/plots"
)

// ReadReport returns one run's page, or the comparison of several.
func ReadReport(folders []string) (plots.Report, error) {
	runs, names := make([]savedRun, len(folders)), make([]string, len(folders))
	for i, dir := range folders {
		m, err := ReadManifest(dir)
		if err != nil {
			return plots.Report{}, err
		}
		saved, err := readCheckpoint(dir, m)
		if err != nil {
			return plots.Report{}, err
		} else if saved == nil {
			return plots.Report{}, fmt.Errorf("%s has no checkpoint, so there is nothing to draw yet; resume it first", dir)
		}
		runs[i], names[i] = savedRun{m, saved}, filepath.Base(dir)
	}
	if len(runs) == 1 {
		return runs[0].report(), nil
	}
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		names = folders
	}
	return comparison(names, runs), nil
}

// comparison returns a page that sets runs side by side. Each game has its own
// panels, as their scores are on different scales.
func comparison(names []string, runs []savedRun) plots.Report {
	groups, groupOf := groupBySeed(names, runs)
	overlay := func(title string, label func(savedRun) string, shown func(savedRun) bool, figure func(*Record) float64) (panels plots.Panels) {
		var kinds []string
		for _, g := range groups {
			s := g.runs[0]
			if !shown(s) {
				continue
			}
			kind := s.Game + label(s)
			if !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
				panels = append(panels, plots.Lines{Title: title + ", " + s.Game, X: generationAxis, Y: plots.Axis{Label: label(s)}})
			}
			at := slices.Index(kinds, kind)
			lines := panels[at].(plots.Lines)
			lines.Series = append(lines.Series, g.series(figure))
			panels[at] = lines
		}
		return panels
	}
	fitness := slices.Concat(
		overlay("Best fitness", func(s savedRun) string { return s.Score }, func(s savedRun) bool { return !s.shown.Unranked }, bestOf),
		overlay("Population against the yardstick", func(s savedRun) string { return s.MatchScore }, func(s savedRun) bool { return s.shown.Yardstick > 0 }, yardstickOf))
	diversity := overlay("Diversity", func(savedRun) string { return "mean distance" }, func(savedRun) bool { return true }, diversityOf)

	for _, panel := range diversity {
		for _, series := range panel.(plots.Lines).Series {
			for i, low := range series.Low {
				series.Low[i] = max(low, 0) // as distances are
			}
		}
	}

	table := comparisonTable(names, runs)
	if len(groups) < len(runs) {
		table.Header = append(table.Header, "drawn as")
		for i, g := range groupOf {
			table.Rows[i] = append(table.Rows[i], g.name())
		}
	}
	section := plots.Section{Tables: []plots.Table{table}}
	if len(fitness) > 0 {
		section.Figures = []plots.Figure{{Name: fitnessChart, Chart: fitness,
			Caption: "Fitness compares runs that met the same field; the yardstick, runs under the same rules." + bandsCaption(groups)}}
	}
	section.Figures = append(section.Figures, plots.Figure{Name: diversityChart, Chart: diversity, Caption: "The mean distance between two entries of a generation." + bandsCaption(groups)})
	return plots.Report{Title: fmt.Sprintf("%d runs compared", len(runs)), Sections: []plots.Section{section}}
}

func comparisonTable(names []string, runs []savedRun) plots.Table {
	table := plots.Table{Header: []string{"run", "game", "model", "seed", "population", "generations", "best entry", "fitness"}}
	for i, s := range runs {
		entry, fitness := "", ""
		if s.Findings != nil && len(s.Findings.Best) > 0 {
			entry, fitness = s.Findings.Best[0].Entry, fitnessText(s.Findings.Best[0])
		}
		table.Rows = append(table.Rows, []string{
			names[i], Title(s.Game, s.Rules), s.shown.Model, fmt.Sprint(s.Seed),
			strconv.Itoa(s.shown.Population), strconv.Itoa(len(s.History) - 1), entry, fitness,
		})
	}
	return table
}

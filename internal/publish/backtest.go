package publish

import (
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// A Trial is where one way of choosing an entry would have come in one round.
type Trial struct {
	Round, Method, Entry string
	Fitness              float64
	Place, Of            int
	// Low and High are the interval that was forecast for the place, or 0.
	Low, High int
}

// Backtest returns the results of some trials, which list the same methods for each round. Its JSON is that of whole.
func Backtest[T any](game, summary string, trials []Trial, notes []string, command string, whole T) *Results {
	table := games.Section{Title: "Trials", Header: []string{"round", "method", "entry", "place", "of", "low", "high", "per match"}, Notes: notes}
	chart := plots.Bars{Title: "Where each entry would have come", Points: true, Y: plots.Axis{Label: "share of the field ahead", Percent: true, Include: []float64{0}}}
	for _, t := range trials {
		row := []string{t.Round, t.Method, t.Entry, strconv.Itoa(t.Place), strconv.Itoa(t.Of), "", "", text.Fitness(t.Fitness, 0)}
		k := slices.IndexFunc(chart.Series, func(s plots.Series) bool { return s.Name == t.Method })
		if k < 0 {
			k, chart.Series = len(chart.Series), append(chart.Series, plots.Series{Name: t.Method})
		}
		if k == 0 {
			chart.Names = append(chart.Names, filepath.Base(t.Round))
		}
		series, ahead := &chart.Series[k], func(place int) float64 { return float64(place-1) / float64(t.Of-1) }
		if series.Y = append(series.Y, ahead(t.Place)); t.Low > 0 {
			row[5], row[6] = strconv.Itoa(t.Low), strconv.Itoa(t.High)
			series.Low, series.High, series.Band = append(series.Low, ahead(t.Low)), append(series.High, ahead(t.High)), "the forecast's 80% interval"
		}
		table.Rows = append(table.Rows, row)
	}
	return &Results{
		title: "A backtest of " + game + " forecasts", summary: summary, tables: []games.Section{table}, command: command,
		figures: []plots.Figure{{Name: "places", Caption: "Lower is better. An entry with nobody ahead would have won.", Chart: chart}},
		encode:  func(w io.Writer) error { return text.WriteJSON(w, whole) },
	}
}

// BacktestFiles returns the file that out names, or else those of a backtest in the folder out, if they may be written.
func BacktestFiles(out string, inputs ...fs.FileInfo) (paths []string, err error) {
	if len(targets(out)) == 1 {
		return []string{out}, outdir.CheckFile(out, inputs...)
	}
	folder := outdir.Folder{Path: out, Kind: outdir.Backtest, Files: []string{"backtest.csv", "backtest.json", outdir.ReportFile}, Inputs: inputs}
	for _, name := range folder.Files {
		paths = append(paths, filepath.Join(out, name))
	}
	return paths, folder.Check()
}

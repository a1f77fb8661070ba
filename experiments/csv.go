package experiments

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"

	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/stats"
)

// keyHeadings are those of runs.csv and history.csv that no measure may share.
var keyHeadings = []string{"arm", "run", "generation", "spent", "champion"}

// publish sums up a finished folder and, unless it is a shard, writes the results.
func (f *store) publish(ctx context.Context, workers int) (result *Result, err error) {
	if f.Shard != (Shard{}) {
		return f.gather(ctx, nil)
	}
	// The two tables that grow with the runs are written as those are read.
	err = outdir.Write(f.file("runs.csv"), func(runs io.Writer) error {
		return outdir.Write(f.file("history.csv"), func(history io.Writer) error {
			result, err = f.gather(ctx, f.tabulate(runs, history))
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	err = cmp.Or(
		outdir.Write(f.file("summary.csv"), result.writeSummary),
		outdir.Write(f.file("summary-history.csv"), result.writeSummaryHistory),
		outdir.Write(f.file("comparisons.csv"), result.writeComparisons),
		outdir.Write(f.file("claims.csv"), result.writeClaims),
	)
	if err == nil {
		_, err = gallery.Fill(result.report(), f.path, "png", workers)
	}
	return result, err
}

// writeRows adds rows to a CSV file.
func writeRows(w io.Writer, rows ...[]string) error {
	if len(rows) == 0 {
		return nil
	}
	return roster.WriteCSV(w, rows[0], rows[1:])
}

// axis returns the heading of what a history's marks count.
func (e *Experiment) axis() string {
	if e.arms[0].budget > 0 {
		return "spent"
	}
	return "generation"
}

// armHeader returns the headings that say which arm a row is about, then others.
func (e *Experiment) armHeader(others ...string) []string {
	return slices.Concat([]string{"arm"}, e.swept, others)
}

func (a *arm) row(others ...string) []string {
	return slices.Concat([]string{a.name}, a.swept, others)
}

func trackedColumns(columns []column) []column {
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !c.tracked })
}

// tabulate returns a function that writes each run's rows, and the headers before the first.
func (f *store) tabulate(runs, history io.Writer) func(job, *record) error {
	columns := f.columns()
	tracked := trackedColumns(columns)
	return func(j job, r *record) error {
		var runRows, historyRows [][]string
		if j == (job{}) {
			runRows = append(runRows, f.armHeader(slices.Concat([]string{"run"}, columnNames(columns), []string{"champion"})...))
			historyRows = append(historyRows, f.armHeader(append([]string{"run", f.axis()}, columnNames(tracked)...)...))
		}
		a, run := f.arms[j.arm], strconv.Itoa(j.run+1)
		row := a.row(run)
		for _, values := range r.arrange(columns) {
			row = append(row, cell(valueAt(values, len(values)-1)))
		}
		if err := writeRows(runs, append(runRows, append(row, r.Champion))...); err != nil {
			return err
		}
		if a.study == "" {
			arranged := r.arrange(tracked)
			for i, mark := range a.marks() {
				row := a.row(run, strconv.FormatInt(mark, 10))
				for _, values := range arranged {
					row = append(row, cell(valueAt(values, i)))
				}
				historyRows = append(historyRows, row)
			}
		}
		return writeRows(history, historyRows...)
	}
}

func cell(x float64) string { return number(x).String() }

func optionalCell(x *float64) string {
	if x == nil {
		return ""
	}
	return cell(*x)
}

var sampleHeader = []string{"measure", "runs", "mean", "low", "high", "deviation"}

func sampleCells(name string, s stats.Sample) []string {
	cells := append([]string{name}, newEstimate(s.Estimate(), s.Count()).cells()...)
	if s.Count() < 2 {
		return append(cells, "")
	}
	return append(cells, cell(stats.Round(s.Deviation())))
}

// cells returns the runs, mean, low and high, and leaves empty what so few runs cannot give.
func (e Estimate) cells() []string {
	cells := []string{strconv.Itoa(e.Runs), "", "", ""}
	if e.Runs > 0 {
		cells[1] = cell(e.Mean)
	}
	if e.Runs > 1 {
		cells[2], cells[3] = cell(e.Low), cell(e.High)
	}
	return cells
}

func (r *Result) writeSummary(w io.Writer) error {
	var rows [][]string
	for _, t := range r.tallies {
		for _, c := range t.columns {
			rows = append(rows, t.row(sampleCells(c.name, t.final(c.name))...))
		}
	}
	return roster.WriteCSV(w, r.store.armHeader(sampleHeader...), rows)
}

func (r *Result) writeSummaryHistory(w io.Writer) error {
	if err := writeRows(w, r.store.armHeader(append([]string{r.store.axis()}, sampleHeader...)...)); err != nil {
		return err
	}
	for _, t := range r.tallies {
		marks := t.marks()
		for _, c := range trackedColumns(t.columns) {
			var rows [][]string
			for i, sample := range t.samples(c.name) {
				rows = append(rows, append(t.row(strconv.FormatInt(marks[i], 10)), sampleCells(c.name, sample)...))
			}
			if err := writeRows(w, rows...); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Result) writeComparisons(w io.Writer) error {
	var rows [][]string
	for _, c := range r.Comparisons {
		test := []string{c.Test, cell(c.P), cell(c.AdjustedP), optionalCell(c.Effect)}
		if c.Test == stats.NoTest {
			test[1], test[2] = "", ""
		}
		rows = append(rows, slices.Concat([]string{c.Measure, c.Arm, c.Versus}, c.Difference.cells(), test))
	}
	return roster.WriteCSV(w, []string{"measure", "arm", "versus", "runs", "difference", "low", "high", "test", "p", "adjusted_p", "effect"}, rows)
}

func (r *Result) writeClaims(w io.Writer) error {
	var rows [][]string
	for _, c := range r.Claims {
		rows = append(rows, slices.Concat([]string{c.Claim, c.Source, c.Arm, c.Versus, c.Measure, c.Wanted},
			c.Measured.cells(), []string{optionalCell(c.P), optionalCell(c.Effect), string(c.Verdict)}))
	}
	return roster.WriteCSV(w, []string{"claim", "source", "arm", "versus", "measure", "wanted", "runs", "measured", "low", "high", "p", "effect", "verdict"}, rows)
}

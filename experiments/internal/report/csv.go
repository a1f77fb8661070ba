package report

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/experiments/internal/summary"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/stats"
)

// writeTables sums up a finished folder and writes its CSV files.
func writeTables(ctx context.Context, f *store.Folder) (s *summary.Summary, err error) {
	// The two tables that grow with the runs are written as those are read.
	err = outdir.Write(f.PathOf("runs.csv"), func(runs io.Writer) error {
		return outdir.Write(f.PathOf("history.csv"), func(history io.Writer) error {
			s, err = summary.Read(ctx, f, Report{&summary.Summary{Folder: f}}.runWriter(runs, history))
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	r := Report{s}
	return s, cmp.Or(
		outdir.Write(f.PathOf("summary.csv"), r.writeSummary),
		outdir.Write(f.PathOf("summary-history.csv"), func(w io.Writer) error { return r.writeSummaryHistory(ctx, w) }),
		outdir.Write(f.PathOf("comparisons.csv"), r.writeComparisons),
		outdir.Write(f.PathOf("ranks.csv"), r.writeRanks),
		outdir.Write(f.PathOf("claims.csv"), r.writeClaims),
	)
}

// axis returns the heading of what a history's marks count.
func (r Report) axis() string {
	if r.Arms[0].Budget > 0 {
		return "spent"
	}
	return "generation"
}

// armHeader returns the headings that say which arm a row is about, then others.
func (r Report) armHeader(others ...string) []string {
	return slices.Concat([]string{"arm"}, r.SweptKeys, others)
}

func armRow(a *spec.Arm, others ...string) []string {
	return slices.Concat([]string{a.Name}, a.SweptValues, others)
}

func trackedColumns(columns []spec.Column) []spec.Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c spec.Column) bool { return !c.Tracked })
}

// runWriter returns a function that writes each run's rows, and the headers before the first.
func (r Report) runWriter(runs, history io.Writer) func(store.Job, *store.Record) error {
	columns := r.Columns()
	tracked := trackedColumns(columns)
	return func(j store.Job, record *store.Record) error {
		var runsHeader, historyHeader []string
		var historyRows [][]string
		if j == (store.Job{}) {
			runsHeader = append(r.armHeader("run"), append(spec.ColumnNames(columns), "champion")...)
			historyHeader = append(r.armHeader("run", r.axis()), spec.ColumnNames(tracked)...)
		}
		a, run := r.Arms[j.Arm], strconv.Itoa(j.Run+1)
		row := armRow(a, run)
		for _, values := range record.Arrange(columns) {
			row = append(row, cell(store.ValueAt(values, len(values)-1)))
		}
		if err := roster.WriteCSV(runs, runsHeader, [][]string{append(row, record.Champion)}); err != nil {
			return err
		}
		if a.Study == "" {
			arranged := record.Arrange(tracked)
			for i, mark := range a.Marks() {
				row := armRow(a, run, strconv.FormatInt(mark, 10))
				for _, values := range arranged {
					row = append(row, cell(store.ValueAt(values, i)))
				}
				historyRows = append(historyRows, row)
			}
		}
		return roster.WriteCSV(history, historyHeader, historyRows)
	}
}

func cell(x float64) string { return store.Number(x).String() }

func optionalCell(x *float64) string {
	if x == nil {
		return ""
	}
	return cell(*x)
}

var sampleHeader = []string{"measure", "runs", "mean", "low", "high", "deviation"}

func sampleCells(name string, s stats.Bounded) []string {
	cells := append([]string{name}, estimateCells(s.Estimate())...)
	if s.Count() < 2 {
		return append(cells, "")
	}
	return append(cells, cell(stats.Round(s.Deviation())))
}

// estimateCells returns the runs, mean, low and high, and leaves empty what so few runs cannot give.
func estimateCells(e stats.Estimate) []string {
	cells := []string{strconv.Itoa(e.Count), "", "", ""}
	if e.Count > 0 {
		cells[1] = cell(e.Value)
	}
	if e.Count > 1 {
		cells[2], cells[3] = cell(e.Low), cell(e.High)
	}
	return cells
}

func (r Report) writeSummary(w io.Writer) error {
	var rows [][]string
	for _, t := range r.Tallies {
		for _, c := range t.Columns {
			rows = append(rows, armRow(t.Arm, sampleCells(c.Name, t.Final(c.Name))...))
		}
	}
	return roster.WriteCSV(w, r.armHeader(sampleHeader...), rows)
}

func (r Report) writeSummaryHistory(ctx context.Context, w io.Writer) error {
	if err := roster.WriteCSV(w, append(r.armHeader(r.axis()), sampleHeader...), nil); err != nil {
		return err
	}
	for _, t := range r.Tallies {
		marks := t.Marks()
		for _, c := range trackedColumns(t.Columns) {
			var rows [][]string
			for i, sample := range t.History(c.Name) {
				if ctx.Err() != nil {
					return context.Cause(ctx)
				}
				rows = append(rows, append(armRow(t.Arm, strconv.FormatInt(marks[i], 10)), sampleCells(c.Name, sample)...))
			}
			if err := roster.WriteCSV(w, nil, rows); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r Report) writeComparisons(w io.Writer) error {
	var rows [][]string
	for _, c := range r.Comparisons {
		test := []string{c.Test, cell(c.P), cell(c.AdjustedP), optionalCell(c.Effect)}
		if c.Test == stats.NoTest {
			test[1], test[2] = "", ""
		}
		rows = append(rows, slices.Concat([]string{c.Measure, c.Arm, c.Versus}, estimateCells(c.Estimate), test))
	}
	return roster.WriteCSV(w, []string{"measure", "arm", "versus", "runs", "difference", "low", "high", "test", "p", "adjusted_p", "effect"}, rows)
}

// writeRanks has the rows of comparisons.csv, whose columns are fixed by the folder's format.
func (r Report) writeRanks(w io.Writer) error {
	var rows [][]string
	for _, c := range r.Comparisons {
		test := make([]string, 5)
		if t := c.Ranks; t != nil {
			test = []string{cell(t.U), cell(t.Ahead), cell(t.P), cell(c.AdjustedRankP), strconv.FormatBool(t.Exact)}
		}
		rows = append(rows, append([]string{c.Measure, c.Arm, c.Versus}, test...))
	}
	return roster.WriteCSV(w, []string{"measure", "arm", "versus", "u", "ahead", "p", "adjusted_p", "exact"}, rows)
}

func (r Report) writeClaims(w io.Writer) error {
	var rows [][]string
	for _, c := range r.Findings {
		rows = append(rows, slices.Concat([]string{c.Claim.Text, c.Claim.Source, c.Arm, c.Claim.Versus, c.Claim.Measure, c.Claim.Wanted()},
			estimateCells(c.Measured), []string{optionalCell(c.P), optionalCell(c.Effect), string(c.Verdict)}))
	}
	return roster.WriteCSV(w, []string{"claim", "source", "arm", "versus", "measure", "wanted", "runs", "measured", "low", "high", "p", "effect", "verdict"}, rows)
}

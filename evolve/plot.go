package evolve

import (
	"cmp"
	"context"
	"errors"

	"github.com/contender/contender/evolve/internal/rundir"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/plots"
)

// PlotOptions say where and how [Plot] draws.
type PlotOptions struct {
	// Out is a folder for every chart and the report, or a file for the fitness
	// chart or, if it ends in .html, the report. One run's default is its own folder.
	Out string
	// Format is one of [plots.Formats], for charts in a folder. The default is PNG.
	Format  string
	Workers int
	// Context, if not nil, stops the reading, and the drawing between one file and the next.
	Context context.Context
	// Warnings, if not nil, gains a line if the format cannot show a chart's text rightly.
	Warnings *[]string
}

// Plot draws the charts of the run in a folder again or, given several folders,
// charts that compare their runs. Those that differ only in seed are drawn as one
// band. It needs no game, and returns the paths that it wrote.
func Plot(folders []string, opts PlotOptions) (paths []string, err error) {
	format := cmp.Or(opts.Format, "png")
	if err := oneOf("chart format", format, plots.Formats()...); err != nil {
		return nil, err
	}
	if len(folders) == 0 || len(folders) > 1 && opts.Out == "" {
		return nil, errors.New("give one run to plot, or several and a place for their comparison")
	}
	request := gallery.Request{Out: cmp.Or(opts.Out, folders[0]), Main: rundir.MainChart, Format: format, Workers: opts.Workers, Warnings: opts.Warnings, Context: opts.Context}
	return request.Redraw(outdir.Run, folders, func() (plots.Report, error) {
		return parallel.Await(cmp.Or(opts.Context, context.Background()), func() (plots.Report, error) { return rundir.ReadReport(folders) })
	})
}

package evolve

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/internal/outdir"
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
}

// Plot draws the charts of the run in a folder again or, given several folders,
// charts that compare their runs. It needs no game, and returns the paths that it wrote.
func Plot(folders []string, opts PlotOptions) (paths []string, err error) {
	format := cmp.Or(opts.Format, "png")
	if err := oneOf("chart format", format, plots.Formats()...); err != nil {
		return nil, err
	}
	if len(folders) == 0 || len(folders) > 1 && opts.Out == "" {
		return nil, errors.New("give one run to plot, or several and a place for their comparison")
	}
	request := gallery.Request{Out: cmp.Or(opts.Out, folders[0]), Main: fitnessChart, Format: format, Workers: opts.Workers}
	return request.Redraw(outdir.Run, folders, func() (plots.Report, error) { return readReport(folders) })
}

// readReport returns one run's page, or the comparison of several.
func readReport(folders []string) (plots.Report, error) {
	runs, names := make([]savedRun, len(folders)), make([]string, len(folders))
	for i, dir := range folders {
		m, err := readManifest(dir)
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

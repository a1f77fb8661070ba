package evolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	out := cmp.Or(opts.Out, folders[0])
	if exists(out, manifestFile) {
		if len(folders) > 1 || !sameFile(out, folders[0]) {
			return nil, taken(out + " holds a run, whose charts these would replace; choose another folder")
		}
		unlock, err := lock(out)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	report, err := readReport(folders)
	if err != nil {
		return nil, err
	}
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(out), "."))
	if info, err := os.Stat(out); err == nil && info.IsDir() {
		extension = ""
	}
	single := extension == "html" || slices.Contains(plots.Formats(), extension)
	if err := os.MkdirAll(pick(single, filepath.Dir(out), out), 0o777); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", out, cause(err))
	}
	switch {
	case extension == "html":
		return []string{out}, report.Save(out)
	case single:
		figures := figuresOf(report)
		main := max(0, slices.IndexFunc(figures, func(f plots.Figure) bool { return f.Name == fitnessChart }))
		return []string{out}, plots.Save(figures[main].Chart, out)
	}
	return draw(report, out, format, opts.Workers)
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// readReport returns one run's page, or the comparison of several.
func readReport(folders []string) (plots.Report, error) {
	runs, names := make([]savedRun, len(folders)), make([]string, len(folders))
	for i, folder := range folders {
		m, err := readManifest(folder)
		if err != nil {
			return plots.Report{}, err
		}
		saved, err := readCheckpoint(folder, m)
		if err != nil {
			return plots.Report{}, err
		} else if saved == nil {
			return plots.Report{}, fmt.Errorf("%s has no checkpoint, so there is nothing to draw yet; resume it first", folder)
		}
		runs[i], names[i] = savedRun{m, saved}, filepath.Base(folder)
	}
	if len(runs) == 1 {
		return runs[0].report(), nil
	}
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		names = folders
	}
	return comparison(names, runs), nil
}

func figuresOf(report plots.Report) (figures []plots.Figure) {
	for _, section := range report.Sections {
		figures = append(figures, section.Figures...)
	}
	return figures
}

// draw saves a report and each of its charts in a folder, side by side.
func draw(report plots.Report, folder, format string, workers int) (paths []string, err error) {
	figures := figuresOf(report)
	paths = []string{filepath.Join(folder, reportFile)}
	for _, figure := range figures {
		paths = append(paths, filepath.Join(folder, figure.Name+"."+format))
	}
	return paths, parallel.Do(context.Background(), workers, len(paths), func(i int) error {
		if i == 0 {
			return report.Save(paths[0])
		}
		return plots.Save(figures[i-1].Chart, paths[i])
	})
}

// Package gallery saves a report and its charts: all of them in a folder, or one in a file.
package gallery

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contender/contender/internal/folder"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// ReportFile is the report's name in a folder.
const ReportFile = "report.html"

// Figures returns a report's charts in order.
func Figures(report plots.Report) (figures []plots.Figure) {
	for _, section := range report.Sections {
		figures = append(figures, section.Figures...)
	}
	return figures
}

// Fill saves a report and each of its charts in a folder, side by side, and returns their paths.
func Fill(report plots.Report, dir, format string, workers int) (paths []string, err error) {
	figures := Figures(report)
	paths = []string{filepath.Join(dir, ReportFile)}
	for _, figure := range figures {
		paths = append(paths, filepath.Join(dir, figure.Name+"."+format))
	}
	return paths, parallel.Do(context.Background(), workers, len(paths), func(i int) error {
		if i == 0 {
			return report.Save(paths[0])
		}
		return plots.Save(figures[i-1].Chart, paths[i])
	})
}

// Save goes by out's extension. A page gets the report, and a picture gets the
// chart named main, or else the first. Anything else is a folder to Fill, by default with PNG.
func Save(report plots.Report, main, out, format string, workers int) (paths []string, err error) {
	if format = cmp.Or(format, "png"); !slices.Contains(plots.Formats(), format) {
		return nil, text.Unknown("chart format", format, plots.Formats())
	}
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(out), "."))
	if info, err := os.Stat(out); err == nil && info.IsDir() {
		extension = ""
	}
	dir := out
	single := extension == "html" || slices.Contains(plots.Formats(), extension)
	if single {
		dir = filepath.Dir(out)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", out, folder.Cause(err))
	}
	figures := Figures(report)
	switch {
	case !single:
		return Fill(report, out, format, workers)
	case extension == "html":
		return []string{out}, report.Save(out)
	case len(figures) == 0:
		return nil, fmt.Errorf("there is no chart to write to %s", out)
	}
	chosen := max(0, slices.IndexFunc(figures, func(f plots.Figure) bool { return f.Name == main }))
	return []string{out}, plots.Save(figures[chosen].Chart, out)
}

// Package gallery saves a report and its charts: all of them in a folder, or one in a file.
package gallery

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// Figures returns a report's charts in order.
func Figures(report plots.Report) (figures []plots.Figure) {
	for _, section := range report.Sections {
		figures = append(figures, section.Figures...)
	}
	return figures
}

// A file is a report or a chart, ready to be drawn.
type file struct {
	name    string
	draw    func(io.Writer) error
	warning func() string // nil for a report
}

func chartFile(figure plots.Figure, format string) file {
	return file{figure.Name + "." + format, func(w io.Writer) error { return plots.Write(w, figure.Chart, format) },
		func() string { return plots.Warning(figure.Chart, format) }}
}

func filesOf(report plots.Report, format string) []file {
	files := []file{{outdir.ReportFile, report.Write, nil}}
	for _, figure := range Figures(report) {
		files = append(files, chartFile(figure, format))
	}
	return files
}

// isIn reports whether a folder holds this very file.
func (f file) isIn(dir string) bool {
	var drawn bytes.Buffer
	path := filepath.Join(dir, f.name)
	if info, err := os.Stat(path); err != nil || f.draw(&drawn) != nil || info.Size() != int64(drawn.Len()) {
		return false
	}
	there, err := os.ReadFile(path)
	return err == nil && bytes.Equal(there, drawn.Bytes())
}

// A Request says where a user wants a report.
type Request struct {
	// Out goes by its extension. A page gets the report, and a picture gets the
	// chart named Main, or else the first. Anything else is a folder for them all.
	Out, Main string
	Format    string // of the charts in a folder, by default PNG
	Workers   int
	// Context, if not nil, stops the drawing between one file and the next.
	Context context.Context
	// Warnings, if not nil, gains a line if a chart's text is not shown rightly.
	Warnings *[]string
}

func (r Request) format() string { return cmp.Or(r.Format, "png") }

// Fill saves a report and each of its charts in Out, a folder that the caller has claimed, and returns their paths.
func (r Request) Fill(report plots.Report) (paths []string, err error) {
	files := filesOf(report, r.format())
	for _, f := range files {
		paths = append(paths, filepath.Join(r.Out, f.name))
	}
	r.warn(files...)
	return paths, parallel.Do(cmp.Or(r.Context, context.Background()), r.Workers, len(files), func(i int) error { return outdir.Write(paths[i], files[i].draw) })
}

// warn adds the first warning that any of the files has.
func (r Request) warn(files ...file) {
	for _, f := range files {
		if r.Warnings == nil || f.warning == nil {
			continue
		}
		if warning := f.warning(); warning != "" {
			if !slices.Contains(*r.Warnings, warning) {
				*r.Warnings = append(*r.Warnings, warning)
			}
			return
		}
	}
}

// extension returns the kind of file that Out names, or "" for a folder.
func (r Request) extension() string {
	extension := outdir.Extension(r.Out)
	if extension != "html" && !slices.Contains(plots.Formats(), extension) {
		return ""
	}
	return extension
}

// single returns what goes in the one file that Out names.
func (r Request) single(report plots.Report) (file, error) {
	figures := Figures(report)
	if r.extension() == "html" {
		return file{outdir.ReportFile, report.Write, nil}, nil
	} else if len(figures) == 0 {
		return file{}, fmt.Errorf("there is no chart to write to %s", r.Out)
	}
	return chartFile(figures[max(0, slices.IndexFunc(figures, func(f plots.Figure) bool { return f.Name == r.Main }))], r.extension()), nil
}

// Save writes a report to a place that is not its own folder, if it may, and returns the paths that it wrote.
func (r Request) Save(report plots.Report) (paths []string, err error) {
	if r.extension() != "" {
		f, err := r.single(report)
		if err != nil {
			return nil, err
		}
		r.warn(f)
		return []string{r.Out}, outdir.Save(r.Out, f.draw)
	}
	files := filesOf(report, r.format())
	folder := outdir.Folder{Path: r.Out, Kind: outdir.Charts, Replaces: func(name string) bool {
		return slices.ContainsFunc(files, func(f file) bool { return f.name == name && f.isIn(r.Out) })
	}}
	for _, f := range files {
		folder.Files = append(folder.Files, f.name)
	}
	if err := folder.Check(); err != nil {
		return nil, err
	}
	if err := outdir.MakeDir(r.Out); err != nil {
		return nil, err
	}
	return r.Fill(report)
}

// Redraw saves the report that read makes from some folders of one kind. A
// single folder may have its own report and charts replaced, and is then locked first.
func (r Request) Redraw(kind *outdir.Kind, folders []string, read func() (plots.Report, error)) (paths []string, err error) {
	if !slices.Contains(plots.Formats(), r.format()) {
		return nil, text.Unknown("chart format", r.Format, plots.Formats())
	}
	dir, name := r.Out, outdir.ReportFile
	if r.extension() != "" {
		dir, name = filepath.Dir(r.Out), filepath.Base(r.Out)
	}
	// The folder's own report and charts may be replaced; any other place follows the usual rules.
	own := len(folders) == 1 && outdir.Same(dir, folders[0]) && kind.IsAt(dir) && kind.Owns(name)
	switch {
	case own:
		unlock, err := outdir.Lock(dir)
		if err != nil {
			return nil, err
		}
		defer unlock()
	case r.extension() != "":
		err = outdir.CheckFile(r.Out)
	default:
		err = outdir.Folder{Path: r.Out, Kind: outdir.Charts}.Check()
	}
	if err != nil {
		return nil, err
	}
	report, err := read()
	switch {
	case err != nil:
		return nil, err
	case !own:
		return r.Save(report)
	case r.extension() == "":
		return r.Fill(report)
	}
	f, err := r.single(report)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(filesOf(report, r.extension()), func(other file) bool { return other.name != f.name && strings.EqualFold(other.name, name) }) {
		return nil, outdir.Taken("%s is the place of another chart than %s; choose another name", r.Out, f.name)
	}
	r.warn(f)
	return []string{r.Out}, outdir.Write(filepath.Clean(r.Out), f.draw)
}

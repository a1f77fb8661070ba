package plots

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot"

	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/safefile"
	"github.com/contender/contender/internal/text"
)

// Formats returns the formats that charts are written in, which are also their files' extensions.
func Formats() []string { return []string{"png", "svg", "pdf"} }

// Write draws chart to w in one of the [Formats].
func Write(w io.Writer, chart Chart, format string) error {
	p := plot.New()
	p.Title.Text = text.Plain(chart.title())
	picture, err := p.WriterTo(600, 360, format)
	if err != nil {
		return text.Unknown("chart format", format, Formats())
	}
	_, err = picture.WriteTo(w)
	return err
}

// Save draws chart to a file, whole or not at all, in the format that its extension names.
func Save(chart Chart, path string) error {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	return safefile.Write(path, func(w io.Writer) error { return Write(w, chart, format) })
}

// SaveAll saves each figure in folder as NAME.FORMAT, on up to workers
// goroutines, or one a core if workers is 0.
func SaveAll(figures []Figure, folder, format string, workers int) error {
	return parallel.Do(context.Background(), workers, len(figures), func(i int) error {
		return Save(figures[i].Chart, filepath.Join(folder, figures[i].Name+"."+format))
	})
}

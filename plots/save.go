package plots

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
)

// Formats returns the formats that charts are written in, which are also their files' extensions.
func Formats() []string { return []string{"png", "svg", "pdf"} }

// Write draws chart to w in one of the [Formats].
func Write(w io.Writer, chart Chart, format string) error {
	var encode func(picture, io.Writer) error
	switch format {
	case "png":
		encode = picture.writePNG
	case "svg":
		encode = picture.writeSVG
	case "pdf":
		encode = picture.writePDF
	default:
		return text.Unknown("chart format", format, Formats())
	}
	pic, err := layOut(chart, page{width: wide, anyScript: format == "svg"})
	if err != nil {
		return err
	}
	return encode(pic, w)
}

// Warning returns what to tell the user if one of a chart's labels cannot be shown rightly in a format, and otherwise "".
func Warning(chart Chart, format string) string {
	var label string
	if format == "png" || format == "pdf" {
		_, _ = layOut(chart, page{width: wide, garbled: &label}) // Write reports a chart of the wrong shape
	}
	if label == "" {
		return ""
	}
	return "PNG and PDF charts cannot show " + text.Quote(label) + " rightly, as they have only Latin, Greek and Cyrillic; SVG and HTML show every script"
}

// Save draws chart to a file, whole or not at all, in the format that its extension names.
func Save(chart Chart, path string) error {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	return outdir.Write(path, func(w io.Writer) error { return Write(w, chart, format) })
}

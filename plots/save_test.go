package plots

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func render(t testing.TB, chart Chart, format string) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := Write(&file, chart, format); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// svgText returns the labels of an SVG, which must be well formed and hold only shapes and text.
func svgText(t testing.TB, svg []byte) []string {
	t.Helper()
	var labels []string
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return labels
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "g", "path", "text", "image"}, token.Name.Local) {
				t.Fatalf("the SVG has a <%s>", token.Name.Local)
			}
		case xml.CharData:
			if label := strings.TrimSpace(string(token)); label != "" {
				labels = append(labels, label)
			}
		}
	}
}

func galleryChart(name string) Chart {
	figures := gallery()
	return figures[slices.IndexFunc(figures, func(f Figure) bool { return f.Name == name })].Chart
}

func TestSameDataGivesSameBytes(t *testing.T) {
	twoMaps := Panels{galleryChart("head-to-head"), galleryChart("champions")}
	for _, figure := range append(gallery(), Figure{Name: "two maps", Chart: twoMaps}) {
		for _, format := range Formats() {
			if !bytes.Equal(render(t, figure.Chart, format), render(t, figure.Chart, format)) {
				t.Errorf("%s.%s differs between two drawings", figure.Name, format)
			}
		}
	}
	if pdf := render(t, Lines{}, "pdf"); bytes.Count(pdf, []byte("Date (D:")) != bytes.Count(pdf, []byte("Date (D:19700101000000")) {
		t.Error("the PDF is stamped with the time")
	}
}

func TestLabelsStayText(t *testing.T) {
	labels := svgText(t, render(t, galleryChart("standings"), "svg"))
	for _, want := range []string{"Chloé", "大輝", `<b>x</b> & "y"`, `\x1b[31mred\x00`, "]]><script>alert(1)</script>", "−2,000"} {
		if !slices.Contains(labels, want) {
			t.Errorf("no label %q among %q", want, labels)
		}
	}
	if !slices.ContainsFunc(labels, func(s string) bool { return strings.Contains(s, "…") && strings.HasSuffix(s, "(2)") }) {
		t.Errorf("the long name should be cut in the middle: %q", labels)
	}
}

func TestLettersThatTheFontLacksAreSpelledOut(t *testing.T) {
	if got := (page{}).labelLettering().clean("Chloe\u0301 大輝"); got != "Chloé U+5927 U+8F1D" {
		t.Errorf("got %q", got)
	}
}

func TestSVGWorksInAnyBrowser(t *testing.T) {
	svg := string(render(t, galleryChart("head-to-head"), "svg"))
	for _, want := range []string{"sans-serif", "data:image/png;", "pixelated", "stroke-linejoin"} {
		if !strings.Contains(svg, want) {
			t.Errorf("gonum's SVG has changed: %q was not put in", want)
		}
	}
}

func TestHeatMapPutsTheFirstRowOnTop(t *testing.T) {
	chart := HeatMap{Values: [][]float64{{1}, {math.NaN()}, {-1}}}
	pic, err := layOut(chart, page{width: wide})
	if err != nil {
		t.Fatal(err)
	}
	drawn, err := png.Decode(bytes.NewReader(render(t, chart, "png")))
	if err != nil {
		t.Fatal(err)
	}
	frame := pic.parts[0]
	for row, want := range (ramp{diverging.at(1), missing, diverging.at(0)}) {
		y := float64(frame.frameTop) + float64(frame.height)*(float64(row)+0.5)/3
		r, g, b, _ := drawn.At(int((pic.left + 10).Dots(dotsPerInch)), int(y*dotsPerInch/72)).RGBA()
		if got := rgb(r>>8<<16 | g>>8<<8 | b>>8); got != want {
			t.Errorf("row %d is %v, want %v", row, got, want)
		}
	}
}

func TestChartWithNothingToShowSaysSo(t *testing.T) {
	unknown := []Series{{Y: []float64{math.NaN(), math.Inf(1)}}}
	for _, chart := range []Chart{
		Lines{}, Areas{}, Bars{}, Boxes{}, Lines{Y: Axis{Log: true}, Series: []Series{{Y: []float64{0, -1}}}}, HeatMap{}, Panels{}, Areas{Parts: []Series{{}}}, HeatMap{Values: [][]float64{{}}},
		Lines{Series: unknown}, Areas{Parts: unknown}, Bars{Names: []string{"a", "b"}, Series: unknown}, HeatMap{Values: [][]float64{unknown[0].Y}},
	} {
		if labels := svgText(t, render(t, chart, "svg")); !slices.Equal(labels, []string{"No data"}) {
			t.Errorf("%+v is labelled %q", chart, labels)
		}
	}
}

func TestMisshapenDataIsAnError(t *testing.T) {
	two := []float64{1, 2}
	for want, chart := range map[string]Chart{
		`chart "T": series "s" has 2 values, not 1`: Lines{Title: "T", At: two[:1], Series: []Series{{Name: "s", Y: two}}},
		"2 low and 0 high bounds for 2 values":      Lines{Series: []Series{{Y: two, Low: two}}},
		"has 1 value, not 2":                        Areas{Parts: []Series{{Y: two}, {Y: two[:1]}}},
		"a negative part cannot be stacked":         Areas{Parts: []Series{{Y: []float64{-1}}}},
		"has 2 values, not 0":                       Bars{Series: []Series{{Y: two}}},
		"row 2 is not as long as the first":         HeatMap{Values: [][]float64{two, {}}},
		"1 rows are named, but there are 0":         HeatMap{Rows: []string{"a"}},
		"1 columns are named, but there are 2":      HeatMap{Columns: []string{"a"}, Values: [][]float64{two}},
		"has 0 samples, not 1":                      Boxes{Names: []string{"a"}, Series: []Samples{{}}},
		"points, not NaN":                           Sized{Chart: Lines{}, Width: math.NaN()},
		"points, not 1e+09":                         Sized{Chart: Lines{}, Height: 1e9},
		"there is no chart":                         nil,
	} {
		if err := Write(io.Discard, chart, "svg"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// FuzzDraw builds every kind of chart from awkward numbers and labels. Its
// seeds pair each number with each other.
func FuzzDraw(f *testing.F) {
	awkward := []float64{0, 1, -1, 1 + 1e-15, 1e-8, 5e-324, 2e-290, 1e15, 1e290, -1e290, math.MaxFloat64, math.Inf(-1), math.NaN()}
	for i, a := range awkward {
		for j, b := range awkward[i:] {
			f.Add(a, b, awkward[(3*i+j)%len(awkward)], hostile[(i+j)%7], uint8(i+5*j))
		}
	}
	f.Fuzz(func(t *testing.T, a, b, c float64, label string, switches uint8) {
		axis := Axis{Label: label, Log: switches&1 != 0, Percent: switches&2 != 0}
		if switches&4 != 0 {
			axis.Include = []float64{c}
		}
		values, names := []float64{a, b}, []string{label, "b"}
		series := []Series{{Name: label, Y: values, Low: []float64{a, c}, High: values}}
		chart := Panels{
			Lines{Title: label, X: axis, Y: axis, At: values, Series: series},
			Areas{X: axis, Y: axis, At: values, Parts: []Series{{Name: label, Y: []float64{math.Abs(a), math.Abs(b)}}}},
			Bars{Y: axis, Names: names, Series: series, Levels: []Level{{label, c}}, Points: switches&8 != 0},
			HeatMap{Rows: names[:1], Columns: names, Values: [][]float64{values}, Scale: axis, Sequential: switches&32 != 0},
			Boxes{Y: axis, Names: names, Series: []Samples{{label, [][]float64{{a, a, a, b, c}, values}}}},
		}
		pic, err := layOut(chart, page{width: narrow, anyScript: switches&16 != 0})
		if err != nil {
			t.Fatal(err)
		}
		checkOnPage(t, pic)
	})
}

func TestSave(t *testing.T) {
	folder := t.TempDir()
	if err := Save(galleryChart("arms"), filepath.Join(folder, "arms.svg")); err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile(filepath.Join(folder, "arms.svg"))
	if err != nil || !bytes.Equal(saved, render(t, galleryChart("arms"), "svg")) {
		t.Errorf("arms.svg is not that chart: %v", err)
	}
	if err := Save(Lines{}, filepath.Join(folder, "chart.pgn")); !strings.Contains(fmt.Sprint(err), `did you mean "png"`) {
		t.Errorf("got %v", err)
	}
	if files, _ := os.ReadDir(folder); len(files) != 1 {
		t.Errorf("the folder holds %v, want only the chart", files)
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, name := range []string{"panels", "towns", "champions", "entry"} {
		chart := galleryChart(name)
		for _, format := range Formats() {
			b.Run(name+"."+format, func(b *testing.B) {
				for b.Loop() {
					render(b, chart, format)
				}
			})
		}
	}
}

func TestScriptsThatOnlySVGShows(t *testing.T) {
	one := []float64{1}
	for label, garbled := range map[string]bool{"דני": true, "王": true, "Omar عمر": true, "🎲": true, "Chloé, Ελένη, Ваня ± 1\u200d": false} {
		for i, chart := range []Chart{
			Lines{Title: label}, Lines{Y: Axis{Label: label}}, Lines{Series: []Series{{Name: label, Y: one}}},
			Lines{Series: []Series{{Y: one}}, Levels: []Level{{label, 1}}}, Areas{Parts: []Series{{Name: label, Y: []float64{1, 1}}}},
			Panels{Lines{}, Bars{Names: []string{label}, Series: []Series{{Y: one}}}},
			HeatMap{Rows: []string{label}, Values: [][]float64{one}}, HeatMap{Scale: Axis{Label: label}, Values: [][]float64{one}},
		} {
			for _, format := range Formats() {
				warning := Warning(chart, format)
				if want := garbled && format != "svg"; (warning != "") != want || want && !strings.Contains(warning, label) {
					t.Errorf("%q in chart %d, as %s, gives the warning %q", label, i, format, warning)
				}
			}
		}
	}
}

package plots

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/contender/contender/internal/limit"
)

func TestBoxesAreTukeys(t *testing.T) {
	for _, c := range []struct {
		sample []float64
		want   *box
	}{
		{[]float64{math.NaN()}, nil},
		{[]float64{3}, &box{3, 3, 3, 3, 3, nil}},
		{[]float64{4, 1, math.NaN(), 3, 2}, &box{1.75, 2.5, 3.25, 1, 4, nil}},
		{[]float64{-3, 1, 3, 4, 5, 5, 5, 8, 8.5}, &box{3, 5, 5, 1, 8, []float64{-3, 8.5}}},
	} {
		if got := newBox(c.sample); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%v: got %+v, want %+v", c.sample, got, c.want)
		}
	}
}

func TestLogTicks(t *testing.T) {
	for want, ends := range map[string][]float64{
		"10 20 50 100":                  {10, 100},
		"0.001 0.01 0.1 1 10 100":       {0.001, 100},
		"1e-20 1e-10 1e+00 1e+10 1e+20": {1e-25, 1e25},
		"10 12 14 16 18 20":             {10, 20},
	} {
		values := extent{positive: true}
		values.add(append(ends, 0, -1)...)
		s := newScale(Axis{}, values, 0)
		var labels []string
		for _, tick := range s.ticks(6) {
			labels = append(labels, tick.Label)
		}
		if got, middle := strings.Join(labels, " "), s.place(math.Sqrt(ends[0]*ends[1])); got != want || math.Abs(middle-0.5) > 1e-9 {
			t.Errorf("%v has the ticks %s, want %s; its geometric mean is at %v", ends, got, want, middle)
		}
	}
}

func TestAShortLogSweepIsTickedAtItsValues(t *testing.T) {
	for want, at := range map[string][]float64{"0.5 40 3,000": {0.5, 40, 3000}, "1 2 5 10 20 50 100": {1, 99, 100}} {
		pic, err := layOut(Lines{X: Axis{Log: true}, At: at, Series: []Series{{Y: at}}}, page{width: wide})
		if err != nil {
			t.Fatal(err)
		}
		var labels []string
		for _, tick := range pic.parts[0].x.ticks {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%v has the ticks %s, want %s", at, got, want)
		}
	}
}

func TestLogAxesSayWhatTheyLeaveOut(t *testing.T) {
	for _, least := range []float64{0, 1} {
		values, log := []float64{least, 10}, Axis{Log: true}
		for i, chart := range []Chart{
			Lines{X: log, At: values, Series: []Series{{Y: []float64{1, 2}}}}, Lines{Y: log, Series: []Series{{Y: values}}},
			Bars{Y: log, Points: true, Names: []string{"a", "b"}, Series: []Series{{Y: values}}},
			Boxes{Y: log, Names: []string{"a"}, Series: []Samples{{Values: [][]float64{values}}}},
		} {
			if said := slices.Contains(svgText(t, render(t, chart, "svg")), lostKey(true).name); said != (least == 0) || values[0] != least {
				t.Errorf("chart %d of %v: said %v", i, values, said)
			}
		}
	}
}

func TestSizedChartsHaveTheirSize(t *testing.T) {
	for _, figure := range gallery() {
		for _, size := range []vg.Point{{X: limit.ShortestChartSide, Y: limit.ShortestChartSide}, {X: 240.9, Y: 700.5}, {X: 900, Y: 700}} {
			pic, err := layOut(Sized{figure.Chart, float64(size.X), float64(size.Y)}, page{width: wide})
			if err != nil {
				t.Fatal(err)
			}
			if tooLow := pic.frameHeight == lowestFrame && pic.height > size.Y; pic.width != size.X || pic.height != size.Y && !tooLow {
				t.Errorf("%s is %v by %v, want %v", figure.Name, pic.width, pic.height, size)
			}
			t.Run(figure.Name, func(t *testing.T) { checkOnPage(t, pic) })
		}
	}
}

package plots

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/contender/contender/internal/text"
)

// A box sums up a sample as in Tukey's Exploratory Data Analysis (1977).
type box struct {
	lower, median, upper float64 // the quartiles
	low, high            float64 // the whiskers' ends
	outliers             []float64
}

// newBox returns nil for a sample with no known value.
func newBox(sample []float64) *box {
	sorted := slices.DeleteFunc(slices.Clone(sample), func(v float64) bool { return !known(v) })
	if len(sorted) == 0 {
		return nil
	}
	slices.Sort(sorted)
	// This is the default of R and NumPy, which gonum does not have.
	quartile := func(q int) float64 {
		i, part := q*(len(sorted)-1)/4, float64(q*(len(sorted)-1)%4)/4
		return sorted[i] + float64(part*(sorted[min(i+1, len(sorted)-1)]-sorted[i]))
	}
	b := &box{lower: quartile(1), median: quartile(2), upper: quartile(3)}
	b.low, b.high = b.lower, b.upper
	reach := float64(1.5 * (b.upper - b.lower))
	for _, v := range slices.Compact(sorted) {
		if v < b.lower-reach || v > b.upper+reach {
			b.outliers = append(b.outliers, v)
		} else {
			b.low, b.high = min(b.low, v), max(b.high, v)
		}
	}
	return b
}

func (c Boxes) panels(p page) ([]panel, error) {
	// Bars lends its layout and its colours.
	bars := Bars{Title: c.Title, X: c.X, Y: c.Y, Names: c.Names, Series: make([]Series, len(c.Series))}
	values, lost := extent{positive: c.Y.Log}, false
	boxes := make([][]*box, len(c.Series))
	var keys []key
	for i, s := range c.Series {
		if len(s.Values) != len(c.Names) {
			return nil, fmt.Errorf("chart %s: series %s has %s, not %d", text.Quote(c.Title), text.Quote(s.Name), text.Count(len(s.Values), "sample", "samples"), len(c.Names))
		}
		for _, sample := range s.Values {
			// A box is of the whole sample, even if a log axis cannot show it all.
			values.add(onAxis(c.Y, sample, &lost)...)
			boxes[i] = append(boxes[i], newBox(sample))
		}
		keys = append(keys, key{name: s.Name, patch: bars.colour(i)})
	}
	if !values.found {
		return p.emptyPanel(c.Title, c.X, c.Y), nil
	}
	return []panel{bars.frame(p, values, append(keys, lostKey(lost)), func(on plane) {
		_, thickness := bars.spacing(on)
		for i, series := range boxes {
			for j, b := range series {
				if b != nil {
					b.draw(on, bars.colour(i), bars.middle(i, j, thickness), thickness*0.42)
				}
			}
		}
	})}, nil
}

// draw draws the box at x, reaching to either side.
func (b box) draw(p plane, colour color.NRGBA, x, reach float64) {
	shown := func(v float64) bool { return !p.y.log || v >= leastLog }
	if shown(b.high) {
		pen, left, right := draw.LineStyle{Color: colour, Width: 1}, x-reach, x+reach
		p.drawWhisker(pen, x, reach/2, b.low, b.high)
		fillBox(p.Canvas, blend(colour, paper, 0.5), p.point(left, b.lower), p.point(right, b.upper))
		p.StrokeLines(pen, p.points([]float64{left, right, right, left, left}, []float64{b.lower, b.lower, b.upper, b.upper, b.lower}))
		if shown(b.median) {
			p.StrokeLines(draw.LineStyle{Color: blend(colour, ink, 0.6), Width: 1.6}, []vg.Point{p.point(left, b.median), p.point(right, b.median)})
		}
	}
	var last vg.Point
	for _, v := range b.outliers {
		// Dots that would hide each other are drawn once, so that a large sample makes no large file.
		if at := p.point(x, v); shown(v) && at.Sub(last).Dot(at.Sub(last)) >= 0.25 {
			fillDot(p.Canvas, colour, at, 1.8)
			last = at
		}
	}
}

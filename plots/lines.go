package plots

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/contender/contender/internal/text"
)

// fewPoints is the most that a line has if they are each marked with a dot.
const fewPoints = 16

func (c Lines) panels(p page) ([]panel, error) {
	xs, ys, lost := extent{positive: c.X.Log}, extent{positive: c.Y.Log}, false
	series := make([]Series, len(c.Series))
	for i, s := range c.Series {
		if s.X == nil {
			s.X = positions(c.At, len(s.Y))
		}
		if err := s.check(c.Title, len(s.X)); err != nil {
			return nil, err
		}
		s.X, s.Y = onAxis(c.X, s.X, &lost), onAxis(c.Y, s.Y, &lost)
		series[i] = thin(s)
		xs.add(s.X...)
		ys.addSeries(series[i])
	}
	if !ys.found {
		return p.emptyPanel(c.Title, c.X, c.Y), nil
	}
	ys.addLevels(c.Levels)
	x, y := newTimeline(c.X, xs, 0.012), newScale(c.Y, ys, 0.05)
	across := p.across(c.X.Label, x)
	if x.log {
		across.tickPoints(x, series, p.plotWidth())
	}
	return []panel{{
		title:  c.Title,
		keys:   append(c.keys(), lostKey(lost)),
		x:      across,
		y:      p.up(c.Y.Label, y, p.plotHeight()),
		height: p.plotHeight(),
		marks:  func(frame draw.Canvas) { plane{Canvas: frame, x: x, y: y}.drawLines(series, c.Levels) },
	}}, nil
}

// positions returns at, or if it is nil the first n whole numbers.
func positions(at []float64, n int) []float64 {
	if at == nil {
		at = make([]float64, n)
		for i := range at {
			at[i] = float64(i)
		}
	}
	return at
}

// check returns an error unless s has n values, with an interval for all or none.
func (s Series) check(title string, n int) error {
	var fault string
	switch {
	case len(s.Y) != n:
		fault = fmt.Sprintf("%s, not %d", text.Count(len(s.Y), "value", "values"), n)
	case len(s.Low) != len(s.High) || s.banded() && len(s.Low) != n:
		fault = fmt.Sprintf("%d low and %d high bounds for %s", len(s.Low), len(s.High), text.Count(n, "value", "values"))
	default:
		return nil
	}
	return fmt.Errorf("chart %s: series %s has %s", text.Quote(title), text.Quote(s.Name), fault)
}

func (s Series) banded() bool { return len(s.Low) > 0 }

func (c Lines) keys() []key {
	var keys []key
	for i, s := range c.Series {
		keys = append(keys, key{name: s.Name, line: seriesPen(i)})
	}
	keys = append(keys, bandKeys(c.Series, func(colour color.NRGBA) key { return key{patch: veil(colour)} })...)
	return append(keys, levelKeys(c.Levels)...)
}

// bandKeys returns a key for each kind of band, in its series' colour, or in grey if several share it.
func bandKeys(series []Series, sample func(color.NRGBA) key) []key {
	var keys []key
	for i, s := range series {
		if !s.banded() {
			continue
		}
		at := slices.IndexFunc(keys, func(k key) bool { return k.name == s.Band })
		if at < 0 {
			at, keys = len(keys), append(keys, sample(seriesColour(i)))
		} else {
			keys[at] = sample(softInk)
		}
		keys[at].name = s.Band
	}
	return keys
}

// A plane is a frame with a scale each way.
type plane struct {
	draw.Canvas
	x, y     scale
	sideways bool // x runs down the frame and y across it
}

func (p plane) point(x, y float64) vg.Point {
	if p.sideways {
		return vg.Point{X: p.X(p.y.place(y)), Y: p.Y(1 - p.x.place(x))}
	}
	return vg.Point{X: p.X(p.x.place(x)), Y: p.Y(p.y.place(y))}
}

func (p plane) points(xs, ys []float64) []vg.Point {
	points := make([]vg.Point, len(xs))
	for i := range points {
		points[i] = p.point(xs[i], ys[i])
	}
	return points
}

// drawLines draws the first series last, so that it is on top.
func (p plane) drawLines(series []Series, levels []Level) {
	for i, s := range slices.Backward(series) {
		if s.banded() {
			for from, to := range unbroken(s.X, s.Low, s.High) {
				p.fillBetween(veil(seriesColour(i)), s.X[from:to], s.Low[from:to], s.High[from:to])
			}
		}
	}
	p.drawLevels(levels)
	for i, s := range slices.Backward(series) {
		pen := seriesPen(i)
		if len(s.X) > 150 {
			pen.Width = 1.1 // a noisy line would be a smear
		}
		for from, to := range unbroken(s.X, s.Y) {
			points := p.points(s.X[from:to], s.Y[from:to])
			if len(points) > 1 {
				p.StrokeLines(pen, points)
			}
			if len(points) == 1 || len(s.X) <= fewPoints {
				for _, point := range points {
					fillDot(p.Canvas, pen.Color, point, 2.4)
				}
			}
		}
	}
}

// fillBetween fills from low to high along xs. A single x gets a narrow bar.
func (p plane) fillBetween(colour color.Color, xs, low, high []float64) {
	under, over := p.points(xs, low), p.points(xs, high)
	if len(xs) == 1 {
		fillBox(p.Canvas, colour, under[0].Sub(vg.Point{X: 4}), over[0].Add(vg.Point{X: 4}))
		return
	}
	slices.Reverse(over)
	p.FillPolygon(colour, append(under, over...))
}

func (p plane) drawLevels(levels []Level) {
	for i, level := range levels {
		if known(level.Value) && (!p.y.log || level.Value >= leastLog) {
			p.StrokeLines(levelPen(i), []vg.Point{p.point(p.x.low, level.Value), p.point(p.x.high, level.Value)})
		}
	}
}

package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	mostRows  = 60 // categories of a chart on its side
	widestBar = 44 // points
)

func (c Bars) panels(p page) ([]panel, error) {
	if !c.Points {
		c.Y.Include, c.Y.Log = append([]float64{0}, c.Y.Include...), false
	}
	values, lost := extent{positive: c.Y.Log}, false
	c.Series = slices.Clone(c.Series)
	for i, s := range c.Series {
		if err := s.check(c.Title, len(c.Names)); err != nil {
			return nil, err
		}
		c.Series[i].Y = onAxis(c.Y, s.Y, &lost)
		values.addSeries(s)
	}
	if !values.found {
		return p.emptyPanel(c.Title, c.X, c.Y), nil
	}
	values.addLevels(c.Levels)
	return []panel{c.frame(p, values, append(c.keys(), lostKey(lost)), c.draw)}, nil
}

// frame returns a panel with a slot for each category, upright or on its side, in which marks draws.
func (c Bars) frame(p page, values extent, keys []key, marks func(plane)) panel {
	on := plane{x: scale{low: -0.5, high: float64(len(c.Names)) - 0.5}, y: newScale(c.Y, values, 0.06)}
	pan := panel{title: c.Title, keys: keys}
	names, letters := categories{c.Names, len(c.Names)}, p.lettering(10, ink)
	pitch := names.widest(letters) + 5
	on.sideways = pitch*vg.Length(names.count) > p.plotWidth() && names.count <= mostRows && !names.numbered()
	if on.sideways {
		room := min(pitch, p.width*0.36)
		pan.height = p.heightOr(max(vg.Length(names.count*min(10+6*len(c.Series), 60)), 100))
		pan.y = ruler{label: c.X.Label, letters: letters, ticks: downwards(names.ticks(letters, pan.height, 0, room))}
		pan.x = page{width: p.width - room + 20}.across(c.Y.Label, on.y)
		pan.x.grid = true
	} else {
		room := min(pitch, p.plotWidth()/vg.Length(min(names.count, 4)))
		if names.numbered() && pitch*vg.Length(names.count) > p.plotWidth() {
			room += 16
		}
		pan.height = p.plotHeight()
		pan.x = ruler{label: c.X.Label, letters: letters, ticks: names.ticks(letters, p.plotWidth(), room, room)}
		pan.y = p.up(c.Y.Label, on.y, pan.height)
	}
	pan.marks = func(frame draw.Canvas) {
		on.Canvas = frame
		marks(on)
	}
	return pan
}

// crowded reports whether there are too many categories to draw one by one.
func (c Bars) crowded() bool { return len(c.Names) > detail }

func (c Bars) keys() []key {
	if c.crowded() {
		return Lines{Series: c.Series, Levels: c.Levels}.keys()
	}
	var keys []key
	for i, s := range c.Series {
		if c.Points {
			keys = append(keys, key{name: s.Name, dot: c.colour(i)})
		} else {
			keys = append(keys, key{name: s.Name, patch: c.colour(i)})
		}
	}
	keys = append(keys, bandKeys(c.Series, func(colour color.NRGBA) key { return key{line: c.whiskerPen(colour)} })...)
	return append(keys, levelKeys(c.Levels)...)
}

func (c Bars) colour(i int) color.NRGBA {
	colour := seriesColour(i)
	if len(c.Series) > len(distinct) {
		colour = sequential.at(float64(i) / float64(len(c.Series)-1))
	}
	if c.Points {
		return colour
	}
	return blend(colour, paper, 0.15)
}

func (c Bars) whiskerPen(colour color.NRGBA) draw.LineStyle {
	if c.Points {
		return draw.LineStyle{Color: colour, Width: 1.2}
	}
	return draw.LineStyle{Color: ink, Width: 0.8}
}

func (c Bars) draw(p plane) {
	if c.crowded() {
		var series []Series
		for _, s := range c.Series {
			s.X = positions(nil, len(s.Y))
			series = append(series, thin(s))
		}
		p.drawLines(series, c.Levels)
		return
	}
	slot, thickness := c.spacing(p)
	for i, s := range c.Series {
		for j, v := range s.Y {
			x := c.middle(i, j, thickness)
			if known(v) && !c.Points {
				fillBox(p.Canvas, c.colour(i), p.point(x-thickness*0.47, 0), p.point(x+thickness*0.47, v))
			}
			if s.banded() && known(s.Low[j]) && known(s.High[j]) {
				p.drawWhisker(c.whiskerPen(c.colour(i)), x, min(thickness/3, float64(3/slot)), s.Low[j], s.High[j])
			}
			if known(v) && c.Points {
				fillDot(p.Canvas, c.colour(i), p.point(x, v), min(3.2, max(slot/3, 1)))
			}
		}
	}
	if !c.Points {
		p.StrokeLines(draw.LineStyle{Color: softInk, Width: 0.6}, []vg.Point{p.point(p.x.low, 0), p.point(p.x.high, 0)})
	}
	p.drawLevels(c.Levels)
}

// spacing returns the length of a category's slot, and the share of it that each series takes.
func (c Bars) spacing(p plane) (slot vg.Length, thickness float64) {
	length, thickest := p.Size().X, vg.Length(widestBar)
	if p.sideways {
		length = p.Size().Y
	}
	if c.Points {
		thickest /= 4
	}
	slot = length / vg.Length(len(c.Names))
	return slot, min(0.76/float64(len(c.Series)), float64(thickest/slot))
}

// middle returns where a series stands in a category.
func (c Bars) middle(series, category int, thickness float64) float64 {
	return float64(category) + float64((float64(series)-float64(len(c.Series)-1)/2)*thickness)
}

// drawWhisker draws an interval at x, with caps that reach either side.
func (p plane) drawWhisker(pen draw.LineStyle, x, reach, low, high float64) {
	p.StrokeLines(pen,
		[]vg.Point{p.point(x, low), p.point(x, high)},
		[]vg.Point{p.point(x-reach, low), p.point(x+reach, low)},
		[]vg.Point{p.point(x-reach, high), p.point(x+reach, high)})
}

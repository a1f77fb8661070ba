package plots

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/contender/contender/internal/stats"
)

// A ruler is an axis ready to draw.
type ruler struct {
	label   string
	ticks   []plot.Tick // by place, with clean labels
	letters lettering   // of the ticks
	grid    bool
	turned  bool // the ticks' labels read upwards
}

// across returns the ruler for a horizontal scale, with ticks whose labels do not touch.
func (p page) across(label string, s scale) ruler {
	r := ruler{label: label, letters: p.tickLettering()}
	for parts := int(p.plotWidth() / 42); ; parts-- {
		r.ticks = s.ticks(parts)
		if parts <= 3 || (r.widestTick()+16)*vg.Length(len(r.ticks)) <= p.plotWidth() {
			return r
		}
	}
}

// up returns the ruler for a vertical scale of the given height.
func (p page) up(label string, s scale, height vg.Length) ruler {
	return ruler{label: label, letters: p.tickLettering(), ticks: s.ticks(int(height / 28)), grid: true}
}

func (r ruler) widestTick() (width vg.Length) {
	for _, tick := range r.ticks {
		width = max(width, r.letters.Width(tick.Label))
	}
	return width
}

// categories name the equal slots of an axis.
type categories struct {
	names []string // nil numbers them from 1
	count int
}

func (c categories) name(i int) string {
	if c.names == nil {
		return strconv.Itoa(i + 1)
	}
	return c.names[i]
}

// numbered reports whether the names are numbers, of which a reader needs only some.
func (c categories) numbered() bool {
	for _, name := range c.names {
		if _, err := strconv.ParseFloat(name, 64); err != nil {
			return false
		}
	}
	return true
}

// widest returns the width of the widest name, judging by a sample if there are many.
func (c categories) widest(letters lettering) vg.Length {
	var sample []string
	for i := c.count - 1; i >= 0; i -= 1 + c.count/100 {
		sample = append(sample, c.name(i))
	}
	return letters.widest(sample)
}

// ticks labels as many slots as fit in length, each needing pitch along the
// axis, with names cut to room.
func (c categories) ticks(letters lettering, length, pitch, room vg.Length) []plot.Tick {
	if c.count == 0 {
		return nil
	}
	stride := int(stats.RoundStep(max(1, float64(pitch/length)*float64(c.count))))
	first := 0
	if c.name(0) == "1" && c.numbered() && 2*stride <= c.count {
		first = stride - 1 // 5, 10, 15 rather than 1, 6, 11
	}
	var ticks []plot.Tick
	for i := first; i < c.count; i += stride {
		place := (float64(i) + 0.5) / float64(c.count)
		ticks = append(ticks, plot.Tick{Value: place, Label: letters.fit(c.name(i), room)})
	}
	return ticks
}

// downwards puts the first tick on top.
func downwards(ticks []plot.Tick) []plot.Tick {
	for i := range ticks {
		ticks[i].Value = 1 - ticks[i].Value
	}
	return ticks
}

// apply makes one of gonum's axes look like r, with its label wrapped to length.
func (r ruler) apply(axis *plot.Axis, letters lettering, length vg.Length) {
	pen := draw.LineStyle{Color: softInk, Width: 0.6}
	axis.Min, axis.Max = 0, 1
	axis.LineStyle, axis.Padding = pen, 0

	axis.Label.Text = strings.Join(letters.wrap(r.label, length, 2), "\n")
	axis.Label.TextStyle = letters.Style
	axis.Label.TextStyle.XAlign = draw.XCenter
	axis.Label.Padding = 5

	style := r.letters.Style
	style.XAlign, style.YAlign = draw.XCenter, draw.YTop-0.15
	if axis.Tick.Label.XAlign == draw.XRight { // the vertical axis
		style.XAlign, style.YAlign = draw.XRight, draw.YCenter-0.1
	}
	ticks := r.ticks
	if r.turned {
		style.Rotation, style.XAlign, style.YAlign = math.Pi/2, draw.XRight, draw.YCenter+0.1
		ticks = nil
		for _, tick := range r.ticks {
			ticks = append(ticks, plot.Tick{Value: tick.Value, Label: tick.Label + "  "}) // clear of the tick
		}
	}
	axis.Tick.Label = style
	axis.Tick.LineStyle, axis.Tick.Length = pen, 3
	axis.Tick.Marker = plot.ConstantTicks(ticks)
}

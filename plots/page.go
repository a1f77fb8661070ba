package plots

import (
	"cmp"
	"errors"
	"image/color"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Sizes in points.
const (
	wide        = 600 // a page on paper or a desk
	narrow      = 280 // a page on a phone
	border      = 10
	titleHeight = 17
	plotHeight  = 260
)

// A page is what a chart is laid out for. Its height follows from the chart.
type page struct {
	width vg.Length
	// frameHeight, unless it is 0, is that of every frame, whatever its chart would choose.
	frameHeight vg.Length
	filled      bool    // the width was asked for, so every frame takes all of it
	phone       bool    // the page is narrow for a small screen, so a chart's own size does not count
	anyScript   bool    // see lettering
	stacked     bool    // charts share it, so each is lower
	garbled     *string // see lettering
}

// plotWidth estimates the width left for data.
func (p page) plotWidth() vg.Length { return p.width - 2*border - 60 }

func (p page) plotHeight() vg.Length {
	if p.stacked || p.width < wide*2/3 {
		return p.heightOr(plotHeight * 0.65)
	}
	return p.heightOr(plotHeight)
}

// heightOr returns the height of a frame whose chart would choose this one.
func (p page) heightOr(chosen vg.Length) vg.Length { return cmp.Or(p.frameHeight, chosen) }

// A panel is one frame of data with everything around it.
type panel struct {
	title  string
	keys   []key // for a legend above the frame
	x, y   ruler
	height vg.Length // of the frame
	width  vg.Length // of the frame at most; 0 fills the page

	marks func(frame draw.Canvas) // draws the data; nil if there are none

	aside      func(frame draw.Canvas) // draws to the right of the frame, if not nil
	asideWidth vg.Length
}

// emptyPanel returns the frame of a chart with nothing to show.
func (p page) emptyPanel(title string, x, y Axis) []panel {
	letters := p.tickLettering()
	return []panel{{
		title:  title,
		x:      ruler{label: x.Label, letters: letters},
		y:      ruler{label: y.Label, letters: letters},
		height: p.plotHeight(),
	}}
}

func (c Panels) panels(p page) ([]panel, error) {
	if len(c) == 0 {
		return p.emptyPanel("", Axis{}, Axis{}), nil
	}
	p.stacked = p.stacked || len(c) > 1
	var all []panel
	for _, chart := range c {
		if chart == nil {
			return nil, errors.New("there is no chart")
		}
		panels, err := chart.panels(p)
		if err != nil {
			return nil, err
		}
		all = append(all, panels...)
	}
	return all, nil
}

// A picture is a chart laid out on a page, ready for any canvas.
type picture struct {
	page
	height      vg.Length
	left, right vg.Length // of every frame
	parts       []placedPanel
}

// A placedPanel is a panel with its heights measured down from the top of the page.
type placedPanel struct {
	panel
	axes                          *plot.Plot
	axesSize                      vg.Point // left of the frame, and below it
	titleLines                    []string
	legend                        legend
	titleTop, legendTop, frameTop vg.Length
}

func layOut(chart Chart, p page) (picture, error) {
	if sized, ok := chart.(Sized); ok && !p.phone {
		return sized.layOut(p)
	}
	return arrange(chart, p)
}

func arrange(chart Chart, p page) (picture, error) {
	panels, err := Panels{chart}.panels(p)
	if err != nil {
		return picture{}, err
	}
	pic := picture{page: p, right: p.width}
	for _, pan := range panels {
		_, size := p.axes(pan, p.width)
		pic.left = max(pic.left, border+size.X)
		pic.right = min(pic.right, p.width-border-max(pan.asideWidth, pan.x.overhang()))
		pic.parts = append(pic.parts, placedPanel{panel: pan})
	}
	for i := range pic.parts {
		pic.place(&pic.parts[i])
	}
	pic.height = vg.Length(int(pic.height + border))
	return pic, nil
}

// place puts a panel under those before it.
func (pic *picture) place(part *placedPanel) {
	// The label is centred under the frame, which wide ticks push off the page's centre.
	part.axes, part.axesSize = pic.axes(part.panel, 2*pic.width-pic.left-pic.right)
	room := pic.width - 2*border
	part.titleLines = pic.titleLettering().wrap(part.title, room, 3)
	part.legend = pic.newLegend(part.keys, room)
	part.titleTop = pic.height + border
	part.legendTop = part.titleTop + vg.Length(len(part.titleLines))*titleHeight + 3
	part.frameTop = part.legendTop + part.legend.size.Y + 9
	pic.height = part.frameTop + part.height + part.axesSize.Y + 2
}

// overhang returns the room that a label at the end of a horizontal ruler needs past the frame.
func (r ruler) overhang() vg.Length {
	if r.turned {
		return 4
	}
	return max(r.widestTick()/2-4, 4)
}

// description names the picture for a reader who cannot see it.
func (pic picture) description() string {
	var titles []string
	for _, part := range pic.parts {
		titles = append(titles, part.titleLines...)
	}
	return strings.Join(titles, " ")
}

func (pic picture) draw(canvas vg.CanvasSizer) {
	c := draw.New(canvas)
	for _, part := range pic.parts {
		for i, line := range part.titleLines {
			y := pic.height - part.titleTop - (vg.Length(i)+0.5)*titleHeight
			pic.titleLettering().write(c, vg.Point{X: border, Y: y}, draw.XLeft, line)
		}
		part.legend.draw(c, vg.Point{X: border, Y: pic.height - part.legendTop})

		frame := c
		frame.Min = vg.Point{X: pic.left, Y: pic.height - part.frameTop - part.height}
		frame.Max = vg.Point{X: pic.right, Y: pic.height - part.frameTop}
		if part.width > 0 {
			frame.Max.X = min(frame.Max.X, frame.Min.X+part.width)
		}
		part.drawIn(frame)
	}
}

func (part placedPanel) drawIn(frame draw.Canvas) {
	pen := draw.LineStyle{Color: grid, Width: 0.6}
	for _, tick := range part.x.ticks {
		if x := frame.X(tick.Value); part.x.grid {
			frame.StrokeLine2(pen, x, frame.Min.Y, x, frame.Max.Y)
		}
	}
	for _, tick := range part.y.ticks {
		if y := frame.Y(tick.Value); part.y.grid {
			frame.StrokeLine2(pen, frame.Min.X, y, frame.Max.X, y)
		}
	}
	part.axes.Draw(draw.Crop(frame, -part.axesSize.X, apron, -part.axesSize.Y, apron))
	if part.marks == nil {
		part.x.letters.write(frame, frame.Center(), draw.XCenter, "No data")
		return
	}
	part.marks(frame)
	if part.aside != nil {
		part.aside(frame)
	}
}

// axes returns gonum's axes for a panel, and the room they take left of the frame and below it.
func (p page) axes(pan panel, labelRoom vg.Length) (*plot.Plot, vg.Point) {
	axes := plot.New()
	axes.BackgroundColor = nil
	pan.x.apply(&axes.X, p.labelLettering(), min(p.plotWidth()-pan.asideWidth, labelRoom))
	pan.y.apply(&axes.Y, p.labelLettering(), pan.height+10)
	axes.Add(pin{})
	trial := draw.Canvas{Rectangle: vg.Rectangle{Max: vg.Point{X: 4 * apron, Y: 4 * apron}}}
	return axes, axes.DataCanvas(trial).Min
}

// gonum shrinks a frame until the labels at its far corner fit. A pin claims an
// apron there that is larger than any label, so the frame stays where it was put.
type pin struct{}

const apron = wide

func (pin) Plot(draw.Canvas, *plot.Plot) {}

func (pin) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: 1, Y: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: apron, Y: apron}}}}
}

func fillBox(c draw.Canvas, colour color.Color, corner, opposite vg.Point) {
	c.SetColor(colour)
	c.Fill(vg.Rectangle{Min: corner, Max: opposite}.Path())
}

func fillDot(c draw.Canvas, colour color.Color, at vg.Point, radius vg.Length) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: colour, Radius: radius, Shape: draw.CircleGlyph{}}, at)
}

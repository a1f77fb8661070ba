package plots

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

const (
	mostCells = 400 // a side; more are averaged
	largeCell = 48  // points
	lowestMap = 130
	barWidth  = 10 // of the colour bar
)

func (c HeatMap) panels(p page) ([]panel, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	var values extent
	for _, row := range c.Values {
		values.add(row...)
	}
	if !values.found {
		return p.emptyPanel(c.Title, c.X, c.Y), nil
	}
	colours := c.colourScale(values)
	bar := p.up(c.Scale.Label, colours, min(p.heightOr(200), 200))
	pan := panel{title: c.Title, asideWidth: keyGap + barWidth + 6 + bar.widestTick()}
	if c.Scale.Label != "" {
		pan.asideWidth += lineHeight + 2
	}
	if p.labelLettering().widest([]string{c.Scale.Label}) > p.heightOr(lowestMap) {
		pan.asideWidth += lineHeight - 2 // it may take two lines
	}
	c.measure(&pan, p)
	pan.aside = func(frame draw.Canvas) { p.drawColourBar(frame, bar, c.ramp()) }
	pan.marks = func(frame draw.Canvas) {
		frame.DrawImage(frame.Rectangle, c.raster(colours))
		c.writeValues(frame, p, colours)
	}
	return []panel{pan}, nil
}

func (c HeatMap) check() error {
	fault := func(format string, a, b int) error {
		return fmt.Errorf("chart %s: %s", text.Quote(c.Title), fmt.Sprintf(format, a, b))
	}
	if c.Rows != nil && len(c.Rows) != len(c.Values) {
		return fault("%d rows are named, but there are %d", len(c.Rows), len(c.Values))
	}
	for i, row := range c.Values {
		if len(row) != len(c.Values[0]) {
			return fault("row %d is not as long as the first, which has %d values", i+1, len(c.Values[0]))
		}
		if c.Columns != nil && len(c.Columns) != len(row) {
			return fault("%d columns are named, but there are %d", len(c.Columns), len(row))
		}
	}
	return nil
}

func (c HeatMap) ramp() ramp {
	if c.Sequential {
		return sequential
	}
	return diverging
}

// colourScale, unless it is sequential, reaches equally far on both sides of zero, so that equal shades mean equal distances.
func (c HeatMap) colourScale(values extent) scale {
	if c.Sequential {
		return newScale(c.Scale, values, 0)
	}
	values.add(c.Scale.Include...)
	reach := max(math.Abs(values.low), math.Abs(values.high))
	if reach <= 1e-290 {
		reach = 1
	}
	return scale{
		low: -reach, high: reach,
		whole: !values.fractional && !c.Scale.Percent, percent: c.Scale.Percent,
	}
}

// measure sizes the frame, with square cells if there are as many rows as columns, and labels its sides.
func (c HeatMap) measure(pan *panel, p page) {
	rows, columns := categories{c.Rows, len(c.Values)}, categories{c.Columns, len(c.Values[0])}
	letters := p.tickLettering()
	if !rows.numbered() || !columns.numbered() {
		letters = p.lettering(10, ink)
		if max(rows.count, columns.count) > int(p.width/20) {
			letters.Font.Size = 7.5
		}
	}
	room := min(rows.widest(letters), p.width/5)
	pan.width = max(p.width-2*border-pan.asideWidth-room-26, 1)
	if !p.filled {
		pan.width = min(pan.width, max(largeCell*vg.Length(columns.count), 150))
	}
	pan.height = p.heightOr(min(max(pan.width*vg.Length(rows.count)/vg.Length(columns.count), lowestMap), 480))

	pitch := func(c categories, needed, length vg.Length) vg.Length {
		if c.numbered() && (needed+6)*vg.Length(c.count) > length {
			return needed + 16
		}
		return needed
	}
	pan.y = ruler{label: c.Y.Label, letters: letters}
	pan.y.ticks = downwards(rows.ticks(letters, pan.height, pitch(rows, letters.Font.Size, pan.height), room))

	pan.x = ruler{label: c.X.Label, letters: letters}
	widest := min(columns.widest(letters), p.width/5)
	needed := widest + 4
	if pan.x.turned = !columns.numbered() && needed*vg.Length(columns.count) > pan.width; pan.x.turned {
		needed = letters.Font.Size
	}
	pan.x.ticks = columns.ticks(letters, pan.width, pitch(columns, needed, pan.width), widest)
}

// raster paints each cell as a block of pixels, so that a viewer that smooths images leaves its edges sharp.
func (c HeatMap) raster(colours scale) image.Image {
	rows, columns := min(len(c.Values), mostCells), min(len(c.Values[0]), mostCells)
	block := image.Pt(mostCells/columns, mostCells/rows)
	shades := color.Palette{missing}
	for i := range 255 {
		shades = append(shades, c.ramp().at(float64(i)/254))
	}
	picture := image.NewPaletted(image.Rect(0, 0, columns*block.X, rows*block.Y), shades)
	pixels := picture.Pix[:0]
	for top, bottom := range buckets(len(c.Values), rows) {
		for left, right := range buckets(len(c.Values[0]), columns) {
			var cell average
			for _, row := range c.Values[top:bottom] {
				cell.add(row[left:right]...)
			}
			var shade uint8
			if cell.count > 0 {
				shade = 1 + uint8(math.Round(254*colours.place(cell.mean())))
			}
			for range block.X {
				pixels = append(pixels, shade)
			}
		}
		for range block.Y - 1 {
			pixels = append(pixels, pixels[len(pixels)-picture.Stride:]...)
		}
	}
	return picture
}

// writeValues writes each value in its cell, if they all fit.
func (c HeatMap) writeValues(frame draw.Canvas, p page, colours scale) {
	rows, columns := float64(len(c.Values)), float64(len(c.Values[0]))
	step := (colours.high - colours.low) / 20
	if colours.whole {
		step = 1
	} else if colours.percent {
		step = min(step, 0.01)
	}
	step = math.Pow10(stats.Magnitude(step))
	letters := p.lettering(9, ink)
	widest := letters.widest([]string{colours.label(colours.low, step), colours.label(colours.high, step)})
	if frame.Size().X < (widest+4)*vg.Length(columns) || frame.Size().Y < lineHeight*vg.Length(rows) {
		return
	}
	for i, row := range c.Values {
		for j, v := range row {
			if !known(v) {
				continue
			}
			if letters.Color = ink; c.isDark(colours.place(v)) {
				letters.Color = paper
			}
			at := vg.Point{X: frame.X((float64(j) + 0.5) / columns), Y: frame.Y(1 - (float64(i)+0.5)/rows)}
			letters.write(frame, at, draw.XCenter, colours.label(v, step))
		}
	}
}

// isDark reports whether the colour at a place needs light letters.
func (c HeatMap) isDark(place float64) bool {
	if c.Sequential {
		return place < 0.55
	}
	return math.Abs(place-0.5) > 0.35
}

func (p page) drawColourBar(frame draw.Canvas, bar ruler, colours ramp) {
	height := min(frame.Size().Y, 220)
	left, bottom := frame.Max.X+keyGap, frame.Max.Y-height
	right := left + barWidth
	const strips = 63
	for i := range strips {
		// Each strip runs on under the next, so that no seam shows.
		corner := vg.Point{X: left, Y: bottom + height*vg.Length(i)/strips}
		fillBox(frame, colours.at(float64(i)/(strips-1)), corner, vg.Point{X: right, Y: min(corner.Y+2*height/strips, frame.Max.Y)})
	}
	for _, tick := range bar.ticks {
		y := bottom + height*vg.Length(tick.Value)
		frame.StrokeLine2(draw.LineStyle{Color: softInk, Width: 0.6}, right, y, right+3, y)
		bar.letters.write(frame, vg.Point{X: right + 6, Y: y}, draw.XLeft, tick.Label)
	}
	letters := p.labelLettering()
	letters.Rotation = math.Pi / 2
	for i, line := range letters.wrap(bar.label, height+10, 2) {
		at := vg.Point{X: right + 6 + bar.widestTick() + 10 + 12*vg.Length(i), Y: bottom + height/2}
		letters.write(frame, at, draw.XCenter, line)
	}
}

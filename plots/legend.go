package plots

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	swatchWidth = 20
	keyGap      = 14
	mostKeys    = 28 // as many as there are pens
)

// A key is one item of a legend. Its swatch has a patch, a line, a dot, or several.
type key struct {
	name  string
	patch color.Color
	line  draw.LineStyle
	dot   color.Color
}

// A legend is keys laid out from its top left corner.
type legend struct {
	letters lettering
	keys    []key
	places  []vg.Point // right and down, to the start of each key's middle line
	size    vg.Point
}

// newLegend sets the named keys in rows no wider than room.
func (p page) newLegend(keys []key, room vg.Length) legend {
	l := legend{letters: p.lettering(10, ink)}
	var x vg.Length
	for _, k := range shortlist(keys) {
		k.name = l.letters.fit(k.name, room-swatchWidth-5)
		width := k.swatch() + 5 + l.letters.Width(k.name)
		if x == 0 || x+width > room {
			x = 0
			l.size.Y += lineHeight
		}
		l.keys = append(l.keys, k)
		l.places = append(l.places, vg.Point{X: x, Y: l.size.Y - lineHeight/2})
		l.size.X = max(l.size.X, x+width)
		x += width + keyGap
	}
	return l
}

// shortlist drops keys that have no name, and counts those past mostKeys.
func shortlist(keys []key) []key {
	var named []key
	for _, k := range keys {
		if k.name != "" {
			named = append(named, k)
		}
	}
	if len(named) > mostKeys+1 {
		named = append(named[:mostKeys], key{name: fmt.Sprintf("and %d more", len(named)-mostKeys)})
	}
	return named
}

func levelKeys(levels []Level) []key {
	var keys []key
	for i, level := range levels {
		if known(level.Value) {
			keys = append(keys, key{name: level.Name, line: levelPen(i)})
		}
	}
	return keys
}

// swatch returns the width of the key's sample.
func (k key) swatch() vg.Length {
	if k.line.Width > 0 {
		return swatchWidth
	}
	return swatchWidth / 2
}

func (l legend) draw(c draw.Canvas, corner vg.Point) {
	for i, k := range l.keys {
		left, y := corner.X+l.places[i].X, corner.Y-l.places[i].Y
		right := left + k.swatch()
		if k.patch != nil {
			fillBox(c, k.patch, vg.Point{X: left, Y: y - 5}, vg.Point{X: right, Y: y + 5})
		}
		if k.line.Width > 0 {
			c.StrokeLine2(k.line, left, y, right, y)
		}
		if k.dot != nil {
			fillDot(c, k.dot, vg.Point{X: (left + right) / 2, Y: y}, 3.2)
		}
		l.letters.write(c, vg.Point{X: right + 5, Y: y}, draw.XLeft, k.name)
	}
}

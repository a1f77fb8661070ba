package plots

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	ink     = rgb(0x1f2328)
	softInk = rgb(0x59636e)
	grid    = rgb(0xe4e7ea)
	missing = rgb(0xc9cdd2)
	paper   = rgb(0xffffff)

	// distinct is Okabe and Ito's palette for colour-blind readers, with grey for black and no yellow.
	distinct = []color.NRGBA{
		rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xe69f00), rgb(0xcc79a7), rgb(0x56b4e9), rgb(0x555555),
	}

	// sequential follows van der Walt and Smith's viridis.
	sequential = ramp{
		rgb(0x440154), rgb(0x472d7b), rgb(0x3b528b), rgb(0x2c728e), rgb(0x21918c),
		rgb(0x28ae80), rgb(0x5ec962), rgb(0xaddc30), rgb(0xfde725),
	}

	// diverging runs from orange to blue, alike in lightness on both sides.
	diverging = ramp{
		rgb(0x8c3400), rgb(0xd5701f), rgb(0xf5bd8c), rgb(0xf8f8f7), rgb(0xa3cbe6), rgb(0x3e8fc4), rgb(0x084d80),
	}

	// dashes tell lines apart once the colours have run out.
	dashes = [][]vg.Length{nil, {6, 3}, {1.5, 2.5}, {8, 3, 1.5, 3}}
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// A ramp is colours at even steps along a scale.
type ramp []color.NRGBA

// at returns the colour at t, from 0 to 1.
func (r ramp) at(t float64) color.NRGBA {
	position := min(max(t, 0), 1) * float64(len(r)-1)
	i := min(int(position), len(r)-2)
	return blend(r[i], r[i+1], position-float64(i))
}

// blend returns the colour that is t of the way from a to b.
func blend(a, b color.NRGBA, t float64) color.NRGBA {
	mix := func(a, b uint8) uint8 {
		return uint8(float64(a) + float64(t*(float64(b)-float64(a))) + 0.5)
	}
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 0xff}
}

func seriesColour(i int) color.NRGBA { return distinct[i%len(distinct)] }

func seriesPen(i int) draw.LineStyle {
	return draw.LineStyle{Color: seriesColour(i), Width: 1.5, Dashes: dashes[i/len(distinct)%len(dashes)]}
}

func levelPen(i int) draw.LineStyle {
	return draw.LineStyle{Color: softInk, Width: 0.9, Dashes: dashes[1+i%(len(dashes)-1)]}
}

// veil returns c thin enough for other bands to show through.
func veil(c color.NRGBA) color.NRGBA {
	c.A = 0x30
	return c
}

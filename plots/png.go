package plots

import (
	"image"
	"image/png"
	"io"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const dotsPerInch = 144

func (pic picture) writePNG(w io.Writer) error {
	canvas := sharpCanvas{vgimg.NewWith(vgimg.UseWH(pic.width, pic.height), vgimg.UseDPI(dotsPerInch))}
	pic.draw(canvas)
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return encoder.Encode(w, canvas.Image())
}

// A sharpCanvas enlarges images without the blur, and the cost, of gonum's interpolation.
type sharpCanvas struct{ *vgimg.Canvas }

func (c sharpCanvas) DrawImage(place vg.Rectangle, picture image.Image) {
	_, height := c.Size()
	dots := func(l vg.Length) int { return int(l.Dots(dotsPerInch) + 0.5) }
	to := image.Rect(dots(place.Min.X), dots(height-place.Max.Y), dots(place.Max.X), dots(height-place.Min.Y))
	// Scaling is several times faster from RGBA than from a palette.
	from := image.NewRGBA(picture.Bounds())
	xdraw.Draw(from, from.Rect, picture, from.Rect.Min, xdraw.Src)
	xdraw.NearestNeighbor.Scale(c.Image(), to, from, from.Rect, xdraw.Src, nil)
}

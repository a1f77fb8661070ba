package plots

import (
	"io"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

func (pic picture) writeSVG(w io.Writer) error {
	canvas := vgsvg.New(pic.width, pic.height)
	fillBox(draw.New(canvas), paper, vg.Point{}, vg.Point{X: pic.width, Y: pic.height})
	pic.draw(canvas)
	var svg strings.Builder
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	// gonum has no options for these. Each pattern holds a character that it
	// escapes in labels, so none can match a user's text.
	_, err := strings.NewReplacer(
		`style="font-family:Liberation Sans;`, `style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;`,
		`xlink:href="data:image/jpg;`, `preserveAspectRatio="none" style="image-rendering:pixelated" xlink:href="data:image/png;`,
		`<g transform="scale(1, -1) `, `<g stroke-linejoin="round" transform="scale(1, -1) `,
	).WriteString(w, svg.String())
	return err
}

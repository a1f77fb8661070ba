package plots

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

func (pic picture) writePDF(w io.Writer) error {
	size := fpdf.SizeType{Wd: pic.width.Points(), Ht: pic.height.Points()}
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size})
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetLineJoinStyle("round")
	doc.AddPage()
	pic.draw(&pdfCanvas{doc: doc, width: pic.width, height: pic.height, fonts: map[string]bool{}})
	return doc.Output(w)
}

// A pdfCanvas replaces gonum's, which stamps the time, orders its fonts at
// random, garbles all text but ASCII and needs a temporary folder. PDF and gonum
// both measure in points from the bottom left; the operators are those of
// ISO 32000-1, chapter 8.
type pdfCanvas struct {
	doc           *fpdf.Fpdf
	width, height vg.Length
	fonts         map[string]bool // embedded so far
}

func (c *pdfCanvas) Size() (width, height vg.Length) { return c.width, c.height }

func (c *pdfCanvas) Push()                        { c.doc.RawWriteStr("q") }
func (c *pdfCanvas) Pop()                         { c.doc.RawWriteStr("Q") }
func (c *pdfCanvas) Translate(by vg.Point)        { c.transform(1, 0, 0, 1, by.X.Points(), by.Y.Points()) }
func (c *pdfCanvas) Scale(x, y float64)           { c.transform(x, 0, 0, y, 0, 0) }
func (c *pdfCanvas) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(width.Points()) }
func (c *pdfCanvas) Stroke(path vg.Path)          { c.doc.RawWriteStr(outline(path) + "S") }
func (c *pdfCanvas) Fill(path vg.Path)            { c.doc.RawWriteStr(outline(path) + "f") }

func (c *pdfCanvas) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	c.transform(cos, sin, -sin, cos, 0, 0)
}

func (c *pdfCanvas) transform(xx, xy, yx, yy, x, y float64) {
	c.doc.RawWriteStr(fmt.Sprintf("%.3f %.3f %.3f %.3f %.3f %.3f cm", xx, xy, yx, yy, x, y))
}

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.doc.RawWriteStr(fmt.Sprintf("%.2f %.2f d", pattern, offset))
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	plain := color.NRGBAModel.Convert(colour).(color.NRGBA)
	r, g, b := int(plain.R), int(plain.G), int(plain.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(plain.A)/0xff, "Normal")
}

// outline returns the operators that trace a path. Charts draw no curves but circles.
func outline(path vg.Path) string {
	var operators strings.Builder
	for _, step := range path {
		switch step.Type {
		case vg.MoveComp:
			fmt.Fprintf(&operators, "%.2f %.2f m ", step.Pos.X, step.Pos.Y)
		case vg.ArcComp:
			const sides = 24
			for i := range sides + 1 {
				sin, cos := math.Sincos(step.Start + step.Angle*float64(i)/sides)
				at := step.Pos.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(step.Radius))
				fmt.Fprintf(&operators, "%.2f %.2f l ", at.X, at.Y)
			}
		case vg.CloseComp:
			operators.WriteString("h ")
		default:
			fmt.Fprintf(&operators, "%.2f %.2f l ", step.Pos.X, step.Pos.Y)
		}
	}
	return operators.String()
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, s string) {
	name := face.Name()
	if !c.fonts[name] {
		var file bytes.Buffer
		if _, err := face.Face.WriteSourceTo(nil, &file); err != nil {
			c.doc.SetError(err)
		}
		c.doc.AddUTF8FontFromBytes(name, "", file.Bytes())
		c.fonts[name] = true
	}
	c.doc.SetFont(name, "", face.Font.Size.Points())
	c.doc.Text(at.X.Points(), (c.height - at.Y).Points(), s)
}

// DrawImage writes the image inline, since fpdf orders separate images of one width at random.
func (c *pdfCanvas) DrawImage(place vg.Rectangle, picture image.Image) {
	bounds := picture.Bounds()
	pixels := make([]byte, 0, 3*bounds.Dx()*bounds.Dy())
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			r, g, b, _ := picture.At(x, y).RGBA()
			pixels = append(pixels, byte(r>>8), byte(g>>8), byte(b>>8))
		}
	}
	c.SetColor(ink) // opaque
	c.Push()
	c.transform(place.Size().X.Points(), 0, 0, place.Size().Y.Points(), place.Min.X.Points(), place.Min.Y.Points())
	c.doc.RawWriteStr(fmt.Sprintf("BI /W %d /H %d /CS /RGB /BPC 8 /F /AHx ID %x> EI", bounds.Dx(), bounds.Dy(), pixels))
	c.Pop()
}

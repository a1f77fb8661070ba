package plots

import (
	"image"
	"slices"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

// A boundedCanvas fails its test if a shape, or level text, leaves the page.
type boundedCanvas struct {
	recorder.Canvas
	t      *testing.T
	size   vg.Point
	turned int
}

func (c *boundedCanvas) Size() (width, height vg.Length) { return c.size.X, c.size.Y }
func (c *boundedCanvas) Push()                           { c.turned++ }
func (c *boundedCanvas) Pop()                            { c.turned-- }
func (c *boundedCanvas) Stroke(path vg.Path)             { c.Fill(path) }

func (c *boundedCanvas) DrawImage(place vg.Rectangle, _ image.Image) { c.Fill(place.Path()) }

func (c *boundedCanvas) Fill(path vg.Path) {
	for _, step := range path {
		c.check("a shape", step.Pos)
	}
}

func (c *boundedCanvas) FillString(face font.Face, at vg.Point, s string) {
	if c.turned == 0 {
		c.check(s, at)
		c.check(s, at.Add(vg.Point{X: face.Width(s)}))
	}
}

func (c *boundedCanvas) check(what string, at vg.Point) {
	if !(at.X >= 0 && at.X <= c.size.X && at.Y >= 0 && at.Y <= c.size.Y) {
		c.t.Fatalf("%q reaches %v on a page of %v", what, at, c.size)
	}
}

func checkOnPage(t *testing.T, pic picture) {
	pic.draw(&boundedCanvas{t: t, size: vg.Point{X: pic.width, Y: pic.height}})
}

func TestEverythingIsOnThePage(t *testing.T) {
	for _, figure := range gallery() {
		t.Run(figure.Name, func(t *testing.T) {
			for _, width := range []vg.Length{wide, narrow} {
				pic, err := layOut(figure.Chart, page{width: width})
				if err != nil {
					t.Fatal(err)
				}
				checkOnPage(t, pic)
			}
		})
	}
}

func TestSpreadKeepsKeysApart(t *testing.T) {
	got := spread([]vg.Length{0, 0, 50, 50, 100, 100}, 0, 100)
	if want := []vg.Length{0, 14, 43, 57, 86, 100}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

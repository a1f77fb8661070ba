package plots

import (
	"fmt"

	"gonum.org/v1/plot/vg"

	"github.com/contender/contender/internal/limit"
)

// lowestFrame is the height, in points, under which a frame has no room for three ticks.
const lowestFrame = 40

func (c Sized) panels(p page) ([]panel, error) {
	for _, side := range []float64{c.Width, c.Height} {
		if side != 0 && !(side >= limit.ShortestChartSide && side <= limit.LongestChartSide) {
			return nil, fmt.Errorf("a chart's width and height must be from %d to %d points, not %g", limit.ShortestChartSide, limit.LongestChartSide, side)
		}
	}
	return Panels{c.Chart}.panels(p)
}

// layOut shares the height that text leaves equally among the frames. Their
// height changes how labels wrap, and so how much is left, so it tries again.
func (c Sized) layOut(p page) (picture, error) {
	if c.Width != 0 {
		p.width, p.filled = vg.Length(c.Width), true
	}
	pic, err := arrange(c, p)
	if err != nil || c.Height == 0 {
		return pic, err
	}
	const tries = 3
	height := vg.Length(c.Height)
	for range tries {
		left := height - pic.height
		for _, part := range pic.parts {
			left += part.height
		}
		p.frameHeight = max(vg.Length(int(left)/len(pic.parts)), lowestFrame)
		if pic, err = arrange(c, p); err != nil {
			return pic, err
		}
	}
	// What is over comes off the lower border, while that has it to give.
	if pic.height < height+border/2 {
		pic.height = height
	}
	return pic, nil
}

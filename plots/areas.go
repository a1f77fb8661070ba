package plots

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

// mostParts is how many parts a reader can follow. More are joined to their neighbours.
const mostParts = 20

func (c Areas) panels(p page) ([]panel, error) {
	if len(c.Parts) == 0 {
		return p.emptyPanel(c.Title, c.X, c.Y), nil
	}
	at := positions(c.At, len(c.Parts[0].Y))
	if err := c.check(len(at)); err != nil {
		return nil, err
	}
	parts := joined(c.Parts)
	edges := stack(parts)
	var xs, ys extent
	xs.add(at...)
	ys.add(edges[len(parts)]...)
	if !xs.found || !ys.found {
		return p.emptyPanel(c.Title, c.X, c.Y), nil
	}
	x := newTimeline(Axis{Include: c.X.Include, Percent: c.X.Percent}, xs, 0)
	y := newScale(Axis{Include: append([]float64{0}, c.Y.Include...), Percent: c.Y.Percent}, ys, 0)

	pan := panel{title: c.Title, height: p.plotHeight()}
	for i, part := range parts {
		pan.keys = append(pan.keys, key{name: part.Name, patch: c.colour(i, len(parts))})
	}
	if p.width >= wide && p.frameHeight == 0 {
		pan.moveLegendAside(p, finalPlaces(edges, y))
	}
	pan.x = page{width: p.width - pan.asideWidth}.across(c.X.Label, x)
	pan.y = p.up(c.Y.Label, y, pan.height)
	if at = midpoints(at); len(at) == 1 {
		at = []float64{x.low, x.high} // one moment fills the frame
		for i := range edges {
			edges[i] = slices.Repeat(edges[i], 2)
		}
	}
	pan.marks = func(frame draw.Canvas) { c.draw(plane{Canvas: frame, x: x, y: y}, at, edges) }
	return []panel{pan}, nil
}

func (c Areas) check(n int) error {
	for _, part := range c.Parts {
		if err := (Series{Name: part.Name, Y: part.Y}).check(c.Title, n); err != nil {
			return err
		}
		if i := slices.IndexFunc(part.Y, func(v float64) bool { return known(v) && v < 0 }); i >= 0 {
			return fmt.Errorf("chart %s: part %s is %g, and a negative part cannot be stacked",
				text.Quote(c.Title), text.Quote(part.Name), part.Y[i])
		}
	}
	return nil
}

// joined returns at most mostParts parts, thinned by averaging so that they still add up.
func joined(parts []Series) []Series {
	var groups []Series
	for members := range slices.Chunk(parts, int(stats.RoundStep(max(1, float64(len(parts))/mostParts)))) {
		group := Series{Name: members[0].Name, Y: averaged(members[0].Y, detail)}
		for _, member := range members[1:] {
			group.Name = members[0].Name + " to " + member.Name
			for i, v := range averaged(member.Y, detail) {
				group.Y[i] += v
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// midpoints returns where the values of joined lie. The ends stay put, to fill the frame.
func midpoints(at []float64) []float64 {
	middles := averaged(at, detail)
	middles[0], middles[len(middles)-1] = at[0], at[len(at)-1]
	return middles
}

// stack returns the lower edge of each part, then the upper edge of the last.
// Where any part is missing they all are, since a stack without it would mislead.
func stack(parts []Series) [][]float64 {
	edges := [][]float64{make([]float64, len(parts[0].Y))}
	for i, part := range parts {
		edge := slices.Clone(edges[i])
		for j, v := range part.Y {
			edge[j] += v
		}
		edges = append(edges, edge)
	}
	for j, total := range edges[len(parts)] {
		if !known(total) {
			for _, edge := range edges {
				edge[j] = math.NaN()
			}
		}
	}
	return edges
}

func (c Areas) colour(i, parts int) color.NRGBA {
	if parts > 1 && (c.Ordered || parts > len(distinct)) {
		return blend(sequential.at(float64(i)/float64(parts-1)), paper, 0.1)
	}
	return blend(seriesColour(i), paper, 0.15)
}

// finalPlaces returns the place of each part's middle at the last x that has values.
func finalPlaces(edges [][]float64, y scale) []float64 {
	last := 0
	for _, to := range unbroken(edges[0]) {
		last = to - 1
	}
	places := make([]float64, len(edges)-1)
	for i := range places {
		places[i] = y.place((edges[i][last] + edges[i+1][last]) / 2)
	}
	return places
}

// moveLegendAside sets each key right of the frame, as near its part as there is
// room for, and joined to it by a line: neighbouring shades are hard to match by eye.
func (pan *panel) moveLegendAside(p page, places []float64) {
	const gap = 18
	keys, widest := make([]legend, len(places)), vg.Length(0)
	for i := range keys {
		keys[i] = p.newLegend(pan.keys[i:i+1], p.width/4)
		widest = max(widest, keys[i].size.X)
	}
	pan.keys, pan.asideWidth = nil, gap+widest
	pan.height = max(pan.height, lineHeight*vg.Length(len(keys)))
	pan.aside = func(frame draw.Canvas) {
		wanted := make([]vg.Length, len(places))
		for i, place := range places {
			wanted[i] = frame.Y(place)
		}
		for i, y := range spread(wanted, frame.Min.Y, frame.Max.Y) {
			if len(keys[i].keys) > 0 {
				frame.StrokeLine2(draw.LineStyle{Color: softInk, Width: 0.5}, frame.Max.X+1, wanted[i], frame.Max.X+gap-2, y)
				keys[i].draw(frame, vg.Point{X: frame.Max.X + gap, Y: y + lineHeight/2})
			}
		}
	}
}

// spread moves rising heights apart until a line of text fits between each two,
// within bottom and top. It takes the mean of pushing them up and pushing them down.
func spread(wanted []vg.Length, bottom, top vg.Length) []vg.Length {
	n := len(wanted)
	up, down := make([]vg.Length, n), make([]vg.Length, n)
	floor, ceiling := bottom, top
	for i := range n {
		up[i], down[n-1-i] = max(wanted[i], floor), min(wanted[n-1-i], ceiling)
		floor, ceiling = up[i]+lineHeight, down[n-1-i]-lineHeight
	}
	heights := make([]vg.Length, n)
	for i := range heights {
		heights[i] = min(max((up[i]+down[i])/2, bottom+lineHeight*vg.Length(i)), top-lineHeight*vg.Length(n-1-i))
	}
	return heights
}

func (c Areas) draw(p plane, at []float64, edges [][]float64) {
	parts := len(edges) - 1
	for from, to := range unbroken(at, edges[0]) {
		for i := range parts {
			p.fillBetween(c.colour(i, parts), at[from:to], edges[i][from:to], edges[i+1][from:to])
		}
		for _, edge := range edges[1:parts] {
			p.StrokeLines(draw.LineStyle{Color: paper, Width: 0.5}, p.points(at[from:to], edge[from:to]))
		}
	}
}

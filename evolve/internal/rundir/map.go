package rundir

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// A Map places a checkpoint's members by two traits: the first across, and the second up.
type Map struct {
	Axes  [2]MapAxis `json:"axes"`
	Cells [][2]int   `json:"cells"` // one for each member
}

// A MapAxis divides a trait into cells of one width. The first and last also take all that lies beyond.
type MapAxis struct {
	Trait int     `json:"trait"`
	Width float64 `json:"width"`
	First float64 `json:"first"` // where cell 0 begins, in widths
}

const (
	// sampledCells is the most that random entries span. More draw a finer map, and leave each cell less search.
	sampledCells = 15
	// axisCells leaves room on both sides for what a search finds, and bounds the map's size.
	axisCells = 5 * sampledCells
)

// NewMapAxis returns an axis with a round width, for a trait that has these values in random entries.
func NewMapAxis(trait int, sample []float64) MapAxis {
	low, high := slices.Min(sample), slices.Max(sample)
	least := high/sampledCells - low/sampledCells
	if least == 0 {
		least = math.Abs(low) / sampledCells
	}
	if !slices.ContainsFunc(sample, func(x float64) bool { return x != math.Trunc(x) }) {
		least = max(least, 1)
	}
	width := 0.0
	for step := 0; width < least || width == 0; step++ { // 1, 2, 5, 10, 20 and so on, from 1e-300
		width = [...]float64{1, 2, 5}[step%3] * math.Pow10(step/3-300)
	}
	return MapAxis{trait, width, math.Floor(low/width) - 2*sampledCells}
}

// Cell returns the cell that holds a value. One on an edge is in the upper cell, whatever its last bits.
func (a MapAxis) Cell(value float64) int {
	return int(min(max(value/a.Width-a.First+1e-9, 0), axisCells-1))
}

// edge returns the value at which a cell begins.
func (a MapAxis) edge(cell int) float64 {
	return stats.Digits((a.First+float64(cell))*a.Width, 12)
}

func (a MapAxis) label(i int) string {
	switch i {
	case 0:
		return "<" + cell(a.edge(1))
	case axisCells - 1:
		return cell(a.edge(i)) + "+"
	}
	return cell(a.edge(i))
}

func (m *Map) wellFormed(traits, members int) bool {
	for i, a := range m.Axes {
		outside := func(cell [2]int) bool { return cell[i] < 0 || cell[i] >= axisCells }
		if a.Trait < 0 || a.Trait >= traits || a.Width <= 0 || slices.ContainsFunc(m.Cells, outside) {
			return false
		}
	}
	return members > 0 && len(m.Cells) == members
}

// elites returns the fittest member of each cell, and those cells in order.
func (s savedRun) elites() (best map[[2]int]Member, cells [][2]int) {
	best = map[[2]int]Member{}
	for i, at := range s.Map.Cells {
		if held, ok := best[at]; !ok || s.Members[i].Fitness > held.Fitness {
			best[at] = s.Members[i]
		}
	}
	return best, slices.SortedFunc(maps.Keys(best), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
}

func (s savedRun) mapTable() document {
	x, y := s.Map.Axes[0], s.Map.Axes[1]
	best, cells := s.elites()
	var rows [][]string
	for _, at := range cells {
		rows = append(rows, []string{cell(x.edge(at[0])), cell(y.edge(at[1])), cell(best[at].Fitness), best[at].Entry})
	}
	return csvDocument(mapFile, []string{s.Traits[x.Trait].Name, s.Traits[y.Trait].Name, "fitness", "entry"}, rows)
}

// mapSections draws the map, if the run keeps one.
func (s savedRun) mapSections() []plots.Section {
	if s.Map == nil {
		return nil
	}
	x, y := s.Map.Axes[0], s.Map.Axes[1]
	best, cells := s.elites()
	left, right, bottom, top := cells[0][0], cells[len(cells)-1][0], axisCells, 0
	for _, at := range cells {
		bottom, top = min(bottom, at[1]), max(top, at[1])
	}
	chart := plots.HeatMap{
		Title: fmt.Sprintf("The best entry by %s and %s", s.traitName(x.Trait), s.traitName(y.Trait)),
		X:     plots.Axis{Label: s.traitName(x.Trait)}, Y: plots.Axis{Label: s.traitName(y.Trait)}, Scale: plots.Axis{Label: s.Score}, Sequential: true,
	}
	for column := left; column <= right; column++ {
		chart.Columns = append(chart.Columns, x.label(column))
	}
	for row := top; row >= bottom; row-- {
		values := slices.Repeat([]float64{math.NaN()}, len(chart.Columns))
		for i := range values {
			if m, ok := best[[2]int{left + i, row}]; ok {
				values[i] = m.Fitness
			}
		}
		chart.Rows, chart.Values = append(chart.Rows, y.label(row)), append(chart.Values, values)
	}
	caption := fmt.Sprintf("The best entry found in each of %s, which %s lists. A cell is named by its lowest values, and is grey if the run made no such entry. "+
		"Fitness is as the search measured it, so any luck flatters it.", text.Count(len(cells), "cell", "cells"), mapFile)
	return []plots.Section{{Heading: "The map", Figures: []plots.Figure{{Name: mapChart, Caption: caption, Chart: chart}}}}
}

package experiments

import (
	"cmp"
	"context"
	"math"

	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// A crosstable holds the meetings among a run's champions, which show whether
// it progressed or went round in circles (Cliff and Miller, "Tracking the Red
// Queen", 1995).
type crosstable struct {
	Generations []int `json:"generations"`
	// Edges[i][j] is the edge a match of champion i over champion j.
	Edges [][]number `json:"edges"`
}

func championsGauge[E any](m *measure) gauge[E] {
	return func(t *trial[E]) (float64, error) {
		table, err := t.meetChampions(m)
		if err != nil {
			return 0, err
		}
		t.result.Champions = cmp.Or(t.result.Champions, table)
		if m.kind == kindCircles {
			return table.circles(), nil
		}
		return table.setbacks(), nil
	}
}

func (t *trial[E]) meetChampions(m *measure) (*crosstable, error) {
	champions := pickSpaced(t.champions, m.sample)
	table := &crosstable{Generations: spacedPlaces(len(t.champions), m.sample)}
	for range champions {
		table.Edges = append(table.Edges, make([]number, len(champions)))
	}
	info, meet := t.game.Info, t.game.Meet
	repeats := cmp.Or(m.repeats, info.Repeats)
	return table, parallel.Do(t.ctx, t.workers, len(champions), func(i int) error {
		for j := i + 1; j < len(champions) && t.ctx.Err() == nil; j++ {
			edge := info.Ranking.Edge(meet(champions[i], champions[j], arena.PairSeed(t.seed("champions"), i, j), repeats)) / float64(repeats)
			table.Edges[i][j], table.Edges[j][i] = newNumber(edge), newNumber(-edge)
		}
		return context.Cause(t.ctx)
	})
}

// setbacks is 0 under steady progress, and a half where there is none.
func (c *crosstable) setbacks() float64 {
	var setbacks, pairs float64
	for i, row := range c.Edges {
		for _, edge := range row[i+1:] {
			if pairs++; edge > 0 {
				setbacks++
			}
		}
	}
	return share(setbacks, pairs)
}

// circles is 0 if the champions can be put in order, and a quarter if coins decide their meetings.
func (c *crosstable) circles() float64 {
	var circles, threes float64
	for i := range c.Edges {
		for j := range i {
			for k := range j {
				x, y, z := c.Edges[i][j], c.Edges[j][k], c.Edges[k][i]
				if threes++; min(x, y, z) > 0 || max(x, y, z) < 0 {
					circles++
				}
			}
		}
	}
	return share(circles, threes)
}

func share(part, whole float64) float64 {
	if whole == 0 {
		return math.NaN()
	}
	return part / whole
}

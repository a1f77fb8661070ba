package runner

import (
	"cmp"
	"context"
	"math"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

func championsMetric[E any](m *spec.Measure) metric[E] {
	return func(t *evolution[E]) (float64, error) {
		table, err := t.meetChampions(m)
		if err != nil {
			return 0, err
		}
		t.result.Champions = cmp.Or(t.result.Champions, table)
		if m.Kind == spec.KindCircles {
			return circles(table), nil
		}
		return setbacks(table), nil
	}
}

func (t *evolution[E]) meetChampions(m *spec.Measure) (*store.ChampionMatrix, error) {
	champions := pickSpaced(t.champions, m.Sample)
	table := &store.ChampionMatrix{Generations: spacedPlaces(len(t.champions), m.Sample)}
	for range champions {
		table.Edges = append(table.Edges, make([]store.Number, len(champions)))
	}
	info, meet := t.game.Info, t.game.Meet
	repeats := cmp.Or(m.Repeats, info.Repeats)
	return table, parallel.Do(t.ctx, t.workers, len(champions), func(i int) error {
		for j := i + 1; j < len(champions) && t.ctx.Err() == nil; j++ {
			edge := info.Ranking.Edge(meet(champions[i], champions[j], arena.PairSeed(t.seed("champions"), i, j), repeats)) / float64(repeats)
			table.Edges[i][j], table.Edges[j][i] = store.NewNumber(edge), store.NewNumber(-edge)
		}
		return context.Cause(t.ctx)
	})
}

// setbacks is 0 under steady progress, and a half where there is none.
func setbacks(c *store.ChampionMatrix) float64 {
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
func circles(c *store.ChampionMatrix) float64 {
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

package runner

import (
	"cmp"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/payoff"
)

// championsMetric plays a run's champions against each other, which shows
// whether it progressed or went round in circles.
func championsMetric[E any](m *spec.Measure) metric[E] {
	return func(t *evolution[E]) (float64, error) {
		opts := payoff.Options{Seed: t.seed("champions"), Repeats: cmp.Or(m.Repeats, t.game.Info.Repeats), Workers: t.workers}
		if !t.byOwnPoints {
			opts.Value = func(meeting games.Outcome) float64 { return t.game.Info.Ranking.Edge(meeting) / float64(opts.Repeats) }
		}
		matrix, err := payoff.Among(t.ctx, t.game, pickSpaced(t.champions, m.Sample), opts)
		if err != nil {
			return 0, err
		}
		if t.result.Champions == nil {
			t.result.Champions = &store.ChampionMatrix{Generations: spacedPlaces(len(t.champions), m.Sample), OwnPoints: t.byOwnPoints}
			for i, row := range matrix {
				cells := make([]store.Number, len(row))
				for j, x := range row {
					if j != i || t.byOwnPoints { // an entry's edge over itself is only luck
						cells[j] = store.NewNumber(x)
					}
				}
				t.result.Champions.Edges = append(t.result.Champions.Edges, cells)
			}
		}
		if t.byOwnPoints {
			matrix = matrix.InPairs()
		}
		if m.Kind == spec.KindCircles {
			return matrix.Circles(t.ctx)
		}
		return matrix.Setbacks(), nil
	}
}

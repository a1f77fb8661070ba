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
	return func(ev *evolution[E]) (float64, error) {
		opts := payoff.Options{Seed: ev.seed("champions"), Repeats: cmp.Or(m.Repeats, ev.game.Info.Repeats), Workers: ev.workers}
		if !ev.byOwnPoints {
			opts.Value = func(meeting games.Outcome) float64 { return ev.game.Info.Ranking.Edge(meeting) / float64(opts.Repeats) }
		}
		matrix, err := payoff.Among(ev.ctx, ev.game, pickSpaced(ev.champions, m.Sample), opts)
		if err != nil {
			return 0, err
		}
		if ev.result.Champions == nil {
			ev.result.Champions = &store.ChampionMatrix{Generations: spacedPlaces(len(ev.champions), m.Sample), OwnPoints: ev.byOwnPoints}
			for i, row := range matrix {
				cells := make([]store.Number, len(row))
				for j, x := range row {
					if j != i || ev.byOwnPoints { // an entry's edge over itself is only luck
						cells[j] = store.NewNumber(x)
					}
				}
				ev.result.Champions.Edges = append(ev.result.Champions.Edges, cells)
			}
		}
		if ev.byOwnPoints {
			matrix = matrix.InPairs()
		}
		if m.Kind == spec.KindCircles {
			return matrix.Circles(ev.ctx)
		}
		return matrix.Setbacks(), nil
	}
}

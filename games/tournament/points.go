package tournament

import (
	"context"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
)

// fillPoints gives a round robin's totals the points that a batch may have left out,
// if that is cheap or a tiebreak needs them. It reports whether they then have them.
func (c *contest[E]) fillPoints(ctx context.Context, totals []games.Outcome) (bool, error) {
	if !c.hasPoints() || c.ranksByPoints() {
		return c.hasPoints(), nil
	}
	if parts, ok := c.parts(c.entries); ok {
		addUpParts(parts, totals, float64(c.Repeats))
		return true, nil
	}
	if slices.ContainsFunc(totals, func(o games.Outcome) bool { return o.Points != [2]float64{} }) {
		return true, nil
	} else if !slices.ContainsFunc(c.Tiebreaks, Tiebreak.needsPoints) {
		return false, nil
	}
	unbatched := *c.game
	unbatched.Batcher = nil
	again, err := arena.RoundRobin(ctx, &unbatched, c.entries, c.arena(nil))
	copy(totals, again)
	return true, err
}

func (c *contest[E]) parts(entries []E) (games.Parts, bool) {
	if c.game.PartScorer == nil {
		return games.Parts{}, false
	}
	return c.game.PartScorer.Parts(entries)
}

// addUpParts sets the points by counting, part by part, the entries below and above each.
func addUpParts(parts games.Parts, totals []games.Outcome, repeats float64) {
	byLevel := make([][][2]float64, len(parts.Levels))
	for part, levels := range parts.Levels {
		counts := make([]float64, slices.Max(levels)+1)
		for _, level := range levels {
			counts[level]++
		}
		below, worth := 0.0, parts.Values[part]*repeats
		for _, count := range counts {
			shared, above := float64((count-1)*parts.TieShare), float64(len(levels))-below-count
			byLevel[part] = append(byLevel[part], [2]float64{(below + shared) * worth, (above + shared) * worth})
			below += count
		}
	}
	for i := range totals {
		var points [2]float64
		for part, levels := range parts.Levels {
			points[0] += byLevel[part][levels[i]][0]
			points[1] += byLevel[part][levels[i]][1]
		}
		totals[i].Points = points
	}
}

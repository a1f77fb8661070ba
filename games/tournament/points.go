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
		return true, c.addUpParts(ctx, parts, totals)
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
func (c *contest[E]) addUpParts(ctx context.Context, parts games.Parts, totals []games.Outcome) error {
	const levelCost = 2 // nanoseconds
	byLevel := make([][][2]float64, len(parts.Levels))
	err := c.each(ctx, len(byLevel), levelCost*float64(len(totals)), nil, func(part int) error {
		byLevel[part] = pointsByLevel(parts.Levels[part], parts.Values[part]*float64(c.Repeats), parts.TieShare)
		return nil
	})
	if err != nil {
		return err
	}
	return c.each(ctx, len(totals), levelCost*float64(len(byLevel)), nil, func(i int) error {
		var mine, theirs float64
		for part, levels := range parts.Levels {
			points := &byLevel[part][levels[i]]
			mine, theirs = mine+points[0], theirs+points[1]
		}
		totals[i].Points = [2]float64{mine, theirs}
		return nil
	})
}

// pointsByLevel returns the points for and against that one part gives an entry at each level.
func pointsByLevel(levels []int32, worth, tieShare float64) (points [][2]float64) {
	counts := make([]int32, slices.Max(levels)+1)
	for _, level := range levels {
		counts[level]++
	}
	below := 0.0
	for _, n := range counts {
		count := float64(n)
		shared, above := float64((count-1)*tieShare), float64(len(levels))-below-count
		points = append(points, [2]float64{(below + shared) * worth, (above + shared) * worth})
		below += count
	}
	return points
}

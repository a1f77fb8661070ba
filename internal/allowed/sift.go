package allowed

import (
	"context"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
)

// First returns a game's first genome, if it can sift all its candidates in
// reasonable time. With none, it says whether it did try them all.
func First[E any](ctx context.Context, game games.Sifter[E]) (first []E, triedAll bool) {
	count, cost, ok := game.Candidates()
	if !ok || float64(count)*cost > budget.FindingOne {
		return nil, false
	}
	stretch := int64(budget.Stretch/cost) + 1
	for from := int64(0); from < count && ctx.Err() == nil; from += stretch {
		for entry := range game.Sift(from, min(from+stretch, count)) {
			return []E{entry}, false
		}
	}
	return nil, ctx.Err() == nil
}

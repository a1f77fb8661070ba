package arena

import (
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
)

// MatchCost returns roughly the mean nanoseconds of a genome's match against an
// entry of a field. It is the game's stated cost unless the field has entries
// that use luck: then those may cost extra, and a series against any
// other entry costs only its first match.
func MatchCost[E any](game *games.Capabilities[E], field []E, opts Options) float64 {
	info := game.Info
	if !costsExtra(game, field) {
		return info.MatchCost
	}
	repeats, total := opts.repeats(info), 0.0
	for _, entry := range field {
		if game.Certain(entry) {
			total += info.MatchCost
		} else {
			total += float64(info.MatchCost*float64(repeats)) + game.Cost.ExtraCost(entry, repeats)
		}
	}
	return total / float64(repeats*len(field))
}

// JobCost returns the least work that is worth handing to a goroutine.
func JobCost[E any](game *games.Capabilities[E]) float64 {
	if game.Pipeliner != nil {
		return budget.PipelinedJob
	}
	return budget.Job
}

// costsExtra reports whether any entry of a field may cost more than the game states.
func costsExtra[E any](game *games.Capabilities[E], field []E) bool {
	return game.Cost.ExtraCost != nil && len(field) > 0 && !game.Certain(field...)
}

package arena

import (
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/power"
)

// MatchCost returns roughly the mean nanoseconds of a genome's match against an
// entry of a field. It is the game's stated cost unless the field has entries
// that think during a series: then those cost more, and a series against any
// entry that does not gamble costs only its first match.
func MatchCost[E any](game games.Game[E], field []E, opts Options) float64 {
	info := games.Describe(game)
	if !thinks(game, field) {
		return info.MatchCost
	}
	thinker := game.(power.Thinker[E])
	repeats, total := opts.repeats(info), 0.0
	for _, entry := range field {
		if Certain(game, entry) {
			total += info.MatchCost
		} else {
			total += float64(info.MatchCost*float64(repeats)) + thinker.Thinking(entry, repeats)
		}
	}
	return total / float64(repeats*len(field))
}

// thinks reports whether any entry of a field may think during a series.
func thinks[E any](game games.Game[E], field []E) bool {
	_, ok := game.(power.Thinker[E])
	return ok && len(field) > 0 && !Certain(game, field...)
}

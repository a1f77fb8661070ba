package arena

import (
	"math"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// Play is game.Play, but fails as [parallel.Abort] does on an outcome that
// would turn standings into nonsense.
func Play[E any](game games.Game[E], a, b E, seed games.Seed) games.Outcome {
	return checked(game, a, b, game.Play(a, b, seed))
}

// checked returns the outcome of a's meeting with b, unless it is not finite or
// counts no match. Where only points rank, as in a tournament's bouts, it need count none.
func checked[E any](game games.Game[E], a, b E, o games.Outcome) games.Outcome {
	finite := math.Abs(o.Matches()+o.Points[0]+o.Points[1]) <= math.MaxFloat64
	if !finite || o.Matches() <= 0 && games.Describe(game).Ranking != games.ByPoints {
		parallel.Abort("%s against %s gives %+v; the game's outcomes must be finite, and count a win, tie or loss, as games.Decide does",
			text.Quote(game.Format(a)), text.Quote(game.Format(b)), o)
	}
	return o
}

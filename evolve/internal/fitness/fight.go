package fitness

import (
	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/games"
)

// fieldBout is how many of a field's entries two gladiators are tried against.
// More would pick the better one more often, and make each fight dearer.
const fieldBout = 32

// peerBout is the same for others of their island. It is small, since it stands in for a single match.
const peerBout = 8

// Fight returns a's lead over b, and counts what it plays. In a zero-sum game
// that is one match between them. Where a field is the opponent, or where to beat
// the other side is not to score well, both meet the same few opponents instead.
func (r *Rules[E]) Fight(a, b E, island []ga.Member[E], rng *games.Rand, played *Tally) float64 {
	seed, ranking := games.Seed(rng.Uint64()), r.Game.Info.Ranking
	var opponents []E
	switch {
	case r.Field != nil && (!r.Peers || rng.IntN(2) != 0):
		for j, field := 0, r.Field.Entries; j < min(fieldBout, len(field)); j++ {
			if drawn := rng.IntN(len(field)); len(field) > fieldBout {
				opponents = append(opponents, field[drawn])
			} else {
				opponents = append(opponents, field[j])
			}
		}
	case ranking == games.ByPoints:
		for range peerBout {
			opponents = append(opponents, island[rng.IntN(len(island))].Entry)
		}
	default:
		outcome := r.Game.Play(a, b, seed)
		played.count(outcome)
		return ranking.Edge(outcome)
	}
	var totalA, totalB games.Outcome
	for j, opponent := range opponents {
		totalA.Add(r.Game.Play(a, opponent, seed.Key(j)))
		totalB.Add(r.Game.Play(b, opponent, seed.Key(j)))
	}
	played.count(totalA, totalB)
	return ranking.Score(totalA) - ranking.Score(totalB)
}

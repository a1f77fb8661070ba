package fitness

import "github.com/contender/contender/games"

// fieldBout is how many of a field's entries two gladiators are tried against.
// More would pick the better one more often, and make each fight dearer.
const fieldBout = 32

// Fight returns a's lead over b: in one match between them or, where a field is
// the opponent, in their scores against the same few of its entries. It counts
// what it plays.
func (r *Rules[E]) Fight(a, b E, rng *games.Rand, played *Tally) float64 {
	seed, ranking := games.Seed(rng.Uint64()), r.Game.Info.Ranking
	if r.Field == nil || r.Peers && rng.IntN(2) == 0 {
		outcome := r.Game.Play(a, b, seed)
		played.count(outcome)
		return ranking.Edge(outcome)
	}
	var totalA, totalB games.Outcome
	field := r.Field.Entries
	for j := range min(fieldBout, len(field)) {
		opponent := field[j]
		if drawn := rng.IntN(len(field)); len(field) > fieldBout {
			opponent = field[drawn]
		}
		totalA.Add(r.Game.Play(a, opponent, seed.Key(j)))
		totalB.Add(r.Game.Play(b, opponent, seed.Key(j)))
	}
	played.count(totalA, totalB)
	return ranking.Score(totalA) - ranking.Score(totalB)
}

package evolve

import (
	"context"

	"github.com/MaxHalford/eaopt"

	"github.com/contender/contender/games"
)

// gladiators is how many distinct entries a mating event takes.
const gladiators = 4

// mostDraws in a row end a generation early, so that a population that only
// draws cannot hang the run.
const mostDraws = 2000

// holdGames runs an island's share of a generation's mating events, as in
// chapter 4 of Ashlock's Evolutionary Computation for Modeling and Optimization.
func (isle *island[E]) holdGames(ctx context.Context, individuals eaopt.Individuals) error {
	members := membersOf[E](individuals)
	lastWinner, rng := 0, &isle.rng.Rand
	for range portion(isle.Events, isle.Islands, isle.index) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		mother, firstLoser, ok := isle.decideFight(members, -1, -1)
		if !ok {
			break
		}
		father, secondLoser, ok := isle.decideFight(members, mother, firstLoser)
		if !ok {
			break
		}
		a, b := members[mother].entry, members[father].entry
		if rng.Float64() < *isle.CrossoverRate {
			a, b = isle.operators.cross(a, b, rng)
		}
		members[firstLoser], members[secondLoser] = isle.child(a), isle.child(b)
		isle.played.events++
		lastWinner = father
	}
	// Among equals the first is champion, and without a ranking all are equal.
	members[0], members[lastWinner] = members[lastWinner], members[0]
	isle.fill(individuals, members)
	return nil
}

func (isle *island[E]) child(entry E) member[E] {
	if isle.rng.Float64() < *isle.MutationRate {
		entry = isle.operators.mutate(entry, &isle.rng.Rand)
	}
	return member[E]{entry: entry}
}

// decideFight draws pairs, leaving out two members, until a fight has a winner.
func (isle *island[E]) decideFight(members []member[E], out1, out2 int) (winner, loser int, ok bool) {
	draw := func(rival int) int {
		for {
			if i := isle.rng.IntN(len(members)); i != rival && i != out1 && i != out2 {
				return i
			}
		}
	}
	for range mostDraws {
		a := draw(-1)
		b := draw(a)
		if lead := isle.fight(members[a].entry, members[b].entry); lead > 0 {
			return a, b, true
		} else if lead < 0 {
			return b, a, true
		}
	}
	return 0, 0, false
}

// fieldBout is how many of a field's entries two gladiators are tried against.
const fieldBout = 32

// fight returns a's lead over b: in one match between them or, where a field is
// the opponent, in their scores against the same few of its entries.
func (isle *island[E]) fight(a, b E) float64 {
	seed, ranking := games.Seed(isle.rng.Uint64()), isle.task.info.Ranking
	if isle.Opponents == Population || isle.Opponents == Both && isle.rng.IntN(2) == 0 {
		outcome := isle.player.Play(a, b, seed)
		isle.played.count(outcome)
		return ranking.Edge(outcome)
	}
	var totalA, totalB games.Outcome
	field := isle.field.Entries
	for j := range min(fieldBout, len(field)) {
		opponent := field[pick(len(field) > fieldBout, isle.rng.IntN(len(field)), j)]
		totalA.Add(isle.player.Play(a, opponent, seed.Key(j)))
		totalB.Add(isle.player.Play(b, opponent, seed.Key(j)))
	}
	isle.played.count(totalA)
	isle.played.count(totalB)
	return ranking.Score(totalA) - ranking.Score(totalB)
}

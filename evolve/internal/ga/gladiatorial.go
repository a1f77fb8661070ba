package ga

import "context"

// Gladiators is how many distinct entries a mating event takes.
const Gladiators = 4

// MostDraws in a row end a generation early, so that a population that only
// draws cannot hang the run.
const MostDraws = 2000

// Gladiatorial holds mating events, in each of which the children of two fights'
// winners replace the losers. It is the model of chapter 4 of Ashlock's
// Evolutionary Computation for Modeling and Optimization.
func Gladiatorial[E any](ctx context.Context, island *Island[E]) error {
	members, lastWinner := island.Members, 0
	for range island.Events {
		mother, firstLoser, ok := island.decideFight(ctx, -1, -1)
		if !ok {
			break
		}
		father, secondLoser, ok := island.decideFight(ctx, mother, firstLoser)
		if !ok {
			break
		}
		a, b := members[mother].Entry, members[father].Entry
		if island.Rng.Float64() < island.CrossoverRate {
			a, b = island.Cross(a, b, &island.Rng)
		}
		members[firstLoser], members[secondLoser] = island.child(a), island.child(b)
		island.EventsHeld++
		lastWinner = father
	}
	// Among equals the first is champion, and without a ranking all are equal.
	members[0], members[lastWinner] = members[lastWinner], members[0]
	return context.Cause(ctx)
}

func (island *Island[E]) child(entry E) Member[E] {
	if island.Rng.Float64() < island.MutationRate {
		entry = island.Mutate(entry, &island.Rng)
	}
	return Member[E]{Entry: entry}
}

// decideFight draws pairs, leaving out two members, until a fight has a winner.
func (island *Island[E]) decideFight(ctx context.Context, out1, out2 int) (winner, loser int, ok bool) {
	draw := func(rival int) int {
		for {
			if i := island.Rng.IntN(len(island.Members)); i != rival && i != out1 && i != out2 {
				return i
			}
		}
	}
	for draws := 0; draws < MostDraws && ctx.Err() == nil; draws++ {
		a := draw(-1)
		b := draw(a)
		if lead := island.Fight(island.Members[a].Entry, island.Members[b].Entry, &island.Rng); lead > 0 {
			return a, b, true
		} else if lead < 0 {
			return b, a, true
		}
	}
	return 0, 0, false
}

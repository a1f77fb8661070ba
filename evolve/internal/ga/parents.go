package ga

import "github.com/contender/contender/games"

// A Pool is the members that parents are drawn from.
type Pool[E any] struct {
	members []Member[E]
	// ranked says that members are in order of merit, which niching may have changed from that of fitness.
	ranked      bool
	worst, best float64 // bounds on their fitness
}

func newPool[E any](members []Member[E], ranked bool) *Pool[E] {
	pool := &Pool[E]{members, ranked, members[0].Fitness, members[0].Fitness}
	for i := range members {
		pool.set(i, members[i])
	}
	return pool
}

func (p *Pool[E]) set(i int, m Member[E]) {
	p.members[i], p.worst, p.best = m, min(p.worst, m.Fitness), max(p.best, m.Fitness)
}

// nobody is the index of no member.
const nobody = -1

// size counts the members but for out.
func (p *Pool[E]) size(out int) int {
	if out == nobody {
		return len(p.members)
	}
	return len(p.members) - 1
}

func (p *Pool[E]) draw(out int, rng *games.Rand) int {
	i := rng.IntN(p.size(out))
	if out != nobody && i >= out {
		i++
	}
	return i
}

func (p *Pool[E]) better(i, j int) int {
	if p.ranked && j < i || !p.ranked && p.members[j].Fitness > p.members[i].Fitness {
		return j
	}
	return i
}

// A Chooser returns the index of a parent other than out. None needs its pool
// sorted, so a model may change the pool between one parent and the next.
//
// These stand in for eaopt's selectors. Its SelTournament takes time in proportion
// to the population for each parent, refuses small ones, and often returns a wrong
// index, and its SelRoulette depends on the scale of the scores.
type Chooser[E any] func(pool *Pool[E], out int, rng *games.Rand) int

// Tournament chooses the best of so many members, drawn at random.
func Tournament[E any](size int) Chooser[E] {
	return func(pool *Pool[E], out int, rng *games.Rand) int {
		best := pool.draw(out, rng)
		for range size - 1 {
			best = pool.better(best, pool.draw(out, rng))
		}
		return best
	}
}

// Rank gives the best of n members n chances, the next n-1, and the worst one.
// That is the better of a pair, if a member with itself is as likely as any other pair.
func Rank[E any](pool *Pool[E], out int, rng *games.Rand) int {
	first := pool.draw(out, rng)
	if rng.IntN(pool.size(out)+1) == 0 {
		return first
	}
	return pool.better(first, pool.draw(out, rng))
}

// Roulette gives chances in proportion to fitness above the worst's, plus 1/n of
// the best's lead so that all n have some. Neither the scale nor the sign of scores
// matters. It follows Lipowski and Lipowska, "Roulette-wheel selection via
// stochastic acceptance" (2012).
func Roulette[E any](pool *Pool[E], out int, rng *games.Rand) int {
	span, least := pool.best-pool.worst, 1/float64(len(pool.members))
	for {
		i := pool.draw(out, rng)
		// If all are equal the weight is NaN, and the first is taken.
		if weight := (pool.members[i].Fitness-pool.worst)/span + least; !(rng.Float64()*(1+least) > weight) {
			return i
		}
	}
}

package evolve

import (
	"context"
	"math"
	"slices"

	"github.com/contender/contender/internal/arena"
)

// final chooses the best distinct ideas and scores them again.
func (r *run[E]) final(ctx context.Context) (opponents []E, best []Finalist[E], err error) {
	if *r.Finalists == 0 {
		return nil, nil, nil
	}
	if r.field != nil {
		opponents = r.field.Entries
	} else {
		opponents = slices.Concat(spaced(r.champions, 8), drawn(entriesOf(r.members), 8, r.seed("final panel")))
	}
	entries := entriesOf(r.ideas(ranked(r.members), *r.Finalists))
	estimates, err := arena.Expect(ctx, r.game, entries, opponents, arena.Options{Seed: r.seed("final"), Workers: r.Workers})
	if err != nil {
		return nil, nil, err
	}
	for i, e := range estimates {
		best = append(best, Finalist[E]{entries[i], r.perMatch(e.Outcome), arena.Method(r.game, e.Sampled), e.Margin / math.Round(e.Matches())})
	}
	slices.SortStableFunc(best, func(a, b Finalist[E]) int { return pick(a.Fitness > b.Fitness, -1, pick(a.Fitness < b.Fitness, 1, 0)) })
	return opponents, best, nil
}

// ideas returns the first n of some ranked members that are no variation on one before them.
func (r *run[E]) ideas(members []member[E], n int) []member[E] {
	var chosen []member[E]
	for _, m := range members {
		if len(chosen) == n {
			break
		}
		if !slices.ContainsFunc(chosen, func(c member[E]) bool { return r.operators.distance(m.entry, c.entry) < 1 }) {
			chosen = append(chosen, m)
		}
	}
	return chosen
}

// leaders returns the last generation's best ideas with the fitness they had in it.
func (r *run[E]) leaders() []Finalist[E] {
	var best []Finalist[E]
	for _, m := range r.ideas(ranked(r.members), *r.Finalists) {
		best = append(best, Finalist[E]{Entry: m.entry, Fitness: m.fitness, Method: "provisional, not scored again"})
	}
	return best
}

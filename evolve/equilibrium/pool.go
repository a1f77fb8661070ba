package equilibrium

import (
	"context"
	"slices"

	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/payoff"
	"github.com/contender/contender/internal/matrixgame"
	"github.com/contender/contender/internal/portable"
)

// mostInPool keeps the game among a pool's entries quick to solve.
const mostInPool = 500

// A pool holds the entries found so far, and each one's edge over each other.
type pool[E any] struct {
	game      *games.Capabilities[E]
	evaluator *search.Evaluator[E]
	entries   []E
	edges     payoff.Matrix
}

// add takes in those of some entries that are new, and returns how many were.
func (p *pool[E]) add(ctx context.Context, entries []E) (int, error) {
	known := map[string]bool{}
	for _, entry := range p.entries {
		known[p.game.Format(entry)] = true
	}
	before := len(p.entries)
	for _, entry := range entries {
		notation := p.game.Format(entry)
		if known[notation] {
			continue
		}
		known[notation] = true
		table, err := p.evaluator.Against(search.Even([]E{entry})).Table(ctx, p.entries)
		if err != nil {
			return 0, err
		}
		row := make([]float64, len(p.entries)+1)
		for i := range p.entries {
			p.edges[i], row[i] = append(p.edges[i], table[i][0]), -table[i][0]
		}
		p.entries, p.edges = append(p.entries, entry), append(p.edges, row)
	}
	return len(p.entries) - before, nil
}

// solve returns the pool's own equilibrium, and all of the pool with its edge
// over that mix, best first. A pool that is too large loses its worst entries.
func (p *pool[E]) solve() (search.Mix[E], []search.Scored[E], error) {
	solution, err := matrixgame.Solve(p.edges)
	if err != nil {
		return search.Mix[E]{}, nil, err
	}
	const negligible = 1e-10
	var mix search.Mix[E]
	total := 0.0
	order := make([]search.Scored[int], len(p.entries))
	for i, weight := range solution.Row {
		order[i] = search.Scored[int]{Entry: i, Value: portable.Dot(p.edges[i], solution.Row)}
		if weight > negligible {
			mix.Entries, mix.Weights = append(mix.Entries, p.entries[i]), append(mix.Weights, weight)
			total += weight
		}
	}
	for i := range mix.Weights {
		mix.Weights[i] /= total
	}
	search.Rank(order)
	standings := make([]search.Scored[E], len(order))
	for k, o := range order {
		standings[k] = search.Scored[E]{Entry: p.entries[o.Entry], Value: o.Value}
	}
	if room := max(mostInPool, 2*len(mix.Entries)); len(order) > room {
		kept := search.Entries(order[:room])
		for _, o := range order[room:] {
			if solution.Row[o.Entry] > negligible {
				kept = append(kept, o.Entry)
			}
		}
		slices.Sort(kept)
		p.entries, p.edges = only(p.entries, kept), only(p.edges, kept)
		for i, row := range p.edges {
			p.edges[i] = only(row, kept)
		}
	}
	return mix, standings, nil
}

func only[T any](list []T, indexes []int) []T {
	chosen := make([]T, len(indexes))
	for k, i := range indexes {
		chosen[k] = list[i]
	}
	return chosen
}

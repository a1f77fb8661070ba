package equilibrium

import (
	"context"

	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
)

// A census tries every genome against a mix. It remembers their edges over each
// entry of the mix, since the next mix holds mostly the same ones.
type census[E any] struct {
	game       *games.Capabilities[E]
	evaluator  *search.Evaluator[E]
	all        []E
	columnCost float64
	columns    map[string][]float64 // by the notation of the mix's entry
}

// newCensus takes an evaluator against one opponent. It returns nil if the genomes are too many, or matches too slow or lucky.
func newCensus[E any](ctx context.Context, game *games.Capabilities[E], evaluator *search.Evaluator[E]) *census[E] {
	if !game.Certain() {
		return nil
	}
	// A mix may need a hundred columns, within the budget and in memory.
	all, ok := search.Genomes(ctx, game, budget.Count(budget.Census, 100*evaluator.Cost(1), 0, 500_000))
	if !ok {
		return nil
	}
	return &census[E]{game, evaluator, all, evaluator.Cost(len(all)), map[string][]float64{}}
}

// cost returns the nanoseconds that trying every genome against a mix would take.
func (c *census[E]) cost(mix search.Mix[E]) float64 {
	missing := 0
	for _, entry := range mix.Entries {
		if c.columns[c.game.Format(entry)] == nil {
			missing++
		}
	}
	return c.columnCost * float64(missing)
}

// makeRoom forgets the entries that have left the mix, once they fill much memory.
func (c *census[E]) makeRoom(mix search.Mix[E]) {
	const mostEdges = 32 << 20
	if len(c.columns)*len(c.all) <= mostEdges {
		return
	}
	kept := map[string][]float64{}
	for _, entry := range mix.Entries {
		notation := c.game.Format(entry)
		kept[notation] = c.columns[notation]
	}
	c.columns = kept
}

// best returns the n best replies to a mix, best first.
func (c *census[E]) best(ctx context.Context, mix search.Mix[E], n int) ([]search.Scored[E], error) {
	c.makeRoom(mix)
	values := make([]float64, len(c.all))
	for j, entry := range mix.Entries {
		notation := c.game.Format(entry)
		if c.columns[notation] == nil {
			table, err := c.evaluator.Against(search.Even([]E{entry})).Table(ctx, c.all)
			if err != nil {
				return nil, err
			}
			column := make([]float64, len(table))
			for i, row := range table {
				column[i] = row[0]
			}
			c.columns[notation] = column
		}
		for i, edge := range c.columns[notation] {
			values[i] += float64(edge * mix.Weights[j])
		}
	}
	replies := make([]search.Scored[E], len(c.all))
	for i, entry := range c.all {
		replies[i] = search.Scored[E]{Entry: entry, Value: values[i]}
	}
	search.Rank(replies)
	return replies[:min(n, len(replies))], nil
}

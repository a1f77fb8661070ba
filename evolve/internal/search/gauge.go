// Package search looks for the best reply to a weighted list of opponents, to
// a finer grain than evolution alone reaches.
package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// A Mix is a list of opponents with weights that add up to 1.
type Mix[E any] struct {
	Entries []E
	Weights []float64
}

// Even returns the mix that weighs all entries alike.
func Even[E any](entries []E) Mix[E] {
	return Mix[E]{entries, slices.Repeat([]float64{1 / float64(len(entries))}, len(entries))}
}

// Copies returns a plain list that stands for the mix: its entries if they
// weigh alike, and otherwise n of them, each repeated in proportion.
func (m Mix[E]) Copies(n int) []E {
	if slices.Min(m.Weights) == slices.Max(m.Weights) {
		return m.Entries
	}
	copies := make([]E, n)
	for k := range copies {
		copies[k] = m.At((float64(k) + 0.5) / float64(n))
	}
	return copies
}

// At returns the entry that covers a point from 0 to 1 when the weights are laid end to end.
func (m Mix[E]) At(point float64) E {
	for i, weight := range m.Weights {
		if point -= weight; point < 0 {
			return m.Entries[i]
		}
	}
	return m.Entries[len(m.Entries)-1]
}

// A Scored entry has its mean value a match against a mix.
type Scored[E any] struct {
	Entry E
	Value float64
}

// Rank sorts the best first, and keeps the order of equals.
func Rank[E any](list []Scored[E]) {
	slices.SortStableFunc(list, func(a, b Scored[E]) int { return cmp.Compare(b.Value, a.Value) })
}

// A Gauge values entries as accurately as their game allows: by playing where
// there is no luck, else by exact odds, else by many matches on a fixed seed.
// It serves one goroutine, and spreads its work over others.
type Gauge[E any] struct {
	// Spent is the nanoseconds of work so far, by the game's stated costs.
	Spent float64

	game    *games.Capabilities[E]
	info    games.Info
	value   func(games.Outcome) float64
	opts    arena.Options
	certain bool
	// Meetings with luck in them are slow to work out, so they are remembered.
	expect   func(a, b E, seed games.Seed) games.Outcome
	pairCost float64
	numbers  map[string]int // of entries, by notation
	known    map[[2]int]float64
}

// NewGauge returns a gauge of a value that is linear in outcomes, for use
// against opponents like these. The seed of opts fixes all of its luck.
func NewGauge[E any](game *games.Capabilities[E], value func(games.Outcome) float64, opponents []E, opts arena.Options) *Gauge[E] {
	g := &Gauge[E]{game: game, info: game.Info, value: value, opts: opts, certain: game.Certain(opponents...)}
	g.opts.Progress = nil
	g.info.MatchCost = arena.MatchCost(game, opponents, opts)
	g.pairCost = g.info.MatchCost
	if !g.certain {
		g.expect, g.pairCost = arena.ExpectMeeting(game, len(opponents), opts), arena.ExpectCost(game, len(opponents), opts, opponents...)
		g.numbers, g.known = map[string]int{}, map[[2]int]float64{}
	}
	return g
}

// Table returns each entry's value against each opponent.
func (g *Gauge[E]) Table(ctx context.Context, entries, opponents []E) ([][]float64, error) {
	table := make([][]float64, len(entries))
	for i := range table {
		table[i] = make([]float64, len(opponents))
	}
	if g.certain {
		return table, g.playTable(ctx, entries, opponents, table)
	}
	rows, columns := g.number(entries), g.number(opponents)
	var missing [][2]int
	asked := map[[2]int]bool{}
	for i, row := range rows {
		for j, column := range columns {
			pair := [2]int{row, column}
			if _, ok := g.known[pair]; !ok && !asked[pair] {
				asked[pair], missing = true, append(missing, [2]int{i, j})
			}
		}
	}
	g.Spent += float64(g.pairCost * float64(len(missing)))
	err := parallel.Do(ctx, g.opts.Workers, len(missing), func(k int) error {
		i, j := missing[k][0], missing[k][1]
		table[i][j] = g.value(g.expect(entries[i], opponents[j], g.opts.Seed.Key(columns[j])))
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, cell := range missing {
		g.known[[2]int{rows[cell[0]], columns[cell[1]]}] = table[cell[0]][cell[1]]
	}
	for i, row := range rows {
		for j, column := range columns {
			table[i][j] = g.known[[2]int{row, column}]
		}
	}
	return table, nil
}

func (g *Gauge[E]) playTable(ctx context.Context, entries, opponents []E, table [][]float64) error {
	g.Spent += float64(g.pairCost * float64(len(entries)*len(opponents)))
	batch := arena.NewBatch(g.game, opponents)
	const piece = 8
	return parallel.Do(ctx, g.opts.Workers, (len(entries)+piece-1)/piece, func(job int) error {
		theirs := make([]games.Outcome, len(opponents))
		for i := job * piece; i < min((job+1)*piece, len(entries)); i++ {
			clear(theirs)
			batch.Play([]games.Row[E]{{Entry: entries[i], To: len(opponents)}}, 1, theirs)
			for j, outcome := range theirs {
				table[i][j] = g.value(outcome.Flip())
			}
		}
		return nil
	})
}

func (g *Gauge[E]) number(entries []E) []int {
	numbers := make([]int, len(entries))
	for i, entry := range entries {
		notation := g.game.Format(entry)
		if _, ok := g.numbers[notation]; !ok {
			g.numbers[notation] = len(g.numbers)
		}
		numbers[i] = g.numbers[notation]
	}
	return numbers
}

// Score returns the entries with their values against a mix, best first.
func (g *Gauge[E]) Score(ctx context.Context, entries []E, mix Mix[E]) ([]Scored[E], error) {
	table, err := g.Table(ctx, entries, mix.Entries)
	if err != nil {
		return nil, err
	}
	scored := make([]Scored[E], len(entries))
	for i, row := range table {
		scored[i] = Scored[E]{entries[i], Dot(row, mix.Weights)}
	}
	Rank(scored)
	return scored, nil
}

// Dot returns the sum of values times weights, alike on every CPU.
func Dot(values, weights []float64) float64 {
	sum := 0.0
	for j, value := range values {
		sum += float64(value * weights[j])
	}
	return sum
}

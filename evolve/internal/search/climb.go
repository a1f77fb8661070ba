package search

import (
	"context"
	"iter"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/games"
)

// Tolerance is the least gain in value that counts as one.
const Tolerance = 1e-7

// ClimbTries is about how many entries a climb to a local optimum scores. A
// game's own local search is taken to cost the same.
const ClimbTries = 700

const (
	// mostNeighbours are looked at in one step, which bounds its memory.
	mostNeighbours = 5000
	// patience is how many mutants stand in for the neighbours of a game that names none.
	patience = 64
	// usualSteps is how many steps a climb that must race its moves expects to take.
	usualSteps = 5
	// challengers is how many of a race's leaders are scored at a time, and
	// mostChallengers how many in all, since those further back seldom win.
	challengers, mostChallengers = 4, 16
)

// Climb improves an entry by the game's own local search, or else by moving to
// better neighbours until it finds none or has spent the allowance. It returns
// where it ends, even with an error.
func (e *Evaluator[E]) Climb(ctx context.Context, entry E, allowance float64, rng *games.Rand) (E, error) {
	if e.field.Improver != nil && e.even && e.tweak == nil {
		if ctx.Err() == nil {
			e.Spent += e.Cost(ClimbTries)
			entry = e.field.Improver.Improve(entry, rng)
		}
		return entry, context.Cause(ctx)
	}
	c := climb[E]{Evaluator: e, at: Scored[E]{Entry: entry}, until: e.Spent + allowance, stepAllowance: allowance / usualSteps, rng: rng}
	for moved := true; moved && e.Spent < c.until; {
		var err error
		if moved, err = c.step(ctx); err != nil {
			return c.at.Entry, err
		}
	}
	return c.at.Entry, nil
}

type climb[E any] struct {
	*Evaluator[E]
	at                   Scored[E]
	valued               bool // at.Value is known
	until, stepAllowance float64
	listing              float64 // the work of making this step's moves, which is not to be wasted
	rng                  *games.Rand
}

// step moves to a better entry nearby, if it finds one. Where scoring all the
// moves would be slow, they race, and only the leaders are tried.
func (c *climb[E]) step(ctx context.Context) (moved bool, err error) {
	moves, count := c.moves(ctx)
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	if c.piece == 1 || c.expected == nil && c.Cost(count) <= c.stepAllowance*usualSteps {
		return c.firstBetter(ctx, moves, c.piece)
	}
	seed := games.Seed(c.rng.Uint64())
	distinct := choose.Unique(c.Game, []E{c.at.Entry}, slices.Collect(moves))[1:]
	leaders, err := c.Race(ctx, distinct, 0.75*c.stepAllowance, seed)
	if err != nil {
		return false, err
	}
	if c.Cost(challengers) <= c.stepAllowance {
		return c.firstBetter(ctx, slices.Values(leaders[:min(mostChallengers, len(leaders))]), challengers)
	}
	// The leaders meet the entry on fresh matches, as their lead so far may be luck.
	scored, _, err := c.estimate(ctx, append([]E{c.at.Entry}, leaders[:min(challengers-1, len(leaders))]...), c.stepAllowance/4, seed.For("challenge"))
	if err != nil {
		return false, err
	}
	standing := scored[0].Value
	if Rank(scored); scored[0].Value <= standing+Tolerance {
		return false, nil
	}
	c.at, c.valued = scored[0], false
	return true, nil
}

// firstBetter scores moves, a piece at a time, and takes the best of the first piece that has a better one.
func (c *climb[E]) firstBetter(ctx context.Context, moves iter.Seq[E], piece int) (moved bool, err error) {
	if !c.valued {
		scored, err := c.Values(ctx, []E{c.at.Entry})
		if err != nil {
			return false, err
		}
		c.at, c.valued = scored[0], true
	}
	for some := range pieces(moves, piece) {
		scored, err := c.Score(ctx, some)
		if err != nil {
			return false, err
		}
		if scored[0].Value > c.at.Value+Tolerance {
			c.at = scored[0]
			return true, nil
		}
		if c.Spent >= c.until+c.listing {
			break
		}
	}
	return false, nil
}

// moves returns the entries one step away, in random order, and how many they
// are: the game's neighbours, or mutants if it names none.
func (c *climb[E]) moves(ctx context.Context) (iter.Seq[E], int) {
	entry := c.at.Entry
	if c.tweak != nil {
		return func(yield func(E) bool) {
			for yield(c.tweak(entry, c.rng)) {
			}
		}, patience
	}
	if c.Game.Neighbourer == nil {
		return func(yield func(E) bool) {
			for tried := 0; tried < patience && yield(c.Game.Mutate(entry, c.rng)); tried++ {
			}
		}, patience
	}
	var list []E
	for neighbour := range c.Game.Neighbourer.Neighbours(entry) {
		if list = append(list, neighbour); len(list) == mostNeighbours || ctx.Err() != nil {
			break
		}
	}
	c.listing = float64(c.Game.Info.BreedCost * float64(len(list)))
	c.Spent += c.listing
	c.rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return slices.Values(list), len(list)
}

// pieces is slices.Chunk for a sequence. Each piece is good until the next.
func pieces[T any](items iter.Seq[T], size int) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		var piece []T
		for item := range items {
			if piece = append(piece, item); len(piece) == size {
				if !yield(piece) {
					return
				}
				piece = piece[:0]
			}
		}
		_ = len(piece) > 0 && yield(piece)
	}
}

// Improve climbs from an entry whose value is known, and returns the better of
// where it starts and ends, by their accurate values. It does so even with an error.
func (e *Evaluator[E]) Improve(ctx context.Context, from Scored[E], allowance float64, seed games.Seed) (Scored[E], error) {
	end, err := e.Climb(ctx, from.Entry, allowance, new(seed.Rand()))
	if err != nil {
		return from, err
	}
	scored, err := e.Values(ctx, []E{end})
	if err != nil || scored[0].Value <= from.Value+Tolerance {
		return from, err
	}
	return scored[0], nil
}

package search

import (
	"context"
	"math"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
)

// Tolerance is the least gain in value that counts as one.
const Tolerance = 1e-7

// Climb moves from an entry to better neighbours until it finds none, or the
// gauge has spent the allowance. It returns where it ends, even with an error.
func (g *Gauge[E]) Climb(ctx context.Context, from Scored[E], mix Mix[E], allowance float64, seed games.Seed) (Scored[E], error) {
	until := g.Spent + allowance
	for step := 0; g.Spent < until; step++ {
		candidates := g.neighbours(from.Entry, seed.Key(step))
		piece := 32
		if !g.certain {
			var err error
			if candidates, err = g.race(ctx, candidates, mix, from.Value, seed.Key(step)); err != nil {
				return from, err
			}
			piece = 4
		}
		start := from.Value
		for some := range slices.Chunk(candidates, piece) {
			scored, err := g.Score(ctx, some, mix)
			if err != nil {
				return from, err
			}
			if scored[0].Value > start+Tolerance {
				from = scored[0]
			}
			if from.Value > start || g.Spent >= until {
				break
			}
		}
		if from.Value == start {
			break
		}
	}
	return from, nil
}

// neighbours returns an entry's neighbours in random order, or mutants if its game names none.
func (g *Gauge[E]) neighbours(entry E, seed games.Seed) []E {
	rng := seed.For("neighbours").Rand()
	var list []E
	if neighbourer := g.game.Neighbourer; neighbourer != nil {
		list = slices.Collect(neighbourer.Neighbours(entry))
		rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	} else {
		for range 64 {
			list = append(list, g.game.Mutate(entry, &rng))
		}
	}
	list = choose.Unique(g.game, []E{entry}, list)[1:]
	return list[:min(len(list), 2000)]
}

// race plays ever more matches with ever fewer candidates, and returns those
// that may be worth more than floor, the most promising first. It stops when
// valuing the survivors accurately becomes the cheaper way to tell. See Maron
// and Moore, "Hoeffding races" (1993).
func (g *Gauge[E]) race(ctx context.Context, candidates []E, mix Mix[E], floor float64, seed games.Seed) ([]E, error) {
	field := arena.NewField(g.game, mix.Copies(128))
	runners := make([]Scored[E], len(candidates))
	for i, entry := range candidates {
		runners[i].Entry = entry
	}
	repeats := (63 + len(field.Entries)) / len(field.Entries)
	if g.game.Series != nil {
		return candidates, nil // a short series says little about a long one
	}
	matches := 0.0 // that each runner has played
	for ; len(runners) > 4; repeats *= 2 {
		half := float64(repeats * len(field.Entries))
		cost := 2 * half * g.info.MatchCost
		if matches > 0 && cost > g.pairCost*float64(len(mix.Entries))/3 {
			break
		}
		g.Spent += float64(cost * float64(len(runners)))
		// Two independent halves show how noisy a match is.
		var halves [2][]games.Outcome
		for h := range halves {
			var err error
			halves[h], err = field.Play(ctx, Entries(runners), arena.Options{Seed: seed.Key(repeats).Key(h), Repeats: repeats, Workers: g.opts.Workers})
			if err != nil {
				return nil, err
			}
		}
		squares := 0.0
		for i := range runners {
			x, y := g.value(halves[0][i]), g.value(halves[1][i])
			squares += float64((x - y) * (x - y))
			runners[i].Value = (float64(runners[i].Value*matches) + x + y) / (matches + 2*half)
		}
		matches += 2 * half
		margin := float64(2.5 * math.Sqrt(squares/(2*half*float64(len(runners)))/matches))
		Rank(runners)
		bar := max(floor, runners[0].Value-margin) - margin
		runners = slices.DeleteFunc(runners, func(r Scored[E]) bool { return r.Value < bar })
	}
	return Entries(runners), nil
}

// Entries returns the entries of a list, in order.
func Entries[E any](list []Scored[E]) []E {
	entries := make([]E, len(list))
	for i, scored := range list {
		entries[i] = scored.Entry
	}
	return entries
}

package equilibrium

import (
	"context"
	"math"
	"slices"

	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
)

const (
	largestMix = 20_000 // entries
	// turnover is how many replies are found for each that stays.
	turnover = 4
	// climbCost is about what a game's own local search and a pruning cost, in matches with each opponent.
	climbCost = 1000
)

// capacity returns how large a mix fictitious play can afford, or 0 if it has no use in this game.
func (s *solver[E]) capacity() int {
	if arena.NewField(s.game, s.mix.Entries).Improver == nil || !s.game.Certain() || s.census != nil {
		return 0
	}
	// There are turnover·n climbs, against n/2 opponents on average.
	n := int(math.Sqrt(2 * budget.LargeMix / (turnover * climbCost * s.game.Info.MatchCost)))
	if n < 4*largeMix {
		return 0
	}
	return min(n, largestMix)
}

// growLargeMix runs fictitious play, on the game's coarse grid if it has one.
func (s *solver[E]) growLargeMix(ctx context.Context) error {
	fine := s.game
	if fine.Coarsener == nil {
		return s.fictitiousPlay(ctx)
	}
	grid, entries := fine.Coarsener.Coarsen(s.mix.Copies(2 * largeMix))
	if grid == nil {
		return s.fictitiousPlay(ctx)
	}
	coarse := *s
	coarse.game, coarse.mix = games.CapabilitiesOf(grid), search.Even(entries)
	coarse.evaluator = search.NewEvaluator(coarse.game, fine.Info.Ranking.Edge, coarse.mix, s.opts)
	err := coarse.fictitiousPlay(ctx)
	if len(coarse.history) > len(s.history) {
		rng := s.opts.Seed.For("blur").Rand()
		s.mix, s.history, s.rivals, s.blurred = search.Even(slices.Clone(coarse.mix.Entries)), coarse.history, coarse.rivals, true
		for i, entry := range s.mix.Entries {
			s.mix.Entries[i] = fine.Coarsener.Blur(entry, &rng)
		}
	}
	return err
}

// fictitiousPlay grows a mix of equal weights by replies to it, as in Brown,
// "Iterative solution of games by fictitious play" (1951). It also drops entries
// that do badly against the mix, which no equilibrium would play; that about
// halves the best reply's edge for a given size.
func (s *solver[E]) fictitiousPlay(ctx context.Context) error {
	capacity := s.capacity()
	entries := slices.Clone(s.mix.Copies(2 * largeMix))
	for len(entries) < capacity && len(s.history) < s.iterations {
		var found []search.Scored[E]
		for size := min(len(entries)+len(entries)/50, capacity); len(entries) < size; {
			seed, field := s.opts.Seed.For("fictitious").Key(len(entries)), s.evaluator.Against(search.Even(entries))
			// Many replies at once would overshoot, since they all press on the same weakness.
			growth := min(1+len(entries)/(1500*turnover), size-len(entries))
			kept, leaders, err := s.prune(ctx, field, (turnover-1)*growth, seed)
			if err != nil {
				return err
			}
			// The best replies lie near the mix's leaders, but only random starts find what it lacks.
			replies, err := s.climbs(ctx, field, leaders[:growth], turnover*growth, seed)
			if err != nil {
				return err
			}
			entries, found = append(kept, search.Entries(replies)...), append(found, replies...)
		}
		s.mix = search.Even(entries)
		search.Rank(found)
		s.record(found)
		share := float64(len(entries)) / float64(capacity)
		s.opts.Part(0, closingFrom).Progress.Report(max(share*share, float64(len(s.history))/float64(s.iterations)))
	}
	return nil
}

// climbs returns where n of the game's own local searches end, best first. They
// start from the given genomes, then from random ones. Any that an error cut off come last.
func (s *solver[E]) climbs(ctx context.Context, field *search.Evaluator[E], starts []E, n int, seed games.Seed) ([]search.Scored[E], error) {
	replies := slices.Repeat([]search.Scored[E]{{Entry: field.Mix.Entries[0], Value: math.Inf(-1)}}, n)
	err := parallel.Do(ctx, s.opts.Workers, n, func(i int) error {
		rng, quick := seed.Key(i).Rand(), field.Quick(0, field.Options.Repeats)
		entry := s.game.Random(&rng)
		if i < len(starts) {
			entry = starts[i]
		}
		entry, err := quick.Climb(ctx, entry, quick.Cost(search.ClimbTries), &rng)
		if err != nil {
			return err
		}
		scored, err := quick.Values(ctx, []E{entry})
		copy(replies[i:], scored)
		return err
	})
	search.Rank(replies)
	return replies, err
}

// prune returns a field's entries without n of them: the worst of each of n
// random groups. The very worst are alike, and to drop them all would
// overshoot. It also returns the best of each group.
func (s *solver[E]) prune(ctx context.Context, field *search.Evaluator[E], n int, seed games.Seed) (kept, leaders []E, err error) {
	shuffled := slices.Clone(field.Mix.Entries)
	rng := seed.For("prune").Rand()
	rng.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	size := min(300, len(shuffled)/n)
	scored, err := field.Values(ctx, shuffled[:n*size])
	if err != nil {
		return nil, nil, err
	}
	for group := n - 1; group >= 0; group-- {
		worst, best := group*size, group*size
		for i := worst; i < (group+1)*size; i++ {
			if scored[i].Value < scored[worst].Value {
				worst = i
			} else if scored[i].Value > scored[best].Value {
				best = i
			}
		}
		leaders = append(leaders, shuffled[best])
		shuffled = slices.Delete(shuffled, worst, worst+1)
	}
	return shuffled, leaders, nil
}

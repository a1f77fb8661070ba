package evolve

import (
	"context"
	"slices"

	"github.com/contender/contender/evolve/internal/fitness"
	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// climbChildren replaces a share of the new entries with better ones nearby.
// The first population is left alone, so that history starts from it.
func (r *run[E]) climbChildren(ctx context.Context, next *brood[E], round *fitness.Round[E]) error {
	members := next.members
	if *r.LocalSearch == 0 || r.generation() < 0 {
		return nil
	}
	var climbers []*ga.Member[E]
	rng := r.seed("climbers").Rand()
	for i := range members {
		if members[i].Trials == 0 && rng.Float64() < *r.LocalSearch {
			climbers = append(climbers, &members[i])
		}
	}
	opponents := round.Sparring(ga.Entries(r.members))
	seed, tries := r.seed("climb"), make([]int, len(climbers))
	err := parallel.Do(ctx, r.Workers, len(climbers), func(i int) error {
		climbers[i].Entry, tries[i] = r.climb(ctx, climbers[i].Entry, opponents, climbCost, seed.Key(i))
		return context.Cause(ctx)
	})
	for _, n := range tries {
		next.climbed += float64(n * len(opponents.Entries) * r.Repeats)
	}
	return err
}

// climb improves an entry against some opponents by the game's own local search,
// or else by moving to the first better neighbour until there is none or it has
// tried most entries. It returns how many it tried, if it knows.
func (r *run[E]) climb(ctx context.Context, entry E, opponents *arena.Field[E], most int, seed games.Seed) (E, int) {
	rng := seed.Rand()
	if improver := opponents.Improver; improver != nil {
		return improver.Improve(entry, &rng), 0
	}
	neighbourer := r.game.Neighbourer
	if neighbourer == nil {
		return entry, 0
	}
	tried, row := 0, make([]games.Row[E], 1)
	try := func(candidate E) float64 {
		tried++
		// Every candidate has the same luck, which makes their scores comparable.
		row[0] = games.Row[E]{Entry: candidate, Seed: seed, To: len(opponents.Entries)}
		opponents.Batch.Play(row, r.Repeats, nil)
		return r.game.Info.Ranking.Score(row[0].Total)
	}
	best := try(entry)
	for moved := true; moved; {
		moved = false
		neighbours := slices.Collect(neighbourer.Neighbours(entry))
		rng.Shuffle(len(neighbours), func(i, j int) { neighbours[i], neighbours[j] = neighbours[j], neighbours[i] })
		for _, neighbour := range neighbours {
			if tried >= most || ctx.Err() != nil {
				break
			}
			if score := try(neighbour); score > best {
				entry, best, moved = neighbour, score, true
				break
			}
		}
	}
	return entry, tried
}

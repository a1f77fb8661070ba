package evolve

import (
	"context"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/internal/arena"
)

// sweep returns the most promising of all a game's genomes, if they are few
// enough for each to meet a handful of the field. It finds the narrow peaks that
// breeding can miss. Each round keeps an eighth and triples their opponents.
// Opponents that gamble are left out, as they are slow and their results noisy.
func (r *run[E]) sweep(ctx context.Context, field []E) ([]E, error) {
	enumerator := r.game.Enumerator
	field = slices.DeleteFunc(slices.Clone(field), func(opponent E) bool { return !r.game.Certain(opponent) })
	if enumerator == nil || len(field) == 0 {
		return nil, nil
	}
	all, count, ok := enumerator.Genomes()
	opponents := min(6, len(field))
	if !ok || float64(count*opponents)*r.game.Info.MatchCost > r.effort()*sweepBudget {
		return nil, nil
	}
	enough := pick(r.task.certain, 200, 16) // each must then meet the gamblers
	entries := slices.Collect(all)
	for round := 0; len(entries) > enough; round, opponents = round+1, 3*opponents {
		sample := arena.NewField(r.game, choose.Drawn(field, opponents, r.seed("sweep").Key(round)))
		totals, err := sample.Play(ctx, entries, arena.Options{Repeats: 1, Workers: r.Workers})
		if err != nil {
			return nil, err
		}
		members := make([]ga.Member[E], len(entries))
		for i, total := range totals {
			members[i] = ga.Member[E]{Entry: entries[i], Fitness: arena.PerMatch(r.game.Info.Ranking, total)}
		}
		keep := pick(opponents >= len(field), enough, max(len(entries)/8, enough))
		entries = ga.Entries(ga.Ranked(members)[:keep])
	}
	return entries, nil
}

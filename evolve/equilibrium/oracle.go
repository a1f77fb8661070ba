package equilibrium

import (
	"context"

	"github.com/contender/contender/evolve/internal/respond"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
)

const (
	// patience is how many searches in a row may find no reply before the mix stands.
	patience = 8
	// mostRounds ends a search in a game whose stated costs are far too low.
	mostRounds = 400
	// largeMix is the size of mix past which fictitious play does better, in a game that is fast enough for it.
	largeMix = 150
)

// doubleOracle adds replies to a pool and solves it, until none is found, the
// budget is spent, or the mix needs fictitious play.
func (s *solver[E]) doubleOracle(ctx context.Context) error {
	entries := pool[E]{game: s.game, evaluator: s.evaluator}
	if _, err := entries.add(ctx, s.mix.Entries); err != nil {
		return err
	}
	allowance, progress := float64(budget.Oracle), s.opts.Part(0, closingFrom)
	if s.census != nil {
		allowance = budget.Census
	}
	capacity := s.capacity()
	standings := []search.Scored[E]{{Entry: s.mix.Entries[0]}}
	for idle := 0; idle < patience && len(s.history) < min(s.iterations, mostRounds) && s.evaluator.Spent < allowance; {
		if s.large = capacity > 0 && len(s.mix.Entries) > largeMix; s.large {
			return nil
		}
		replies, complete, err := s.replies(ctx, standings, s.opts.Seed.For("oracle").Key(len(s.history)))
		if err != nil {
			return err
		}
		s.record(replies)
		added, err := entries.add(ctx, winners(replies))
		if err != nil || added == 0 && complete {
			return err
		}
		if idle++; added > 0 {
			idle = 0
			mix, ranked, err := entries.solve()
			if err != nil {
				return err
			}
			s.mix, standings = mix, ranked
		}
		if capacity == 0 {
			progress.Progress.Report(min(max(s.evaluator.Spent/allowance, float64(len(s.history))/float64(s.iterations)), 1))
		}
	}
	return nil
}

// replies returns replies to the mix, best first, and whether they come from trying every genome.
func (s *solver[E]) replies(ctx context.Context, standings []search.Scored[E], seed games.Seed) (replies []search.Scored[E], complete bool, err error) {
	if s.census == nil || s.census.cost(s.mix) > budget.OracleRound {
		if replies, err = s.search(ctx, standings, budget.OracleRound, seed); err != nil {
			return nil, false, err
		}
		if s.census == nil || len(winners(replies)) > 0 {
			return replies, false, nil
		}
	}
	replies, err = s.census.best(ctx, s.mix, 100)
	return replies, true, err
}

// search evolves fresh replies, and has the pool's own best entries climb, since a better reply is often next to one.
func (s *solver[E]) search(ctx context.Context, standings []search.Scored[E], allowance float64, seed games.Seed) ([]search.Scored[E], error) {
	e := s.againstMix()
	replies, err := respond.Replies(ctx, e, allowance/2, seed)
	near := standings[:min(len(standings), 2*len(s.mix.Entries)+2)]
	rng := seed.For("near").Rand()
	until := e.Spent + allowance/2
	for i := 0; i < min(len(near), 16) && e.Spent < until && err == nil; i++ {
		var reply search.Scored[E]
		reply, err = e.Improve(ctx, near[rng.IntN(len(near))], until-e.Spent, seed.For("near").Key(i))
		replies = append(replies, reply)
	}
	search.Rank(replies)
	return replies, err
}

// winners returns the replies that have an edge.
func winners[E any](replies []search.Scored[E]) []E {
	var entries []E
	for _, reply := range replies {
		if reply.Value > search.Tolerance {
			entries = append(entries, reply.Entry)
		}
	}
	return entries
}

package reply

import (
	"context"
	"math"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/evolve/internal/require"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
)

// limit fits the search's game to its field and any requirement.
func (s *seeker[E]) limit(ctx context.Context, source string) (err error) {
	game := s.game
	s.unlimited, s.covers = require.Adapt(game, s.field, false), game.Genomes()
	if s.game = s.unlimited; source == "" {
		return nil
	}
	if s.requirement, err = require.Parse(game, source, s.field); err != nil {
		return settingsError{err}
	}
	members, err := s.requirement.Find(ctx, s.field)
	if err != nil {
		return err
	}
	s.game, s.covers = s.requirement.Game(members), s.requirement.Covers()
	return nil
}

// A settingsError matches evolve.ErrSettings, as the same slip does in a run.
type settingsError struct{ error }

func (e settingsError) Unwrap() []error { return []error{e.error, evolve.ErrSettings} }

// proveLimited uses a proof that knows nothing of the requirement. Its bound
// holds for the genomes that meet that too, and one of them may reach it.
func (s seeker[E]) proveLimited(ctx context.Context) (*Result[E], error) {
	l := s.listing()
	if l.affordable && l.cost <= budget.QuickListing {
		return s.tryAll(ctx, l)
	}
	leaders, err := s.evolved(ctx, s.opts.Progress.Part(0, 0.1))
	if err != nil {
		return nil, err
	}
	free := s
	free.game, free.opts = s.unlimited, s.opts.Part(0.1, 0.6)
	unlimited, err := free.prove(ctx)
	if err != nil {
		return nil, err
	}
	bound := math.Inf(1)
	if unlimited.Proof != nil {
		bound = unlimited.Proof.Bound
	}
	if s.requirement.MetBy(unlimited.Entry) {
		if unlimited.Proof != nil && unlimited.Proof.Reached {
			return unlimited, nil
		}
		leaders = append(leaders, unlimited.Entry)
	}
	if s.opts = s.opts.Part(0.6, 1); l.affordable && ctx.Err() == nil {
		return s.tryAll(ctx, l)
	}
	best, err := s.challenge(ctx, leaders, s.opts.Progress)
	if err = parallel.UnlessStopped(ctx, err); err != nil {
		return nil, err
	}
	record, err := s.record(ctx, arena.AsPlayed(s.game), best)
	if err != nil {
		return nil, err
	}
	score := s.game.Info.Ranking.Score(record.Total)
	if score > bound+search.Tolerance {
		bound = math.Inf(1) // the proof does not cover this entry
	}
	reached := record.Margin == 0 && score >= bound-search.Tolerance
	result, err := s.conclude(ctx, best, bound, reached)
	if !reached {
		result.Listing = l.duration()
	}
	return result, err
}

package reply

import (
	"context"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/evolve/internal/require"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// adapt fits the search's game to its field and any requirement.
func (s *seeker[E]) adapt(ctx context.Context, source string) (err error) {
	game := s.game
	s.unlimited, s.covers = arena.Adapt(ctx, game, s.field, false), game.Genomes()
	if s.game = s.unlimited; source == "" {
		return nil
	}
	if s.requirement, err = require.Parse(ctx, game, source, s.field); err != nil {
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

// proveLimited searches, and then turns to the game's own proof, which knows
// nothing of the requirement. That settles the matter if the requirement costs nothing.
func (s seeker[E]) proveLimited(ctx context.Context) (*Result[E], error) {
	free := s
	free.game, free.requirement, free.opts = s.unlimited, nil, s.opts.Part(0.5, 1)
	s.opts = s.opts.Part(0, 0.5)
	result, err := s.listOrSearch(ctx)
	if err != nil || result.Proof != nil || ctx.Err() != nil {
		return result, err
	}
	score := func(r Record[E]) float64 { return s.game.Info.Ranking.Score(r.Total) }
	rivals, err := free.evolved(ctx, nil)
	if err != nil {
		return nil, err
	}
	rival, err := s.record(ctx, arena.AsPlayed(s.game), rivals[0])
	if err != nil || !s.requirement.MetBy(rival.Entry) && score(rival) > score(result.Record)+search.Tolerance {
		return result, parallel.UnlessStopped(ctx, err) // the proof would be of an entry that is not wanted
	}
	best, err := free.best(ctx)
	switch {
	case err != nil || best.Proof == nil:
		return result, parallel.UnlessStopped(ctx, err)
	case s.requirement.MetBy(best.Entry) && score(best.Record) >= score(result.Record):
		return best, nil
	}
	reached := result.Margin == 0 && score(result.Record) >= best.Proof.Bound-search.Tolerance
	return s.conclude(ctx, result.Entry, best.Proof.Bound, reached)
}

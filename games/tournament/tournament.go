// Package tournament ranks entrants in any game.
//
// [Run] plays a round robin, one of RoboWar's staged schedules or a league, and
// returns one [Result] from which every table, file and page is made. [Replay]
// shows one of its meetings again, match by match. [Scores] and [ScoresAgainst] give
// the scores alone, as a fitness to evolve for, and [Rate] gives league ratings
// for battles played elsewhere.
//
// One seed gives one result, whatever the number of workers.
package tournament

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/stats"
)

// Run plays a tournament among a roster's entrants, of which there must be at
// least two. Their names should differ, as those of a roster that was read do.
func Run[E any](ctx context.Context, game games.Game[E], field *roster.Roster[E], opts Options) (result *Result, err error) {
	defer parallel.Recover(&err)
	c, err := newContest(ctx, game, field, opts)
	if err != nil {
		return nil, err
	}
	return c.run(ctx)
}

// A contest is a tournament that is ready to be played.
type contest[E any] struct {
	referee[E]
	field   *roster.Roster[E]
	entries []E
	// followed is the entrant whose league battles are kept despite OmitBattles, or nobody.
	followed int
}

func newContest[E any](ctx context.Context, game games.Game[E], field *roster.Roster[E], opts Options) (*contest[E], error) {
	if err := opts.Check(); err != nil {
		return nil, err
	}
	if field == nil {
		return nil, tooFew(0)
	}
	if n := len(field.Entrants); n < 2 {
		return nil, tooFew(n)
	}
	entries := field.Entries()
	c := &contest[E]{newReferee(ctx, game, opts, entries), field, entries, nobody}
	return c, c.checkTiebreaks()
}

func tooFew(n int) error {
	return fmt.Errorf("a tournament needs at least 2 valid entries, not %d", n)
}

func (c *contest[E]) run(ctx context.Context) (*Result, error) {
	result := &Result{
		Title: c.Title, Tiebreaks: c.Tiebreaks, Game: c.game.Info.Name, Rules: c.game.Info.Rules, Seed: c.Seed,
		PlayedBy: c.game.Cost.PlayMethod, StandsInFor: arena.OtherMethod(c.game),
		Schedule: c.Schedule, Scoring: c.Scoring, Repeats: c.Repeats,
		Groups: c.Groups, Seasons: c.Seasons, Divisions: c.Divisions,
		Rejected: append([]roster.Rejection{}, c.field.Rejected...), // JSON has a list, never null
	}
	var err error
	switch c.Schedule {
	case RoundRobin:
		err = c.roundRobin(ctx, result)
	case Complete, Basic:
		err = c.staged(ctx, result)
	case Test:
		err = c.test(ctx, result)
	case Team:
		err = c.teams(ctx, result)
	case League:
		err = c.league(ctx, result)
	}
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(result.Rejected, func(a, b roster.Rejection) int { return cmp.Compare(a.Line, b.Line) })
	if c.HideEntries {
		result.hideEntries()
	}
	return result, nil
}

func (r *Result) hideEntries() {
	r.EntriesHidden = true
	for _, standings := range [][]Standing{r.Standings, r.Melee} {
		for i := range standings {
			standings[i].Entry, standings[i].Entries = "", nil
		}
	}
}

// standing returns entrant i's standing, without its place.
func (c *contest[E]) standing(i int, record games.Outcome, score float64) Standing {
	return Standing{
		Name: c.name(i), Entry: c.game.Format(c.entries[i]),
		Record: recordOf(record), Score: stats.RoundScore(score), entrant: i,
	}
}

func (c *contest[E]) name(i int) string { return c.field.Entrants[i].Name }

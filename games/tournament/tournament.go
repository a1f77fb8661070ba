// Package tournament ranks entrants in any game.
//
// [Run] plays a round robin, one of RoboWar's staged schedules or a league, and
// returns one [Result] from which every table, file and page is made. One seed
// gives one result, whatever the number of workers.
package tournament

import (
	"context"
	"fmt"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// Run plays a tournament among a roster's entrants, of which there must be at least two.
func Run[E any](ctx context.Context, game games.Game[E], field *roster.Roster[E], opts Options) (result *Result, err error) {
	defer parallel.Recover(&err)
	if err := opts.Check(); err != nil {
		return nil, err
	}
	if len(field.Entrants) < 2 {
		return nil, fmt.Errorf("a tournament needs at least 2 valid entries, not %d", len(field.Entrants))
	}
	info := games.Describe(game)
	opts = opts.settled(info)
	result = &Result{Game: info.Name, Rules: info.Rules, Seed: opts.Seed, Schedule: opts.Schedule, Repeats: opts.Repeats,
		RankedBy: info.Ranking.String(), Rejected: append([]roster.Rejection{}, field.Rejected...)}
	totals, err := arena.RoundRobin(ctx, game, field.Entries(), opts.arena(opts.Progress))
	if err != nil {
		return nil, err
	}
	for i, e := range field.Entrants {
		result.Standings = append(result.Standings, Standing{Name: e.Name, Entry: game.Format(e.Entry), Record: recordOf(totals[i]), Score: info.Ranking.Score(totals[i]), entrant: i})
	}
	rank(result.Standings, true)
	k := min(opts.HeadToHead, len(totals))
	if k > 0 {
		result.HeadToHead = &HeadToHead{}
		for _, a := range result.Standings[:k] {
			row := make([]float64, k)
			for c, b := range result.Standings[:k] {
				i, j := min(a.entrant, b.entrant), max(a.entrant, b.entrant)
				if i == j {
					continue
				}
				o := arena.Meeting(game)(field.Entrants[i].Entry, field.Entrants[j].Entry, arena.PairSeed(opts.Seed, i, j), opts.Repeats)
				if i != a.entrant {
					o = o.Flip()
				}
				row[c] = info.Ranking.Score(o)
			}
			result.HeadToHead.Names = append(result.HeadToHead.Names, a.Name)
			result.HeadToHead.Scores = append(result.HeadToHead.Scores, row)
		}
	}
	return result, nil
}

package tournament

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/progress"
	"github.com/contender/contender/internal/text"
)

// A team is a name and its members' indices among the entrants.
type team struct {
	name    string
	members []int
}

// teams plays the Team schedule.
func (c *contest[E]) teams(ctx context.Context, result *Result) error {
	teams, leftOut, err := formTeams(c.field)
	if err != nil {
		return err
	}
	bouts := c.teamRoundRobin(teams)
	parts := progress.Func(c.Progress).Split(pairs(len(teams))*c.meetingCost(), c.finishCost(len(teams)))
	totals, err := arena.RoundRobin(ctx, bouts.game, bouts.entries, c.arena(parts[0]))
	if err != nil {
		return err
	}
	result.Rejected = append(result.Rejected, leftOut...)
	result.RankedBy = "bouts survived"
	if c.Scoring == Aggressive {
		result.RankedBy = "survivors + kills"
	}
	for t, team := range teams {
		standing := Standing{
			Name: team.name, Entry: bouts.game.Format(bouts.entries[t]),
			Record: recordOf(totals[t]), Score: bouts.score(totals[t]), entrant: t,
		}
		for _, i := range team.members {
			standing.Members = append(standing.Members, c.name(i))
			standing.Entries = append(standing.Entries, c.game.Format(c.entries[i]))
		}
		result.Standings = append(result.Standings, standing)
	}
	rank(result.Standings, true)
	return bouts.finish(ctx, result, false, c.Options, parts[1])
}

// formTeams returns the teams that the roster names, or else its rows two by
// two, and the entrants who have no team-mate.
func formTeams[E any](field *roster.Roster[E]) (teams []team, leftOut []roster.Rejection, err error) {
	if slices.ContainsFunc(field.Entrants, func(e roster.Entrant[E]) bool { return e.Team != "" }) {
		teams, leftOut, err = namedTeams(field.Entrants)
	} else {
		teams, err = consecutiveTeams(field)
	}
	if err == nil && len(teams) < 2 {
		err = fmt.Errorf("the team schedule needs at least 2 teams of two, not %d", len(teams))
	}
	return teams, leftOut, err
}

func consecutiveTeams[E any](field *roster.Roster[E]) ([]team, error) {
	const mend = `a "team" column`
	entrants := field.Entrants
	// A skipped row would give everyone below it the wrong team-mate.
	if len(field.Rejected) > 0 && field.Rejected[0].Line < entrants[len(entrants)-1].Line {
		bad := field.Rejected[0]
		return nil, fmt.Errorf("teams are consecutive rows, but line %d is invalid (%s); mend it, or add %s", bad.Line, bad.Reason, mend)
	}
	if len(entrants)%2 == 1 {
		last := entrants[len(entrants)-1]
		return nil, fmt.Errorf("teams are consecutive rows, two by two, so %s on line %d has no team-mate; add or remove a row, or add %s", text.Quote(last.Name), last.Line, mend)
	}
	teams := make([]team, len(entrants)/2)
	for t := range teams {
		teams[t] = team{entrants[2*t].Name + " & " + entrants[2*t+1].Name, []int{2 * t, 2*t + 1}}
	}
	return teams, nil
}

func namedTeams[E any](entrants []roster.Entrant[E]) (teams []team, leftOut []roster.Rejection, err error) {
	index := map[string]int{}
	for i, e := range entrants {
		if e.Team == "" {
			leftOut = append(leftOut, roster.Rejection{Line: e.Line, Name: e.Name, Reason: text.Quote(e.Name) + " has no team"})
			continue
		}
		key := strings.ToLower(e.Team) // two people type it
		if _, seen := index[key]; !seen {
			index[key] = len(teams)
			teams = append(teams, team{name: e.Team})
		}
		t := &teams[index[key]]
		if t.members = append(t.members, i); len(t.members) > 2 {
			return nil, nil, fmt.Errorf("team %s has more than two members, on lines %d, %d and %d; move one to another team",
				text.Quote(t.name), entrants[t.members[0]].Line, entrants[t.members[1]].Line, e.Line)
		}
	}
	alone := func(t team) bool { return len(t.members) == 1 }
	for _, t := range teams {
		if e := entrants[t.members[0]]; alone(t) {
			reason := fmt.Sprintf("%s is the only valid entry of team %s", text.Quote(e.Name), text.Quote(t.name))
			leftOut = append(leftOut, roster.Rejection{Line: e.Line, Name: e.Name, Reason: reason})
		}
	}
	return slices.DeleteFunc(teams, alone), leftOut, nil
}

func (c *contest[E]) teamRoundRobin(teams []team) scoredRoundRobin[[2]E] {
	entries := make([][2]E, len(teams))
	for t, team := range teams {
		entries[t] = [2]E(pick(c.entries, team.members))
	}
	return scoredRoundRobin[[2]E]{games.CapabilitiesOf(teamGame[E]{&c.referee}).WithContext(c.ctx), entries, games.ByPoints.Score}
}

// A teamGame is the bouts between teams, as a game whose points are their scores.
type teamGame[E any] struct{ referee *referee[E] }

func (g teamGame[E]) Info() games.Info {
	return games.Info{Ranking: games.ByPoints, Certain: g.referee.certain, MatchCost: g.referee.game.Info.MatchCost * 4}
}

// Parse refuses, since a team is formed from entries that have been read already.
func (g teamGame[E]) Parse(string) ([2]E, error) { return [2]E{}, errors.ErrUnsupported }

func (g teamGame[E]) Format(t [2]E) string {
	return g.referee.game.Format(t[0]) + " + " + g.referee.game.Format(t[1])
}

func (g teamGame[E]) Play(a, b [2]E, seed games.Seed) games.Outcome {
	return g.referee.teamBout(a, b, seed)
}

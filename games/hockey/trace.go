package hockey

import (
	"context"
	"fmt"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/live"
)

// Trace tells the likeliest course of each game of the pair, line by line,
// beside the expectation that Play returns.
func (g *game) Trace(a, b Entry, seed games.Seed) []games.Section {
	if a.hasOwnCoach() || b.hasOwnCoach() {
		played := g.referee(context.Background(), a, b, seed)()
		return []games.Section{g.tell("A at home", "A", "B", played[0]), g.tell("B at home", "B", "A", played[1])}
	}
	teamA, teamB := g.picker(a, seed.Key(0))(nil), g.picker(b, seed.Key(1))(nil)
	var sections []games.Section
	if a.manager != nil || b.manager != nil {
		sections = append(sections, games.Section{
			Title:  "Teams for the first pair",
			Header: []string{"side", "team"},
			Rows:   [][]string{{"A", coach.Spell(teamA[:], ",")}, {"B", coach.Spell(teamB[:], ",")}},
		})
	}
	pair := coach.PlayPair(g.plays, teamA, teamB)
	return append(sections, g.traceGame("A", "B", teamA, teamB), g.traceGame("B", "A", teamB, teamA), games.Section{
		Notes: []string{fmt.Sprintf("Over all the ways that the pair can go with the %s, A scores %s goals and B %s.",
			g.plays.Name(), goals(pair.Points[0]), goals(pair.Points[1]))},
	})
}

func (g *game) traceGame(homeSide, awaySide string, home, away team) games.Section {
	course := g.plays.Plan(home, away).Likeliest()
	sent, final := g.teams.Rounds(course.Home, course.Away, course.Answer)
	odds := g.plays.Odds(home, away)
	title := fmt.Sprintf("%s at home: the likeliest game with the %s (%s)", homeSide, g.plays.Name(), percent(course.Chance))
	section := g.tell(title, homeSide, awaySide, live.Record{Home: sent, Away: course.Away, Goals: final})
	section.Notes[0] += fmt.Sprintf(" On average they score %s and %s.", goals(odds.Home), goals(odds.Away))
	return section
}

// tell returns a game round by round.
func (g *game) tell(title, homeSide, awaySide string, played live.Record) games.Section {
	section := games.Section{
		Title:  title,
		Header: []string{"round", awaySide + " sends", homeSide + " answers", homeSide + "'s goals", awaySide + "'s goals"},
		Notes:  []string{fmt.Sprintf("%s scores %d and %s scores %d.", homeSide, played.Goals.Home, awaySide, played.Goals.Away)},
	}
	for round, answer := range played.Home {
		s := g.teams.Round(answer, played.Away[round])
		section.Rows = append(section.Rows, []string{
			strconv.Itoa(round + 1), played.Away[round].String(), answer.String(), strconv.Itoa(s.Home), strconv.Itoa(s.Away),
		})
	}
	return section
}

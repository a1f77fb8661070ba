package hockey

import (
	"fmt"
	"strconv"

	"github.com/contender/contender/games"
)

// Trace tells the likeliest course of each game of the pair, line by line,
// beside the expectation that Play returns.
func (g *game) Trace(a, b Entry, seed games.Seed) []games.Section {
	teamA, teamB := g.picker(a, seed.Key(0))(nil), g.picker(b, seed.Key(1))(nil)
	var sections []games.Section
	if a.manager != nil || b.manager != nil {
		sections = append(sections, games.Section{
			Title:  "Teams for the first pair",
			Header: []string{"side", "team"},
			Rows:   [][]string{{"A", spell(teamA[:], ",")}, {"B", spell(teamB[:], ",")}},
		})
	}
	pair := playPair(g.plays, teamA, teamB)
	return append(sections, g.traceGame("A", "B", teamA, teamB), g.traceGame("B", "A", teamB, teamA), games.Section{
		Notes: []string{fmt.Sprintf("Over all the ways that the pair can go with the %s, A scores %s goals and B %s.",
			g.plays.name(), goals(pair.Points[0]), goals(pair.Points[1]))},
	})
}

func (g *game) traceGame(homeSide, awaySide string, home, away team) games.Section {
	course := g.plays.plan(home, away).likeliest()
	sent, final := g.rules.rounds(course.home, course.away, course.answer)
	odds := g.plays.odds(home, away)
	section := games.Section{
		Title:  fmt.Sprintf("%s at home: the likeliest game with the %s (%s)", homeSide, g.plays.name(), percent(course.chance)),
		Header: []string{"round", awaySide + " sends", homeSide + " answers", homeSide + "'s goals", awaySide + "'s goals"},
		Notes: []string{fmt.Sprintf("%s scores %d and %s scores %d. On average they score %s and %s.",
			homeSide, final.home, awaySide, final.away, goals(odds.home), goals(odds.away))},
	}
	for round, answer := range sent {
		s := g.rules.round(answer, course.away[round])
		section.Rows = append(section.Rows, []string{
			strconv.Itoa(round + 1), course.away[round].String(), answer.String(), strconv.Itoa(s.home), strconv.Itoa(s.away),
		})
	}
	return section
}

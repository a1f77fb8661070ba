package throws

import (
	"fmt"
	"strconv"

	"github.com/contender/contender/games"
)

var (
	stanceNames = [...]string{
		opening: "opens", winning: "takes its turn", yielding: "gives a turn", fighting: "fights",
		surprising: "surprises", spoiling: "spoils",
	}
	verdicts = [results]string{wonLow: "A, from below", lostLow: "B", tied: "nobody", wonHigh: "A", lostHigh: "B, from below"}
)

// Trace gives every throw, with what each player meant by it and the points so far.
func (g *game) Trace(a, b Entry, seed games.Seed) []games.Section {
	section := games.Section{
		Title:  "Throw by throw",
		Header: []string{"throw", "A", "B", "won by", "A's points", "B's points", "A's plan", "B's plan"},
	}
	m := g.start(a, b, seed)
	for !m.over() {
		before := m
		m.step()
		section.Rows = append(section.Rows, []string{
			strconv.Itoa(m.thrown), strconv.Itoa(m.a.p), strconv.Itoa(m.b.p), verdicts[m.a.result],
			strconv.Itoa(m.a.points()), strconv.Itoa(m.b.points()), m.a.plan(before.a.result), m.b.plan(before.b.result),
		})
	}
	section.Notes = []string{fmt.Sprintf("A scores %d and B scores %d. Taking turns throughout would give each %d.",
		m.a.points(), m.b.points(), g.rules.Throws*g.rules.Highest/2)}
	return []games.Section{section}
}

// plan explains the player's last throw, which followed the given result.
func (pl *player) plan(after result) string {
	if pl.played == fighting {
		return stanceNames[fighting] + ": " + pl.fight[after].String()
	}
	return stanceNames[pl.played]
}

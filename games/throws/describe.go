package throws

import (
	"math"

	"github.com/contender/contender/games"
)

// A temper is how a player answers a partner that will not take turns.
type temper int

const (
	fighter  temper = iota // never offers
	grudger                // gives up for good
	forgiver               // gives up, but offers again
	pushover               // never gives up

	tempers = 4
)

func (e Entry) temper() temper {
	switch {
	case e.quit == 0:
		return fighter
	case e.quit == never:
		return pushover
	case e.forgive == 0:
		return grudger
	}
	return forgiver
}

func (g *game) Traits() []games.Trait {
	const players = "share of players"
	return []games.Trait{
		{Name: "fighters", Unit: players, Part: true},
		{Name: "grudgers", Unit: players, Part: true},
		{Name: "forgivers", Unit: players, Part: true},
		{Name: "pushovers", Unit: players, Part: true},
		{Name: "cooperation", Unit: "share of the most that two copies can score", Mapped: true},
		{Name: "stays", Unit: players, Mapped: true},
		{Name: "surprises", Unit: players},
		{Name: "spoils", Unit: players},
	}
}

func (g *game) Profile(e Entry, values []float64) {
	e = e.essence()
	clear(values)
	values[e.temper()] = 1
	copy(values[tempers:], []float64{g.cooperation(e), one(e.stay), one(e.surprise), one(e.behind > 0)})
}

// cooperation is measured by play, since a table can also come to take turns
// through its fighting moves. The seeds are fixed, so it depends on the table alone.
func (g *game) cooperation(e Entry) float64 {
	const matches = 4
	total := 0.0
	for i := range matches {
		points := g.Play(e, e, games.Seed(i)).Points
		total += points[0] + points[1]
	}
	return total / float64(matches*g.rules.Throws*g.rules.Highest)
}

func one(is bool) float64 {
	if is {
		return 1
	}
	return 0
}

// attacks reports whether a move aims to beat the partner's last throw. Such moves often throw alike.
func (m move) attacks() bool {
	return m.verb == over || m.verb == under || m.verb == beat || m.verb == adapt
}

// Distance counts another temper, or three other moves, as another idea.
func (g *game) Distance(a, b Entry) float64 {
	a, b = a.essence(), b.essence()
	apart := func(m, n int) float64 { return math.Abs(float64(m-n)) / float64(g.rules.Highest) }
	moves := one(a.surprise != b.surprise)
	theirs := b.moves()
	for i, m := range a.moves() {
		switch other := theirs[i]; {
		case m.verb == other.verb:
			moves += apart(m.number, other.number)
		case m.attacks() && other.attacks():
			moves += 0.25
		default:
			moves++
		}
	}
	details := apart(a.openLow, b.openLow) + apart(a.openHigh, b.openHigh) +
		one(a.quit != b.quit) + one(a.forgive != b.forgive) + one(a.stay != b.stay) + one(a.behind != b.behind)
	return one(a.temper() != b.temper()) + moves/3 + details/10
}

package sunburn

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// A replay is the fight that Play plays with a seed, a turn at a time and by
// the plain rules, so that it runs to its true end.
type replay struct {
	duel
	turn             int
	firedAt          int // the range of the last turn's shots
	hitsByA, hitsByB int
	verdict          verdict

	game         *game
	shipA, shipB Ship
	luck         luck       // with tables
	rng          games.Rand // without
}

func (g *game) newReplay(a, b Ship, seed games.Seed) replay {
	r := replay{game: g, shipA: a, shipB: b, luck: luckOf(seed), rng: seed.Rand()}
	if g.tables == nil {
		r.duel = g.drawDuel(a, b, &r.rng)
	} else {
		r.duel = g.newDuel(a, b, g.tables.start(r.luck), r.luck.coin() == 0)
	}
	return r
}

// next plays a turn, or returns false if the fight is over.
func (r *replay) next() bool {
	if r.verdict != open || r.turn == r.game.rules.TurnLimit {
		return false
	}
	r.turn++
	r.firedAt = r.at
	r.hitsByA, r.hitsByB = r.fire(&r.shipA, r.a, r.luck.a), r.fire(&r.shipB, r.b, r.luck.b)
	r.verdict = r.finishTurn(r.hitsByA, r.hitsByB)
	return true
}

func (r *replay) fire(ship *Ship, h hull, key uint32) int {
	t := r.game.tables
	if t == nil {
		return r.game.shoot(h, r.at, &r.rng)
	}
	return t.hits(t.stance(ship, h.size()), r.at, roll(key, r.turn))
}

// tracedTurns is the most turns that a trace lists before it skips to the last.
const tracedTurns = 1000

func (g *game) Trace(a, b Ship, seed games.Seed) []games.Section {
	r := g.newReplay(a, b, seed)
	first := "B"
	if r.aStepsFirst {
		first = "A"
	}
	section := games.Section{
		Title:  fmt.Sprintf("One fight, from range %d; A prefers %d, B prefers %d, and %s steps first", r.at, r.aWants, r.bWants, first),
		Header: []string{"turn", "range", "A hits", "B hits", "A's hull", "B's hull"},
		Rows:   [][]string{{"0", strconv.Itoa(r.at), "", "", r.a.String(), r.b.String()}},
	}
	for r.next() {
		if r.turn <= tracedTurns {
			section.Rows = append(section.Rows, r.row())
		}
	}
	if r.turn > tracedTurns {
		section.Rows = append(section.Rows, r.row())
	}
	if skipped := r.turn - tracedTurns - 1; skipped > 0 {
		section.Notes = append(section.Notes, "The table leaves out "+text.Count(skipped, "turn", "turns")+" before the last.")
	}
	section.Notes = append(section.Notes, r.ending())
	return []games.Section{section}
}

func (r *replay) row() []string {
	return []string{strconv.Itoa(r.turn), strconv.Itoa(r.firedAt), strconv.Itoa(r.hitsByA), strconv.Itoa(r.hitsByB), r.a.String(), r.b.String()}
}

func (r *replay) ending() string {
	a, b := r.a.condition(), r.b.condition()
	result, reason := "Drawn", "neither ship has a weapon"
	switch {
	case r.verdict == won:
		result, reason = "A wins", "B has no system left, and A still has a drive"
	case r.verdict == lost:
		result, reason = "B wins", "A has no system left, and B still has a drive"
	case r.verdict == open:
		reason = "that is the turn limit"
	case a.size+b.size == 0:
		reason = "both ships are destroyed"
	case a.size == 0:
		reason = "A is destroyed, but B has no drive"
	case b.size == 0:
		reason = "B is destroyed, but A has no drive"
	case a.drives+b.drives == 0:
		reason = "neither ship has a drive"
	}
	return fmt.Sprintf("%s on turn %d: %s.", result, r.turn, reason)
}

// String spells a hull, front on the left. Shields too many to read are counted.
func (h hull) String() string {
	switch {
	case h.size() == 0:
		return "destroyed"
	case h.shields > 60:
		return fmt.Sprintf("S×%d %s", h.shields, spell(h.core))
	}
	return strings.Repeat("S", h.shields) + spell(h.core)
}

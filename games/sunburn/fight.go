package sunburn

import (
	"cmp"

	"github.com/contender/contender/games"
)

// This file states the rules of a fight, one shot at a time. The fast
// simulator and the exact odds are tested against it.

// A hull is what is left of a ship: its shields, then its other systems in gene order.
type hull struct {
	shields int
	core    string
}

func (g *game) build(ship Ship) hull {
	return hull{ship.generators() * g.rules.ShieldFactor, ship.core()}
}

func (h hull) size() int { return h.shields + len(h.core) }

// after returns the hull with one system gone from the front for each hit.
func (h hull) after(hits int) hull {
	absorbed := min(hits, h.shields)
	return hull{h.shields - absorbed, h.core[min(hits-absorbed, len(h.core)):]}
}

// A condition is what judging and moving need to know of a hull.
type condition struct{ size, drives, weapons int }

func (h hull) condition() condition {
	c := condition{size: h.size()}
	for i := range len(h.core) {
		if h.core[i] == drive {
			c.drives++
		} else {
			c.weapons++
		}
	}
	return c
}

// A verdict is the state of a fight, as ship a sees it.
type verdict uint8

const (
	open verdict = iota
	won
	lost
	drawn
	verdicts
)

// A duel is a fight in progress.
type duel struct {
	a, b           hull
	aWants, bWants int
	at             int // the range
	aStepsFirst    bool
}

func (g *game) newDuel(a, b Ship, at int, aStepsFirst bool) duel {
	return duel{g.build(a), g.build(b), int(a.wants), int(b.wants), at, aStepsFirst}
}

// drawDuel draws the starting range, and tosses the coin for who steps first.
func (g *game) drawDuel(a, b Ship, rng *games.Rand) duel {
	return g.newDuel(a, b, g.opening.Pick(rng.Float64()), rng.IntN(2) == 0)
}

func (g *game) fightShotByShot(a, b Ship, seed games.Seed) verdict {
	rng := seed.Rand()
	d := g.drawDuel(a, b, &rng)
	for range g.rules.TurnLimit {
		if v := d.finishTurn(g.shoot(d.a, d.at, &rng), g.shoot(d.b, d.at, &rng)); v != open {
			return v
		}
	}
	return drawn
}

// shoot fires every weapon of a hull and counts the hits.
func (g *game) shoot(h hull, at int, rng *games.Rand) (hits int) {
	for i := range len(h.core) {
		if s := h.core[i]; s != drive && rng.Float64() < g.rules.chance(s, at) {
			hits++
		}
	}
	return hits
}

// finishTurn lands both ships' hits at once, judges, and moves if the fight is still open.
func (d *duel) finishTurn(hitsByA, hitsByB int) verdict {
	d.a, d.b = d.a.after(hitsByB), d.b.after(hitsByA)
	a, b := d.a.condition(), d.b.condition()
	if v := judge(a, b); v != open {
		return v
	}
	if d.aStepsFirst {
		d.at = move(d.at, d.aWants, a.drives, d.bWants, b.drives)
	} else {
		d.at = move(d.at, d.bWants, b.drives, d.aWants, a.drives)
	}
	return open
}

func judge(a, b condition) verdict {
	switch {
	case b.size == 0 && a.drives > 0:
		return won
	case a.size == 0 && b.drives > 0:
		return lost
	case a.drives+b.drives == 0, a.weapons+b.weapons == 0:
		return drawn
	}
	return open
}

// move returns the range after two ships have taken turns to step towards the
// ranges that they want, a step for each drive.
func move(at, firstWants, firstDrives, secondWants, secondDrives int) int {
	for step := range max(firstDrives, secondDrives) {
		if step < firstDrives {
			at += cmp.Compare(firstWants, at)
		}
		if step < secondDrives {
			at += cmp.Compare(secondWants, at)
		}
	}
	return at
}

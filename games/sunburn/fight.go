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

func (g *game) fightShotByShot(a, b Ship, seed games.Seed) verdict {
	rng := seed.Rand()
	at := g.opening.pick(rng.Float64())
	aStepsFirst := rng.IntN(2) == 0
	hullA, hullB := g.build(a), g.build(b)
	for range g.rules.TurnLimit {
		hitsByA, hitsByB := g.shoot(hullA, at, &rng), g.shoot(hullB, at, &rng)
		hullA, hullB = hullA.after(hitsByB), hullB.after(hitsByA)

		nowA, nowB := hullA.condition(), hullB.condition()
		if v := judge(nowA, nowB); v != open {
			return v
		}

		if aStepsFirst {
			at = move(at, int(a.wants), nowA.drives, int(b.wants), nowB.drives)
		} else {
			at = move(at, int(b.wants), nowB.drives, int(a.wants), nowA.drives)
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

package sunburn

import (
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn/internal/ranges"
)

// Duel counts a ship as dead once it has no system left, whatever the verdict.
func (g *game) Duel(a, b Ship, seed games.Seed) (fates [2]games.Fate) {
	// A ship built with no system dies unhit, and a draw may be called before
	// its end, so only the usual win can skip the replay.
	if g.tables != nil && g.build(a).size() > 0 && g.build(b).size() > 0 {
		switch v, turn := g.tables.fight(&a, &b, seed); v {
		case won:
			return [2]games.Fate{{Kills: 1}, {Died: turn}}
		case lost:
			return [2]games.Fate{{Died: turn}, {Kills: 1}}
		}
	}
	r := g.newReplay(a, b, seed)
	for r.next() {
	}
	if r.a.size() == 0 {
		fates[0].Died, fates[1].Kills = r.turn, min(r.hitsByB, 1)
	}
	if r.b.size() == 0 {
		fates[1].Died, fates[0].Kills = r.turn, min(r.hitsByA, 1)
	}
	return fates
}

// A melee is a fight among many ships.
type melee struct {
	game     *game
	ships    []Ship
	sides    []int
	fates    []games.Fate
	fighters []fighter
	pairs    []pair // the lower triangle of ships by ships
	rng      games.Rand
}

type fighter struct {
	condition
	stance stance // with tables
	target int    // or -1
	hits   int    // in this turn's volley
}

// A pair is the range between two ships. It is 0 until one targets the other.
type pair struct {
	at                int32
	earlierStepsFirst bool
}

// usualGroup is the most ships whose melee needs no allocation.
const usualGroup = 10

func (g *game) Melee(ships []Ship, sides []int, seed games.Seed, fates []games.Fate) {
	var fighters [usualGroup]fighter
	var pairs [usualGroup * (usualGroup - 1) / 2]pair
	n := len(ships)
	m := melee{g, ships, sides, fates[:n], fighters[:], pairs[:], seed.Rand()}
	if n > usualGroup {
		m.fighters, m.pairs = make([]fighter, n), make([]pair, n*(n-1)/2)
	}
	m.fighters = m.fighters[:n]
	clear(m.fates)
	for i := range ships {
		m.fighters[i].target = -1
		m.resize(i, g.build(ships[i]).size())
	}
	if !m.contested() {
		return
	}
	for turn := 1; turn <= g.rules.TurnLimit; turn++ {
		m.shoot()
		m.land(turn)
		if !m.contested() || !m.armed() {
			return
		}
		m.move()
	}
}

func (m *melee) alive(i int) bool { return m.fates[i].Died == 0 }

func (m *melee) hull(i, size int) hull {
	whole := m.game.build(m.ships[i])
	return whole.after(whole.size() - size)
}

func (m *melee) resize(i, size int) {
	b := &m.fighters[i]
	if t := m.game.tables; t != nil {
		b.stance = t.stance(&m.ships[i], size)
		b.condition = condition{size, b.stance.drives(), int(b.stance.columns()) - 1}
	} else {
		b.condition = m.hull(i, size).condition()
	}
}

func (m *melee) pair(i, j int) *pair {
	early, late := min(i, j), max(i, j)
	return &m.pairs[late*(late-1)/2+early]
}

// shoot has every living ship fire at its target, having picked one if need be.
func (m *melee) shoot() {
	for i := range m.fighters {
		b := &m.fighters[i]
		if b.hits = 0; !m.alive(i) {
			continue
		}
		if b.target < 0 || !m.alive(b.target) {
			m.pickTarget(i)
		}
		at := int(m.pair(i, b.target).at)
		if t := m.game.tables; t != nil {
			b.hits = t.hits(b.stance, at, uint32(m.rng.Uint64()))
		} else {
			b.hits = m.game.shoot(m.hull(i, b.size), at, &m.rng)
		}
	}
}

// pickTarget draws ships until one is a living enemy. There must be one.
func (m *melee) pickTarget(i int) {
	target := i
	for !m.alive(target) || m.sides[target] == m.sides[i] {
		target = m.rng.IntN(len(m.ships))
	}
	m.fighters[i].target = target
	if p := m.pair(i, target); p.at == 0 {
		*p = pair{int32(m.game.opening.Pick(m.rng.Float64())), m.rng.IntN(2) == 0}
	}
}

// land takes the turn's hits off the hulls, and records deaths and kills.
func (m *melee) land(turn int) {
	for i := range m.fighters {
		if b := &m.fighters[i]; b.hits > 0 {
			m.resize(b.target, max(m.fighters[b.target].size-b.hits, 0))
		}
	}
	for i := range m.fighters {
		b := &m.fighters[i]
		if b.hits > 0 && m.fighters[b.target].size == 0 {
			m.fates[i].Kills++
		}
		if b.size == 0 && m.alive(i) {
			m.fates[i].Died = turn
		}
	}
}

// contested reports whether more than one side has a living ship.
func (m *melee) contested() bool {
	first := -1
	for i := range m.ships {
		switch {
		case !m.alive(i):
		case first < 0:
			first = i
		case m.sides[i] != m.sides[first]:
			return true
		}
	}
	return false
}

func (m *melee) armed() bool {
	for i := range m.fighters {
		if m.fighters[i].weapons > 0 {
			return true
		}
	}
	return false
}

// move spends each ship's drives on the range to its target.
func (m *melee) move() {
	for i := range m.fighters {
		j := m.fighters[i].target
		if !m.alive(i) || !m.alive(j) {
			continue
		}
		p, wants, drives := m.pair(i, j), int(m.ships[i].wants), m.fighters[i].drives
		if m.fighters[j].target != i {
			p.at = int32(ranges.Towards(int(p.at), wants, drives))
		} else if i < j {
			movement := ranges.NewMovement(wants, int(m.ships[j].wants), p.earlierStepsFirst)
			p.at = int32(movement.Move(int(p.at), drives, m.fighters[j].drives))
		}
	}
}

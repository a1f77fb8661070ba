package throws

import "github.com/contender/contender/games"

// Play steps through a match until it falls into a cycle, as most soon do, and
// then adds up the repeats in one go. It finds the cycle by comparing with a
// mark that moves at each power of two: Brent, "An improved Monte Carlo
// factorization algorithm" (1980).
func (g *game) Play(a, b Entry, seed games.Seed) games.Outcome {
	m := g.start(a, b, seed)
	var mark match
	for !m.over() {
		m.step()
		if m.a.p == mark.a.p && m.a.q == mark.a.q && m.a.repeats(&mark.a) && m.b.repeats(&mark.b) {
			m.skipCycles(&mark)
			break
		}
		if m.thrown&(m.thrown-1) == 0 {
			mark = m
		}
	}
	for !m.over() {
		m.step()
	}
	return m.outcome()
}

// repeats reports whether a player whose last throws are as they were at the
// mark will go on as it has since, for as long as its partner does.
func (pl *player) repeats(mark *player) bool {
	sameMind := pl.stance == mark.stance && pl.played == mark.played && pl.rng == mark.rng &&
		pl.relented == mark.relented && (pl.snubs == mark.snubs || pl.quit == never)
	// The points do not repeat, and drift could yet bring a refinement in or out.
	maySpoil := pl.behind > 0 && pl.played != spoiling && pl.lead < mark.lead
	mayRelent := pl.stay && pl.offering.exceed(pl.fighting.since(mark.fighting))
	return sameMind && !maySpoil && !mayRelent
}

// skipCycles repeats what has happened since the mark as often as fits before the last throw.
func (m *match) skipCycles(mark *match) {
	period := m.thrown - mark.thrown
	cycles := max(m.rules.Throws-1-m.thrown, 0) / period
	m.thrown += cycles * period
	m.a.skipCycles(&mark.a, cycles)
	m.b.skipCycles(&mark.b, cycles)
}

func (pl *player) skipCycles(mark *player, cycles int) {
	pl.offering.add(pl.offering.since(mark.offering), cycles)
	pl.fighting.add(pl.fighting.since(mark.fighting), cycles)
	pl.lead += cycles * (pl.lead - mark.lead)
}

func (e earnings) since(mark earnings) earnings {
	return earnings{e.points - mark.points, e.throws - mark.throws}
}

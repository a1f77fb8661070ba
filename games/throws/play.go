package throws

import "github.com/contender/contender/games"

// Play steps through a match, but adds up a settled run of turns in one go.
// Evolved players spend most of their matches in one.
func (g *game) Play(a, b Entry, seed games.Seed) games.Outcome {
	m := g.start(a, b, seed)
	for turns := 0; !m.over(); {
		m.step()
		if !m.tookTurn() {
			turns = 0
		} else if turns++; turns == 2 {
			m.skipTurns()
		}
	}
	return m.outcome()
}

// tookTurn reports whether both players meant the last throw as a turn, and agreed whose.
func (m *match) tookTurn() bool {
	agreed := m.a.played == winning && m.b.played == yielding || m.a.played == yielding && m.b.played == winning
	return agreed && m.a.result != tied
}

// skipTurns follows a turn each, which left both players as it found them and
// used no luck. So would every later pair of throws, until the last throw.
func (m *match) skipTurns() {
	pairs := max(m.rules.Throws-1-m.thrown, 0) / 2
	m.thrown += 2 * pairs
	for _, earned := range []*earnings{&m.a.offering, &m.b.offering} {
		earned.points += pairs * m.rules.Highest
		earned.throws += 2 * pairs
	}
}

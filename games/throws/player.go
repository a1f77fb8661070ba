package throws

import "github.com/contender/contender/games"

// A stance is what a player means by a throw.
type stance uint8

const (
	opening  stance = iota // drawing for who wins first
	winning                // its turn to win
	yielding               // its turn to lose
	fighting

	// Refinements override the player's stance.
	surprising
	spoiling // to the end of the match
)

// A player is an entry in the course of one match. It remembers nothing of others.
type player struct {
	Entry
	rng games.Rand

	stance stance // for the next throw
	played stance // in the last one
	p, q   int    // its last throw and its partner's; 0 before the first
	result result

	snubs    int // since it last began to offer turns
	relented int // the last throw after which it was ready to offer again

	offering, fighting earnings
	lead               int // in points
}

// earnings are what one way of playing has paid.
type earnings struct{ points, throws int }

func (e *earnings) add(more earnings, times int) {
	e.points += times * more.points
	e.throws += times * more.throws
}

// exceed compares points per throw.
func (e earnings) exceed(other earnings) bool { return e.points*other.throws > other.points*e.throws }

func (pl *player) points() int { return pl.offering.points + pl.fighting.points }

// throw returns the player's next throw.
func (pl *player) throw(g *game, last bool) int {
	if pl.played == spoiling || pl.behind > 0 && -pl.lead >= pl.behind*g.rules.Highest {
		pl.played = spoiling
		return 1
	}
	if last && pl.surprise && pl.q > 0 {
		pl.played = surprising
		return pl.make(g, pl.last, pl.expected(g))
	}
	pl.played = pl.stance
	switch pl.stance {
	case fighting:
		return pl.make(g, pl.fight[pl.result], pl.q)
	case winning:
		return g.rules.Highest
	case yielding:
		return g.half
	}
	return pl.openLow + pl.rng.IntN(pl.openHigh-pl.openLow+1)
}

// expected returns the partner's part in taking turns, or else its last throw.
func (pl *player) expected(g *game) int {
	switch pl.stance {
	case winning:
		return g.half
	case yielding:
		return g.rules.Highest
	}
	return pl.q
}

// make plays a move against q, held within the legal range.
func (pl *player) make(g *game, m move, q int) int {
	switch m.verb {
	case same:
		return pl.p
	case copied:
		return q
	case random:
		return 1 + pl.rng.IntN(g.rules.Highest)
	case fixed:
		return m.number
	}
	if m.verb == under || m.verb == beat && q == g.rules.Highest || m.verb == adapt && pl.p >= m.number {
		return max((q-1)/g.rules.Ratio, 1)
	}
	return min(g.rules.Ratio*q, g.rules.Highest)
}

// observe takes in the result of throw number thrown, and chooses the next stance.
func (pl *player) observe(g *game, thrown, p, q int, r result) {
	won := r.points(p)
	pl.lead += won - r.opposite().points(q)
	if pl.stance == fighting {
		pl.fighting.add(earnings{won, 1}, 1)
		pl.reconsider(thrown)
	} else {
		pl.offering.add(earnings{won, 1}, 1)
		pl.takeTurns(g, q, r)
	}
	pl.p, pl.q, pl.result = p, q, r
}

// reconsider goes by the throw's number, so that two players who have fallen out offer again together.
func (pl *player) reconsider(thrown int) {
	if pl.forgive == 0 || pl.quit == 0 || pl.stay && pl.fighting.exceed(pl.offering) {
		return
	}
	if pl.relented = thrown; thrown%pl.forgive == 0 {
		pl.stance, pl.snubs = opening, 0
	}
}

// takeTurns lets the loser of an opening win next, and alternates from there.
// Equal throws mean that the two are out of step, so they draw again.
func (pl *player) takeTurns(g *game, q int, r result) {
	if r == tied || pl.stance != opening && q != pl.expected(g) {
		pl.snubs++
	}
	switch {
	case pl.snubs >= pl.quit:
		pl.stance = fighting
	case r == tied:
		pl.stance = opening
	case pl.stance == winning, pl.stance == opening && r.points(1) > 0:
		pl.stance = yielding
	default:
		pl.stance = winning
	}
}

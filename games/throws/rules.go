// Package throws is a repeated game that rewards cooperation. Two players at
// once each throw a number. The higher throw wins unless it is more than twice
// the lower, and the winner scores its own throw. Total points rank a
// tournament, so taking turns to win large pays better than fighting.
//
// The rules are reconstructed from the way that one contest entry, RedDevils,
// described itself. An entry is a built-in player, such as reddevils or
// always:9000, or a table of rules, such as open=9000/quit=2/fight=beat.
package throws

import (
	"cmp"
	"errors"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
)

// Rules are the parameters of the game.
type Rules struct {
	Highest int `rule:"highest" help:"the highest throw; the lowest is 1"`
	Ratio   int `rule:"ratio" help:"the higher throw loses if it is more than this many times the lower"`
	Throws  int `rule:"throws" help:"throws per match"`
}

// DefaultRules returns the "tournament" rules: 100 throws from 1 to 16,384.
func DefaultRules() Rules { return Rules{Highest: 16384, Ratio: 2, Throws: 100} }

func ruleSets() []games.RuleSet[Rules] {
	return []games.RuleSet[Rules]{{Name: "tournament", Rules: DefaultRules()}}
}

// Kind returns the game before its rules are chosen.
func Kind() games.Kind[Entry] {
	return games.Define("throws", "throw a number 100 times; the higher scores, unless it is over twice the lower", ruleSets(), New)
}

type game struct {
	rules Rules
	// half is the least throw that the highest beats.
	half int
}

// New returns the game under the given rules, or says which is out of range.
func New(rules Rules) (games.Breeder[Entry], error) {
	err := cmp.Or(
		limit.Check("highest", rules.Highest, 2, limit.HighestThrow),
		limit.Check("ratio", rules.Ratio, 2, limit.HighestThrow),
		limit.Check("throws", rules.Throws, 1, limit.Throws),
	)
	if err != nil {
		return nil, err
	}
	return &game{rules: rules, half: (rules.Highest + rules.Ratio - 1) / rules.Ratio}, nil
}

// A result is how a throw went for one player, whose throw was p against q.
type result uint8

const (
	wonLow   result = iota // q > 2p
	lostLow                // 2p ≥ q > p
	tied                   // p = q
	wonHigh                // p > q ≥ p/2
	lostHigh               // p/2 > q

	results = 5
)

// judge gives the throw to the higher number, unless it is more than twice the lower.
func (g *game) judge(p, q int) result {
	switch {
	case q > g.rules.Ratio*p:
		return wonLow
	case q > p:
		return lostLow
	case q == p:
		return tied
	case p <= g.rules.Ratio*q:
		return wonHigh
	}
	return lostHigh
}

// points are the winner's own throw. The loser scores nothing, and so do equal throws.
func (r result) points(throw int) int {
	if r == wonLow || r == wonHigh {
		return throw
	}
	return 0
}

// opposite returns the same result as the other player sees it.
func (r result) opposite() result { return results - 1 - r }

// A match is two players part of the way through their throws.
type match struct {
	*game
	a, b   player
	thrown int
}

// start gives each seat its own luck, which is how identical players come to differ.
func (g *game) start(a, b Entry, seed games.Seed) match {
	if min(a.openLow, b.openLow) < 1 || max(a.openHigh, b.openHigh) > g.rules.Highest {
		games.Fail(errors.New("throws: an entry is the zero value, or was made under rules with a higher throw"))
	}
	return match{game: g, a: player{Entry: a, rng: seed.Key(0).Rand()}, b: player{Entry: b, rng: seed.Key(1).Rand()}}
}

func (m *match) over() bool { return m.thrown == m.rules.Throws }

// step plays one throw. Neither player sees the other's until both have thrown.
func (m *match) step() {
	last := m.thrown == m.rules.Throws-1
	p, q := m.a.throw(m.game, last), m.b.throw(m.game, last)
	m.thrown++
	r := m.judge(p, q)
	m.a.observe(m.game, m.thrown, p, q, r)
	m.b.observe(m.game, m.thrown, q, p, r.opposite())
}

func (m *match) outcome() games.Outcome {
	return games.Decide(float64(m.a.points()), float64(m.b.points()))
}

func (g *game) Info() games.Info {
	return games.Info{
		Name:      "throws",
		Rules:     games.DescribeRules(ruleSets(), g.rules),
		Ranking:   games.ByPoints,
		Points:    "points",
		MatchCost: float64(50 + 18*g.rules.Throws),
	}
}

// The game's capabilities.
var (
	_ games.Describer          = (*game)(nil)
	_ games.Neighbourer[Entry] = (*game)(nil)
	_ games.Measurer[Entry]    = (*game)(nil)
	_ games.Profiler[Entry]    = (*game)(nil)
	_ games.Tracer[Entry]      = (*game)(nil)
	_ games.PlayerNamer        = (*game)(nil)
)

// Package sunburn is John Walker's game of duelling starships, the subject of
// chapter 4 of Daniel Ashlock's Evolutionary Computation for Modeling and
// Optimization (Springer, 2006).
//
// A ship is a row of guns, lasers, missiles, drives and shield generators, and
// a preferred range, written as GLMDSSMGLSDSMLGMLSDS16. Two ships shoot away
// each other's systems from the front, and one wins by destroying the other
// while it still has a drive.
package sunburn

import (
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn/internal/ranges"
)

const name = "sunburn"

// Kind returns Sunburn with its rule sets, "tournament" and "book".
func Kind() games.Kind[Ship] {
	return games.Define(name, "starships of guns, lasers, missiles, drives and shields fight duels", ruleSets(), New)
}

// New returns the game under the given rules, or says which parameter is out of bounds.
func New(rules Rules) (games.Breeder[Ship], error) {
	if err := rules.check(); err != nil {
		return nil, err
	}
	g := &game{rules: rules, opening: ranges.NewOpening(rules.RangeMean, rules.RangeDeviation)}
	g.tables = newTables(&g.rules, g.opening)
	g.costs = sync.OnceValues(g.estimateCosts)
	return g, nil
}

type game struct {
	rules   Rules
	opening ranges.Opening
	tables  *tables // nil if the rules are too large for them; fights then go shot by shot
	costs   func() (match, expect float64)
}

// The game's capabilities.
var (
	_ games.Describer         = (*game)(nil)
	_ games.Batcher[Ship]     = (*game)(nil)
	_ games.Expecter[Ship]    = (*game)(nil)
	_ games.GroupPlayer[Ship] = (*game)(nil)
	_ games.OperatorSet[Ship] = (*game)(nil)
	_ games.Neighbourer[Ship] = (*game)(nil)
	_ games.Measurer[Ship]    = (*game)(nil)
	_ games.Profiler[Ship]    = (*game)(nil)
	_ games.Normaliser[Ship]  = (*game)(nil)
	_ games.Tracer[Ship]      = (*game)(nil)
	_ games.RuleCharter       = (*game)(nil)
)

func (g *game) Info() games.Info {
	matchCost, expectCost := g.costs()
	return games.Info{
		Name:       name,
		Rules:      games.DescribeRules(ruleSets(), g.rules),
		Ranking:    games.ByWins,
		Repeats:    3,
		MatchCost:  matchCost,
		ExpectCost: expectCost,
		Headings: games.Headings{
			Entry:    []string{"ship", "gene", "genes"},
			LastPart: []string{"range", "distance"},
		},
	}
}

func (g *game) Play(a, b Ship, seed games.Seed) games.Outcome {
	v, _ := g.fight(a, b, seed)
	return v.outcome()
}

// fight returns a fight's verdict, and the turns that it took to find.
func (g *game) fight(a, b Ship, seed games.Seed) (verdict, int) {
	if g.tables == nil {
		return g.fightWithoutTables(a, b, seed)
	}
	return g.tables.fight(&a, &b, seed)
}

// record adds fights to a total. A win is 2 points and a draw 1, which is what a league adds up.
func record(total *games.Outcome, wins, draws, losses float64) {
	total.Wins += wins
	total.Ties += draws
	total.Losses += losses
	total.Points[0] += wins + wins + draws
	total.Points[1] += losses + losses + draws
}

func outcome(wins, draws, losses float64) (o games.Outcome) {
	record(&o, wins, draws, losses)
	return o
}

func (v verdict) outcome() games.Outcome {
	var count [verdicts]float64
	count[v] = 1
	return outcome(count[won], count[drawn], count[lost])
}

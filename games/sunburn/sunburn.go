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
	return g, nil
}

type game struct {
	rules   Rules
	opening ranges.Opening
	tables  *tables // nil if the rules are too large for them; fights then go shot by shot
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
	_ games.Tracer[Ship]      = (*game)(nil)
	_ games.RuleCharter       = (*game)(nil)
)

func (g *game) Info() games.Info {
	// Costs are those of the default rules, scaled by a random ship's size and weapons.
	weapons := float64(g.rules.Slots) / 20
	size := float64(g.rules.Slots*(4+g.rules.ShieldFactor)) / 140
	turns := min(size/weapons, float64(g.rules.TurnLimit)/6)
	width := float64(max(g.rules.MaxRange, g.opening.Farthest())+g.opening.Count()) / 60
	matchCost := 25 * max(turns, 0.5)
	if g.tables == nil {
		matchCost *= 60 * weapons
	}
	return games.Info{
		Name:       name,
		Rules:      games.DescribeRules(ruleSets(), g.rules),
		Ranking:    games.ByWins,
		Repeats:    3,
		MatchCost:  matchCost,
		ExpectCost: max(400_000*size*size*weapons*width, 10_000),
		Headings: games.Headings{
			Entry:    []string{"ship", "gene", "genes"},
			LastPart: []string{"range", "distance"},
		},
	}
}

func (g *game) Play(a, b Ship, seed games.Seed) games.Outcome {
	if g.tables == nil {
		return g.fightShotByShot(a, b, seed).outcome()
	}
	v, _ := g.tables.fight(&a, &b, seed)
	return v.outcome()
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

// Package blotto is Colonel Blotto: two entries spread soldiers over towns,
// each town goes to whoever sent more, and the towns' values decide the match.
//
// An entry is written as its soldiers by town, as in 3,5,8,10,13,1,26,30,2,2.
package blotto

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/kernel"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// Rules are the parameters of the game.
type Rules struct {
	Soldiers  int   `rule:"soldiers" help:"soldiers per entry"`
	Values    []int `rule:"values" help:"each town's points, which also sets the number of towns"`
	HoldBack  bool  `rule:"hold_back" help:"an entry may leave soldiers at home"`
	Fractions bool  `rule:"fractions" help:"an entry may send fractions of a soldier"`
	// Ranking is "record" (wins plus half of ties), "wins", "points" or "net". Empty means "record".
	Ranking string `rule:"ranking" help:"what ranks entries: record (wins + ties/2), wins, points, or net (points for less against)"`
	// Ties is "none" or "split". Empty means "none".
	Ties string `rule:"ties" help:"what a tied town pays: none, or split (half to each side)"`
}

// tieShares are the values of Rules.Ties, with the share of a tied town that each side gets.
var tieShares = map[string]float64{"none": 0, "split": 0.5}

// DefaultRules returns the "tournament" rules: exactly 100 whole soldiers over
// ten towns worth 1 to 10 points.
func DefaultRules() Rules {
	return Rules{Soldiers: 100, Values: []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, Ranking: "record", Ties: "none"}
}

// RiddlerRules returns the "riddler" rules, which also allow an entry to hold
// soldiers back and to use fractions.
func RiddlerRules() Rules {
	rules := DefaultRules()
	rules.HoldBack, rules.Fractions = true, true
	return rules
}

func ruleSets() []games.RuleSet[Rules] {
	return []games.RuleSet[Rules]{
		{Name: "tournament", Rules: DefaultRules()},
		{Name: "riddler", Rules: RiddlerRules()},
	}
}

// Kind returns the game before its rules are chosen. It reads rule scripts,
// which are written in Starlark.
func Kind() games.Kind[Entry] {
	return withScripts(games.Define("blotto", "spread soldiers over towns; each town goes to whoever sent more", ruleSets(), New))
}

// An Entry is the soldiers sent to each town. Get one from a game's Parse or
// its genetic operators, and use it only under the same rules.
type Entry struct {
	soldiers []int32
	// fractions holds each town's fraction of a soldier. It is nil if all are whole.
	fractions []string
}

// An amount is an exact number of soldiers.
type amount struct {
	whole int32
	// fraction is the digits after the decimal point, without trailing zeros,
	// so that fractions are in the same order as their strings.
	fraction string
}

func (a amount) compare(b amount) int {
	if a.whole != b.whole {
		return cmp.Compare(a.whole, b.whole)
	}
	return strings.Compare(a.fraction, b.fraction)
}

func (e *Entry) at(town int) amount {
	if e.fractions == nil {
		return amount{whole: e.soldiers[town]}
	}
	return amount{e.soldiers[town], e.fractions[town]}
}

type game struct {
	rules Rules
	// weights are the values in lowest terms, which decide every match alike.
	weights         []int64
	totalWeight     int64
	pointsPerWeight float64
	ranking         games.Ranking
	// tieShare is the share of a tied town's value that each side gets.
	tieShare float64
}

// The game's capabilities.
var (
	_ games.Describer          = (*game)(nil)
	_ games.Batcher[Entry]     = (*game)(nil)
	_ games.Improver[Entry]    = (*batch)(nil)
	_ games.Screener[Entry]    = (*game)(nil)
	_ games.OperatorSet[Entry] = (*game)(nil)
	_ games.Neighbourer[Entry] = (*game)(nil)
	_ games.Measurer[Entry]    = (*game)(nil)
	_ games.Enumerator[Entry]  = (*game)(nil)
	_ games.Adapter[Entry]     = (*game)(nil)
	_ games.Coarsener[Entry]   = (*game)(nil)
	_ games.Prover[Entry]      = (*game)(nil)
	_ games.Replier[Entry]     = (*game)(nil)
	_ games.Profiler[Entry]    = (*game)(nil)
	_ games.Tracer[Entry]      = (*game)(nil)
	_ games.PartScorer[Entry]  = (*game)(nil)
	_ games.Resizer            = (*game)(nil)
)

// New returns the game under the given rules, or says which is out of range.
func New(rules Rules) (games.Breeder[Entry], error) {
	rules.Ranking, rules.Ties = cmp.Or(rules.Ranking, "record"), cmp.Or(rules.Ties, "none")
	if err := rules.check(); err != nil {
		return nil, err
	}
	rules.Values = slices.Clone(rules.Values)
	g := &game{rules: rules, weights: lowestTerms(rules.Values), tieShare: tieShares[rules.Ties]}
	g.ranking, _ = games.ParseRanking(rules.Ranking) // checked above
	g.pointsPerWeight = float64(int64(slices.Max(rules.Values)) / slices.Max(g.weights))
	for _, weight := range g.weights {
		g.totalWeight += weight
	}
	return g, nil
}

func (r Rules) check() error {
	err := cmp.Or(
		limit.Check("soldiers", r.Soldiers, 0, limit.Soldiers),
		limit.Check("the number of towns in values", len(r.Values), 1, limit.Towns),
		checkRanking(r.Ranking),
		checkChoice("ties", r.Ties, tieShares),
	)
	if err != nil {
		return err
	}
	for town, value := range r.Values {
		if value < 0 || int64(value) > limit.TownValue {
			return fmt.Errorf("values: town %d must be worth from 0 to %d, not %d", town+1, int64(limit.TownValue), value)
		}
	}
	if slices.Max(r.Values) == 0 {
		return errors.New("values: at least one town must be worth more than 0")
	}
	return nil
}

func checkRanking(word string) error {
	if _, err := games.ParseRanking(word); err != nil {
		return fmt.Errorf("ranking: %w", err)
	}
	return nil
}

func checkChoice[T any](key, value string, choices map[string]T) error {
	if _, ok := choices[value]; !ok {
		return fmt.Errorf("%s: %w", key, text.Unknown("value", value, slices.Sorted(maps.Keys(choices))))
	}
	return nil
}

func lowestTerms(values []int) []int64 {
	divisor := 0
	for _, value := range values {
		for value != 0 {
			divisor, value = value, divisor%value
		}
	}
	weights := make([]int64, len(values))
	for town, value := range values {
		weights[town] = int64(value / divisor)
	}
	return weights
}

func (g *game) towns() int { return len(g.weights) }

func (g *game) admit(entry *Entry) {
	if len(entry.soldiers) != len(g.weights) {
		games.Fail(errors.New("blotto: an entry is the zero value, or was made under rules with other towns"))
	}
}

// Play gives each town to whoever sent more, and pays a tied town as the rules
// say. More points wins the match.
func (g *game) Play(a, b Entry, _ games.Seed) games.Outcome {
	g.admit(&a)
	g.admit(&b)
	var mine, theirs, tied int64
	for town, value := range g.rules.Values {
		switch a.at(town).compare(b.at(town)) {
		case +1:
			mine += int64(value)
		case -1:
			theirs += int64(value)
		default:
			tied += int64(value)
		}
	}
	shared := float64(float64(tied) * g.tieShare)
	return games.Decide(float64(mine)+shared, float64(theirs)+shared)
}

// countsPoints reports whether the ranking adds up points, and so towns.
func (g *game) countsPoints() bool {
	return g.ranking == games.ByPoints || g.ranking == games.ByNetPoints
}

func (g *game) Info() games.Info {
	matchCost := 0.015 * float64(g.towns()) * float64(kernel.LayoutFor(g.weights, int64(g.rules.Soldiers)+1).Bits/8)
	if g.countsPoints() {
		matchCost *= 6 // for wider lanes, a second pass and the sums
	}
	return games.Info{
		Name:        "blotto",
		Rules:       games.DescribeRules(ruleSets(), g.rules),
		Ranking:     g.ranking,
		Points:      "points",
		Genomes:     games.AllEntries,
		ConstantSum: g.tieShare > 0,
		Certain:     true,
		Columns:     g.towns(),
		MatchCost:   matchCost,
		Headings: games.Headings{
			Entry:  []string{"army", "deployment", "soldiers", "troops", "towns", "castles"},
			Column: []string{"town", "castle", "battlefield", "city"},
		},
	}
}

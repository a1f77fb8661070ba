package blotto

import (
	"math"

	"github.com/contender/contender/games/blotto/internal/prover"
)

// A shortlist holds amounts for each town, from which a proof picks one each.
type shortlist struct {
	prover.Choices
	game    *game
	amounts [][]amount // those of Steps
	above   bool       // a reply sends a little more than each amount that it picks
}

// shortlists returns lists that between them hold a best reply to the opponents,
// by any ranking and however they are weighted. More soldiers never hurt, so
// only tying with an opponent and just beating one matter.
//
// With fractions, round each town of any entry down to an opponent's amount or
// to 0. If that changes nothing, the entry is on the list of ties. Otherwise the
// amounts add up to less than the army, so they can all be beaten at once, which
// does at least as well.
func (g *game) shortlists(orders []townOrder, code func(town int, sent amount) int64) []*shortlist {
	if !g.rules.Fractions || g.rules.Soldiers == 0 {
		return []*shortlist{g.wholeShortlist(orders, code)}
	}
	longest := 0
	for _, order := range orders {
		for _, sent := range order.amounts {
			longest = max(longest, len(sent.fraction))
		}
	}
	// Costs are rounded down if their sums would not fit otherwise.
	decimals := 0
	for decimals < longest && g.armyUnits(decimals) < math.MaxInt64/20/int64(g.towns()) {
		decimals++
	}
	beats, ties := g.newShortlist(g.armyUnits(decimals)-1), g.newShortlist(g.armyUnits(decimals))
	beats.above = true
	for town, order := range orders {
		for place, count := range g.contested(town, order) {
			sent := order.amounts[place]
			beats.add(town, sent, prover.Step{Cost: sent.units(decimals), Code: code(town, sent) + 1, Count: count})
			ties.add(town, sent, prover.Step{Cost: sent.units(decimals), Code: code(town, sent), Count: count})
		}
	}
	return []*shortlist{beats, ties}
}

func (g *game) wholeShortlist(orders []townOrder, code func(town int, sent amount) int64) *shortlist {
	list := g.newShortlist(int64(g.rules.Soldiers))
	for town, order := range orders {
		add := func(soldiers int32, count int) {
			sent := amount{whole: soldiers}
			list.add(town, sent, prover.Step{Cost: int64(soldiers), Code: code(town, sent), Count: count})
		}
		add(0, 1)
		for place, count := range g.contested(town, order) {
			if sent := order.amounts[place]; count > 0 {
				if sent.fraction == "" {
					add(sent.whole, count)
				}
				add(sent.whole+1, count)
			}
		}
	}
	return list
}

// contested counts the opponents at each place. In a town that is worth nothing there is only 0.
func (g *game) contested(town int, order townOrder) []int {
	if g.weights[town] == 0 {
		return []int{0}
	}
	counts := make([]int, len(order.amounts))
	for _, place := range order.places {
		counts[place]++
	}
	return counts
}

func (g *game) newShortlist(army int64) *shortlist {
	return &shortlist{Choices: prover.Choices{Army: army, Steps: make([][]prover.Step, g.towns())}, game: g, amounts: make([][]amount, g.towns())}
}

// add takes a town's amounts in order, and merges any that come twice.
func (s *shortlist) add(town int, sent amount, step prover.Step) {
	if last := len(s.amounts[town]) - 1; last >= 0 && s.amounts[town][last] == sent {
		s.Steps[town][last].Count += step.Count
		return
	}
	s.amounts[town], s.Steps[town] = append(s.amounts[town], sent), append(s.Steps[town], step)
}

func (s *shortlist) picked(picks []int) []amount {
	amounts := make([]amount, len(s.amounts))
	for town := range amounts {
		amounts[town] = s.amounts[town][picks[town]]
	}
	return amounts
}

// fits reports whether the exact amounts, and not just their costs, are within the army.
func (s *shortlist) fits(picks []int) bool {
	entry := entryOf(s.picked(picks))
	whole, fraction := entry.total()
	army := int64(s.game.rules.Soldiers)
	return whole < army || whole == army && fraction == "" && !s.above
}

// entry returns the entry that makes some picks, or false if no legal one does.
func (s *shortlist) entry(picks []int) (Entry, bool) { return s.game.sending(s.picked(picks), s.above) }

package blotto

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/lotto"
	"github.com/contender/contender/games/blotto/internal/prover"
	"github.com/contender/contender/internal/progress"
)

// Prove finds the legal entry with the best score against a field.
func (g *game) Prove(ctx context.Context, field []Entry, start Entry, opts games.ProofOptions) (games.Proof[Entry], error) {
	if err := g.Breedable(start); err != nil {
		return games.Proof[Entry]{}, err
	}
	b := g.newBatch(field)
	if start.fractions == nil {
		start = g.sendAll(start.soldiers)
	}
	best := games.Proof[Entry]{Entry: start, Score: b.score(start)}
	if pool, ok := g.Pool(field); ok {
		reply := pool.BestReply(ctx, slices.Repeat([]float64{1}, len(field)))
		if reply.Score <= best.Score {
			reply.Entry, reply.Score, reply.Bound = start, best.Score, max(reply.Bound, best.Score)
		}
		reply.Proved = reply.Score == reply.Bound
		return reply, nil
	}
	// The prover counts wins less losses, as the goal sees them.
	goal, opponents := b.goal(), float64(len(field))
	lists := g.shortlists(g.orderTowns(field), b.code)
	for i, list := range lists {
		problem := prover.Problem{Field: &goal.Field, Values: goal.weights, Choices: list.Choices, Fits: list.fits}
		if len(goal.weights) > g.towns() {
			problem.Steps = append(slices.Clip(problem.Steps), []prover.Step{{Code: handicapCode}})
		}
		picks, bound, err := prover.Prove(ctx, problem, int(2*best.Score-opponents), games.ProofOptions{
			Workers: opts.Workers, Progress: progress.Func(opts.Progress).Step(i, len(lists)),
		})
		if err != nil {
			return games.Proof[Entry]{}, err
		}
		if picks != nil {
			if entry, ok := list.entry(picks); ok {
				best.Entry, best.Score = entry, b.score(entry)
			}
		}
		best.Bound = max(best.Bound, best.Score, (float64(bound)+opponents)/2)
	}
	best.Proved = best.Score == best.Bound
	return best, nil
}

// sendAll returns an entry that sends any spare soldiers to the most valuable town.
func (g *game) sendAll(soldiers []int32) Entry {
	soldiers = slices.Clone(soldiers)
	soldiers[slices.Index(g.weights, slices.Max(g.weights))] += g.spare(soldiers)
	return Entry{soldiers: soldiers}
}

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

// A pool is opponents under a ranking that counts points. A score is then a sum
// over towns, and each term depends only on the amounts sent to that town.
type pool struct {
	game       *game
	orders     []townOrder
	shortlists func() []*shortlist
}

// Pool is for the rankings points and net.
func (g *game) Pool(entries []Entry) (games.Pool[Entry], bool) {
	if !g.countsPoints() {
		return nil, false
	}
	p := &pool{game: g, orders: g.orderTowns(entries)}
	p.shortlists = sync.OnceValue(func() []*shortlist {
		return g.shortlists(p.orders, func(town int, sent amount) int64 { return p.orders[town].code(sent) })
	})
	return p, true
}

// Guess counts fractions so finely that the steps between them are worth a five-thousandth of the points.
func (g *game) Guess(ctx context.Context, n int, rng *games.Rand) (entries []Entry) {
	decimals := 0
	for g.rules.Fractions && g.rules.Soldiers > 0 && g.armyUnits(decimals) < 5000*int64(g.towns()) {
		decimals++
	}
	for _, units := range lotto.Entries(ctx, g.weights, g.armyUnits(decimals), n, rng) {
		entries = append(entries, entryInUnits(units, decimals))
	}
	return entries
}

// townScores returns, by code, what an amount scores in a town against its weighted opponents.
func (g *game) townScores(town int, order townOrder, weights []float64) []float64 {
	// Until it is overwritten, each even code holds the weight of those who sent its amount.
	scores := make([]float64, codeAt(len(order.amounts)))
	var all, below float64
	for j, place := range order.places {
		scores[codeAt(int(place))] += weights[j]
		all += weights[j]
	}
	value := float64(g.rules.Values[town])
	for code, tied := range scores {
		share := below + float64(tied*g.tieShare)
		if g.ranking == games.ByNetPoints {
			share = below - (all - below - tied)
		}
		scores[code], below = float64(value*share), below+tied
	}
	return scores
}

func (g *game) scoresByTown(orders []townOrder, weights []float64) [][]float64 {
	scores := make([][]float64, len(orders))
	for town, order := range orders {
		scores[town] = g.townScores(town, order, weights)
	}
	return scores
}

func (p *pool) Scores(weights []float64) []float64 {
	totals := make([]float64, len(weights))
	for town, order := range p.orders {
		scores := p.game.townScores(town, order, weights)
		for j, place := range order.places {
			totals[j] += scores[codeAt(int(place))]
		}
	}
	return totals
}

func (p *pool) BestReply(ctx context.Context, weights []float64) games.Proof[Entry] {
	scores := p.game.scoresByTown(p.orders, weights)
	best := games.Proof[Entry]{Score: math.Inf(-1), Bound: math.Inf(-1)}
	for _, list := range p.shortlists() {
		picks, bound := prover.BestSum(ctx, list.Choices, scores, best.Score)
		best.Bound = max(best.Bound, bound)
		entry, ok := list.entry(picks)
		if !ok {
			// Rounding each cost down lost less than a unit per town.
			smaller := prover.Choices{Army: max(list.Army-int64(len(picks)), 0), Steps: list.Steps}
			picks, _ = prover.BestSum(ctx, smaller, scores, best.Score)
			if entry, ok = list.entry(picks); !ok {
				entry = p.game.sendAll(make([]int32, len(picks)))
			}
		}
		score := 0.0
		for town := range p.orders {
			score += scores[town][p.orders[town].code(entry.at(town))]
		}
		if score > best.Score {
			best.Entry, best.Score = entry, score
		}
	}
	best.Bound = max(best.Bound, best.Score)
	best.Proved = best.Score == best.Bound
	return best
}

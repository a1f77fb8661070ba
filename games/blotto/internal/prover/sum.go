package prover

import (
	"context"
	"math"
	"slices"
)

// Where a score is a sum over towns, the best reply is a multiple-choice
// knapsack problem. It is solved by dynamic programming over the towns, keeping
// only the partial replies that no cheaper one matches (Nemhauser and Ullmann,
// 1969), so the work follows the opponents and not the size of the army.
//
// Any price on a soldier gives a ceiling for the sum, and each step falls short
// of its town's share of that by some loss. A pass looks only at replies that
// lose no more than a gap, and the gap widens until one is found (as in
// Pisinger, "A minimal algorithm for the multiple-choice knapsack problem", 1995).

// These bound the memory and the time of a pass, to about 150 MB and a few
// seconds. Beyond them a reply is left unproved.
const (
	mostPartials = 4 << 20
	mostMerged   = 1 << 30
)

// An item is a step with its score.
type item struct {
	index       int32 // among its town's steps
	cost        int64
	score, loss float64
}

// A partial is a reply for the towns so far.
type partial struct {
	cost        int64
	score, loss float64
	from, index int32 // the partial for one town fewer, and this town's step
}

type knapsack struct {
	army           int64
	items          [][]item
	price, ceiling float64
	rounding       float64 // more than a sum of losses can be out by
}

// BestSum picks a step for each town, to get the greatest sum of scores[town][Code].
// No picks within the army exceed the bound, which is their own sum if they are
// proved best. It stops short if ctx ends, or once it knows that none exceed toBeat.
func BestSum(ctx context.Context, choices Choices, scores [][]float64, toBeat float64) (picks []int, bound float64) {
	k := knapsack{army: choices.Army, items: make([][]item, len(choices.Steps))}
	for town, steps := range choices.Steps {
		for i, step := range steps {
			score := scores[town][step.Code]
			if step.Cost <= k.army && (i == 0 || score > k.items[town][len(k.items[town])-1].score) {
				k.items[town] = append(k.items[town], item{index: int32(i), cost: step.Cost, score: score})
			}
		}
	}
	picks, best := k.spendRest(k.setPrice())
	bound = k.ceiling + k.rounding
	// Narrow gaps cost little, and the last is wide enough for the picks in hand.
	for gap := max((k.ceiling-best)/4096, k.rounding); bound > max(best, toBeat); gap *= 2 {
		found, score, finished := k.pass(ctx, gap+2*k.rounding)
		if !finished {
			break
		}
		if score > best {
			picks, best = found, score
		}
		bound = k.ceiling - gap
	}
	return picks, max(bound, best)
}

// setPrice finds about the lowest price at which the towns' best buys fit the army, and returns those.
func (k *knapsack) setPrice() (buys []item) {
	// Halving the range of a float's bits finds a price of any size, here to five digits.
	low, high := uint64(0), math.Float64bits(1e200)
	for high-low > 1<<35 {
		middle, cost := low+(high-low)/2, int64(0)
		for _, items := range k.items {
			cost += bestBuy(items, math.Float64frombits(middle)).cost
		}
		if cost > k.army {
			low = middle
		} else {
			high = middle
		}
	}
	k.price = math.Float64frombits(high)
	k.ceiling = float64(k.price * float64(k.army))
	size := k.ceiling
	for _, items := range k.items {
		buy := bestBuy(items, k.price)
		buys = append(buys, buy)
		k.ceiling += buy.profit(k.price)
		for i := range items {
			items[i].loss = buy.profit(k.price) - items[i].profit(k.price)
		}
		size += math.Abs(items[0].score) + math.Abs(items[len(items)-1].score)
	}
	k.rounding = float64(size*1e-12) + 1e-300
	return buys
}

// spendRest spends what some buys leave of the army. Town after town it takes the dearest
// step that loses no more than a limit, and the limit widens until it allows any.
func (k *knapsack) spendRest(buys []item) (picks []int, score float64) {
	spare := k.army
	for _, buy := range buys {
		spare -= buy.cost
	}
	worth := k.price * float64(spare)
	for _, limit := range []float64{worth / 1e6, worth / 1e5, worth / 1e4, worth / 1e3, worth / 1e2, math.Inf(1)} {
		for town, items := range k.items {
			for _, it := range items {
				if extra := it.cost - buys[town].cost; it.score > buys[town].score && extra <= spare && it.loss <= limit {
					buys[town], spare = it, spare-extra
				}
			}
		}
	}
	for _, buy := range buys {
		picks, score = append(picks, int(buy.index)), score+buy.score
	}
	return picks, score
}

func (it item) profit(price float64) float64 { return it.score - float64(price*float64(it.cost)) }

func bestBuy(items []item, price float64) item {
	best, most := 0, items[0].profit(price)
	for i := range items {
		if profit := items[i].profit(price); profit > most {
			best, most = i, profit
		}
	}
	return items[best]
}

// pass returns the best picks among those within a gap of the ceiling. Their score is -Inf if there are none.
func (k *knapsack) pass(ctx context.Context, gap float64) (picks []int, score float64, finished bool) {
	towns := len(k.items)
	// least and most hold what the towns from each one on can spend.
	near, least, most := make([][]item, towns), make([]int64, towns+1), make([]int64, towns+1)
	for town := towns - 1; town >= 0; town-- {
		for _, it := range k.items[town] {
			if it.loss <= gap {
				near[town] = append(near[town], it)
			}
		}
		least[town], most[town] = least[town+1]+near[town][0].cost, most[town+1]+near[town][len(near[town])-1].cost
	}
	fronts := [][]partial{{{}}}
	var front, extended, merged []partial
	held, work := 0, 0
	for town, items := range near {
		front = front[:0]
		for _, it := range items {
			extended = extended[:0]
			for from, p := range fronts[town] {
				cost, loss := p.cost+it.cost, p.loss+it.loss
				if cost+least[town+1] > k.army {
					break
				}
				// Soldiers that must go unused lose their price.
				if unused := max(k.army-cost-most[town+1], 0); loss+float64(k.price*float64(unused)) <= gap {
					extended = append(extended, partial{cost, p.score + it.score, loss, int32(from), it.index})
				}
			}
			if work += len(fronts[town]); len(extended) > 0 {
				front, merged = merge(merged[:0], front, extended), front
				work += len(front)
			}
			if held+len(front) > mostPartials || work > mostMerged || ctx.Err() != nil {
				return nil, 0, false
			}
		}
		if len(front) == 0 {
			return nil, math.Inf(-1), true
		}
		fronts, held = append(fronts, slices.Clone(front)), held+len(front)
	}
	picks = make([]int, towns)
	for town, at := towns, int32(len(front)-1); town > 0; town-- {
		picks[town-1], at = int(fronts[town][at].index), fronts[town][at].from
	}
	return picks, front[len(front)-1].score, true
}

// merge appends the partials of two lists in order of cost, without any that a cheaper one matches.
func merge(out, a, b []partial) []partial {
	for best := math.Inf(-1); len(a)+len(b) > 0; {
		var next *partial
		if len(b) == 0 || len(a) > 0 && (a[0].cost < b[0].cost || a[0].cost == b[0].cost && a[0].score >= b[0].score) {
			next, a = &a[0], a[1:]
		} else {
			next, b = &b[0], b[1:]
		}
		if next.score > best {
			out, best = append(out, *next), next.score
		}
	}
	return out
}

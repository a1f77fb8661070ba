package blotto

import (
	"context"
	"math"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/prover"
)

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

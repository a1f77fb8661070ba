package blotto

import (
	"context"
	"math"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/prover"
)

// Prove finds the genome with the best score against a field. Under rules that
// allow fractions, an entry that uses them may do better still.
func (g *game) Prove(ctx context.Context, field []Entry, start Entry, opts games.ProofOptions) (games.Proof[Entry], error) {
	if err := g.Breedable(start); err != nil {
		return games.Proof[Entry]{}, err
	}
	if g.ranking != games.ByWinsAndTies {
		row := []games.Row[Entry]{{Entry: start, To: len(field)}}
		g.Batch(field).Play(row, 1, nil)
		return games.Proof[Entry]{Entry: start, Score: g.ranking.Score(row[0].Total), Bound: math.Inf(1)}, nil
	}
	b := g.newBatch(field)
	soldiers, netBound, err := prover.Prove(ctx, prover.Problem{
		Field: &b.Field, Army: g.rules.Soldiers, Values: g.weights, Code: b.code,
		Sent: func(opponent, town int) (int32, bool) {
			sent := field[opponent].at(town)
			return sent.whole, sent.fraction == ""
		},
	}, g.sendAll(start.soldiers).soldiers, opts)
	if err != nil {
		return games.Proof[Entry]{}, err
	}
	best := []games.Row[Entry]{{Entry: g.sendAll(soldiers), To: len(field)}}
	b.Play(best, 1, nil)
	score := games.ByWinsAndTies.Score(best[0].Total)
	bound := max(score, float64(netBound+len(field))/2)
	return games.Proof[Entry]{Entry: best[0].Entry, Score: score, Bound: bound, Proved: bound == score}, nil
}

// sendAll returns an entry that sends any spare soldiers to the most valuable town.
func (g *game) sendAll(soldiers []int32) Entry {
	soldiers = slices.Clone(soldiers)
	soldiers[slices.Index(g.weights, slices.Max(g.weights))] += g.spare(soldiers)
	return Entry{soldiers: soldiers}
}

package blotto

import (
	"context"
	"slices"

	"github.com/contender/contender/games"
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

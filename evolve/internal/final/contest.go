package final

import (
	"context"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
)

// A gamble is a reply to so many entries of a modelled field: few enough for
// replies to differ, and enough for each to be strong.
const gambleOpponents, mostGambles = 400, 400

// Choose returns the finalists for a contest, in order. The highest mean score
// need not win most often, so the shortlist is joined by gambles on what the field may turn out to be.
func (f *Final[E]) Choose(ctx context.Context, shortlist []E, contest outlook.Contest) ([]E, error) {
	gambles, err := f.gambles(ctx, choose.Ideas(f.Game, slices.Concat(shortlist, f.Population), 4*f.Finalists), contest)
	if err != nil {
		return nil, err
	}
	candidates := choose.Unique(f.Game, shortlist, gambles)
	if len(candidates) < contest.Portfolio {
		candidates = first(choose.Unique(f.Game, candidates, f.Population, f.Champions), contest.Portfolio)
	}
	ranked, err := outlook.Rank(ctx, f.Game, candidates, f.Field, contest, outlook.Options{Seed: f.Seed("contests"), Workers: f.Workers})
	if contest.Portfolio > 1 {
		return first(ranked, contest.Portfolio), err
	}
	return choose.Ideas(f.Game, ranked, f.Finalists), err
}

// gambles climbs from each of some entries in turn, against a draw from each scenario in turn.
func (f *Final[E]) gambles(ctx context.Context, starts []E, contest outlook.Contest) ([]E, error) {
	if !f.Polish {
		return nil, nil
	}
	field := f.evaluator(f.Field, "gambles")
	cost := field.MatchCost * float64(field.Options.Repeats*gambleOpponents*search.ClimbTries)
	gambles := make([]E, budget.Count(f.share(budget.Gambles), cost, 0, mostGambles))
	matches := make([]float64, len(gambles))
	others := len(f.Field) - contest.Keen
	err := parallel.Do(ctx, f.Workers, len(gambles), func(i int) (err error) {
		seed := f.Seed("gambles").Key(i)
		keen := int(contest.Scenarios[i%len(contest.Scenarios)].Keen * gambleOpponents)
		opponents := slices.Concat(choose.Drawn(f.Field[:others], gambleOpponents-keen, seed.For("others")), choose.Drawn(f.Field[others:], keen, seed.For("keen")))
		if len(opponents) == 0 {
			opponents = f.Field
		}
		climber := field.Against(search.Even(opponents)).Quick(seed, field.Options.Repeats)
		gambles[i], err = climber.Climb(ctx, starts[i/len(contest.Scenarios)%len(starts)], cost, new(seed.Rand()))
		matches[i] = climber.Matches
		return err
	})
	for _, played := range matches {
		f.judged += played
	}
	return gambles, err
}

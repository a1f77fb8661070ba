// Package final chooses the entries that a run reports. The last champion may
// only have been lucky, so the candidates race on fresh matches, the leaders
// are polished, and a shortlist is judged on matches that no choice depended on.
package final

import (
	"context"
	"math"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/progress"
)

const (
	mostCandidates  = 500 // from the population, and again from the champions
	mostJudged      = 64  // unless more finalists are wanted
	mostOpponents   = 500 // in coevolution, from the population and again from the champions
	fewestOpponents = 8
	// mostInSchedule is the opponents that a staged tournament or a league judges against in coevolution.
	mostInSchedule = 60
)

// A Final is what a run hands over when its breeding is done.
type Final[E any] struct {
	Game *games.Capabilities[E]
	// Population has the fittest first, and Champions the oldest.
	Population, Champions, Start []E
	Field                        []E // nil in coevolution
	Finalists                    int
	Polish                       bool
	// Schedule is nil if fitness came from a round robin.
	Schedule *Schedule[E]
	// Bred is the work that breeding took, which the final keeps in proportion to.
	Bred float64

	Seed             func(purpose string) games.Seed
	Repeats, Workers int
	Progress         progress.Func

	// choosers are the opponents that finalists are chosen against, and opponents those that they are judged against.
	choosers, opponents []E
	evaluators          []*search.Evaluator[E]
	judged              float64 // matches
}

// share returns the part of a budget that this final gets, so that a short search has a short final.
func (f *Final[E]) share(whole float64) float64 {
	return float64(whole * max(0.05, min(f.Bred/budget.FullFinal, 1)))
}

// options returns how the final plays. A game with series keeps the run's length of them.
func (f *Final[E]) options(purpose string) arena.Options {
	opts := arena.Options{Seed: f.Seed(purpose), Workers: f.Workers}
	if f.Game.Remembers(f.Field...) {
		opts.Repeats = f.Repeats
	}
	// However slow the game, judging need take no more than a quarter of what breeding did.
	opts.FewestSamples = budget.Count(f.Bred/4, f.Game.Info.MatchCost*float64(f.Finalists), 1, arena.UsualFewestSamples)
	return opts
}

func (f *Final[E]) evaluator(opponents []E, purpose string) *search.Evaluator[E] {
	e := search.NewEvaluator(f.Game, f.Game.Info.Ranking.Score, search.Even(opponents), f.options(purpose))
	f.evaluators = append(f.evaluators, e)
	return e
}

// Matches counts those that the final has played.
func (f *Final[E]) Matches() int64 {
	matches := f.judged
	for _, e := range f.evaluators {
		matches += e.Matches
	}
	return int64(math.Round(matches))
}

// judgingCost returns the work of one finalist's meeting with one of so many opponents.
func (f *Final[E]) judgingCost(opponents int) float64 {
	return arena.ExpectCost(f.Game, opponents, f.options("final"), f.Field...)
}

// Opponents returns those that the finalists are judged against, and is called
// first. In coevolution they span the whole run, so that an entry cannot win by
// answering the latest fashion.
func (f *Final[E]) Opponents() []E {
	if f.choosers, f.opponents = f.Field, f.Field; f.Field == nil {
		population := choose.Drawn(f.Population, min(len(f.Champions), mostOpponents), f.Seed("jury"))
		f.choosers = slices.Concat(choose.Spaced(f.Champions, mostOpponents), population)
		most := len(f.choosers)
		if f.Schedule != nil {
			most = mostInSchedule
		}
		f.opponents = choose.Spaced(f.choosers, budget.Count(f.share(budget.Judging), f.judgingCost(len(f.choosers))*float64(f.Finalists), fewestOpponents, most))
	}
	return f.opponents
}

// Shortlist returns the entries worth judging, the most promising first. With
// an error, it returns any that it had ranked.
func (f *Final[E]) Shortlist(ctx context.Context) ([]E, error) {
	champions := choose.Spaced(f.Champions, mostCandidates)
	slices.Reverse(champions)
	// The ideas further down a large population are worth more than the variations at its top.
	candidates := choose.Unique(f.Game, choose.Ideas(f.Game, f.Population, 4*f.Finalists), first(f.Population, mostCandidates), champions)
	if f.Schedule != nil {
		return choose.Unique(f.Game, champions[:1], choose.Ideas(f.Game, candidates, 2*f.Finalists)), nil
	}
	evaluator := f.evaluator(f.choosers, "jury")
	swept, err := f.sweep(ctx)
	if err != nil {
		return nil, err
	}
	if candidates, err = evaluator.Race(ctx, choose.Unique(f.Game, candidates, swept), f.share(budget.Screening), f.Seed("screen")); err != nil {
		return nil, err
	}
	// Judging the best start entry too means that nothing worse than it is reported first.
	start, err := evaluator.Race(ctx, choose.Unique(f.Game, f.Start), f.share(budget.Rescreening), f.Seed("screen"))
	if err != nil {
		return candidates, err
	}
	var polished []E
	if f.Polish {
		if polished, err = f.polish(ctx, evaluator, choose.Ideas(f.Game, candidates, f.Finalists)); err != nil {
			return polished, err
		}
	}
	needed := choose.Unique(f.Game, choose.Ideas(f.Game, slices.Concat(polished, candidates), f.Finalists), first(start, 1))
	// Up to half of the budget goes to runners-up, whom judging may prefer.
	n := len(f.opponents)
	affordable := budget.Count(f.share(budget.Judging)/2, f.judgingCost(n)*float64(n), len(needed), mostJudged)
	return first(choose.Unique(f.Game, needed, polished, candidates), affordable), nil
}

// sweep returns the most promising of all a game's genomes, if they are few
// enough to race. It finds the narrow peaks that breeding can miss. Opponents
// that use luck are left out, as they are slow and their results noisy.
func (f *Final[E]) sweep(ctx context.Context) ([]E, error) {
	field := slices.DeleteFunc(slices.Clone(f.Field), func(opponent E) bool { return !f.Game.Certain(opponent) })
	if !f.Polish || len(field) == 0 {
		return nil, nil
	}
	allowance := f.share(budget.Sweeping)
	all, ok := search.Genomes(ctx, f.Game, budget.Count(allowance, f.Game.Info.MatchCost*float64(min(search.FewestOpponents, len(field))), 0, math.MaxInt32))
	if !ok {
		return nil, context.Cause(ctx)
	}
	fixed := f.evaluator(field, "sweep")
	order, err := fixed.Race(ctx, all, allowance, f.Seed("sweep"))
	if len(field) < len(f.Field) {
		return first(order, 16), err // each must then meet the slow opponents too
	}
	return first(order, 200), err
}

// polish climbs from each of some entries, spending most on the first, and
// races where they end. With an error, it returns how far they got.
func (f *Final[E]) polish(ctx context.Context, evaluator *search.Evaluator[E], entries []E) (polished []E, err error) {
	polished = slices.Clone(entries)
	until := evaluator.Spent + f.share(budget.Polishing)
	for i := range polished {
		allowance := until - evaluator.Spent
		if i < len(polished)-1 {
			allowance *= 0.35
		}
		if polished[i], err = evaluator.Climb(ctx, entries[i], allowance, new(f.Seed("polish").Key(i).Rand())); err != nil {
			return polished, err
		}
		f.Progress.Part(0, 0.5).Report(float64(i+1) / float64(len(polished)))
	}
	order, err := evaluator.Race(ctx, choose.Unique(f.Game, polished), f.share(budget.Rescreening), f.Seed("screen again"))
	if err != nil {
		return polished, err
	}
	return order, nil
}

func first[T any](items []T, n int) []T { return items[:min(n, len(items))] }

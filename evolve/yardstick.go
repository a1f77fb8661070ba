package evolve

import (
	"context"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
)

// prepareYardstick makes the fixed opponents that progress is measured against.
// Random entries alone would all be beaten within a few generations, so the
// yardstick is a ladder: the champions of a small coevolution, from its random
// beginnings to its end. It depends on the game and its own size alone.
func (r *run[E]) prepareYardstick(ctx context.Context) error {
	size := *r.Yardstick
	if size == 0 || r.generation() >= r.Generations {
		return nil
	}
	generations := max(size-1, 1)
	const fewestOpponents = 4
	perGeneration := budget.Ladder / r.game.Info.MatchCost / float64(generations)
	// Its breeding may cost more than its matches, but only a tenth of a run's.
	population := clamp(min(perGeneration/fewestOpponents, budget.Breeding/10/(r.game.Info.BreedCost*float64(generations))), 6, 32)
	matches := perGeneration / float64(population)
	sample := clamp(matches, fewestOpponents, population)
	repeats := pick(r.game.Certain(), 1, clamp(matches/float64(sample), 1, 4))
	if r.game.Remembers() {
		repeats = r.game.Info.Repeats
	}
	ladder, err := Run(ctx, r.unlimited, Options[E]{
		Settings: Settings{
			Seed:        games.Seed(0).For("yardstick"),
			Population:  population,
			Generations: generations,
			Sample:      sample,
			Archive:     new(sample / 2),
			Repeats:     repeats,
			LocalSearch: new(0.0),
			Yardstick:   new(0),
			Finalists:   new(0),
		},
		Control: Control{Workers: r.Workers},
	})
	if err != nil {
		return err
	}
	if r.generation() < 0 { // a later sitting only makes it again
		r.measuring = ladder.Matches
	}
	r.yardstick = arena.NewField(r.game, choose.Spaced(ladder.Champions, size))
	return nil
}

// measure returns the mean score per match against the yardstick of a sample of
// the population, and of its champion.
func (r *run[E]) measure(ctx context.Context, next *nextGeneration[E], entries []E, champion E) (population, best float64, err error) {
	if r.yardstick == nil {
		return 0, 0, nil
	}
	// However slow the game, this need take no more than a quarter of what the generation did.
	repeats := pick(r.game.Remembers(), r.Repeats, 1)
	cost := r.game.Info.MatchCost * float64(*r.Yardstick*repeats)
	sample := budget.Count(budget.Measuring, cost, budget.Count(r.generationCost(r.task)/4, 2*cost, 2, 8), 32)
	// Where there is luck the champion plays several times, as it has no others to average with.
	turns := pick(r.game.Certain(), 1, min(sample, 8))
	var players []E
	for range turns {
		players = append(players, champion)
	}
	players = append(players, choose.Drawn(entries, sample, r.seed("measured"))...)
	next.measuring += float64(len(players) * len(r.yardstick.Entries) * repeats)
	totals, err := r.yardstick.Play(ctx, players, arena.Options{Seed: r.seed("yardstick"), Repeats: repeats, Workers: r.Workers})
	if err != nil {
		return 0, 0, err
	}
	return arena.PerMatch(r.game.Info.Ranking, sum(totals[turns:])), arena.PerMatch(r.game.Info.Ranking, sum(totals[:turns])), nil
}

func sum(outcomes []games.Outcome) (total games.Outcome) {
	for _, outcome := range outcomes {
		total.Add(outcome)
	}
	return total
}

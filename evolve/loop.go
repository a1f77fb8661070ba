package evolve

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/evolve/internal/fitness"
	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// evolve is the generation loop. It goes on until the run has so many
// generations after the first. On an error the state is the last whole generation.
func (r *run[E]) evolve(ctx context.Context, generations int) error {
	for r.generation() < generations {
		next, err := r.breed(ctx)
		if err != nil {
			return err
		}
		if !r.Unranked {
			round := r.rules.NewRound(r.champions, r.seed)
			if err := r.climbChildren(ctx, next, round); err != nil {
				return err
			}
			if err := r.score(ctx, next, round); err != nil {
				return err
			}
		}
		champion := ga.Crown(next.members)
		record, err := r.describe(ctx, next, champion)
		if err != nil {
			return err
		}
		r.members, r.measuring = next.members, r.measuring+int64(math.Round(next.measuring))
		r.history = append(r.history, record)
		r.champions = append(r.champions, champion.Entry)
		if err := r.announce(record); err != nil {
			return err
		}
	}
	return nil
}

// A nextGeneration is a generation that is being made, with the work that has gone into selecting it.
type nextGeneration[E any] struct {
	members   []ga.Member[E] // island after island
	played    fitness.Tally
	climbed   float64 // matches of local search, whose ties are not counted
	events    int
	measuring float64 // matches that selected nothing
}

// breed returns the next generation, as yet unscored: after any migration, each
// island breeds by the model.
func (r *run[E]) breed(ctx context.Context) (*nextGeneration[E], error) {
	if r.generation() < 0 {
		return r.founders(ctx)
	}
	next := &nextGeneration[E]{members: slices.Clone(r.members)}
	islands, fights := make([]*ga.Island[E], r.Islands), make([]fitness.Tally, r.Islands)
	rest, rules := next.members, r.rules
	rules.Game = rules.Game.WithContext(ctx)
	for i := range islands {
		islands[i] = &ga.Island[E]{
			Members: rest[:r.islandSize(i)], Rng: r.seed("breeding").Key(i).Rand(), Operators: r.operators, Params: r.islandParams(i),
			Fight: func(a, b E, rng *games.Rand) float64 { return rules.Fight(a, b, islands[i].Members, rng, &fights[i]) },
		}
		rest = rest[r.islandSize(i):]
	}
	if *r.Migrants > 0 && len(r.history)%r.MigrateEvery == 0 {
		ga.Migrate(islands, *r.Migrants, r.seed("migration"))
	}
	err := parallel.Do(ctx, r.Workers, len(islands), func(i int) error { return r.model.breed(ctx, islands[i]) })
	for i, island := range islands {
		next.played.Add(fights[i])
		next.events += island.EventsHeld
	}
	return next, err
}

// founders returns the first population, with the start entries dealt among the islands.
func (r *run[E]) founders(ctx context.Context) (*nextGeneration[E], error) {
	members, rng := make([]ga.Member[E], r.Population), r.seed("founders").Rand()
	err := ga.Fill(ctx, members, func() E { return r.game.Random(&rng) })
	for i, entry := range r.start {
		members[i*len(members)/len(r.start)].Entry = entry
	}
	return &nextGeneration[E]{members: members}, err
}

// climbChildren replaces a share of the new entries with better ones nearby.
// The first population is left alone, so that history starts from it.
func (r *run[E]) climbChildren(ctx context.Context, next *nextGeneration[E], round *fitness.Round[E]) error {
	if *r.LocalSearch == 0 || r.generation() < 0 {
		return nil
	}
	var climbers []*ga.Member[E]
	rng := r.seed("climbers").Rand()
	for i := range next.members {
		if next.members[i].Trials == 0 && rng.Float64() < *r.LocalSearch {
			climbers = append(climbers, &next.members[i])
		}
	}
	sparring := search.NewEvaluator(round.Game, r.game.Info.Ranking.Score, search.Even(round.Sparring(ga.Entries(r.members))), arena.Options{Repeats: r.Repeats})
	seed, matches := r.seed("climb"), make([]float64, len(climbers))
	err := parallel.Do(ctx, r.Workers, len(climbers), func(i int) (err error) {
		e := sparring.Quick(seed.Key(i), r.Repeats)
		climbers[i].Entry, err = e.Climb(ctx, climbers[i].Entry, e.Cost(search.ClimbTries), new(seed.Key(i).Rand()))
		matches[i] = e.Matches
		return err
	})
	for _, n := range matches {
		next.climbed += n
	}
	return err
}

// score gives the members their fitness. Against a field alone, an entry that
// lives on has the mean of all its trials, so a lucky one does not stay on top.
// If nothing can change its fitness, it is not tried again.
func (r *run[E]) score(ctx context.Context, next *nextGeneration[E], round *fitness.Round[E]) error {
	unchanging := !r.coevolves() && !r.scheduled() && r.luckless(r.task) && r.task.field <= r.Sample
	var tried []*ga.Member[E]
	var entries []E
	for i := range next.members {
		if m := &next.members[i]; !unchanging || m.Trials == 0 {
			tried, entries = append(tried, m), append(entries, m.Entry)
		}
	}
	scores, err := round.Score(ctx, entries)
	if err != nil {
		return err
	}
	for i, m := range tried {
		if err := r.checkScore(m.Entry, scores[i]); err != nil {
			return err
		}
		if m.Trials++; r.coevolves() || m.Trials == 1 {
			m.Fitness = scores[i]
		} else {
			m.Fitness += (scores[i] - m.Fitness) / float64(m.Trials)
		}
	}
	if r.model.fights {
		next.measuring += round.Played.Matches
	} else {
		next.played.Add(round.Played)
	}
	return nil
}

func (r *run[E]) checkScore(entry E, score float64) error {
	if math.IsNaN(score) || math.IsInf(score, 0) {
		return fmt.Errorf("%s scores %v per match; the game's outcomes must be finite, and count a win, tie or loss",
			text.Quote(r.game.Format(entry)), score)
	}
	return nil
}

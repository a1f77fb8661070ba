package evolve

import (
	"cmp"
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
		var round *fitness.Round[E]
		if !r.Unranked {
			round = r.rules.NewRound(r.champions, r.seed)
		}
		next, err := r.breed(ctx, round)
		if err != nil {
			return err
		}
		if round != nil {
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

// breed returns the next generation, before its tournament: after any migration,
// each island breeds by the model.
func (r *run[E]) breed(ctx context.Context, round *fitness.Round[E]) (*nextGeneration[E], error) {
	if r.generation() < 0 {
		return r.founders(ctx)
	}
	islands, played := make([]*ga.Island[E], r.Islands), make([]fitness.Tally, r.Islands)
	rest, rules := slices.Clone(r.members), r.rules
	rules.Game = rules.Game.WithContext(ctx)
	for i := range islands {
		size := pick(r.grid == nil, r.islandSize(i), len(rest))
		islands[i] = &ga.Island[E]{
			Members: rest[:size], Rng: r.seed("breeding").Key(i).Rand(), Operators: r.operators, Params: r.islandParams(i),
			Generation: len(r.history), FirstSpread: r.history[0].Spread,
			Score: func(ctx context.Context, entries []E, seed games.Seed) ([]float64, error) {
				scores, err := round.ScoreApart(ctx, entries, seed, &played[i])
				return scores, cmp.Or(err, r.checkScores(entries, scores))
			},
			Fight: func(a, b E, rng *games.Rand) float64 { return rules.Fight(a, b, islands[i].Members, rng, &played[i]) },
		}
		rest = rest[size:]
	}
	if *r.Migrants > 0 && len(r.history)%r.MigrateEvery == 0 {
		ga.Migrate(islands, *r.Migrants, r.seed("migration"))
	}
	err := parallel.Do(ctx, r.Workers, len(islands), func(i int) error { return r.model.breed(ctx, islands[i]) })
	next := &nextGeneration[E]{members: make([]ga.Member[E], 0, len(r.members))}
	for i, island := range islands {
		next.members = append(next.members, island.Members...)
		next.played.Add(played[i])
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
	unchanging := r.unchanging(r.task)
	var tried []*ga.Member[E]
	for i := range next.members {
		if m := &next.members[i]; !unchanging || m.Trials == 0 {
			tried = append(tried, m)
		}
	}
	if len(tried) > r.Population { // a map can hold more, and then the least tried take their turn
		slices.SortStableFunc(tried, func(a, b *ga.Member[E]) int { return a.Trials - b.Trials })
		tried = tried[:r.Population]
	}
	entries := make([]E, len(tried))
	for i, m := range tried {
		entries[i] = m.Entry
	}
	scores, err := round.Score(ctx, entries)
	if err := cmp.Or(err, r.checkScores(entries, scores)); err != nil {
		return err
	}
	for i, m := range tried {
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

func (r *run[E]) checkScores(entries []E, scores []float64) error {
	for i, score := range scores {
		if err := r.checkScore(entries[i], score); err != nil {
			return err
		}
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

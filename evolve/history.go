package evolve

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
)

// A Record describes one generation.
type Record struct {
	Generation int `json:"generation"`
	// Best, Mean and Spread are the population's highest fitness, its mean and
	// its standard deviation.
	Best   float64 `json:"best"`
	Mean   float64 `json:"mean"`
	Spread float64 `json:"spread"`
	// Yardstick is the mean score per match of a sample of the population against
	// the yardstick, and BestYardstick the champion's. Without one they are 0.
	Yardstick     float64 `json:"yardstick"`
	BestYardstick float64 `json:"best_yardstick"`
	// Diversity is the mean [games.Measurer] distance over a sample of pairs, or
	// for other games the share of those pairs that differ.
	Diversity float64 `json:"diversity"`
	// Matches counts those played so far to select entries. It leaves out those
	// that only measure, and the work of a game's own local search. [Result.Matches] counts them all.
	Matches int64 `json:"matches"`
	// Events counts the gladiatorial mating events so far.
	Events int64 `json:"events"`
	// Drawn is the share of this generation's matches that were tied.
	Drawn float64 `json:"drawn"`
	// TraitMeans and TraitDeviations describe the population, trait by trait.
	TraitMeans      []float64 `json:"trait_means"`
	TraitDeviations []float64 `json:"trait_deviations"`
	// Champion is the fittest entry, in the game's notation.
	Champion string `json:"champion"`
}

// describe returns the record of the generation being made.
func (r *run[E]) describe(ctx context.Context, next *nextGeneration[E], champion ga.Member[E]) (Record, error) {
	members, played := next.members, next.played
	var fitness stats.Sample
	for i := range members {
		fitness.Add(members[i].Fitness)
	}
	record := Record{
		Generation: len(r.history),
		Best:       champion.Fitness,
		Mean:       fitness.Mean(),
		Spread:     fitness.Spread(),
		Diversity:  r.diversity(members),
		Matches:    int64(math.Round(played.Matches + next.climbed)),
		Events:     int64(next.events),
		Champion:   r.game.Format(champion.Entry),
	}
	if played.Matches > 0 {
		record.Drawn = played.Ties / played.Matches
	}
	if last := r.generation(); last >= 0 {
		record.Matches += r.history[last].Matches
		record.Events += r.history[last].Events
	}
	entries := ga.Entries(members)
	record.TraitMeans, record.TraitDeviations = profile(r.game, entries)
	var err error
	record.Yardstick, record.BestYardstick, err = r.measure(ctx, next, entries, champion.Entry)
	return record, err
}

func (r *run[E]) diversity(members []ga.Member[E]) float64 {
	const pairs = 128
	rng, n := r.seed("diversity").Rand(), len(members)
	if n < 2 { // a map with one cell
		return 0
	}
	total := 0.0
	for range pairs {
		a := rng.IntN(n)
		b := (a + 1 + rng.IntN(n-1)) % n
		total += r.operators.Distance(members[a].Entry, members[b].Entry)
	}
	return total / pairs
}

func traitsOf[E any](game *games.Capabilities[E]) []games.Trait {
	if profiler := game.Profiler; profiler != nil {
		return profiler.Traits()
	}
	return nil
}

// profile returns each trait's mean and standard deviation over some entries.
func profile[E any](game *games.Capabilities[E], entries []E) (means, deviations []float64) {
	profiler := game.Profiler
	if profiler == nil {
		return nil, nil
	}
	traits := make([]stats.Sample, len(profiler.Traits()))
	values := make([]float64, len(traits))
	for _, entry := range entries {
		profiler.Profile(entry, values)
		if slices.ContainsFunc(values, func(x float64) bool { return !(math.Abs(x) <= math.MaxFloat64) }) {
			games.Fail(fmt.Errorf("the game's Profile gives %v; traits must be finite", values))
		}
		for t, value := range values {
			traits[t].Add(value)
		}
	}
	for _, trait := range traits {
		means, deviations = append(means, trait.Mean()), append(deviations, trait.Spread())
	}
	return means, deviations
}

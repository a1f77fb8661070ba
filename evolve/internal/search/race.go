package search

import (
	"context"
	"math/bits"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
)

const (
	// mostRounds bounds a race's rounds. More would drop good entries less often
	// in each, but leave each fewer matches.
	mostRounds = 6
	// lastRunners is about how many entries a race's last round has.
	lastRunners = 4
)

// Race orders entries, best first, for about an allowance. Each round has an
// equal share of it, and only the leaders go on to the next, so the top of the
// order is sure and the rest is rough. It is the sequential halving of Karnin,
// Koren and Somekh, "Almost optimal exploration in multi-armed bandits" (2013),
// with deeper cuts where the entries are very many.
func (e *Evaluator[E]) Race(ctx context.Context, entries []E, allowance float64, seed games.Seed) ([]E, error) {
	rounds := min(max(bits.Len(uint(len(entries)/lastRunners)), 1), mostRounds)
	if e.Cost(len(entries)) <= allowance {
		rounds = 1
	}
	cut := 2 // one in so many goes on
	for power(cut, rounds)*lastRunners < len(entries) {
		cut++
	}
	runners := make([]Scored[E], len(entries))
	for i, entry := range entries {
		runners[i].Entry = entry
	}
	for round, left := 0, len(runners); round < rounds && left > 1; round, left = round+1, (left+cut-1)/cut {
		scored, accurate, err := e.estimate(ctx, Entries(runners[:left]), allowance/float64(rounds), seed.Key(round))
		if err != nil {
			return nil, err
		}
		for i := range scored {
			if !accurate && round > 0 {
				// This round has cut times the matches per entry of the last.
				scored[i].Value += (runners[i].Value - scored[i].Value) / float64(cut)
			}
		}
		Rank(scored)
		if copy(runners, scored); accurate {
			break
		}
	}
	return Entries(runners), nil
}

func power(base, exponent int) int {
	product := 1
	for range exponent {
		product *= base
	}
	return product
}

// Genomes returns all of a game's genomes, or false if it cannot list them or they are over most.
// It does not wait past the end of ctx for a game that must sift its candidates to count them.
func Genomes[E any](ctx context.Context, game *games.Capabilities[E], most int) ([]E, bool) {
	if game.Enumerator == nil {
		return nil, false
	}
	type listing struct {
		genomes []E
		ok      bool
	}
	list := func() (listing, error) {
		all, count, ok := game.Enumerator.Genomes()
		if !ok || count > most {
			return listing{}, nil
		}
		return listing{slices.AppendSeq(make([]E, 0, count), all), true}, nil
	}
	if game.Sifter == nil {
		ctx = context.WithoutCancel(ctx)
	}
	l, err := parallel.Await(ctx, list)
	if parallel.UnlessStopped(ctx, err) != nil {
		games.Fail(err)
	}
	return l.genomes, l.ok
}

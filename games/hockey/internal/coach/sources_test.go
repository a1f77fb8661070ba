package coach_test

import (
	"slices"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/games/hockey/internal/coach"
)

func init() { coach.SourcesFor = sourcesFor }

func sourcesFor(rules coach.Rules, total int) coach.Sources {
	opened, err := hockey.New(hockey.Rules{Total: total, MinSkill: rules.MinSkill, MaxSkill: rules.MaxSkill, Margin: rules.Margin, Pairs: 1, Coach: "fast"})
	if err != nil {
		panic(err)
	}
	game := games.CapabilitiesOf(opened)
	every := sync.OnceValue(func() []hockey.Entry {
		all, _, _ := game.Enumerator.Genomes()
		return slices.Collect(all)
	})
	source := func(name string, draw func(*games.Rand) hockey.Entry) coach.Source {
		return coach.Source{Name: name, Draw: func(rng *games.Rand) coach.Team { return coach.ParseTeam(draw(rng).String()) }}
	}
	return coach.Sources{
		Uniform:         source("uniform", func(rng *games.Rand) hockey.Entry { return every()[rng.IntN(len(every()))] }),
		FirstPopulation: source("first population", game.Random),
		// Evolution seeks out the fast coach's errors, and so does a chain of replies.
		Evolved: source("evolved", func(rng *games.Rand) hockey.Entry {
			entry := game.Random(rng)
			for range 1 + rng.IntN(3) {
				entry = reply(game, entry, rng)
			}
			return entry
		}),
	}
}

// reply returns the best of 800 tries against a team, most of them changes to the best so far.
func reply(game games.Breeder[hockey.Entry], opponent hockey.Entry, rng *games.Rand) hockey.Entry {
	best, most := opponent, 0.0
	for try := range 800 {
		next := game.Mutate(best, rng)
		if try%4 == 0 {
			next = game.Random(rng)
		}
		if edge := games.ByNetPoints.Edge(game.Play(next, opponent, 0)); edge > most {
			best, most = next, edge
		}
	}
	return best
}

package evolve

import (
	"github.com/contender/contender/evolve/internal/variety"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// operators are the functions that a run breeds and compares entries with.
type operators[E any] struct {
	mutate   func(entry E, rng *games.Rand) E
	cross    func(a, b E, rng *games.Rand) (E, E)
	distance func(a, b E) float64
}

func chooseOperators[E any](game *games.Capabilities[E], s *Settings) (operators[E], error) {
	ops := operators[E]{game.Mutate, game.Cross, variety.Distance(game)}
	var mutations []games.Mutation[E]
	var crossovers []games.Crossover[E]
	if offered := game.OperatorSet; offered != nil {
		mutations, crossovers = offered.Mutations(), offered.Crossovers()
	}
	if s.Mutation != "" {
		chosen, err := named("mutation", s.Mutation, mutations, func(m games.Mutation[E]) string { return m.Name })
		if err != nil {
			return ops, err
		}
		ops.mutate = chosen.Mutate
	}
	if s.Crossover != "" {
		chosen, err := named("crossover", s.Crossover, crossovers, func(c games.Crossover[E]) string { return c.Name })
		if err != nil {
			return ops, err
		}
		ops.cross = chosen.Cross
	}
	return ops, nil
}

func named[T any](what, name string, choices []T, nameOf func(T) string) (none T, err error) {
	var names []string
	for _, choice := range choices {
		if nameOf(choice) == name {
			return choice, nil
		}
		names = append(names, nameOf(choice))
	}
	return none, text.Unknown(what, name, names)
}

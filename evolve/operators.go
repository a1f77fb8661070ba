package evolve

import (
	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// chooseOperators returns the game's operators, or those that the settings name.
func chooseOperators[E any](game *games.Capabilities[E], s *Settings) (ga.Operators[E], error) {
	ops := ga.Operators[E]{Random: game.Random, Mutate: game.Mutate, Cross: game.Cross, Distance: choose.Distance(game)}
	switch s.Parents {
	case Rank:
		ops.Choose = ga.Rank[E]
	case Roulette:
		ops.Choose = ga.Roulette[E]
	default:
		ops.Choose = ga.Tournament[E](s.Selection)
	}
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
		ops.Mutate = chosen.Mutate
	}
	if s.Crossover != "" {
		chosen, err := named("crossover", s.Crossover, crossovers, func(c games.Crossover[E]) string { return c.Name })
		if err != nil {
			return ops, err
		}
		ops.Cross = chosen.Cross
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

package evolve

import (
	"errors"
	"fmt"

	"github.com/contender/contender/evolve/internal/ga"
)

// A Model says how one generation makes the next.
type Model string

// The models. The last two are baselines to measure the others against.
const (
	// Generational keeps an elite and replaces everyone else with children of
	// the fitter entries.
	Generational Model = "generational"
	// Gladiatorial draws pairs until two fights have had a winner. The winners'
	// two children then replace the losers, which is one mating event. In a game that
	// ranks by its own points, a fight goes to whichever scores more against a few others.
	Gladiatorial Model = "gladiatorial"
	// HillClimbing keeps an elite and replaces everyone else with mutants of the best.
	HillClimbing Model = "hill-climbing"
	// RandomSearch keeps an elite and replaces everyone else with random entries.
	RandomSearch Model = "random-search"
)

// Models lists the models, the default first.
func Models() []Model {
	var names []Model
	for _, m := range models[struct{}]() {
		names = append(names, m.name)
	}
	return names
}

// models is the one place that says what each model is.
func models[E any]() []model[E] {
	return []model[E]{
		{Generational, ga.Generational[E], modelNeeds{fewest: 2, aided: true}},
		{Gladiatorial, ga.Gladiatorial[E], modelNeeds{fewest: ga.Gladiators, fights: true, defaults: gladiatorialDefaults, check: checkGladiatorial}},
		{HillClimbing, ga.HillClimbing[E], modelNeeds{fewest: 2}},
		{RandomSearch, ga.RandomSearch[E], modelNeeds{fewest: 2}},
	}
}

type model[E any] struct {
	name  Model
	breed ga.Model[E]
	modelNeeds
}

// modelNeeds are what a model asks of the settings.
type modelNeeds struct {
	// fewest is the size of the smallest island that it can breed.
	fewest int
	// aided turns on islands, niching, local search and the other aids by default.
	aided bool
	// fights says that it selects by fights of its own, in mating events. The
	// generation's tournament then only watches.
	fights bool
	// defaults, if not nil, fills the settings whose defaults are the model's own.
	defaults func(*Settings)
	// check, if not nil, refuses complete settings that the model would ignore.
	check func(*Settings) error
}

// findModel returns the model of a name, or the default for none.
func findModel[E any](name Model) (model[E], error) {
	for _, m := range models[E]() {
		if m.name == name || name == "" {
			return m, nil
		}
	}
	return model[E]{}, oneOf("model", name, Models()...)
}

func gladiatorialDefaults(s *Settings) {
	fill(&s.Archive, 0)
	fill(&s.Elite, 0)
	fill(&s.CrossoverRate, 1)
	fill(&s.MutationRate, 1)
}

func checkGladiatorial(s *Settings) error {
	if s.scheduled() {
		return fmt.Errorf("the gladiatorial model selects by single fights, so the %s schedule needs another model", s.Schedule)
	}
	if *s.Elite > 0 || *s.Immigrants > 0 || *s.LocalSearch > 0 || *s.Niching || *s.Restart > 0 {
		return errors.New("the gladiatorial model has no elite, immigrants, local search, niching or restarts")
	}
	return nil
}

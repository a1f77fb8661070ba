package evolve

import (
	"fmt"
	"slices"

	"github.com/contender/contender/evolve/internal/ga"
)

// A Model says how one generation makes the next.
type Model string

// The models. In each, a generation is about one population's worth of new entries.
// Those from SteadyState to MapElites need a field as their only opponents. The last
// two are baselines to measure the others against.
const (
	// Generational keeps an elite and replaces everyone else with children of
	// the fitter entries.
	Generational Model = "generational"
	// Gladiatorial draws pairs until two fights have had a winner. The winners'
	// two children then replace the losers, which is one mating event. In a game that
	// ranks by its own points, a fight goes to whichever scores more against a few others.
	Gladiatorial Model = "gladiatorial"
	// SteadyState mates two entries at a time. The best two of the parents and
	// their two children take the parents' places.
	SteadyState Model = "steady-state"
	// Plus is (μ+λ): the best half of the population and as many children live on.
	Plus Model = "plus"
	// Ring seats the entries in a circle, where each gives way to a child of its
	// neighbourhood that is no worse.
	Ring Model = "ring"
	// Annealing walks from mutant to mutant, and takes a step for the worse with a chance
	// that falls as the run cools. The population is where its walks stood after each step.
	Annealing Model = "annealing"
	// MapElites keeps the best entry in each cell of [Settings.Map], and breeds from
	// those. After generation 0 they are the population, however many they are.
	MapElites Model = "map-elites"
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

// Uses reports whether the model heeds a setting, which is named by its JSON key
// in [Settings]. The settings of fitness and measuring are the same for all models.
func (m Model) Uses(key string) bool {
	found, err := findModel[struct{}](m)
	listed := func(other model[struct{}]) bool { return slices.Contains(other.uses, key) }
	return err == nil && (listed(found) || !slices.ContainsFunc(models[struct{}](), listed))
}

// models is the one place that says what each model is.
func models[E any]() []model[E] {
	aids, rates := []string{"elite", "immigrants", "local_search", "niching", "restart"}, []string{"crossover", "crossover_rate", "mutation_rate"}
	mating := append([]string{"parents", "selection"}, rates...)
	return []model[E]{
		{Generational, ga.Generational[E], modelNeeds{fewest: 2, uses: slices.Concat(aids, mating), aided: true}},
		{Gladiatorial, ga.Gladiatorial[E], modelNeeds{fewest: ga.Gladiators, uses: append(rates, "events"), fights: true, defaults: gladiatorialDefaults, check: checkGladiatorial}},
		{SteadyState, ga.SteadyState[E], modelNeeds{fewest: 2, uses: mating, compares: "its parents'"}},
		{Plus, ga.Plus[E], modelNeeds{fewest: 2, uses: mating, compares: "that of every older entry"}},
		{Ring, ga.Ring[E], modelNeeds{fewest: ga.Neighbourhood, uses: mating, compares: "that of the entry in its place"}},
		{Annealing, ga.Annealing[E], modelNeeds{fewest: 2, uses: []string{"cooling"}, compares: "its parent's", defaults: annealingDefaults}},
		{MapElites, ga.MapElites[E], modelNeeds{fewest: 2, uses: append(mating, "map"), compares: "that of the entry in its cell", check: checkMap}},
		{HillClimbing, ga.HillClimbing[E], modelNeeds{fewest: 2, uses: aids}},
		{RandomSearch, ga.RandomSearch[E], modelNeeds{fewest: 2, uses: aids}},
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
	// uses lists the settings that it heeds and some other model does not.
	uses []string
	// compares, if not empty, is the fitness that it sets each child's against as it
	// breeds. That is sound only against a fixed field.
	compares string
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
	fill(&s.CrossoverRate, 1)
	fill(&s.MutationRate, 1)
}

func checkGladiatorial(s *Settings) error {
	if s.scheduled() {
		return fmt.Errorf("the gladiatorial model selects by single fights, so the %s schedule needs another model", s.Schedule)
	}
	return nil
}

func annealingDefaults(s *Settings) {
	fill(&s.Cooling, 0.9)
}

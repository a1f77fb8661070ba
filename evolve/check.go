package evolve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// checkRanges checks each setting by itself. Unset ones pass.
func (s *Settings) checkRanges() error {
	count := func(what string, n, least, most int) error {
		if n == 0 {
			return nil
		}
		return limit.Check(what, n, least, most)
	}
	optional := func(what string, n *int, most int) error {
		if n == nil {
			return nil
		}
		return limit.Check(what, *n, 0, most)
	}
	share := func(what string, x *float64) error {
		if x != nil && !(*x >= 0 && *x <= 1) {
			return fmt.Errorf("%s must be from 0 to 1, not %v", what, *x)
		}
		return nil
	}
	return cmp.Or(
		oneOf("choice of opponents", s.Opponents, Population, Field, Both),
		oneOf("schedule for evolution", s.Schedule, tournament.RoundRobin, tournament.Basic, tournament.Complete, tournament.League),
		oneOf("scoring", s.Scoring, tournament.Standard, tournament.Aggressive),
		oneOf("choice of parents", s.Parents, Tournament, Rank, Roulette),
		count("the population", s.Population, 2, limit.Population),
		count("generations", s.Generations, 1, limit.Generations),
		count("islands", s.Islands, 1, limit.Islands),
		count("the generations between migrations", s.MigrateEvery, 1, limit.Generations),
		count("selection", s.Selection, 1, limit.Selection),
		count("events", s.Events, 1, limit.Events),
		count("the sample", s.Sample, 1, limit.Entries),
		count("repeats", s.Repeats, 1, limit.Repeats),
		optional("migrants", s.Migrants, limit.Population),
		optional("the elite", s.Elite, limit.Population),
		optional("the archive", s.Archive, limit.Archive),
		optional("restart", s.Restart, limit.Generations),
		optional("the yardstick", s.Yardstick, limit.Archive),
		optional("finalists", s.Finalists, limit.Finalists),
		share("the crossover rate", s.CrossoverRate),
		share("the mutation rate", s.MutationRate),
		share("cooling", s.Cooling),
		share("immigrants", s.Immigrants),
		share("local search", s.LocalSearch),
	)
}

func oneOf[S ~string](what string, chosen S, choices ...S) error {
	if chosen == "" || slices.Contains(choices, chosen) {
		return nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return text.Unknown(what, string(chosen), names)
}

// checkFit checks that complete settings suit each other, the game and the inputs.
func (s *Settings) checkFit(t task) error {
	smallest, fewest := s.islandSize(0), t.model.fewest
	switch {
	case t.model.compares != "" && s.coevolves() && !t.awaitsRivals:
		return fmt.Errorf("the %s model cannot coevolve: it compares each child's fitness with %s, and in coevolution the two were earned against different opponents; "+
			"give it a field as its only opponents (Options.Field, or an experiment's against), or use the %s model", s.Model, t.model.compares, Generational)
	case smallest < fewest && s.Islands == 1:
		return fmt.Errorf("the %s model needs a population of at least %d, not %d", s.Model, fewest, s.Population)
	case smallest < fewest:
		return fmt.Errorf("the %s model needs %d entries per island, so %d islands need a population of at least %d, not %d",
			s.Model, fewest, s.Islands, fewest*s.Islands, s.Population)
	case *s.Elite >= smallest:
		return fmt.Errorf("an elite of %d leaves no room for children on an island of %d", *s.Elite, smallest)
	case *s.Migrants > smallest:
		return fmt.Errorf("an island of %d cannot send %d migrants", smallest, *s.Migrants)
	case t.start > s.Population:
		return fmt.Errorf("%d start entries do not fit in a population of %d; raise the population", t.start, s.Population)
	case s.meetsField() && t.field == 0:
		return fmt.Errorf("the opponents are %q, but there is no field", s.Opponents)
	case s.Exact && !t.expects && !t.certain:
		return fmt.Errorf("%s has no exact odds to use as fitness", t.info.Name)
	case *s.LocalSearch > 0 && !t.climbs():
		return fmt.Errorf("%s has no local search", t.info.Name)
	case *s.Niching && !t.measures:
		return fmt.Errorf("%s cannot measure how alike entries are, which niching needs", t.info.Name)
	case s.Scoring != "" && (!s.scheduled() || s.league()):
		return errors.New("aggressive scoring applies only to the basic and complete schedules")
	case s.scheduled() && (s.Exact || *s.LocalSearch > 0):
		return fmt.Errorf("the %s schedule goes with neither exact odds nor local search", s.Schedule)
	case !t.model.fights && (s.Events > 0 || s.Unranked):
		return errors.New("only the gladiatorial model has mating events, or can go unranked")
	}
	if err := s.checkUsed(); err != nil || t.model.check == nil {
		return err
	}
	return t.model.check(s)
}

// checkUsed refuses settings that the model would ignore. Selection and the rates
// are let through, since every run's complete settings have them.
func (s *Settings) checkUsed() error {
	switch m := s.Model; {
	case !m.Uses("elite") && (*s.Elite > 0 || *s.Immigrants > 0 || *s.LocalSearch > 0 || *s.Niching || *s.Restart > 0):
		return fmt.Errorf("the %s model has no elite, immigrants, local search, niching or restarts", m)
	case s.Parents != "" && !m.Uses("parents"):
		return fmt.Errorf("the %s model has no choice of parents; that is for %s", m, modelsUsing("parents"))
	case s.Selection > 0 && !s.byTournament():
		return fmt.Errorf("selection is the size of a tournament, so it does not go with parents chosen by %s", s.Parents)
	case s.Cooling != nil && !m.Uses("cooling"):
		return fmt.Errorf("the %s model has no cooling; that is for %s", m, modelsUsing("cooling"))
	case s.Map != "" && !m.Uses("map"):
		return fmt.Errorf("the %s model keeps no map; that is for %s", m, modelsUsing("map"))
	}
	return nil
}

func modelsUsing(key string) string {
	var names []string
	for _, m := range Models() {
		if m.Uses(key) {
			names = append(names, string(m))
		}
	}
	return text.List(names, "and")
}

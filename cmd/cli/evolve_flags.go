package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/limit"
)

// addSettingFlags adds a flag for each of a run's settings.
func addSettingFlags(command *cobra.Command, s *evolve.Settings) {
	flags := command.Flags()
	addGenerationsFlag(command, &s.Generations, "generations to breed after the first population")
	flags.Var(count(&s.Population, 2, limit.Population), "population", "entries in a generation, over all islands")
	addChoiceFlag(command, (*string)(&s.Model), "model", "generational, gladiatorial, or the baselines hill-climbing and random-search (default generational)",
		string(evolve.Generational), string(evolve.Gladiatorial), string(evolve.HillClimbing), string(evolve.RandomSearch))
	flags.Var(count(&s.Islands, 1, limit.Islands), "islands", "populations that breed apart")
	flags.Var(optionalCount(&s.Finalists, 1, limit.Finalists), "finalists", "the most entries to report (default 10, or fewer where scoring is slow)")

	addChoiceFlag(command, (*string)(&s.Opponents), "opponents", "whom entries play: population, field or both (default: the field if there is one)",
		string(evolve.Population), string(evolve.Field), string(evolve.Both))
	flags.BoolVar(&s.Exact, "exact", false, "take fitness from exact odds: no luck, but slower")
	addScheduleFlags(command, (*string)(&s.Schedule), (*string)(&s.Scoring), tournament.RoundRobin, tournament.Basic, tournament.Complete, tournament.League)
	flags.Var(count(&s.Sample, 1, limit.Entries), "sample", "the most opponents that an entry meets a generation, from the population and from the field")
	flags.Var(optionalCount(&s.Archive, 0, limit.Archive), "archive", "past champions that join the population as opponents; 0 for none")
	flags.Var(optionalCount(&s.Yardstick, 0, limit.Archive), "yardstick", "fixed opponents that measure progress; 0 for none")

	flags.Var(count(&s.Selection, 1, limit.Selection), "selection", "entries that compete to be each parent")
	flags.Var(optionalCount(&s.Elite, 0, limit.Population), "elite", "an island's best entries that live on unchanged")
	flags.Var(optionalShare(&s.CrossoverRate), "crossover-rate", "the chance that two parents are crossed")
	flags.Var(optionalShare(&s.MutationRate), "mutation-rate", "the chance that a child is mutated")
	flags.StringVar(&s.Crossover, "crossover", "", "one of the game's crossovers, by `NAME`")
	flags.StringVar(&s.Mutation, "mutation", "", "one of the game's mutations, by `NAME`")
	flags.Var(count(&s.Events, 1, limit.Events), "events", "mating events in a gladiatorial generation (default: half the population)")
	flags.Var(count(&s.MigrateEvery, 1, limit.Generations), "migrate-every", "generations between migrations")
	flags.Var(optionalCount(&s.Migrants, 0, limit.Population), "migrants", "entries that an island swaps with the next")
	flags.Var(optionalShare(&s.Immigrants), "immigrants", "the share of children that are random entries instead")
	flags.Var(optionalShare(&s.LocalSearch), "local-search", "the share of children that climb to a local optimum; 0 also leaves finalists unpolished")
	flags.Var(optionalFlag[bool]{&s.Niching, "on|off", parseSwitch}, "niching", "keep one idea from filling an island")
	flags.Var(optionalCount(&s.Restart, 0, limit.Generations), "restart", "generations without progress before an island starts afresh; 0 for never")
}

func addGenerationsFlag(command *cobra.Command, generations *int, usage string) {
	command.Flags().Var(count(generations, 1, limit.Generations), "generations", usage)
}

// An optionalFlag leaves a setting nil, for its default, unless it is given.
type optionalFlag[T any] struct {
	setting **T
	kind    string
	parse   func(word string) (T, error)
}

func (f optionalFlag[T]) Type() string { return f.kind }

func (f optionalFlag[T]) String() string {
	if *f.setting == nil {
		return ""
	}
	return fmt.Sprint(**f.setting)
}

func (f optionalFlag[T]) Set(word string) error {
	value, err := f.parse(word)
	*f.setting = &value
	return err
}

func optionalCount(setting **int, least, most int) optionalFlag[int] {
	return optionalFlag[int]{setting, "N", func(word string) (n int, err error) {
		err = count(&n, least, most).Set(word)
		return n, err
	}}
}

func optionalShare(setting **float64) optionalFlag[float64] {
	return optionalFlag[float64]{setting, "SHARE", func(word string) (float64, error) {
		share, err := strconv.ParseFloat(word, 64)
		if err != nil || !(share >= 0 && share <= 1) {
			return 0, errors.New("give a number from 0 to 1")
		}
		return share, nil
	}}
}

func parseSwitch(word string) (bool, error) {
	switch word {
	case "on", "true":
		return true, nil
	case "off", "false":
		return false, nil
	}
	return false, errors.New("give on or off")
}

// shapingFlags returns, as words, the flags given that shape a run's result,
// apart from those that the command to repeat it spells out for itself.
func shapingFlags(command *cobra.Command) (words []string) {
	leftOut := []string{"out", "time", "workers", "json", "quiet", "seed", "generations", "rules", "set", "coach"}
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		list, many := flag.Value.(pflag.SliceValue)
		switch name := "--" + flag.Name; {
		case !flag.Changed || slices.Contains(leftOut, flag.Name):
		case many:
			for _, value := range list.GetSlice() {
				words = append(words, name, value)
			}
		case flag.NoOptDefVal == "":
			words = append(words, name, flag.Value.String())
		case flag.Value.String() == flag.NoOptDefVal:
			words = append(words, name)
		}
	})
	return words
}

package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// A flag that two commands share is defined once, so that it means one thing in both.

func (a *app) addCommonFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print the result as one JSON object")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "print no progress or notes, only results, warnings and errors")
	flags.Var(&a.seedFlag, "seed", "the seed of all luck (default: a new one, shown with the result)")
	flags.Var(count(&a.workers, 0, limit.Workers), "workers", "threads to use; results do not depend on it (default: one a core)")
}

func (a *app) addRepeatsFlag(command *cobra.Command) {
	command.Flags().Var(count(&a.repeats, 1, limit.Repeats), "repeats", "matches that two entrants play (default: the game's)")
}

func (a *app) addTimeFlag(command *cobra.Command) {
	command.Flags().Var((*timeFlag)(&a.timeLimit), "time", "stop after this long, such as 30s or 5m, with the best so far")
}

func addFieldFlag(command *cobra.Command, paths *[]string) {
	command.Flags().StringArrayVar(paths, "field", nil, "a `FILE` of opponents, or - for standard input; several are pooled")
}

func addOutFlag(command *cobra.Command, path *string, usage string) {
	command.Flags().StringVar(path, "out", "", usage)
}

// addChoiceFlag adds a flag that takes one of a few words, and completes them.
func addChoiceFlag(command *cobra.Command, value *string, name, usage string, choices ...string) {
	command.Flags().Var(choiceFlag{value, name, choices}, name, usage)
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

type choiceFlag struct {
	value   *string
	name    string
	choices []string
}

func (f choiceFlag) Type() string   { return "NAME" }
func (f choiceFlag) String() string { return *f.value }

func (f choiceFlag) Set(word string) error {
	for _, choice := range f.choices {
		if word == choice {
			*f.value = word
			return nil
		}
	}
	return text.Unknown(f.name, word, f.choices)
}

// count returns a flag value that takes a whole number from least to most.
func count(value *int, least, most int) countFlag { return countFlag{value, least, most} }

type countFlag struct {
	value       *int
	least, most int
}

func (f countFlag) Type() string   { return "N" }
func (f countFlag) String() string { return strconv.Itoa(*f.value) }

func (f countFlag) Set(word string) error {
	n, err := strconv.Atoi(word)
	if err != nil || n < f.least || n > f.most {
		return fmt.Errorf("give a whole number from %d to %d", f.least, f.most)
	}
	*f.value = n
	return nil
}

type seedFlag struct {
	seed  games.Seed
	known bool
}

func (f *seedFlag) Type() string   { return "N" }
func (f *seedFlag) String() string { return strconv.FormatUint(uint64(f.seed), 10) }

func (f *seedFlag) Set(word string) error {
	n, err := strconv.ParseUint(word, 10, 64)
	if err != nil {
		return fmt.Errorf("give a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	*f = seedFlag{games.Seed(n), true}
	return nil
}

// A timeFlag is a positive duration. A bare number counts seconds.
type timeFlag time.Duration

func (f *timeFlag) Type() string { return "DURATION" }

func (f *timeFlag) String() string {
	if *f == 0 {
		return ""
	}
	return time.Duration(*f).String()
}

func (f *timeFlag) Set(word string) error {
	if _, err := strconv.ParseFloat(word, 64); err == nil {
		word += "s"
	}
	duration, err := time.ParseDuration(word)
	if err != nil || duration <= 0 {
		return errors.New("give a length of time such as 30s, 5m or 1h30m")
	}
	*f = timeFlag(duration)
	return nil
}

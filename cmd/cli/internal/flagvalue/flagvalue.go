// Package flagvalue holds the kinds of value that flags take. Each refuses a
// bad word with a message that says what to give instead.
package flagvalue

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// A value is a flag's kind, as help shows it, and how to read and write it.
type value struct {
	kind  string
	set   func(word string) error
	spell func() string
}

func (v value) Type() string          { return v.kind }
func (v value) Set(word string) error { return v.set(word) }
func (v value) String() string        { return v.spell() }

// required stores what parse reads. Help leaves out the zero value.
func required[T comparable](setting *T, kind string, parse func(word string) (T, error)) pflag.Value {
	var zero T
	return value{kind, func(word string) (err error) {
		*setting, err = parse(word)
		return err
	}, func() string {
		if *setting == zero {
			return ""
		}
		return fmt.Sprint(*setting)
	}}
}

// optional leaves a setting nil, for its default, unless the flag is given.
func optional[T any](setting **T, kind string, parse func(word string) (T, error)) pflag.Value {
	return value{kind, func(word string) error {
		parsed, err := parse(word)
		*setting = &parsed
		return err
	}, func() string {
		if *setting == nil {
			return ""
		}
		return fmt.Sprint(**setting)
	}}
}

// AddChoice adds a flag that takes one of a few words, and completes them.
func AddChoice[S ~string](command *cobra.Command, setting *S, name, usage string, choices ...S) {
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	command.Flags().Var(required(setting, "NAME", func(word string) (S, error) {
		if !slices.Contains(words, word) {
			return "", text.Unknown(name, word, words)
		}
		return S(word), nil
	}), name, usage)
	Complete(command, name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// Complete tells shells how to complete the value of a flag that the command has.
func Complete(command *cobra.Command, name string, complete cobra.CompletionFunc) {
	_ = command.RegisterFlagCompletionFunc(name, complete) // this fails only for a flag that does not exist
}

// Count takes a whole number from least to most.
func Count(setting *int, least, most int) pflag.Value {
	return required(setting, "N", between(least, most))
}

// OptionalCount is Count for a setting whose default is not 0.
func OptionalCount(setting **int, least, most int) pflag.Value {
	return optional(setting, "N", between(least, most))
}

func between(least, most int) func(word string) (int, error) {
	return func(word string) (int, error) {
		n, err := strconv.Atoi(word)
		if err != nil || n < least || n > most {
			return 0, fmt.Errorf("give a whole number from %d to %d", least, most)
		}
		return n, nil
	}
}

// OptionalShare takes a number from 0 to 1.
func OptionalShare(setting **float64) pflag.Value {
	return optional(setting, "SHARE", func(word string) (float64, error) {
		share, err := strconv.ParseFloat(word, 64)
		if err != nil || !(share >= 0 && share <= 1) {
			return 0, errors.New("give a number from 0 to 1")
		}
		return share, nil
	})
}

// OptionalAmount takes a number that is not negative.
func OptionalAmount(setting **float64) pflag.Value {
	return optional(setting, "NUMBER", func(word string) (float64, error) {
		amount, err := strconv.ParseFloat(word, 64)
		if err != nil || !(amount >= 0) || math.IsInf(amount, 0) {
			return 0, errors.New("give a number that is not negative")
		}
		return amount, nil
	})
}

// OptionalSwitch takes on or off.
func OptionalSwitch(setting **bool) pflag.Value {
	return optional(setting, "on|off", func(word string) (bool, error) {
		switch word {
		case "on", "true":
			return true, nil
		case "off", "false":
			return false, nil
		}
		return false, errors.New("give on or off")
	})
}

// OptionalSeed takes any seed.
func OptionalSeed(setting **games.Seed) pflag.Value {
	return optional(setting, "N", func(word string) (games.Seed, error) {
		n, err := strconv.ParseUint(word, 10, 64)
		if err != nil {
			return 0, fmt.Errorf("give a whole number from 0 to %d", uint64(math.MaxUint64))
		}
		return games.Seed(n), nil
	})
}

// Duration takes a positive length of time. A bare number counts seconds.
func Duration(setting *time.Duration) pflag.Value {
	return required(setting, "DURATION", func(word string) (time.Duration, error) {
		if _, err := strconv.ParseFloat(word, 64); err == nil {
			word += "s"
		}
		duration, err := time.ParseDuration(word)
		if err != nil || duration <= 0 {
			return 0, errors.New("give a length of time such as 30s, 5m or 1h30m")
		}
		return duration, nil
	})
}

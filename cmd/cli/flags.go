package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/contender/contender/cmd/cli/internal/flagvalue"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/rulefile"
)

// A flag that two commands share is defined once, so that it means one thing in both.

func (a *app) addCommonFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.BoolVar(&a.JSON, "json", false, "print the result as one JSON object")
	flags.BoolVarP(&a.Quiet, "quiet", "q", false, "print no progress or notes, only results, warnings and errors")
	flags.Var(flagvalue.OptionalSeed(&a.chosenSeed), "seed", "the seed of all luck (default: a new one, shown with the result)")
	flags.Var(flagvalue.Count(&a.workers, 0, limit.Workers), "workers", "threads to use; results do not depend on it (default: one per core)")
}

func (a *app) addRepeatsFlag(command *cobra.Command) {
	command.Flags().Var(flagvalue.Count(&a.repeats, 1, limit.Repeats), "repeats", "matches per pair of entrants (default: the game's)")
}

func (a *app) addTimeFlag(command *cobra.Command) {
	command.Flags().Var(flagvalue.Duration(&a.timeLimit), "time", "stop after this long, such as 30s or 5m, with the best so far")
}

func (a *app) addFieldFlag(command *cobra.Command, paths *[]string) {
	a.addFilesFlag(command, paths, "field", "a `FILE` of opponents, or - for standard input; several are pooled")
}

func addRequireFlag(command *cobra.Command, requirement *string) {
	command.Flags().StringVar(requirement, "require", "", "search only entries for which `EXPR` is true: comparisons of the game's traits, joined by and, or and not")
}

func addOutFlag(command *cobra.Command, path *string, usage string) {
	command.Flags().StringVar(path, "out", "", usage)
}

// resultFlags returns, as words, the flags given that shape a run's result,
// apart from those that the command to repeat it spells out for itself.
func resultFlags(command *cobra.Command) (words []string) {
	leftOut := append([]string{"out", "key", "time", "workers", "json", "quiet", "seed", "generations"}, load.RuleFlags...)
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

// repeatCommand returns the words that repeat a result. They spell the rules out, so that no
// rules file is needed, and pin a script. The arguments start with a command and a game.
func (a *app) repeatCommand(arguments []string, info games.Info, flags []string, seed games.Seed) []string {
	words := append([]string{a.Program}, arguments...)
	if file := info.Rules.GameFile.Name; file != "" {
		words[2] = file
	} else if script := info.Rules.Script; script != (games.Script{}) {
		words = append(words, "--rules", rulefile.Pin(script))
	} else if info.Rules.Set != "" {
		words = append(words, "--rules", info.Rules.Set)
	}
	for _, s := range info.Rules.Settings {
		words = append(words, "--set", s.Key+"="+s.Value)
	}
	return append(append(words, flags...), "--seed", fmt.Sprint(seed))
}

// addScheduleFlags adds --schedule, which takes one of the given schedules, and --scoring.
func addScheduleFlags(command *cobra.Command, schedule *tournament.Schedule, scoring *tournament.Scoring, schedules ...tournament.Schedule) {
	var names []string
	for _, s := range schedules {
		names = append(names, string(s))
	}
	flagvalue.AddChoice(command, schedule, "schedule", "the tournament's format: "+strings.Join(names, ", ")+" (default round-robin)", schedules...)
	flagvalue.AddChoice(command, scoring, "scoring", "standard, or aggressive to add a point per kill (default standard)", tournament.Standard, tournament.Aggressive)
}

func addGenerationsFlag(command *cobra.Command, generations *int, usage string) {
	command.Flags().Var(flagvalue.Count(generations, 1, limit.Generations), "generations", usage)
}

// takesPaths has wildcards expanded, where the shell does not do it, in a
// command's arguments from the first'th on.
func (a *app) takesPaths(command *cobra.Command, first int) *cobra.Command {
	if !a.expandsWildcards {
		return command
	}
	expand := func(args []string) []string {
		first := min(first, len(args))
		return slices.Concat(args[:first], flagvalue.ExpandWildcards(args[first:]))
	}
	check, run := command.Args, command.RunE
	command.Args = func(c *cobra.Command, args []string) error { return check(c, expand(args)) }
	command.RunE = func(c *cobra.Command, args []string) error { return run(c, expand(args)) }
	return command
}

// addFilesFlag adds a flag that may be given for each of several files, or with a wildcard.
func (a *app) addFilesFlag(command *cobra.Command, paths *[]string, name, usage string) {
	command.Flags().StringArrayVar(paths, name, nil, usage)
	if earlier := command.PreRun; a.expandsWildcards {
		command.PreRun = func(c *cobra.Command, args []string) {
			if *paths = flagvalue.ExpandWildcards(*paths); earlier != nil {
				earlier(c, args)
			}
		}
	}
}

package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/contender/contender/internal/text"
)

// Help lists the commands in the order in which they are added.
func init() { cobra.EnableCommandSorting = false }

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "contender",
		Short: "Evolve strong entries for strategy tournaments, and run the tournaments",
		Long:  "Evolve strong entries for strategy tournaments, and run the tournaments.\n\nGames (see \"contender help GAME\"):",
		Example: `  contender evolve sunburn
  contender evolve blotto --field last-year.csv
  contender tournament blotto entries.xlsx --out results.html
  contender experiment run sunburn-4.1`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetVersionTemplate("contender {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	a.addCommonFlags(root)
	root.AddCommand(
		a.evolveCommand(),
		a.resumeCommand(),
		a.plotCommand(),

		a.playCommand(),

		a.scoreCommand(),
		a.counterCommand(),
		a.solveCommand(),
		a.backtestCommand(),

		a.tournamentCommand(),
		a.rateCommand(),

		a.experimentCommand(),

		a.versionCommand(),
	)
	// A game's name is a help topic, and a slip anywhere else.
	for _, g := range catalogue {
		topic := g.helpTopic()
		topic.Hidden, topic.FParseErrWhitelist.UnknownFlags = true, true
		topic.RunE = func(*cobra.Command, []string) error {
			return misusef("the command comes first, as in 'contender evolve %[1]s'; 'contender help %[1]s' describes the game", g.name())
		}
		root.AddCommand(topic)
		root.Long += fmt.Sprintf("\n  %-11s %s", g.name(), topic.Short)
	}
	root.InitDefaultCompletionCmd()
	root.SetHelpCommand(helpCommand(root))
	checkUsage(root)
	return root
}

// checkUsage makes wrong arguments a usageError in a command and all below it.
// A command that only groups others asks for one of them, or names the nearest.
func checkUsage(command *cobra.Command) {
	if command.HasAvailableSubCommands() && !command.Runnable() {
		command.Args = func(c *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return unknownCommand(c, args[0])
		}
		// The mistyped command is the fault to report, not the flags meant for it.
		command.FParseErrWhitelist.UnknownFlags = true
		command.RunE = func(c *cobra.Command, _ []string) error {
			c.SetOut(c.ErrOrStderr())
			return errors.Join(c.Help(), misusef("no command given"))
		}
	}
	if check := command.Args; check != nil {
		command.Args = func(c *cobra.Command, args []string) error { return misuse(check(c, args)) }
	}
	for _, below := range command.Commands() {
		checkUsage(below)
	}
}

func unknownCommand(parent *cobra.Command, word string) error {
	var names []string
	for _, c := range parent.Commands() {
		if c.IsAvailableCommand() {
			names = append(names, c.Name())
		}
	}
	return text.Unknown("command", word, names)
}

func helpCommand(root *cobra.Command) *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND|GAME]",
		Short: "Explain a command, or a game's notation and parameters",
		RunE: func(_ *cobra.Command, args []string) error {
			topic, rest, err := root.Find(args)
			if err != nil || len(rest) > 0 && topic.HasSubCommands() {
				return misuse(unknownCommand(topic, rest[0]))
			}
			topic.InitDefaultHelpFlag()
			return topic.Help()
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			var names []cobra.Completion
			if parent, _, err := root.Find(args); err == nil {
				for _, c := range parent.Commands() {
					if !strings.HasPrefix(c.Name(), "_") {
						names = append(names, cobra.CompletionWithDesc(c.Name(), c.Short))
					}
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
	}
}

// arguments accepts one argument for each name, or more for a last name that ends in "...".
func arguments(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return misusef("missing %s", strings.Join(names[len(args):], " "))
		case len(args) > len(names) && (len(names) == 0 || !strings.HasSuffix(names[len(names)-1], "...")):
			return misusef("unexpected argument %s; put quotes around anything that holds spaces", text.Quote(args[len(names)]))
		}
		return nil
	}
}

func explainFlagError(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return misuse(err)
	}
	if word := unknown.GetSpecifiedShortnames(); word != "" && word[0] >= '0' && word[0] <= '9' {
		return misusef("%s was taken for a flag; put -- before an argument that starts with a minus", text.Quote("-"+word))
	}
	word := unknown.GetSpecifiedName()
	if unknown.GetSpecifiedShortnames() != "" {
		word = unknown.GetSpecifiedShortnames()
	}
	var names []string
	command.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if name, ok := text.Nearest(word, names); ok {
		return misusef("%w; did you mean --%s?", err, name)
	}
	return misuse(err)
}

package cli

import (
	"bufio"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/flagvalue"
	"github.com/contender/contender/internal/text"
)

// Help lists the commands in the order in which they are added.
func init() { cobra.EnableCommandSorting = false }

func (a *app) rootCommand() *cobra.Command {
	const purpose = "Evolve strong entries for strategy tournaments, and run the tournaments"
	root := &cobra.Command{
		Use:           a.Program,
		Short:         purpose,
		Long:          fmt.Sprintf("%s.\n\nGames (see \"%s help GAME\"):", purpose, a.Program),
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.Stdin)
	root.SetOut(flusher{a.Stdout})
	root.SetErr(a.Stderr)
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)
	a.addCommonFlags(root)
	addGroup(root, "Choose an entry", a.evolveCommand(), a.scoreCommand(), a.counterCommand(), a.solveCommand(), a.backtestCommand())
	addGroup(root, "Understand a game or a field", a.playCommand(), a.coachCommand(), a.analyseCommand())
	addGroup(root, "Run a contest", a.checkCommand(), a.tournamentCommand(), a.seasonCommand(), a.rateCommand())
	addGroup(root, "Study evolution", a.experimentCommand(), a.resumeCommand(), a.plotCommand())
	root.AddCommand(a.versionCommand())
	flagvalue.ShowGroups(root)
	for _, g := range a.games {
		topic := a.helpTopic(g)
		root.AddCommand(topic)
		root.Long += fmt.Sprintf("\n  %-11s %s", topic.Name(), topic.Short)
	}
	a.addExamples(root,
		example{breeds, "evolve {game} --field last-year.csv"},
		example{breeds, "evolve {game}"},
		example{anyGame, "tournament {game} entries.xlsx --out results.html"},
	)
	a.addBuiltinExample(root, "experiment run %s")
	a.prepareHelp(root)
	root.InitDefaultCompletionCmd()
	root.SetHelpCommand(helpCommand(root))
	checkUsage(root)
	return root
}

// addGroup adds commands that help lists under a title. It passes over any that are nil.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		if command != nil {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
}

// A flusher passes on at once what cobra prints. When the program is started by
// a double click on Windows, cobra prints a hint and exits without returning.
type flusher struct{ out *bufio.Writer }

func (f flusher) Write(p []byte) (int, error) {
	n, _ := f.out.Write(p) // Flush returns the same error
	return n, f.out.Flush()
}

// checkUsage makes wrong arguments a misuse in a command and all below it.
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
			return errors.Join(c.Help(), console.Misusef("no command given"))
		}
	}
	if check := command.Args; check != nil {
		command.Args = func(c *cobra.Command, args []string) error { return console.Misuse(check(c, args)) }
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
				return console.Misuse(unknownCommand(topic, rest[0]))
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
			return console.Misusef("missing %s", strings.Join(names[len(args):], " "))
		case len(args) > len(names) && (len(names) == 0 || !strings.HasSuffix(names[len(names)-1], "...")):
			return console.Misusef("unexpected argument %s; put quotes around anything that holds spaces", text.Quote(args[len(names)]))
		}
		return nil
	}
}

func explainFlagError(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return console.Misuse(err)
	}
	if word := unknown.GetSpecifiedShortnames(); word != "" && word[0] >= '0' && word[0] <= '9' {
		return console.Misusef("%s was taken for a flag; put -- before an argument that starts with a minus", text.Quote("-"+word))
	}
	word := unknown.GetSpecifiedName()
	if unknown.GetSpecifiedShortnames() != "" {
		word = unknown.GetSpecifiedShortnames()
	}
	var names []string
	command.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if name, ok := text.Nearest(word, names); ok {
		return console.Misusef("%w; did you mean --%s?", err, name)
	}
	return console.Misuse(err)
}

// release is set by the linker in release archives.
var release string

// version returns the release, or else the module version that "go install" recorded.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  " + a.Command("version"),
		Args:    arguments(),
		RunE: func(*cobra.Command, []string) error {
			result := struct {
				Version  string `json:"version"`
				Go       string `json:"go"`
				Platform string `json:"platform"`
			}{version(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
			if a.JSON {
				return printJSON(a, result)
			}
			a.Say("%s %s, built with %s for %s", a.Program, result.Version, result.Go, result.Platform)
			return nil
		},
	}
}

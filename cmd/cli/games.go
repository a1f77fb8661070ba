package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/experiments"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/text"
)

var catalogue []game

// A Game is a game as the command line uses it.
type Game = game

// A game is a games.Kind with its entry type hidden, and a method for each command that takes a GAME.
type game interface {
	name() string
	ruleSets() []string
	parameters() []games.Parameter
	helpTopic() *cobra.Command
	fittingRules(file *roster.File) (set string, ok bool)
	forExperiments() experiments.Game

	evolve(a *app, request evolveRequest) error
	resume(a *app, request resumeRequest) error

	play(a *app, request playRequest) error

	score(a *app, request scoreRequest) error
	counter(a *app, fields []string) error
	backtest(a *app, paths []string) error
	solve(a *app, request solveRequest) error

	tournament(a *app, request tournamentRequest) error
}

// bound implements game. Each command's file holds its method.
type bound[E any] struct{ kind games.Kind[E] }

// Bind prepares a game for Main.
func Bind[E any](kind games.Kind[E]) Game { return bound[E]{kind} }

func (g bound[E]) name() string                  { return g.kind.Name }
func (g bound[E]) ruleSets() []string            { return g.kind.RuleSets }
func (g bound[E]) parameters() []games.Parameter { return g.kind.Parameters }

func gameNames() []string {
	var names []string
	for _, g := range catalogue {
		names = append(names, g.name())
	}
	return names
}

func findGame(name string) (game, error) {
	for _, g := range catalogue {
		if strings.EqualFold(g.name(), name) {
			return g, nil
		}
	}
	return nil, text.Unknown("game", name, gameNames())
}

// forGame completes a command whose first argument is a GAME: it adds the rule
// flags and shell completion, and has run called with the other arguments.
func (a *app) forGame(command *cobra.Command, run func(g game, args []string) error) *cobra.Command {
	a.addRuleFlags(command)
	command.Long += "\n\nGAME is one of " + strings.Join(gameNames(), ", ") + `. "contender help GAME" gives its notation and parameters.`
	command.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return gameNames(), cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		g, err := findGame(args[0])
		if err != nil {
			return misuse(err)
		}
		return run(g, args[1:])
	}
	return command
}

// helpTopic returns what "contender help GAME" shows.
func (g bound[E]) helpTopic() *cobra.Command {
	topic := &cobra.Command{Use: g.kind.Name, Short: g.kind.Summary}
	topic.SetHelpFunc(func(c *cobra.Command, _ []string) {
		w := c.OutOrStdout()
		fmt.Fprintf(w, "%s\n\n", g.kind.Summary)
		if game, err := g.kind.Load(games.RuleChoice{}); err == nil {
			info, rng := game.Info, games.Seed(1).Rand()
			fmt.Fprintf(w, "An entry looks like this: %s\n", game.Format(game.Random(&rng)))
			if namer := game.PlayerNamer; namer != nil {
				fmt.Fprintf(w, "Entered by name: %s\n", strings.Join(namer.Players(), ", "))
			}
			fmt.Fprintf(w, "Two entrants play %s, and a tournament ranks by %s.\n", text.Count(info.Repeats, "match", "matches"), scoreName(info))
		}
		fmt.Fprintf(w, "Rule sets, for --rules, the default first: %s\n\n", strings.Join(g.kind.RuleSets, ", "))
		var rows [][]string
		for _, p := range g.kind.Parameters {
			rows = append(rows, []string{p.Key, p.Default, p.Help})
		}
		_ = text.WriteTable(w, []string{"--set", "default", "meaning"}, rows) // reported on exit
	})
	return topic
}

// scoreName says what a game ranks by, in its own word for points.
func scoreName(info games.Info) string { return arena.ScoreName(info, info.Ranking) }

package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/experiments"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// A Game is a [games.Kind] with its entry type hidden, so that different games
// fit in one program. [Bind] makes one.
type Game interface {
	describe() load.Kind
	sample(a *app) (sample, error)
	forExperiments() experiments.Game

	evolve(a *app, request evolveRequest) error
	resume(a *app, request resumeRequest) error
	play(a *app, request playRequest) error
	coach(a *app, manager string) error
	score(a *app, request scoreRequest) error
	counter(a *app, fields []string, requirement string) error
	backtest(a *app, request backtestRequest) error
	analyse(a *app, request analyseRequest) error
	solve(a *app, request solveRequest) error
	tournament(a *app, request tournamentRequest) error
	checkEntries(a *app, path string) error
	conform(a *app) (conformanceResult, error)
}

// Bind prepares a game for [Main]. [games.Define] and [games.DefinePlayOnly] make kinds.
func Bind[E any](kind games.Kind[E]) Game { return bound[E]{kind} }

// bound implements Game. Each command's file holds its method.
type bound[E any] struct{ kind games.Kind[E] }

func (g bound[E]) describe() load.Kind { return load.KindOf(g.kind) }

// checkNames refuses names that could not be typed, told apart or given to a folder.
func (a *app) checkNames() error {
	names := a.loader.Names()
	if len(names) == 0 {
		return errors.New("cli.Main needs at least one game")
	}
	for i, name := range append(names, a.Program) {
		if name == "" || name[0] == '-' || strings.ContainsFunc(name, unicode.IsSpace) || i < len(names) && strings.ContainsAny(name, `/\`) {
			return fmt.Errorf("cli.Main needs names of one word each, not %s", text.Quote(name))
		}
		if i < len(names) && slices.ContainsFunc(names[:i], func(earlier string) bool { return strings.EqualFold(earlier, name) }) {
			return fmt.Errorf("cli.Main was given two games named %s", text.Quote(name))
		}
	}
	return nil
}

// findGame returns one of the program's own games. It never reads a game file.
func (a *app) findGame(name string) (Game, error) {
	i, err := a.loader.Find(name)
	if err != nil {
		return nil, err
	}
	return a.games[i], nil
}

// forGame completes a command whose first argument is a GAME: it adds the rule
// flags and shell completion, and has run called with the other arguments.
func (a *app) forGame(command *cobra.Command, run func(g Game, args []string) error) *cobra.Command {
	a.forGames(command, a.loader.Names(), run)
	a.beforeHelp(command, func() {
		command.Long += "\nGAME may also be a .toml file that names a program, in any language, to play the matches."
	})
	return command
}

// forGames is forGame for a command whose help and completion offer only some games.
func (a *app) forGames(command *cobra.Command, names []string, run func(g Game, args []string) error) *cobra.Command {
	a.loader.AddRuleFlags(command)
	choice := "one of " + strings.Join(names, ", ")
	if len(names) == 1 {
		choice = names[0]
	}
	a.beforeHelp(command, func() {
		command.Long += fmt.Sprintf("\n\nGAME is %s. \"%s help GAME\" gives its notation and parameters.", choice, a.Program)
	})
	command.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return names, cobra.ShellCompDirectiveDefault // a file, once no name fits
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		g, err := a.typedGame(args[0])
		if err != nil {
			return err
		}
		return run(g, args[1:])
	}
	return command
}

package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/evolve"
	"github.com/contender/contender/experiments"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/rulefile"
)

type resumeRequest struct {
	folder      string
	rules       games.RuleChoice
	generations int
	gameFile    string
}

func (a *app) resumeCommand() *cobra.Command {
	var request resumeRequest
	command := &cobra.Command{
		Use:   "resume RUN",
		Short: "Carry on a stopped run, or extend a finished one",
		Long: `Carry on the run in a folder from its last checkpoint. The result and the files
are those of a run that was never stopped. A finished run prints its result again.
Given an experiment's folder, do the runs that it lacks.

A folder never starts a program. If the game is a game file's, name that with --game.`,
		Args:              arguments("RUN"),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("seed") {
				return console.Misusef("a run keeps the seed that it began with; leave out --seed")
			}
			a.warnIfUnlockable(args[0])
			if experiments.IsFolder(args[0]) {
				return a.resumeExperiment(args[0], request)
			}
			name, rules, err := evolve.GameOf(args[0])
			if err != nil {
				return err
			}
			request.folder, request.rules = args[0], rules
			g, err := a.resumedGame(name, request)
			if err != nil {
				return err
			}
			return g.resume(a, request)
		},
	}
	a.addExamples(command,
		example{breeds, "resume runs/{game}-7"},
		example{breeds, "resume runs/{game}-7 --generations 500 --time 1m"},
	)
	addGenerationsFlag(command, &request.generations, "generations that the whole run is to have (default: as it was begun)")
	command.Flags().StringVar(&request.gameFile, "game", "", "the game `FILE` that the run was begun with, if it was")
	a.addTimeFlag(command)
	return a.takesPaths(command, 0)
}

// resumedGame returns the game that a run names, or the game file that the user does.
func (a *app) resumedGame(name string, request resumeRequest) (Game, error) {
	if err := rulefile.CheckGameFileNamed(request.folder, request.rules.GameFile, request.gameFile); err != nil {
		return nil, console.Misuse(err)
	} else if request.gameFile != "" {
		return a.readGameFile(request.gameFile)
	}
	g, err := a.findGame(name)
	if err != nil {
		return nil, fmt.Errorf("%s must be resumed by the program that began it: %w", request.folder, err)
	}
	return g, nil
}

// resumeCommandLine returns the command that carries on the work in a folder.
func (a *app) resumeCommandLine(folder string) string {
	if a.gameFile != "" {
		return a.Command("resume", folder, "--game", a.gameFile)
	}
	return a.Command("resume", folder)
}

func (g bound[E]) resume(a *app, request resumeRequest) error {
	game, err := load.Open(a.loader, g.kind, request.rules)
	if err != nil {
		return fmt.Errorf("cannot open the game that %s names: %w", filepath.Join(request.folder, "run.json"), err)
	}
	control, finish := a.control()
	result, err := evolve.Resume(a.ctx, game, request.folder, request.generations, control)
	finish()
	if err != nil {
		return a.explainStop(request.folder, err)
	}
	return a.printEvolved(newEvolveResult(game, request.folder, result), game.Info)
}

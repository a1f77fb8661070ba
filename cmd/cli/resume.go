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
)

type resumeRequest struct {
	folder      string
	rules       games.RuleChoice
	generations int
}

func (a *app) resumeCommand() *cobra.Command {
	var request resumeRequest
	command := &cobra.Command{
		Use:   "resume RUN",
		Short: "Carry on a stopped run, or extend a finished one",
		Long: `Carry on the run in a folder from its last checkpoint. The result and the files
are those of a run that was never stopped. A finished run prints its result again.
Given an experiment's folder, do the runs that it lacks.`,
		Args:              arguments("RUN"),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("seed") {
				return console.Misusef("a run keeps the seed that it began with; leave out --seed")
			}
			a.warnIfUnlockable(args[0])
			if experiments.IsFolder(args[0]) {
				return a.resumeExperiment(args[0], request.generations)
			}
			name, rules, err := evolve.GameOf(args[0])
			if err != nil {
				return err
			}
			g, err := a.findGame(name)
			if err != nil {
				return fmt.Errorf("%s must be resumed by the program that began it: %w", args[0], err)
			}
			request.folder, request.rules = args[0], rules
			return g.resume(a, request)
		},
	}
	a.addExamples(command,
		example{breeds, "resume runs/{game}-7"},
		example{breeds, "resume runs/{game}-7 --generations 500 --time 1m"},
	)
	addGenerationsFlag(command, &request.generations, "generations that the whole run is to have (default: as it was begun)")
	a.addTimeFlag(command)
	return a.takesPaths(command, 0)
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

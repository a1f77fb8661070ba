package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/flagvalue"
	"github.com/contender/contender/experiments"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/program"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

func (g bound[E]) forExperiments() experiments.Game { return experiments.NewGame(g.kind) }

func (a *app) experimentGames() []experiments.Game {
	var list []experiments.Game
	for _, g := range a.games {
		list = append(list, g.forExperiments())
	}
	return list
}

// builtins returns the built-in experiments that are about the program's games.
func (a *app) builtins() []experiments.Builtin {
	return slices.DeleteFunc(experiments.Builtins(), func(b experiments.Builtin) bool { return !slices.Contains(a.loader.Names(), b.Game) })
}

// addBuiltinExample gives a command a last example, in which %s is a built-in experiment, if there is one.
func (a *app) addBuiltinExample(command *cobra.Command, line string) {
	a.beforeHelp(command, func() {
		if list := a.builtins(); len(list) > 0 {
			command.Example = strings.TrimPrefix(command.Example+"\n  "+a.Program+" "+fmt.Sprintf(line, list[0].Name), "\n")
		}
	})
}

const starterQuestion = "What does a larger population change?"

// starterExperiment is the format of a whole experiment file, given a game and a question.
const starterExperiment = `# Each value in the sweep is an arm. Each arm is evolved "runs" times, and the arms are compared.
game = %q
question = %q
runs = 10
generations = 20

[sweep]
population = [20, 80]
`

func (a *app) experimentCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "experiment",
		Short: "Run evolution many times over, and check claims against the results",
		Long: `An experiment is a TOML file: a game, the arms to compare, what to measure and
the claims to check. To write one, change a file that show prints.`,
	}
	a.addExamples(command, example{breeds, "experiment show {game} > mine.toml"}, example{anyGame, "experiment run mine.toml"}, example{anyGame, "experiment list"})
	a.addBuiltinExample(command, "experiment run %s")
	command.AddCommand(a.experimentListCommand(), a.experimentShowCommand(), a.experimentRunCommand(), a.experimentMergeCommand())
	return command
}

func (a *app) experimentListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the built-in experiments",
		Example: "  " + a.Command("experiment", "list"),
		Args:    arguments(),
		RunE: func(*cobra.Command, []string) error {
			list := a.builtins()
			if a.JSON {
				return printJSON(a, struct {
					Experiments []experiments.Builtin `json:"experiments"`
				}{list})
			}
			if len(list) == 0 {
				a.Say("There are no built-in experiments. '%s' prints a file to start from.", a.Command("experiment", "show", "GAME"))
				return nil
			}
			var rows [][]string
			for _, builtin := range list {
				rows = append(rows, []string{builtin.Name, builtin.Question})
			}
			a.Table([]string{"name", "question"}, rows)
			return nil
		},
	}
}

// completeBuiltin offers the built-in experiments as a command's one argument.
func (a *app) completeBuiltin(directive cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		for _, builtin := range a.builtins() {
			names = append(names, cobra.CompletionWithDesc(builtin.Name, builtin.Question))
		}
		return names, directive
	}
}

func (a *app) experimentShowCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "show NAME|GAME",
		Short:             "Print a built-in experiment's file, or a plain one for a game, as a starting point",
		Args:              arguments("NAME|GAME"),
		ValidArgsFunction: a.completeBuiltin(cobra.ShellCompDirectiveNoFileComp),
		RunE: func(_ *cobra.Command, args []string) error {
			builtin, err := a.findBuiltin(args[0])
			if g, notGame := a.typedGame(args[0]); notGame == nil {
				name := cmp.Or(filepath.ToSlash(a.gameFile), g.describe().Name)
				builtin = experiments.Builtin{Name: name, Game: name, Question: starterQuestion, Text: fmt.Sprintf(starterExperiment, name, starterQuestion)}
			} else if program.NamesFile(args[0]) {
				return notGame
			} else if err != nil {
				return err
			}
			if a.JSON {
				return printJSON(a, struct {
					experiments.Builtin
					File string `json:"file"`
				}{builtin, builtin.Text})
			}
			_, err = io.WriteString(a.Stdout, builtin.Text)
			return err
		},
	}
	a.addExamples(command, example{breeds, "experiment show {game} > mine.toml"})
	a.addBuiltinExample(command, "experiment show %s > mine.toml")
	return command
}

// findBuiltin is experiments.FindBuiltin among the program's own.
func (a *app) findBuiltin(name string) (experiments.Builtin, error) {
	var names []string
	for _, builtin := range a.builtins() {
		names = append(names, builtin.Name)
	}
	if len(names) == len(experiments.Builtins()) || slices.Contains(names, name) {
		return experiments.FindBuiltin(name)
	}
	return experiments.Builtin{}, text.Unknown("experiment", name, names)
}

func (a *app) experimentRunCommand() *cobra.Command {
	var opts experiments.Options
	var out folderOut
	command := &cobra.Command{
		Use:   "run NAME|FILE",
		Short: "Run an experiment, and write its tables, charts and report",
		Long: `Run a built-in experiment, or a file (- for standard input). The folder gets tidy
CSV, charts and report.html. Each run is saved as it finishes, so the same command
carries on after an interruption, and a larger --runs adds to the runs in --out.`,
		Args:              arguments("NAME|FILE"),
		ValidArgsFunction: a.completeBuiltin(cobra.ShellCompDirectiveDefault),
		RunE:              func(_ *cobra.Command, args []string) error { return a.runExperiment(args[0], out, opts) },
	}
	a.addExamples(command,
		example{anyGame, "experiment run mine.toml --runs 100 --out results"},
		example{anyGame, "experiment run mine.toml --runs 1000 --shard 3/8 --out shards/3"},
	)
	a.addBuiltinExample(command, "experiment run %s")
	flags := command.Flags()
	flags.Var(flagvalue.Count(&opts.Runs, 1, limit.Runs), "runs", "runs per arm (default: the file's)")
	flags.Func("shard", "do only share `I/N` of the runs, from 1/N to N/N, for merge to join", func(word string) (err error) {
		opts.Shard, err = experiments.ParseShard(word)
		return err
	})
	flags.BoolVar(&opts.Strict, "strict", false, "make an invalid row an error")
	a.addTimeFlag(command)
	out.addFlag(command)
	command.SetFlagErrorFunc(explainExperimentFlag)
	return a.takesPaths(command, 0)
}

// explainExperimentFlag sends someone who tries a flag of evolve's to the experiment's file.
func explainExperimentFlag(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	evolve, _, _ := command.Root().Find([]string{"evolve"})
	if ok && evolve.Flags().Lookup(unknown.GetSpecifiedName()) != nil {
		return console.Misusef("%w; an experiment's settings are in its file, and '%s experiment show NAME > mine.toml' gives one to change", err, command.Root().Name())
	}
	return explainFlagError(command, err)
}

func (a *app) runExperiment(name string, out folderOut, opts experiments.Options) error {
	if opts.Shard.Count > 1 && out.extension() != "" {
		return console.Misusef("a shard has no results of its own to write to a file; give --out a folder")
	}
	experiment, err := parallel.Await(a.ctx, func() (*experiments.Experiment, error) {
		if name == "-" {
			return experiments.Read("standard input", a.Stdin, a.experimentGames())
		}
		return experiments.OpenTrusted(name, a.experimentGames())
	})
	if err != nil {
		return err
	}
	if err := out.check(a, outdir.Folder{Kind: outdir.Experiment}, append(experiment.FieldFiles(), name)...); err != nil {
		return err
	}
	a.gameFile = experiment.GameFile()
	layouts, warnings := experiment.Notes()
	for _, layout := range layouts {
		a.Note("%s", layout)
	}
	for _, warning := range warnings {
		a.Warn("%s", warning)
	}
	if a.chosenSeed != nil {
		opts.Seed = new(a.seed())
	}
	opts.Command = func(seed games.Seed, runs int) string {
		command := a.Command("experiment", "run", name, "--seed", fmt.Sprint(seed), "--runs", fmt.Sprint(runs))
		if name == "-" {
			command += " < experiment.toml" // the folder's copy
		}
		return command
	}
	return a.conductExperiment(out, opts, experiment.Run)
}

func (a *app) resumeExperiment(folder string, request resumeRequest) error {
	if request.generations != 0 {
		return console.Misusef("an experiment's generations are set in its file; leave out --generations")
	}
	a.gameFile = request.gameFile
	return a.conductExperiment("", experiments.Options{GameFile: request.gameFile}, func(ctx context.Context, opts experiments.Options) (*experiments.Result, error) {
		return experiments.Resume(ctx, folder, a.experimentGames(), opts)
	})
}

func (a *app) experimentMergeCommand() *cobra.Command {
	var out folderOut
	command := &cobra.Command{
		Use:   "merge DIR...",
		Short: "Join an experiment's shards",
		Long: `Join the folders of all of an experiment's shards. The result is the same, file for
file, as that of one process. Missing, doubled, unfinished or mismatched shards are refused.`,
		Example: "  " + a.Program + " experiment merge shards/* --out results",
		Args:    arguments("DIR..."),
		RunE: func(_ *cobra.Command, args []string) error {
			if a.chosenSeed != nil {
				return console.Misusef("shards have their own seed; leave out --seed")
			}
			if err := out.check(a, outdir.Folder{Kind: outdir.Experiment}); err != nil {
				return err
			}
			return a.conductExperiment(out, experiments.Options{}, func(ctx context.Context, opts experiments.Options) (*experiments.Result, error) {
				return experiments.Merge(ctx, args, a.experimentGames(), opts)
			})
		},
	}
	out.addFlag(command)
	return a.takesPaths(command, 0)
}

// conductExperiment does some work on an experiment under a progress bar, and prints how it ended.
func (a *app) conductExperiment(out folderOut, opts experiments.Options, work func(context.Context, experiments.Options) (*experiments.Result, error)) error {
	progress, finish := a.Progress("running")
	opts.Folder, opts.Workers, opts.Progress = out.folder(), a.workers, progress
	ctx, cancel := a.timed(a.timeLimit)
	defer cancel()
	result, err := work(ctx, opts)
	finish()
	if stopped, ok := errors.AsType[*experiments.StoppedError](err); ok {
		if a.ctx.Err() != nil {
			stopped.Cause = errors.New("interrupted")
		} else if errors.Is(stopped.Cause, context.DeadlineExceeded) {
			stopped.Cause = errors.New("time is up")
		}
		return fmt.Errorf("%w; to go on, run: %s", stopped, a.resumeLine(stopped.Folder))
	} else if err != nil {
		return err
	}
	for i, note := range result.Notes {
		result.Notes[i] = console.AsFlags(note)
		a.Warn("%s", note)
	}
	if result.Skipped > 0 {
		a.Note("skipped %s already in %s", text.Count(result.Skipped, "finished run", "finished runs"), result.Folder)
	}
	if err := export(a, out, result.Folder, "runs.csv", result); err != nil {
		return err
	}
	if a.JSON {
		return printJSON(a, result)
	}
	a.printExperiment(result)
	return nil
}

func (a *app) printExperiment(result *experiments.Result) {
	runs := 0
	for _, arm := range result.Arms {
		runs += arm.Runs
	}
	a.Say("%s: %s, %s in %s; seed %d", result.Name, result.Game, text.Count(runs, "run", "runs"), text.Count(len(result.Arms), "arm", "arms"), result.Seed)
	if result.Shard != (experiments.Shard{}) {
		a.Say("Shard %s is finished, in %s. Join all %d with: %s experiment merge DIR...", result.Shard, result.Folder, result.Shard.Count, a.Program)
		return
	}
	a.Sections(result.Sections())
	a.Say("")
	a.Say("Tables and charts are beside the report, %s", filepath.Join(result.Folder, "report.html"))
}

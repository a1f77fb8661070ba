package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/contender/contender/experiments"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
)

func (g bound[E]) forExperiments() experiments.Game { return experiments.NewGame(g.kind) }

func experimentGames() []experiments.Game {
	var list []experiments.Game
	for _, g := range catalogue {
		list = append(list, g.forExperiments())
	}
	return list
}

func (a *app) experimentCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "experiment",
		Short: "Run evolution many times over, and check claims against the results",
		Long: `An experiment is a TOML file: a game, the arms to compare, what to measure and
the claims to check. Run a built-in one, or copy one and change it.`,
		Example: `  contender experiment list
  contender experiment run sunburn-4.1
  contender experiment show sunburn-4.1 > mine.toml`,
	}
	command.AddCommand(a.experimentListCommand(), a.experimentShowCommand(), a.experimentRunCommand(), a.experimentMergeCommand())
	return command
}

func (a *app) experimentListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the built-in experiments",
		Example: "  contender experiment list",
		Args:    arguments(),
		RunE: func(*cobra.Command, []string) error {
			list := experiments.Builtins()
			if a.json {
				return printJSON(a, struct {
					Experiments []experiments.Builtin `json:"experiments"`
				}{list})
			}
			var rows [][]string
			for _, builtin := range list {
				rows = append(rows, []string{builtin.Name, builtin.Question})
			}
			a.table([]string{"name", "question"}, rows)
			return nil
		},
	}
}

// completeBuiltin offers the built-in experiments as a command's one argument.
func completeBuiltin(directive cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		for _, builtin := range experiments.Builtins() {
			names = append(names, cobra.CompletionWithDesc(builtin.Name, builtin.Question))
		}
		return names, directive
	}
}

func (a *app) experimentShowCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "show NAME",
		Short:             "Print a built-in experiment's file, as a starting point",
		Example:           "  contender experiment show sunburn-4.7 > mine.toml",
		Args:              arguments("NAME"),
		ValidArgsFunction: completeBuiltin(cobra.ShellCompDirectiveNoFileComp),
		RunE: func(_ *cobra.Command, args []string) error {
			builtin, err := experiments.FindBuiltin(args[0])
			if err != nil {
				return err
			}
			if a.json {
				return printJSON(a, struct {
					experiments.Builtin
					File string `json:"file"`
				}{builtin, builtin.Text})
			}
			_, err = io.WriteString(a.stdout, builtin.Text)
			return err
		},
	}
}

func (a *app) experimentRunCommand() *cobra.Command {
	var opts experiments.Options
	var out runOut
	command := &cobra.Command{
		Use:   "run NAME|FILE",
		Short: "Run an experiment, and write its tables, charts and report",
		Long: `Run a built-in experiment, or a file (- for standard input). The folder gets tidy
CSV, charts and report.html. Each run is saved as it finishes, so the same command
carries on after an interruption, and a larger --runs adds to the runs in --out.`,
		Example: `  contender experiment run sunburn-4.1
  contender experiment run mine.toml --runs 100 --out results
  contender experiment run mine.toml --runs 1000 --shard 3/8 --out shards/3`,
		Args:              arguments("NAME|FILE"),
		ValidArgsFunction: completeBuiltin(cobra.ShellCompDirectiveDefault),
		RunE:              func(_ *cobra.Command, args []string) error { return a.runExperiment(args[0], out, opts) },
	}
	flags := command.Flags()
	flags.Var(count(&opts.Runs, 1, limit.Runs), "runs", "runs of each arm (default: the file's)")
	flags.Func("shard", "do only share `I/N` of the runs, from 1/N to N/N, for merge to join", func(word string) (err error) {
		opts.Shard, err = experiments.ParseShard(word)
		return err
	})
	flags.BoolVar(&opts.Strict, "strict", false, "make an invalid row an error")
	a.addTimeFlag(command)
	out.addFlag(command)
	command.SetFlagErrorFunc(explainExperimentFlag)
	return command
}

// explainExperimentFlag sends someone who tries a flag of evolve's to the experiment's file.
func explainExperimentFlag(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	evolve, _, _ := command.Root().Find([]string{"evolve"})
	if ok && evolve.Flags().Lookup(unknown.GetSpecifiedName()) != nil {
		return misusef("%w; an experiment's settings are in its file, and 'contender experiment show NAME > mine.toml' gives one to change", err)
	}
	return explainFlagError(command, err)
}

func (a *app) runExperiment(name string, out runOut, opts experiments.Options) (err error) {
	if opts.Shard.Count > 1 && out.extension() != "" {
		return misusef("a shard has no results of its own to write to a file; give --out a folder")
	}
	var experiment *experiments.Experiment
	if name == "-" {
		experiment, err = experiments.Read("standard input", a.stdin, experimentGames())
	} else {
		experiment, err = experiments.Open(name, experimentGames())
	}
	if err != nil {
		return err
	}
	if err := out.check(a, outdir.Folder{Kind: outdir.Experiment}, append(experiment.FieldFiles(), name)...); err != nil {
		return err
	}
	layouts, warnings := experiment.Notes()
	for _, layout := range layouts {
		a.note("%s", layout)
	}
	for _, warning := range warnings {
		a.warn("%s", asFlags(warning))
	}
	if a.seedFlag.known {
		opts.Seed = new(a.seed())
	}
	opts.Command = func(seed games.Seed, runs int) string {
		command := text.Command("contender", "experiment", "run", name, "--seed", fmt.Sprint(seed), "--runs", fmt.Sprint(runs))
		if name == "-" {
			command += " < experiment.toml" // the folder's copy
		}
		return command
	}
	return a.conductExperiment(out, opts, experiment.Run)
}

func (a *app) resumeExperiment(folder string, generations int) error {
	if generations != 0 {
		return misusef("an experiment's generations are set in its file; leave out --generations")
	}
	return a.conductExperiment("", experiments.Options{}, func(ctx context.Context, opts experiments.Options) (*experiments.Result, error) {
		return experiments.Resume(ctx, folder, experimentGames(), opts)
	})
}

func (a *app) experimentMergeCommand() *cobra.Command {
	var out runOut
	command := &cobra.Command{
		Use:   "merge DIR...",
		Short: "Join an experiment's shards",
		Long: `Join the folders of all of an experiment's shards. The result is the same, file for
file, as that of one process. Missing, doubled, unfinished or mismatched shards are refused.`,
		Example: "  contender experiment merge shards/* --out results",
		Args:    arguments("DIR..."),
		RunE: func(_ *cobra.Command, args []string) error {
			if a.seedFlag.known {
				return misusef("shards have their own seed; leave out --seed")
			}
			if err := out.check(a, outdir.Folder{Kind: outdir.Experiment}); err != nil {
				return err
			}
			return a.conductExperiment(out, experiments.Options{}, func(ctx context.Context, opts experiments.Options) (*experiments.Result, error) {
				return experiments.Merge(ctx, args, experimentGames(), opts)
			})
		},
	}
	out.addFlag(command)
	return command
}

// conductExperiment does some work on an experiment under a progress bar, and prints how it ended.
func (a *app) conductExperiment(out runOut, opts experiments.Options, work func(context.Context, experiments.Options) (*experiments.Result, error)) error {
	progress, finish := a.progress("running")
	opts.Folder, opts.Workers, opts.Progress = out.folder(), a.workers, progress
	ctx, cancel := a.timed()
	defer cancel()
	result, err := work(ctx, opts)
	finish()
	if stopped, ok := errors.AsType[*experiments.StoppedError](err); ok {
		if a.ctx.Err() != nil {
			stopped.Cause = errors.New("interrupted")
		} else if errors.Is(stopped.Cause, context.DeadlineExceeded) {
			stopped.Cause = errors.New("time is up")
		}
		return fmt.Errorf("%w\nTo go on: %s", stopped, text.Command("contender", "resume", stopped.Folder))
	} else if err != nil {
		return err
	}
	for _, note := range result.Notes {
		a.warn("%s", note)
	}
	if result.Skipped > 0 {
		a.note("skipped %s already in %s", text.Count(result.Skipped, "finished run", "finished runs"), result.Folder)
	}
	if err := export(a, out, result.Folder, "runs.csv", result); err != nil {
		return err
	}
	if a.json {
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
	a.say("%s: %s, %s in %s; seed %d", result.Name, result.Game, text.Count(runs, "run", "runs"), text.Count(len(result.Arms), "arm", "arms"), result.Seed)
	if result.Shard != (experiments.Shard{}) {
		a.say("Shard %s is finished, in %s. Join all %d with: contender experiment merge DIR...", result.Shard, result.Folder, result.Shard.Count)
		return
	}
	a.sections(result.Sections())
	a.say("")
	a.say("Tables and charts are beside the report, %s", filepath.Join(result.Folder, "report.html"))
}

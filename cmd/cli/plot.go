package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/flagvalue"
	"github.com/contender/contender/evolve"
	"github.com/contender/contender/experiments"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/plots"
)

func (a *app) plotCommand() *cobra.Command {
	var opts evolve.PlotOptions
	command := &cobra.Command{
		Use:   "plot RUN...",
		Short: "Draw a run's or an experiment's charts again, or compare several",
		Long: `Draw the charts and the report of a run or an experiment again, from the files in
its folder. Given several runs, or several experiments, draw charts and a report
that compare them. Runs that differ only in seed are drawn as their mean, with a
band.`,
		Args:              arguments("RUN..."),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(_ *cobra.Command, folders []string) error { return a.plot(folders, opts) },
	}
	a.addExamples(command,
		example{breeds, "plot runs/{game}-7 --format svg"},
		example{breeds, "plot runs/{game}-7 --out fitness.pdf"},
		example{breeds, "plot runs/{game}-7 runs/{game}-8 --out compared"},
	)
	flagvalue.AddChoice(command, &opts.Format, "format", "the charts' format: "+strings.Join(plots.Formats(), ", ")+" (default png)", plots.Formats()...)
	addOutFlag(command, &opts.Out, "a `PATH`: a folder for every chart, a .png, .svg or .pdf file for a run's fitness or an experiment's composition, or a .html file for the report "+
		"(default: the run's folder, or for several runs/comparison)")
	return a.takesPaths(command, 0)
}

func (a *app) plot(folders []string, opts evolve.PlotOptions) error {
	opts.Workers = a.workers
	if len(folders) > 1 && opts.Out == "" {
		opts.Out = filepath.Join("runs", "comparison")
	}
	for _, folder := range folders {
		if outdir.Solution.IsAt(folder) || outdir.Exists(filepath.Join(folder, outdir.AnalysisFile)) {
			return fmt.Errorf("%s is neither a run nor an experiment; for its main chart in another format, repeat its command with --out chart.pdf", folder)
		}
	}
	if opts.Out == "" || outdir.Same(opts.Out, folders[0]) {
		a.warnIfUnlockable(folders[0])
	}
	paths, err := a.draw(folders, opts)
	if err != nil {
		return err
	}
	if a.JSON {
		return printJSON(a, struct {
			Files []string `json:"files"`
		}{paths})
	}
	for _, path := range paths {
		a.Say("%s", path)
	}
	return nil
}

// draw hands folders to the package that filled them.
func (a *app) draw(folders []string, opts evolve.PlotOptions) ([]string, error) {
	opts.Context, opts.Warnings = a.ctx, new([]string)
	defer func() { a.warnAll(*opts.Warnings) }()
	if slices.ContainsFunc(folders, experiments.IsFolder) {
		return experiments.Plot(a.ctx, folders, a.experimentGames(), opts)
	}
	return evolve.Plot(folders, opts)
}

func (a *app) warnAll(warnings []string) {
	for _, warning := range warnings {
		a.Warn("%s", warning)
	}
}

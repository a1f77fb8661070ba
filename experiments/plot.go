package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/experiments/internal/report"
	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/experiments/internal/summary"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/plots"
)

// Plot draws the charts and the report of the finished experiment in a folder
// again or, given several folders, compares all their arms. It does for
// experiments what [evolve.Plot] does for runs, and returns the paths that it wrote.
func Plot(ctx context.Context, folders []string, known []Game, opts evolve.PlotOptions) (paths []string, err error) {
	defer parallel.Recover(&err)
	if len(folders) == 0 || len(folders) > 1 && opts.Out == "" {
		return nil, errors.New("give one experiment to plot, or several and a place for their comparison")
	}
	request := gallery.Request{Out: cmp.Or(opts.Out, folders[0]), Main: spec.CompositionChart, Format: opts.Format, Workers: opts.Workers, Context: ctx, Warnings: opts.Warnings}
	return request.Redraw(outdir.Experiment, folders, func() (page plots.Report, err error) {
		summaries := make([]*summary.Summary, len(folders))
		for i, path := range folders {
			if summaries[i], err = readSummary(ctx, path, known); err != nil {
				return page, err
			}
		}
		if len(summaries) > 1 {
			return report.Compare(summaries)
		}
		return report.Report{Summary: summaries[0]}.Page(), nil
	})
}

func readSummary(ctx context.Context, path string, known []Game) (*summary.Summary, error) {
	folder, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	if folder.Shard != (store.Shard{}) {
		return nil, fmt.Errorf("%s holds only %s; merge the shards first", path, folder.Shard.Describe())
	}
	if err := describeArms(folder, known); err != nil {
		return nil, err
	}
	return summary.Read(ctx, folder, nil)
}

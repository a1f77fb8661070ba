package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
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
	request := gallery.Request{Out: cmp.Or(opts.Out, folders[0]), Main: compositionChart, Format: opts.Format, Workers: opts.Workers}
	return request.Redraw(outdir.Experiment, folders, func() (report plots.Report, err error) {
		results := make([]*Result, len(folders))
		for i, path := range folders {
			if results[i], err = loadResult(ctx, path, known); err != nil {
				return report, err
			}
		}
		return reportOn(results)
	})
}

func loadResult(ctx context.Context, path string, known []Game) (*Result, error) {
	f, err := openStore(path, known)
	if err != nil {
		return nil, err
	}
	if f.Shard != (Shard{}) {
		return nil, fmt.Errorf("%s holds only %s; join the shards with 'contender experiment merge'", path, f.Shard.describe())
	}
	return f.gather(ctx, nil)
}

// reportOn returns one experiment's page, or the comparison of several.
func reportOn(results []*Result) (plots.Report, error) {
	first := results[0]
	if len(results) == 1 {
		return first.report(), nil
	}
	var facts []plots.Fact
	command := []string{"contender", "plot"}
	for _, r := range results {
		if r.Game != first.Game {
			return plots.Report{}, fmt.Errorf("%s is of %s and %s of %s, so they cannot be compared", first.Folder, first.Game, r.Folder, r.Game)
		}
		if r.store.axis() != first.store.axis() {
			return plots.Report{}, fmt.Errorf("only one of %s and %s has a budget, so their histories share no axis", first.Folder, r.Folder)
		}
		about := r.Name + ", " + text.Count(r.store.Runs, "run", "runs") + " an arm, seed " + strconv.FormatUint(uint64(r.Seed), 10)
		facts, command = append(facts, plots.Fact{Name: r.Folder, Value: about}), append(command, r.Folder)
	}
	joined := join(results)
	report := joined.report()
	report.Title = "Experiments compared"
	report.Summary = "The arms of " + text.Count(len(results), "experiment", "experiments") + ", on the measures that they share. " +
		"The tests take arms to be independent, which two with the same name and seed are not."
	report.Settings, report.Command = append(facts, joined.store.armFacts()...), text.Command(command...)
	return report, nil
}

// join makes one result of the arms of several, with the measures that all of
// them define alike and those of the first's charts that need no others.
func join(results []*Result) *Result {
	shared := results[0].store.columns()
	for _, r := range results[1:] {
		own := r.store.columns()
		shared = slices.DeleteFunc(shared, func(c column) bool { return !slices.Contains(own, c) })
	}
	unshared := func(c column) bool { return !slices.Contains(shared, c) }
	joined := &Result{store: &store{Experiment: new(Experiment)}}
	for _, c := range results[0].store.charts {
		if !slices.ContainsFunc(c.columns, unshared) {
			joined.store.charts = append(joined.store.charts, c)
		}
	}
	for _, r := range results {
		joined.store.Runs = max(joined.store.Runs, r.store.Runs)
		for _, t := range r.tallies {
			if t.name == soleArm {
				t.name = r.Folder
			} else {
				t.name = r.Folder + ": " + t.name
			}
			t.columns = slices.DeleteFunc(t.columns, unshared)
			joined.tallies, joined.store.arms = append(joined.tallies, t), append(joined.store.arms, t.arm)
		}
	}
	joined.conclude()
	return joined
}

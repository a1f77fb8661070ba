package evolve

import (
	"context"
	"errors"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/rundir"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/games/payoff"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
)

// This file holds what a run does only for an Options.Contest.

// fitContest checks the contest, and has the run report a portfolio whole.
func (o *Options[E]) fitContest() error {
	if o.Contest == nil {
		return nil
	}
	if o.Opponents == Population || o.Schedule != "" && o.Schedule != tournament.RoundRobin {
		return errors.New("a forecast contest is a round robin with the field, so it suits no other schedule or opponents")
	}
	if o.Contest.Portfolio > 0 {
		o.Finalists = new(o.Contest.Portfolio)
	}
	return o.Contest.Check(len(o.Field))
}

// assess returns the entries' outlook. With an error from ctx, it returns that of any contests that it had finished.
func (r *run[E]) assess(ctx context.Context, entries []E) (*outlook.Summary, error) {
	summary, err := outlook.Assess(ctx, r.game, entries, r.rules.Field.Entries, *r.contest, outlook.Options{Seed: r.Seed, Workers: r.Workers})
	if summary.Contests == 0 {
		return nil, err
	}
	return &summary, err
}

// prospects measures what a forecast's report shows.
func (r *run[E]) prospects(ctx context.Context, result *Result[E]) (*rundir.Prospects, error) {
	const mostThreats, mostMet = 5, 2000
	p, field := &rundir.Prospects{Summary: *result.Outlook}, r.rules.Field.Entries
	if profiler := r.game.Profiler; profiler != nil {
		byTrait, values := make([][]float64, len(result.Traits)), make([]float64, len(result.Traits))
		for _, entry := range field {
			profiler.Profile(entry, values)
			for t, value := range values {
				byTrait[t] = append(byTrait[t], value)
			}
		}
		for _, values := range byTrait {
			slices.Sort(values)
			at := func(percent int) float64 { return values[len(values)*percent/100] }
			p.Spreads = append(p.Spreads, [...]float64{at(10), at(25), at(50), at(75), at(90)})
		}
	}

	opts := arena.Options{Seed: r.seed("threats"), Repeats: r.Repeats, Workers: r.Workers}
	cost := arena.MatchCost(r.game, field, opts) * float64(r.Repeats)
	met := choose.Drawn(field, budget.Count(budget.Crosstable, cost, 20, mostMet), opts.Seed)
	leads, err := payoff.Between(ctx, r.game, []E{result.Best[0].Entry}, met, payoff.Options{Seed: opts.Seed, Repeats: r.Repeats, Workers: r.Workers, Value: r.game.Info.Ranking.Edge})
	if err != nil {
		return nil, err
	}
	var beaters []E
	for j, lead := range leads[0] {
		if lead < -search.Tolerance {
			beaters = append(beaters, met[j])
		}
	}
	p.Met, p.BeatenBy = len(met), len(beaters)
	rivals := search.NewEvaluator(r.game, r.game.Info.Ranking.Score, search.Even(met), opts)
	beaters, err = rivals.Race(ctx, beaters, budget.Rescreening, opts.Seed)
	p.Threats = formatAll(r.game, choose.Ideas(r.game, beaters, mostThreats))
	result.Matches += int64(len(met)*r.Repeats) + int64(rivals.Matches)
	return p, err
}

package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/tomlfile"
)

// A breedingArm evolves a population and measures it on the way.
type breedingArm[E any] struct {
	*variant[E]
	arm          *spec.Arm
	field, start int         // places among the fields, or -1
	metrics      []metric[E] // one for each of the arm's columns
	ancestors    []int       // the generations that measures look back to
	byOwnPoints  bool        // measures count a side's own points, since the game is not zero-sum
}

func newBreedingArm[E any](file *spec.File, a *spec.Arm, v *variant[E]) (b *breedingArm[E], err error) {
	b = &breedingArm[E]{variant: v, arm: a, field: -1, start: -1, byOwnPoints: v.game.Info.Ranking == games.ByPoints && !file.ByLead}
	if !v.game.Breeds {
		return nil, spec.At(file.Top, "game", fmt.Errorf("%s cannot evolve: %w", file.Game, games.ErrPlayOnly))
	}
	if a.Against != "" {
		if b.field, err = file.FindField(a.Against); err != nil {
			return nil, a.At("against", err)
		}
	}
	if a.Start != "" {
		if b.start, err = file.FindField(a.Start); err != nil {
			return nil, a.At("start", err)
		}
	}
	if a.Budget > 0 && *a.Settings.LocalSearch > 0 {
		return nil, a.At("local_search", errors.New("the matches of local search cannot all be counted, so it does not go with a budget"))
	}
	if err := b.checkSettings(); err != nil {
		return nil, err
	}
	// Ranking gladiators would cost far more than their own fights do.
	a.Settings.Unranked = a.Settings.Model.Uses("events") && !slices.ContainsFunc(file.Measures, (*spec.Measure).NeedsChampions)
	b.addStandardMetrics()
	for _, m := range file.Measures {
		if err := b.addMeasure(file, m); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// checkSettings fills in the arm's defaults. An error is placed on the last key
// without which it would not be the same.
func (b *breedingArm[E]) checkSettings() error {
	options := evolve.Options[E]{Settings: b.arm.Settings, Field: b.standIns(b.field), Start: b.standIns(b.start)}
	complete, failure := options.Complete(b.game)
	if failure == nil {
		b.arm.Settings = complete
		return nil
	}
	for i, pair := range slices.Backward(b.arm.Pairs) {
		var without spec.Setup
		if err := without.Fill(slices.Delete(slices.Clone(b.arm.Pairs), i, i+1)); err != nil {
			return err
		}
		options.Settings = without.Settings
		if _, err := options.Complete(b.game); err == nil || err.Error() != failure.Error() {
			return tomlfile.At(pair.Line, failure)
		}
	}
	return b.arm.At("start", failure)
}

// An evolution is one run under way. Metrics read it at each mark, a point at which the run is recorded.
type evolution[E any] struct {
	*breedingArm[E]
	ctx     context.Context
	seeds   seeds
	workers int

	// The latest generation that is within the run's span.
	now        evolve.Record
	played     bool // whether making it took any match
	population []E
	champions  []E
	past       map[int][]E // the generations in ancestors

	marks  []int64 // those still to record
	values []float64
	result *store.Record
}

func (b *breedingArm[E]) run(ctx context.Context, s seeds, workers int) (*store.Record, error) {
	ev := &evolution[E]{
		breedingArm: b, ctx: ctx, seeds: s, workers: workers,
		past: map[int][]E{}, marks: b.arm.Marks(), values: make([]float64, len(b.metrics)), result: new(store.Record),
	}
	for _, c := range b.arm.Columns {
		ev.result.Series = append(ev.result.Series, store.Series{Name: c.Name})
	}
	field, fieldErr := b.entries(ctx, b.field, s)
	start, failure := b.entries(ctx, b.start, s)
	if err := cmp.Or(fieldErr, failure); err != nil {
		return nil, err
	}
	options := evolve.Options[E]{Settings: b.arm.Settings, Field: field, Start: start}
	options.Seed, options.Workers = s.own.For("evolution"), workers
	options.Observe = func(next evolve.Record, population []E) bool {
		failure = ev.observe(next, population)
		return failure == nil && len(ev.marks) > 0
	}
	if _, err := evolve.Run(ctx, b.game, options); err != nil {
		return nil, err
	}
	if failure != nil {
		return nil, failure
	}
	if err := ev.recordBefore(math.MaxInt64); err != nil {
		return nil, err
	}
	ev.result.Champion = b.game.Format(ev.population[0])
	return ev.result, nil
}

// observe takes in a generation. Each mark is credited with the last generation
// that does not pass it, so no arm gains by overspending a budget.
func (ev *evolution[E]) observe(next evolve.Record, population []E) error {
	position := int64(next.Generation)
	if ev.arm.Budget > 0 {
		position = next.Matches
	}
	if next.Generation == 0 && ev.arm.Budget > 0 && position > ev.arm.Budget {
		return fmt.Errorf("the first population alone takes %d matches, over the budget of %d", position, ev.arm.Budget)
	}
	if err := ev.recordBefore(position); err != nil || len(ev.marks) == 0 {
		return err
	}
	ev.now, ev.played, ev.population = next, next.Matches > ev.now.Matches, population
	ev.champions = append(ev.champions, population[0])
	if slices.Contains(ev.ancestors, next.Generation) {
		ev.past[next.Generation] = population
	}
	return nil
}

// recordBefore measures the latest generation for each mark before a position.
func (ev *evolution[E]) recordBefore(position int64) error {
	for ; len(ev.marks) > 0 && ev.marks[0] < position && ev.ctx.Err() == nil; ev.marks = ev.marks[1:] {
		for i, c := range ev.arm.Columns {
			if ev.values[i] = math.NaN(); !c.Tracked && len(ev.marks) > 1 {
				continue
			}
			if ev.population != nil {
				var err error
				if ev.values[i], err = ev.metrics[i](ev); err != nil {
					return fmt.Errorf("measuring %s: %w", c.Name, err)
				}
			}
			ev.result.Series[i].Values = append(ev.result.Series[i].Values, store.NewNumber(ev.values[i]))
		}
	}
	return context.Cause(ev.ctx)
}

// seed returns the luck for one purpose in measuring the latest generation. All
// measures share it, which takes noise out of the differences between them.
func (ev *evolution[E]) seed(purpose string) games.Seed {
	return ev.seeds.own.For("measuring").For(purpose).Key(ev.now.Generation)
}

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

func newBreedingArm[E any](e *spec.File, a *spec.Arm, v *variant[E]) (b *breedingArm[E], err error) {
	b = &breedingArm[E]{variant: v, arm: a, field: -1, start: -1, byOwnPoints: v.game.Info.Ranking == games.ByPoints && !e.ByLead}
	if !v.game.Breeds {
		return nil, spec.At(e.Top, "game", fmt.Errorf("%s cannot evolve: %w", e.Game, games.ErrPlayOnly))
	}
	if a.Against != "" {
		if b.field, err = e.FindField(a.Against); err != nil {
			return nil, a.At("against", err)
		}
	}
	if a.Start != "" {
		if b.start, err = e.FindField(a.Start); err != nil {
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
	a.Settings.Unranked = a.Settings.Model == evolve.Gladiatorial && !slices.ContainsFunc(e.Measures, (*spec.Measure).NeedsChampions)
	b.addStandardMetrics()
	for _, m := range e.Measures {
		if err := b.addMeasure(e, m); err != nil {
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

// An evolution is one run under way.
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
	t := &evolution[E]{
		breedingArm: b, ctx: ctx, seeds: s, workers: workers,
		past: map[int][]E{}, marks: b.arm.Marks(), values: make([]float64, len(b.metrics)), result: new(store.Record),
	}
	for _, c := range b.arm.Columns {
		t.result.Series = append(t.result.Series, store.Series{Name: c.Name})
	}
	field, fieldErr := b.entries(ctx, b.field, s)
	start, failure := b.entries(ctx, b.start, s)
	if err := cmp.Or(fieldErr, failure); err != nil {
		return nil, err
	}
	options := evolve.Options[E]{Settings: b.arm.Settings, Field: field, Start: start}
	options.Seed, options.Workers = s.own.For("evolution"), workers
	options.Observe = func(next evolve.Record, population []E) bool {
		failure = t.observe(next, population)
		return failure == nil && len(t.marks) > 0
	}
	if _, err := evolve.Run(ctx, b.game, options); err != nil {
		return nil, err
	}
	if failure != nil {
		return nil, failure
	}
	if err := t.recordBefore(math.MaxInt64); err != nil {
		return nil, err
	}
	t.result.Champion = b.game.Format(t.population[0])
	return t.result, nil
}

// observe takes in a generation. Each mark is credited with the last generation
// that does not pass it, so no arm gains by overspending a budget.
func (t *evolution[E]) observe(next evolve.Record, population []E) error {
	position := int64(next.Generation)
	if t.arm.Budget > 0 {
		position = next.Matches
	}
	if next.Generation == 0 && t.arm.Budget > 0 && position > t.arm.Budget {
		return fmt.Errorf("the first population alone takes %d matches, over the budget of %d", position, t.arm.Budget)
	}
	if err := t.recordBefore(position); err != nil || len(t.marks) == 0 {
		return err
	}
	t.now, t.played, t.population = next, next.Matches > t.now.Matches, population
	t.champions = append(t.champions, population[0])
	if slices.Contains(t.ancestors, next.Generation) {
		t.past[next.Generation] = population
	}
	return nil
}

// recordBefore measures the latest generation for each mark before a position.
func (t *evolution[E]) recordBefore(position int64) error {
	for ; len(t.marks) > 0 && t.marks[0] < position && t.ctx.Err() == nil; t.marks = t.marks[1:] {
		for i, c := range t.arm.Columns {
			if t.values[i] = math.NaN(); !c.Tracked && len(t.marks) > 1 {
				continue
			}
			if t.population != nil {
				var err error
				if t.values[i], err = t.metrics[i](t); err != nil {
					return fmt.Errorf("measuring %s: %w", c.Name, err)
				}
			}
			t.result.Series[i].Values = append(t.result.Series[i].Values, store.NewNumber(t.values[i]))
		}
	}
	return context.Cause(t.ctx)
}

// seed returns the luck for one purpose in measuring the latest generation. All
// measures share it, which takes noise out of the differences between them.
func (t *evolution[E]) seed(purpose string) games.Seed {
	return t.seeds.own.For("measuring").For(purpose).Key(t.now.Generation)
}

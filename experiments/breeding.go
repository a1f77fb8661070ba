package experiments

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/tomlfile"
)

// A breedingLab evolves a population and measures it on the way.
type breedingLab[E any] struct {
	*world[E]
	arm          *arm
	field, start int        // places among the fields, or -1
	gauges       []gauge[E] // one for each of the arm's columns
	ancestors    []int      // the generations that measures look back to
}

func newBreedingLab[E any](e *Experiment, a *arm, w *world[E]) (l *breedingLab[E], err error) {
	l = &breedingLab[E]{world: w, arm: a, field: -1, start: -1}
	if a.field != "" {
		if l.field, err = e.findField(a.field); err != nil {
			return nil, a.at("against", err)
		}
	}
	if a.start != "" {
		if l.start, err = e.findField(a.start); err != nil {
			return nil, a.at("start", err)
		}
	}
	if a.budget > 0 && *a.settings.LocalSearch > 0 {
		return nil, a.at("local_search", errors.New("the matches of local search cannot all be counted, so it does not go with a budget"))
	}
	if err := l.checkSettings(); err != nil {
		return nil, err
	}
	// Ranking gladiators would cost far more than their own fights do.
	a.settings.Unranked = a.settings.Model == evolve.Gladiatorial && !slices.ContainsFunc(e.measures, (*measure).needsRanking)
	l.addStandardGauges()
	for _, m := range e.measures {
		if err := l.addMeasure(e, m); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// checkSettings fills in the arm's defaults. An error is placed on the last key
// without which it would not be the same.
func (l *breedingLab[E]) checkSettings() error {
	options := l.options(seeds{})
	complete, failure := options.Complete(l.game)
	if failure == nil {
		l.arm.settings = complete
		return nil
	}
	for i, pair := range slices.Backward(l.arm.pairs) {
		var without setup
		if err := without.fill(slices.Delete(slices.Clone(l.arm.pairs), i, i+1)); err != nil {
			return err
		}
		options.Settings = without.settings
		if _, err := options.Complete(l.game); err == nil || err.Error() != failure.Error() {
			return tomlfile.At(pair.Line, failure)
		}
	}
	return l.arm.at("start", failure)
}

func (l *breedingLab[E]) options(s seeds) evolve.Options[E] {
	options := evolve.Options[E]{Settings: l.arm.settings}
	options.Seed = s.own.For("evolution")
	if l.field >= 0 {
		options.Field = l.entries(l.field, s)
	}
	if l.start >= 0 {
		options.Start = l.entries(l.start, s)
	}
	return options
}

// A trial is one run under way.
type trial[E any] struct {
	*breedingLab[E]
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
	result *record
}

func (l *breedingLab[E]) run(ctx context.Context, s seeds, workers int) (*record, error) {
	t := &trial[E]{
		breedingLab: l, ctx: ctx, seeds: s, workers: workers,
		past: map[int][]E{}, marks: l.arm.marks(), values: make([]float64, len(l.gauges)), result: new(record),
	}
	for _, c := range l.arm.columns {
		t.result.Series = append(t.result.Series, series{Name: c.name})
	}
	options := l.options(s)
	options.Workers = workers
	var failure error
	options.Observe = func(next evolve.Record, population []E) bool {
		failure = t.observe(next, population)
		return failure == nil && len(t.marks) > 0
	}
	if _, err := evolve.Run(ctx, l.game, options); err != nil {
		return nil, err
	}
	if failure != nil {
		return nil, failure
	}
	if err := t.recordBefore(math.MaxInt64); err != nil {
		return nil, err
	}
	t.result.Champion = l.game.Format(t.population[0])
	return t.result, nil
}

// observe takes in a generation. Each mark is credited with the last generation
// that does not pass it, so no arm gains by overspending a budget.
func (t *trial[E]) observe(next evolve.Record, population []E) error {
	position := int64(next.Generation)
	if t.arm.budget > 0 {
		position = next.Matches
	}
	if next.Generation == 0 && t.arm.budget > 0 && position > t.arm.budget {
		return fmt.Errorf("the first population alone takes %d matches, over the budget of %d", position, t.arm.budget)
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
func (t *trial[E]) recordBefore(position int64) error {
	for ; len(t.marks) > 0 && t.marks[0] < position; t.marks = t.marks[1:] {
		for i, c := range t.arm.columns {
			if t.values[i] = math.NaN(); !c.tracked && len(t.marks) > 1 {
				continue
			}
			if t.population != nil {
				var err error
				if t.values[i], err = t.gauges[i](t); err != nil {
					return fmt.Errorf("measuring %s: %w", c.name, err)
				}
			}
			t.result.Series[i].Values = append(t.result.Series[i].Values, newNumber(t.values[i]))
		}
	}
	return context.Cause(t.ctx)
}

// seed returns the luck for one purpose in measuring the latest generation. All
// measures share it, which takes noise out of the differences between them.
func (t *trial[E]) seed(purpose string) games.Seed {
	return t.seeds.own.For("measuring").For(purpose).Key(t.now.Generation)
}

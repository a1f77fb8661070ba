package runner

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

// A metric takes one number from a run's latest generation, or NaN if it has none to give.
type metric[E any] func(ev *evolution[E]) (float64, error)

func (b *breedingArm[E]) add(c spec.Column, measure metric[E]) {
	if c.IsShare() && !c.Domain.Bounded {
		c.Domain = spec.Share
	}
	b.arm.Columns, b.metrics = append(b.arm.Columns, c), append(b.metrics, measure)
}

func (b *breedingArm[E]) traits() []games.Trait {
	if profiler := b.game.Profiler; profiler != nil {
		return profiler.Traits()
	}
	return nil
}

// addStandardMetrics adds what every run reports: the game's traits, then evolution's own figures.
func (b *breedingArm[E]) addStandardMetrics() {
	for i, trait := range b.traits() {
		b.add(spec.Column{Name: trait.Name, Unit: trait.Unit, About: "the population's mean", Part: trait.Part, Unsigned: trait.Part, Tracked: true},
			func(ev *evolution[E]) (float64, error) { return ev.now.TraitMeans[i], nil })
	}
	standard := func(name, unit, about string, of func(ev *evolution[E]) float64) {
		if !slices.Contains(spec.ColumnNames(b.arm.Columns), name) {
			b.add(spec.Column{Name: name, Unit: unit, About: about, Unsigned: name != "fitness", Tracked: true}, func(ev *evolution[E]) (float64, error) { return of(ev), nil })
		}
	}
	standard("diversity", "distance between entries", "how unlike two entries are, on average; from 1 up they are different ideas",
		func(ev *evolution[E]) float64 { return ev.now.Diversity })
	if b.arm.Settings.Schedule == "" { // a schedule's bouts are scored by who lives, not won or drawn
		standard("draws", "share of matches", "the share of the generation's matches that were drawn", func(ev *evolution[E]) float64 {
			if !ev.played {
				return math.NaN()
			}
			return ev.now.Drawn
		})
	}
	if !b.arm.Settings.Unranked {
		standard("fitness", "champion's fitness", "the champion's score in the tournament that chose it, luck included",
			func(ev *evolution[E]) float64 { return ev.now.Best })
	}
	standard("matches", "matches", "the matches played so far to select entries", func(ev *evolution[E]) float64 { return float64(ev.now.Matches) })
	if b.arm.Settings.Model.Uses("events") {
		standard("mating_events", "mating events", "the mating events so far", func(ev *evolution[E]) float64 { return float64(ev.now.Events) })
	}
}

func (b *breedingArm[E]) addMeasure(file *spec.File, m *spec.Measure) error {
	if slices.Contains(slices.Concat(spec.ColumnNames(b.arm.Columns), spec.KeyHeadings, file.SweptKeys), m.Name) {
		return spec.At(m.Table, "name", fmt.Errorf("the name %s is taken; choose another", text.Quote(m.Name)))
	}
	c := spec.Column{Name: m.Name, Unit: m.Unit, About: m.Describe(b.byOwnPoints), Unsigned: m.Kind == spec.KindDeviation, Tracked: m.Track}
	if m.GoesByRanking() && b.game.Info.Ranking == games.ByPoints && !b.byOwnPoints {
		c.About += " (in this folder by net points, which is not how the game ranks)"
	}
	var measure metric[E]
	var err error
	switch m.Kind {
	case spec.KindFormula:
		measure, err = b.formulaMetric(m, &c)
	case spec.KindMean, spec.KindDeviation:
		measure, err = b.populationMetric(m, &c)
	case spec.KindSetbacks, spec.KindCircles:
		measure, c.Domain = championsMetric[E](m), spec.Share
	default:
		measure, err = b.matchMetric(file, m, &c)
	}
	b.add(c, measure)
	return cmp.Or(err, b.lookBack(m))
}

// lookBack has runs keep the generation that a measure calls its ancestors.
func (b *breedingArm[E]) lookBack(m *spec.Measure) error {
	if !m.NeedsAncestors() {
		return nil
	}
	if last := b.arm.Settings.Generations; m.Generation > last {
		return spec.At(m.Table, "generation", fmt.Errorf("there is no generation %d in a run of %d", m.Generation, last))
	}
	b.ancestors = append(b.ancestors, m.Generation)
	return nil
}

// formulaMetric is tracked if all that it uses is.
func (b *breedingArm[E]) formulaMetric(m *spec.Measure, c *spec.Column) (metric[E], error) {
	f, err := b.arm.ParseFormula(m.Formula, b.arm.Columns)
	c.Domain, c.Tracked = f.Domain, !slices.ContainsFunc(f.Uses, func(i int) bool { return !b.arm.Columns[i].Tracked })
	return func(ev *evolution[E]) (float64, error) { return f.Of(ev.values), nil }, spec.At(m.Table, "formula", err)
}

// populationMetric leaves out the entries for which the formula has no value.
func (b *breedingArm[E]) populationMetric(m *spec.Measure, c *spec.Column) (metric[E], error) {
	traits := len(b.traits())
	f, err := b.arm.ParseFormula(m.Formula, b.arm.Columns[:traits])
	if c.Tracked = true; m.Kind == spec.KindMean {
		c.Domain = f.Domain
		c.Domain.Discrete = false
	}
	profiler := b.game.Profiler
	return func(ev *evolution[E]) (float64, error) {
		var sample stats.Sample
		values := make([]float64, traits)
		for _, entry := range ev.population {
			if ev.ctx.Err() != nil {
				return 0, context.Cause(ev.ctx)
			}
			if traits > 0 {
				profiler.Profile(entry, values)
			}
			sample.Add(f.Of(values))
		}
		switch {
		case sample.Count() == 0:
			return math.NaN(), nil
		case m.Kind == spec.KindDeviation:
			return stats.Round(sample.Deviation()), nil
		}
		return stats.Round(sample.Mean()), nil
	}, spec.At(m.Table, "formula", err)
}

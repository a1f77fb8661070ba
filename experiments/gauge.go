package experiments

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/experiments/internal/formula"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

// A gauge takes one number from a trial's latest generation, or NaN if it has none to give.
type gauge[E any] func(t *trial[E]) (float64, error)

func (l *breedingLab[E]) add(c column, g gauge[E]) {
	l.arm.columns, l.gauges = append(l.arm.columns, c), append(l.gauges, g)
}

func (l *breedingLab[E]) traits() []games.Trait {
	if profiler := l.game.Profiler; profiler != nil {
		return profiler.Traits()
	}
	return nil
}

// addStandardGauges adds what every run reports: the game's traits, then evolution's own figures.
func (l *breedingLab[E]) addStandardGauges() {
	for i, trait := range l.traits() {
		l.add(column{name: trait.Name, unit: trait.Unit, about: "the population's mean", part: trait.Part, unsigned: trait.Part, tracked: true},
			func(t *trial[E]) (float64, error) { return t.now.TraitMeans[i], nil })
	}
	standard := func(name, unit, about string, of func(t *trial[E]) float64) {
		if !slices.Contains(columnNames(l.arm.columns), name) {
			l.add(column{name: name, unit: unit, about: about, unsigned: name != "fitness", tracked: true}, func(t *trial[E]) (float64, error) { return of(t), nil })
		}
	}
	standard("diversity", "distance between entries", "how unlike two entries are, on average; from 1 up they are different ideas",
		func(t *trial[E]) float64 { return t.now.Diversity })
	if l.arm.settings.Schedule == "" { // a schedule's bouts are scored by who lives, not won or drawn
		standard("draws", "share of matches", "the share of the generation's matches that were drawn", func(t *trial[E]) float64 {
			if !t.played {
				return math.NaN()
			}
			return t.now.Drawn
		})
	}
	if !l.arm.settings.Unranked {
		standard("fitness", "champion's fitness", "the champion's score in the tournament that chose it, luck included",
			func(t *trial[E]) float64 { return t.now.Best })
	}
	standard("matches", "matches", "the matches played to select entries", func(t *trial[E]) float64 { return float64(t.now.Matches) })
	if l.arm.settings.Model == evolve.Gladiatorial {
		standard("mating_events", "mating events", "the mating events held", func(t *trial[E]) float64 { return float64(t.now.Events) })
	}
}

func (l *breedingLab[E]) addMeasure(e *Experiment, m *measure) error {
	if slices.Contains(slices.Concat(columnNames(l.arm.columns), keyHeadings, e.swept), m.name) {
		return at(m.table, "name", fmt.Errorf("the name %s is taken; choose another", text.Quote(m.name)))
	}
	c := column{name: m.name, unit: m.unit, about: m.describe(), unsigned: m.kind == kindDeviation, tracked: m.track}
	var g gauge[E]
	var err error
	switch m.kind {
	case kindFormula:
		g, c.tracked, err = l.formulaGauge(m)
	case kindMean, kindDeviation:
		g, err = l.populationGauge(m)
		c.tracked = true
	case kindSetbacks, kindCircles:
		g = championsGauge[E](m)
	default:
		g, err = l.contestGauge(e, m)
	}
	l.add(c, g)
	return cmp.Or(err, l.lookBack(m))
}

// lookBack has trials keep the generation that a measure calls its ancestors.
func (l *breedingLab[E]) lookBack(m *measure) error {
	if !m.needsAncestors() {
		return nil
	}
	if last := l.arm.settings.Generations; m.generation > last {
		return at(m.table, "generation", fmt.Errorf("there is no generation %d in a run of %d", m.generation, last))
	}
	l.ancestors = append(l.ancestors, m.generation)
	return nil
}

// formulaGauge is tracked if all that it uses is.
func (l *breedingLab[E]) formulaGauge(m *measure) (g gauge[E], tracked bool, err error) {
	f, err := formula.Parse(m.formula, columnNames(l.arm.columns))
	tracked = !slices.ContainsFunc(f.Uses, func(i int) bool { return !l.arm.columns[i].tracked })
	return func(t *trial[E]) (float64, error) { return f.Of(t.values), nil }, tracked, at(m.table, "formula", err)
}

// populationGauge leaves out the entries for which the formula has no value.
func (l *breedingLab[E]) populationGauge(m *measure) (gauge[E], error) {
	traits := len(l.traits())
	f, err := formula.Parse(m.formula, columnNames(l.arm.columns[:traits]))
	profiler := l.game.Profiler
	return func(t *trial[E]) (float64, error) {
		var sample stats.Sample
		values := make([]float64, traits)
		for _, entry := range t.population {
			if traits > 0 {
				profiler.Profile(entry, values)
			}
			sample.Add(f.Of(values))
		}
		switch {
		case sample.Count() == 0:
			return math.NaN(), nil
		case m.kind == kindDeviation:
			return stats.Round(sample.Deviation()), nil
		}
		return stats.Round(sample.Mean()), nil
	}, at(m.table, "formula", err)
}

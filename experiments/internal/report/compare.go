package report

import (
	"fmt"
	"slices"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/experiments/internal/summary"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// Compare returns the page that compares the arms of several experiments.
func Compare(summaries []*summary.Summary) (plots.Report, error) {
	first := summaries[0]
	var facts []plots.Fact
	for _, s := range summaries {
		if s.Game != first.Game {
			return plots.Report{}, fmt.Errorf("%s is of %s and %s of %s, so they cannot be compared", first.Path, first.Game, s.Path, s.Game)
		}
		if (Report{s}).axis() != (Report{first}).axis() {
			return plots.Report{}, fmt.Errorf("only one of %s and %s has a budget, so their histories share no axis", first.Path, s.Path)
		}
		facts = append(facts, plots.Fact{Name: s.Path, Value: fmt.Sprintf("%s, %s per arm, seed %d", s.Name, text.Count(s.Runs, "run", "runs"), s.Seed)})
	}
	joined := Report{join(summaries)}
	page := joined.Page()
	page.Title = "Experiments compared"
	page.Summary = "The arms of " + text.Count(len(summaries), "experiment", "experiments") + ", on the measures that they share. " +
		"The tests take arms to be independent, which two with the same name and seed are not."
	page.Settings = append(facts, joined.armFacts()...)
	return page, nil
}

// join makes one summary of the arms of several, with the measures that all of
// them define alike and those of the first's charts that need no others.
func join(summaries []*summary.Summary) *summary.Summary {
	shared := summaries[0].Columns()
	for _, s := range summaries[1:] {
		own := s.Columns()
		shared = slices.DeleteFunc(shared, func(c spec.Column) bool { return lacks(own, c) })
	}
	unshared := func(c spec.Column) bool { return lacks(shared, c) }
	joined := summary.New(&store.Folder{File: new(spec.File)})
	for _, c := range summaries[0].Charts {
		if !slices.ContainsFunc(c.Columns, unshared) {
			joined.Charts = append(joined.Charts, joinChart(*c, summaries))
		}
	}
	// Experiments with the same arms keep their grid, and the experiment is one more choice.
	alike := !slices.ContainsFunc(summaries, func(s *summary.Summary) bool {
		return !slices.EqualFunc(s.Arms, summaries[0].Arms, func(a, b *spec.Arm) bool { return slices.Equal(a.Choices, b.Choices) })
	})
	for _, s := range summaries {
		joined.Runs = max(joined.Runs, s.Runs)
		for _, t := range s.Tallies {
			if t.Name == spec.SoleArm {
				t.Name = s.Path
			} else {
				t.Name = s.Path + ": " + t.Name
			}
			if t.Choices = append(t.Choices, spec.Choice{Key: experimentKey, Value: s.Path}); !alike {
				t.Choices = []spec.Choice{{Key: spec.ArmKey, Value: t.Name}}
			}
			t.Columns = slices.DeleteFunc(t.Columns, unshared)
			joined.Tallies, joined.Arms = append(joined.Tallies, t), append(joined.Arms, t.Arm)
		}
	}
	joined.Conclude()
	return joined
}

// lacks reports whether no column is defined as c is. The ends of its range may depend on an arm's rules.
func lacks(columns []spec.Column, c spec.Column) bool {
	return !slices.ContainsFunc(columns, func(other spec.Column) bool {
		other.Domain.Low, other.Domain.High = c.Domain.Low, c.Domain.High
		return other == c
	})
}

// experimentKey is that of the choice among experiments that are compared.
const experimentKey = "experiment"

// joinChart returns a chart that chooses its arms in every experiment that has them.
func joinChart(c spec.Chart, summaries []*summary.Summary) *spec.Chart {
	c.Arms = nil
	before := 0
	for _, s := range summaries {
		places, _ := c.ArmsIn(s.File) // only the first need have them all
		for _, i := range places {
			c.Arms = append(c.Arms, before+i)
		}
		before += len(s.Arms)
	}
	return &c
}

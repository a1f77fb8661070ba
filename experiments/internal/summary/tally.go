package summary

import (
	"math"
	"slices"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/internal/formula"
	"github.com/contender/contender/internal/stats"
)

// A Tally sums up an arm's runs as they are read. It keeps only their last values one by one, for ranks and boxes.
type Tally struct {
	*spec.Arm
	Runs      int
	history   map[string][]stats.Bounded // by column: one for each mark if it is tracked, and otherwise only the last
	ends      map[string][]float64       // by column
	claimed   []stats.Sample             // by claim
	contested [][]float64                // by claim: the values, if it is about a difference
	First     *store.Record
	Champions []string // of the first runs
}

// ShownChampions is how many runs' entries a report shows.
const ShownChampions = 20

func newTally(a *spec.Arm, claims int) *Tally {
	t := &Tally{Arm: a, history: map[string][]stats.Bounded{}, ends: map[string][]float64{}, claimed: make([]stats.Sample, claims), contested: make([][]float64, claims)}
	marks := len(a.Marks())
	for _, c := range a.Columns {
		kept := 1
		if c.Tracked {
			kept = marks
		}
		// Only a share of runs, or the like, is given its range. Any other band would leap wherever the runs agree.
		if !c.Domain.Discrete {
			c.Domain = formula.Domain{}
		}
		t.history[c.Name] = slices.Repeat([]stats.Bounded{bounded(stats.Sample{}, c.Domain)}, kept)
	}
	return t
}

// add takes in a run's values, by column, and returns the last of each.
func (t *Tally) add(values [][]store.Number) (final []float64) {
	t.Runs++
	for c, column := range t.Columns {
		samples := t.history[column.Name]
		for i := range samples {
			samples[i].Add(store.ValueAt(values[c], i))
		}
		final = append(final, store.ValueAt(values[c], len(values[c])-1))
		t.ends[column.Name] = keep(t.ends[column.Name], store.ValueAt(values[c], len(samples)-1))
	}
	return final
}

// keep adds a value to a list, unless a [stats.Sample] would leave it out.
func keep(values []float64, x float64) []float64 {
	if math.Abs(x) <= stats.Largest {
		return append(values, x)
	}
	return values
}

// Ends returns the last value in a column of each run that has one.
func (t *Tally) Ends(name string) []float64 { return t.ends[name] }

// Final returns the values with which the runs ended in a column, if the arm has it.
func (t *Tally) Final(name string) stats.Bounded {
	if samples := t.history[name]; samples != nil {
		return samples[len(samples)-1]
	}
	return stats.Bounded{}
}

// History returns a column's values at each mark, if the arm has it.
func (t *Tally) History(name string) []stats.Bounded { return t.history[name] }

// Has reports whether the arm has a column.
func (t *Tally) Has(c spec.Column) bool { return t.history[c.Name] != nil }

func bounded(sample stats.Sample, domain formula.Domain) stats.Bounded {
	return stats.Bounded{Sample: sample, Range: stats.Range{Low: domain.Low, High: domain.High}}
}

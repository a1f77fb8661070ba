package summary

import (
	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/internal/stats"
)

// A Tally sums up an arm's runs as they are read, so that memory does not grow with them.
type Tally struct {
	*spec.Arm
	Runs      int
	places    map[string]int   // of the columns, by name
	history   [][]stats.Sample // by column: one for each mark if it is tracked, and otherwise only the last
	claimed   []stats.Sample   // by claim
	First     *store.Record
	Champions []string // of the first runs
}

// ShownChampions is how many runs' entries a report shows.
const ShownChampions = 20

func newTally(a *spec.Arm, claims int) *Tally {
	t := &Tally{Arm: a, places: map[string]int{}, claimed: make([]stats.Sample, claims)}
	marks := len(a.Marks())
	for i, c := range a.Columns {
		if t.places[c.Name] = i; c.Tracked {
			t.history = append(t.history, make([]stats.Sample, marks))
		} else {
			t.history = append(t.history, make([]stats.Sample, 1))
		}
	}
	return t
}

// Add takes in a run's values, by column, and returns the last of each.
func (t *Tally) add(values [][]store.Number) (final []float64) {
	t.Runs++
	for c, samples := range t.history {
		for i := range samples {
			samples[i].Add(store.ValueAt(values[c], i))
		}
		final = append(final, store.ValueAt(values[c], len(values[c])-1))
	}
	return final
}

// Final returns the values with which the runs ended in a column, if the arm has it.
func (t *Tally) Final(name string) stats.Sample {
	if samples := t.Samples(name); samples != nil {
		return samples[len(samples)-1]
	}
	return stats.Sample{}
}

func (t *Tally) Samples(name string) []stats.Sample {
	if c, ok := t.places[name]; ok {
		return t.history[c]
	}
	return nil
}

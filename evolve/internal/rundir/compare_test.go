package rundir

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/plots"
)

// runOf returns a run with a best fitness for each generation.
func runOf(seed games.Seed, change func(*Manifest), best ...float64) savedRun {
	s := savedRun{Manifest{
		Format: 1, Game: "g", Seed: seed, Settings: fmt.Appendf(nil, `{"seed": %d, "population": 4}`, seed),
		Command: []string{fmt.Sprint(seed)}, Inputs: []Input{{fmt.Sprint("copy", seed), "a"}}, Kept: []Input{{fieldFile, "a"}},
	}, new(Checkpoint)}
	if change != nil {
		change(&s.Manifest)
	}
	for _, x := range best {
		s.History = append(s.History, Record{Best: x})
	}
	return s
}

func spellFitness(runs ...savedRun) string {
	var spelled []string
	for _, s := range comparison([]string{"a", "b", "c", "d"}, runs).Sections[0].Figures[0].Chart.(plots.Panels)[0].(plots.Lines).Series {
		spelled = append(spelled, fmt.Sprintf("%s %v %s %.3f %.3f", s.Name, s.Y, s.Band, s.Low, s.High))
	}
	return strings.Join(spelled, "; ")
}

func TestSeedsAreDrawnAsOneBand(t *testing.T) {
	for want, runs := range map[string][]savedRun{
		"a and 1 other seed [2 5] range of two runs [1.000 NaN] [3.000 NaN]": {runOf(1, nil, 1, 5), runOf(2, nil, 3)},
		// Student's t for three values is 4.303, and these have a standard error of 1/√3.
		"a and 2 other seeds [2 4] 95% interval [-0.484 NaN] [4.484 NaN]; b [9]  [] []": {runOf(1, nil, 1, 3), runOf(1, nil, 9), runOf(2, nil, 2, 5), runOf(3, nil, 3)},
	} {
		if got := spellFitness(runs...); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestOnlySeedsMayDiffer(t *testing.T) {
	modelled := func(field, input string) func(*Manifest) {
		return func(m *Manifest) { m.FieldLabel, m.Kept[0].SHA256, m.Inputs[0].SHA256 = "a forecast", field, input }
	}
	for name, c := range map[string]struct {
		first, second func(*Manifest)
		groups        int
	}{
		"settings":           {nil, func(m *Manifest) { m.Settings = []byte(`{"seed": 2, "population": 6}`) }, 2},
		"game":               {nil, func(m *Manifest) { m.Game = "h" }, 2},
		"field":              {nil, func(m *Manifest) { m.Kept[0].SHA256 = "b" }, 2},
		"a modelled field":   {modelled("x", "a"), modelled("y", "a"), 1},
		"its model's inputs": {modelled("x", "a"), modelled("y", "b"), 2},
	} {
		if groups, _ := groupBySeed([]string{"a", "b"}, []savedRun{runOf(1, c.first), runOf(2, c.second)}); len(groups) != c.groups {
			t.Errorf("runs that differ in %s make %d groups, want %d", name, len(groups), c.groups)
		}
	}
}

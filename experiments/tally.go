package experiments

import (
	"context"

	"github.com/contender/contender/internal/stats"
)

// A tally sums up an arm's runs as they are read, so that memory does not grow with them.
type tally struct {
	*arm
	runs      int
	places    map[string]int   // of the columns, by name
	history   [][]stats.Sample // by column: one for each mark if it is tracked, and otherwise only the last
	claimed   []stats.Sample   // by claim
	first     *record
	champions []string // of the first runs
}

// shownChampions is how many runs' entries a report shows.
const shownChampions = 20

func newTally(a *arm, claims int) *tally {
	t := &tally{arm: a, places: map[string]int{}, claimed: make([]stats.Sample, claims)}
	marks := len(a.marks())
	for i, c := range a.columns {
		if t.places[c.name] = i; c.tracked {
			t.history = append(t.history, make([]stats.Sample, marks))
		} else {
			t.history = append(t.history, make([]stats.Sample, 1))
		}
	}
	return t
}

// add takes in a run's values, by column, and returns the last of each.
func (t *tally) add(values [][]number) (final []float64) {
	t.runs++
	for c, samples := range t.history {
		for i := range samples {
			samples[i].Add(valueAt(values[c], i))
		}
		final = append(final, valueAt(values[c], len(values[c])-1))
	}
	return final
}

// final returns the values with which the runs ended in a column, if the arm has it.
func (t *tally) final(name string) stats.Sample {
	if samples := t.samples(name); samples != nil {
		return samples[len(samples)-1]
	}
	return stats.Sample{}
}

func (t *tally) samples(name string) []stats.Sample {
	if c, ok := t.places[name]; ok {
		return t.history[c]
	}
	return nil
}

// gather reads the folder's runs in order, showing each to visit unless it is nil, and sums them up.
func (f *store) gather(ctx context.Context, visit func(job, *record) error) (*Result, error) {
	r := f.newResult()
	for _, j := range f.jobs() {
		record, err := f.loadFinished(j)
		if err == nil && visit != nil {
			err = visit(j, record)
		}
		if err != nil {
			return nil, err
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		r.add(j, record)
	}
	r.conclude()
	return r, nil
}

func (f *store) newResult() *Result {
	r := &Result{Name: f.name, Game: f.game, Seed: f.Seed, Folder: f.path, Shard: f.Shard, Claims: []Finding{}, Comparisons: []Comparison{}, store: f}
	for _, a := range f.arms {
		r.tallies = append(r.tallies, newTally(a, len(f.claims)))
	}
	return r
}

// conclude fills in what is exported, once every run has been added.
func (r *Result) conclude() {
	for _, t := range r.tallies {
		a := Arm{Name: t.name, Runs: t.runs, Final: map[string]Estimate{}}
		for _, c := range t.columns {
			if sample := t.final(c.name); sample.Count() > 0 {
				a.Final[c.name] = newEstimate(sample.Estimate(), sample.Count())
			}
		}
		r.Arms = append(r.Arms, a)
	}
	if r.Shard == (Shard{}) {
		r.compareArms()
		r.judgeClaims()
	}
}

func (r *Result) add(j job, record *record) {
	t := r.tallies[j.arm]
	if j.run == 0 {
		t.first = record
	}
	if record.Champion != "" && len(t.champions) < shownChampions {
		t.champions = append(t.champions, record.Champion)
	}
	final := t.add(record.arrange(t.columns))
	for i, c := range r.store.claims {
		if f, ok := c.formulas[j.arm]; ok {
			t.claimed[i].Add(float64(newNumber(f.Of(final))))
		}
	}
}

// columns returns those of all arms, each once, in order of first appearance.
func (e *Experiment) columns() []column {
	var all []column
	seen := map[string]bool{}
	for _, a := range e.arms {
		for _, c := range a.columns {
			if !seen[c.name] {
				all, seen[c.name] = append(all, c), true
			}
		}
	}
	return all
}

// compareArms tests each arm against every earlier one or, where there are
// many, against the first alone. Two studies may give one name to different things.
func (r *Result) compareArms() {
	const mostForAllPairs = 8
	for _, c := range r.store.columns() {
		var family []Comparison
		var p []float64
		for i, t := range r.tallies {
			rivals := r.tallies[:i]
			if len(r.tallies) > mostForAllPairs {
				rivals = rivals[:min(i, 1)]
			}
			for _, rival := range rivals {
				if a, b := t.final(c.name), rival.final(c.name); a.Count() > 0 && b.Count() > 0 && t.study == rival.study {
					d := stats.Compare(a, b)
					family = append(family, Comparison{c.name, t.name, rival.name, newEstimate(d.Estimate, min(a.Count(), b.Count())), d.Test, d.P, 0, effectOf(d)})
					p = append(p, d.P)
				}
			}
		}
		for i, adjusted := range stats.Holm(p) {
			family[i].AdjustedP = adjusted
		}
		r.Comparisons = append(r.Comparisons, family...)
	}
}

func effectOf(d stats.Difference) *float64 {
	if d.Test != stats.Welch {
		return nil
	}
	return &d.Effect
}

func (r *Result) judgeClaims() {
	for i, c := range r.store.claims {
		for _, arm := range c.arms {
			t := r.tallies[arm]
			finding := Finding{Claim: c.text, Source: c.credit, Arm: t.name, Versus: c.versus, Measure: c.measure, Wanted: c.wanted()}
			sample := t.claimed[i]
			measured, runs := sample.Estimate(), sample.Count()
			computed := t.study != "" // so that one run is enough
			if c.formulas[arm].Logical && !computed {
				measured = sample.Share()
			}
			if c.rival >= 0 {
				rival := r.tallies[c.rival]
				d := stats.Compare(sample, rival.claimed[i])
				measured, runs, computed = d.Estimate, min(runs, rival.claimed[i].Count()), computed && rival.study != ""
				finding.P, finding.Effect = &d.P, effectOf(d)
			}
			if runs == 0 {
				measured = stats.Estimate{}
			}
			measured.Firm = measured.Firm || computed && runs > 0
			finding.Measured, finding.Verdict = newEstimate(measured, runs), c.judge(measured)
			r.Claims = append(r.Claims, finding)
		}
	}
}

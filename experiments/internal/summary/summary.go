// Package summary sums up an experiment's finished runs, compares its arms and
// judges its claims. The terminal, JSON, CSV and report all take their figures from it.
package summary

import (
	"cmp"
	"context"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/internal/stats"
)

// A Summary is what the runs in a folder come to. A shard's has only the tallies.
type Summary struct {
	*store.Folder
	Tallies     []*Tally // one for each arm
	Comparisons []Comparison
	Findings    []Finding
}

// Read sums up a folder's runs in order, showing each to visit unless it is nil.
func Read(ctx context.Context, f *store.Folder, visit func(store.Job, *store.Record) error) (*Summary, error) {
	s := New(f)
	for _, j := range f.Jobs() {
		record, err := f.Load(j)
		if err == nil && visit != nil {
			err = visit(j, record)
		}
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return nil, err
		}
		s.Add(j, record)
	}
	if f.Shard == (store.Shard{}) {
		s.Conclude()
	}
	return s, nil
}

// New returns the summary of none of a folder's runs.
func New(f *store.Folder) *Summary {
	s := &Summary{Folder: f}
	for _, a := range f.Arms {
		s.Tallies = append(s.Tallies, newTally(a, len(f.Claims)))
	}
	return s
}

// Add takes in one run.
func (s *Summary) Add(j store.Job, record *store.Record) {
	t := s.Tallies[j.Arm]
	if j.Run == 0 {
		t.First = record
	}
	if record.Champion != "" && len(t.Champions) < ShownChampions {
		t.Champions = append(t.Champions, record.Champion)
	}
	final := t.add(record.Arrange(t.Columns))
	for i, c := range s.Claims {
		if f, ok := c.Formulas[j.Arm]; ok {
			x := float64(store.NewNumber(f.Of(final)))
			if t.claimed[i].Add(x); c.Rival >= 0 {
				t.contested[i] = keep(t.contested[i], x)
			}
		}
	}
}

// Conclude compares the arms and judges the claims, once every run has been added.
func (s *Summary) Conclude() {
	for _, c := range s.Columns() {
		s.Comparisons = append(s.Comparisons, s.compareArms(c)...)
	}
	for i, c := range s.Claims {
		for _, arm := range c.Arms {
			s.Findings = append(s.Findings, s.judge(i, arm))
		}
	}
}

// A Comparison tests one arm against another on one measure.
type Comparison struct {
	Measure, Arm, Versus string
	stats.Difference
	AdjustedP float64 // by Holm's method, among all comparisons on this measure
	// Ranks is nil where Test is none. AdjustedRankP is its P, adjusted likewise among the rank tests.
	Ranks         *stats.RankTest
	AdjustedRankP float64
}

// compareArms tests each arm against every earlier one or, where there are
// many, against the first alone. Two studies may give one name to different things.
func (s *Summary) compareArms(c spec.Column) (family []Comparison) {
	const mostForAllPairs = 8
	var p, rankP []float64
	for i, t := range s.Tallies {
		rivals := s.Tallies[:i]
		if len(s.Tallies) > mostForAllPairs {
			rivals = rivals[:min(i, 1)]
		}
		for _, rival := range rivals {
			if a, b := t.Final(c.Name), rival.Final(c.Name); a.Count() > 0 && b.Count() > 0 && t.Study == rival.Study {
				d, ranks := a.Compare(b), stats.CompareRanks(t.Ends(c.Name), rival.Ends(c.Name))
				family = append(family, Comparison{Measure: c.Name, Arm: t.Name, Versus: rival.Name, Difference: d, Ranks: ranks})
				p, rankP = append(p, d.P), append(rankP, cmp.Or(ranks, &stats.RankTest{P: 1}).P)
			}
		}
	}
	p, rankP = stats.Holm(p), stats.Holm(rankP)
	for i := range family {
		family[i].AdjustedP, family[i].AdjustedRankP = p[i], rankP[i]
	}
	return family
}

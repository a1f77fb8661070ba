package experiments

import (
	"cmp"
	"context"

	"github.com/contender/contender/experiments/internal/report"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/experiments/internal/summary"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
)

// A Result is what an experiment found. That of one shard among several has
// only the arms, measured over the shard's own runs.
type Result struct {
	Name   string     `json:"name"`
	Game   string     `json:"game"`
	Seed   games.Seed `json:"seed"`
	Folder string     `json:"folder"`
	Shard  Shard      `json:"shard,omitzero"`
	// Skipped counts the runs that the folder already had. Notes names those that
	// it had damaged, and warns if the charts cannot show some text rightly.
	Skipped int      `json:"skipped"`
	Notes   []string `json:"notes,omitempty"`

	Arms        []Arm        `json:"arms"`
	Claims      []Finding    `json:"claims"`
	Comparisons []Comparison `json:"comparisons"`

	summary *summary.Summary
}

// Sections returns the result for a terminal: the studies' findings, how the
// runs ended, and each claim with its verdict.
func (r *Result) Sections() []games.Section {
	if r.summary == nil {
		return nil
	}
	return report.Report{Summary: r.summary}.Sections()
}

// An Arm is how the runs of one arm ended.
type Arm struct {
	Name string `json:"name"`
	Runs int    `json:"runs"`
	// Final has each trait and measure by name, unless no run had a value for it.
	Final map[string]Estimate `json:"final"`
	// Settings has those in force by key, the sized ones included.
	Settings map[string]string `json:"settings"`
}

// An Estimate is a mean across runs, with its 95% interval. One run gives no
// interval, and Low and High are then the mean.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Runs counts those that had a value.
	Runs int `json:"runs"`
}

// String returns the estimate as "10.70 ± 0.31", or "0.10 (0.01 to 0.32)" if it is lopsided, to the precision that its interval warrants.
func (e Estimate) String() string {
	return report.Spell(stats.Estimate{Value: e.Mean, Low: e.Low, High: e.High, Count: e.Runs})
}

// A Comparison tests one arm against another on one measure.
type Comparison struct {
	Measure string `json:"measure"`
	Arm     string `json:"arm"`
	Versus  string `json:"versus"`
	// Difference is the arm's mean less the other's. Its Runs is the smaller arm's.
	Difference Estimate `json:"difference"`
	// Test is "welch"; or "fisher" for two shares of runs; or "permutation" if
	// neither arm varies; or "none" if one has a single run.
	Test string `json:"test"`
	// P is two-sided. AdjustedP is P by Holm's method among all comparisons on this measure.
	P         float64 `json:"p"`
	AdjustedP float64 `json:"adjusted_p"`
	// Effect is Hedges' g, which exists only under Welch's test.
	Effect *float64 `json:"effect"`
	// Ranks is nil if Test is "none".
	Ranks *RankTest `json:"ranks"`
}

// A RankTest is Mann and Whitney's test of one arm's runs against another's.
type RankTest struct {
	// U counts the pairs of runs in which the first arm's value is the greater,
	// and half of those that tie. Ahead is their share of all pairs: Vargha and Delaney's A.
	U     float64 `json:"u"`
	Ahead float64 `json:"ahead"`
	// P is two-sided. AdjustedP is as in a [Comparison]; in a [Finding] it is P.
	P         float64 `json:"p"`
	AdjustedP float64 `json:"adjusted_p"`
	// Exact is false if P is from the normal approximation.
	Exact bool `json:"exact"`
}

// A Finding is a claim beside what was measured in one arm.
type Finding struct {
	Claim   string `json:"claim"`
	Source  string `json:"source"`
	Arm     string `json:"arm"`
	Versus  string `json:"versus,omitempty"`
	Measure string `json:"measure"`
	// Wanted spells the claim's bounds, as "above 8".
	Wanted string `json:"wanted"`
	// Measured is the arm's mean, less that of Versus if there is one.
	Measured Estimate `json:"measured"`
	// P, Effect and Ranks are as in a [Comparison], and nil unless there is a Versus.
	P       *float64  `json:"p,omitempty"`
	Effect  *float64  `json:"effect,omitempty"`
	Ranks   *RankTest `json:"ranks,omitempty"`
	Verdict Verdict   `json:"verdict"`
	// Caveat says what weakens the evidence, as "7 of 10 runs have a value".
	Caveat string `json:"caveat,omitempty"`
}

// A Verdict is what the data say of a claim.
type Verdict string

// The verdicts.
const (
	Holds        = Verdict(summary.Holds)        // the whole 95% interval is within the claim's bounds
	DoesNotHold  = Verdict(summary.DoesNotHold)  // none of it is
	Inconclusive = Verdict(summary.Inconclusive) // part of it is, or too few runs have a value
)

// publish writes a finished folder's tables, charts and report, and returns its result.
func publish(ctx context.Context, folder *store.Folder, workers int, notes []string) (*Result, error) {
	s, err := report.Publish(ctx, folder, workers, &notes)
	if err != nil {
		return nil, err
	}
	r := newResult(s)
	r.Notes = notes
	return r, nil
}

func newResult(s *summary.Summary) *Result {
	r := &Result{Name: s.Name, Game: s.Game, Seed: s.Seed, Folder: s.Path, Shard: Shard(s.Shard), Claims: []Finding{}, Comparisons: []Comparison{}, summary: s}
	for _, t := range s.Tallies {
		arm := Arm{Name: t.Name, Runs: t.Runs, Final: map[string]Estimate{}, Settings: t.SettingsByKey()}
		for _, c := range t.Columns {
			if e := t.Final(c.Name).Estimate(); e.Count > 0 {
				arm.Final[c.Name] = newEstimate(e)
			}
		}
		r.Arms = append(r.Arms, arm)
	}
	for _, c := range s.Comparisons {
		r.Comparisons = append(r.Comparisons, Comparison{c.Measure, c.Arm, c.Versus, newEstimate(c.Estimate), c.Test, c.P, c.AdjustedP, c.Effect, newRankTest(c.Ranks, &c.AdjustedRankP)})
	}
	for _, f := range s.Findings {
		c := f.Claim
		r.Claims = append(r.Claims, Finding{c.Text, c.Source, f.Arm, c.Versus, c.Measure, c.Wanted(), newEstimate(f.Measured), f.P, f.Effect, newRankTest(f.Ranks, nil), Verdict(f.Verdict), f.Caveat})
	}
	return r
}

func newEstimate(e stats.Estimate) Estimate { return Estimate{e.Value, e.Low, e.High, e.Count} }

func newRankTest(t *stats.RankTest, adjustedP *float64) *RankTest {
	if t == nil {
		return nil
	}
	return &RankTest{t.U, t.Ahead, t.P, *cmp.Or(adjustedP, &t.P), t.Exact}
}

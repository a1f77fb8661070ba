package experiments

import (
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
	// Skipped counts the runs that the folder already had, and Notes names those that it had damaged.
	Skipped int      `json:"skipped"`
	Notes   []string `json:"notes,omitempty"`

	Arms        []Arm        `json:"arms"`
	Claims      []Finding    `json:"claims"`
	Comparisons []Comparison `json:"comparisons"`

	store   *store
	tallies []*tally // one for each arm
}

// An Arm is how the runs of one arm ended.
type Arm struct {
	Name string `json:"name"`
	Runs int    `json:"runs"`
	// Final has each trait and measure by name, unless no run had a value for it.
	Final map[string]Estimate `json:"final"`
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

func newEstimate(e stats.Estimate, runs int) Estimate { return Estimate{e.Value, e.Low, e.High, runs} }

// A Comparison tests one arm against another on one measure.
type Comparison struct {
	Measure string `json:"measure"`
	Arm     string `json:"arm"`
	Versus  string `json:"versus"`
	// Difference is the arm's mean less the other's. Its Runs is the smaller arm's.
	Difference Estimate `json:"difference"`
	// Test is "welch"; or "permutation" if neither arm varies; or "none" if one has a single run.
	Test string `json:"test"`
	// P is two-sided. AdjustedP is P by Holm's method among all comparisons on this measure.
	P         float64 `json:"p"`
	AdjustedP float64 `json:"adjusted_p"`
	// Effect is Hedges' g, which exists only under Welch's test.
	Effect *float64 `json:"effect"`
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
	// P and Effect are as in a [Comparison], and nil unless there is a Versus.
	P       *float64 `json:"p,omitempty"`
	Effect  *float64 `json:"effect,omitempty"`
	Verdict Verdict  `json:"verdict"`
}

package summary

import (
	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/internal/stats"
)

// A Verdict is what the data say of a claim.
type Verdict string

// The verdicts, which the package experiments explains.
const (
	Holds        Verdict = "holds"
	DoesNotHold  Verdict = "does not hold"
	Inconclusive Verdict = "inconclusive"
)

// A Finding is a claim beside what was measured in one arm.
type Finding struct {
	Claim    *spec.Claim
	Arm      string
	Measured stats.Estimate
	// P and Effect are those of the difference, and nil unless the claim is about one.
	P, Effect *float64
	Verdict   Verdict
}

func (s *Summary) judge(claim, arm int) Finding {
	c, t := s.Claims[claim], s.Tallies[arm]
	sample := t.claimed[claim]
	f := Finding{Claim: c, Arm: t.Name, Measured: sample.Estimate()}
	computed := t.Study != "" // so that one run is enough
	if c.Formulas[arm].Logical && !computed {
		f.Measured = sample.Share()
	}
	if c.Rival >= 0 {
		rival := s.Tallies[c.Rival]
		d := stats.Compare(sample, rival.claimed[claim])
		f.Measured, f.P, f.Effect, computed = d.Estimate, &d.P, d.Effect, computed && rival.Study != ""
	}
	if f.Measured.Count == 0 {
		f.Measured = stats.Estimate{}
	} else if computed {
		f.Measured.Firm = true
	}
	f.Verdict = verdict(c, f.Measured)
	return f
}

func verdict(c *spec.Claim, measured stats.Estimate) Verdict {
	switch {
	case !measured.Firm:
		return Inconclusive
	case measured.Low > c.Above && measured.High < c.Below:
		return Holds
	case measured.High <= c.Above || measured.Low >= c.Below:
		return DoesNotHold
	}
	return Inconclusive
}

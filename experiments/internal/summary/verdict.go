package summary

import (
	"fmt"
	"math"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/internal/formula"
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
	Ranks     *stats.RankTest // of the same two arms; it has no part in the verdict
	Verdict   Verdict
	// Caveat says what weakens the evidence, if anything does.
	Caveat string
}

func (s *Summary) judge(claim, arm int) Finding {
	c := s.Claims[claim]
	arms := []int{arm}
	if c.Rival >= 0 {
		arms = append(arms, c.Rival)
	}
	var samples []stats.Bounded
	var runs, missing int
	// Exact arms need one run. Settled ones are exact, or have enough runs for an interval of their own.
	exact, settled, mostlyMissing := true, true, false
	for _, i := range arms {
		t, domain := s.Tallies[i], c.Formulas[i].Domain
		if t.Exact {
			domain = formula.Domain{}
		}
		sample := bounded(t.claimed[claim], domain)
		samples, runs, missing = append(samples, sample), runs+t.Runs, missing+t.Runs-sample.Count()
		exact, settled = exact && t.Exact, settled && (t.Exact || sample.Estimate().Firm)
		mostlyMissing = mostlyMissing || 2*sample.Count() <= t.Runs
	}
	f := Finding{Claim: c, Arm: s.Tallies[arm].Name, Measured: samples[0].Estimate()}
	plain, test := samples[0].Sample.Estimate(), ""
	if c.Rival >= 0 {
		d := samples[0].Compare(samples[1])
		f.Measured, f.P, f.Effect, test = d.Estimate, &d.P, d.Effect, d.Test
		f.Ranks = stats.CompareRanks(s.Tallies[arm].contested[claim], s.Tallies[c.Rival].contested[claim])
		plain = stats.Compare(samples[0].Sample, samples[1].Sample).Estimate
	}
	evidence := f.Measured
	evidence.Firm = exact || evidence.Firm && settled
	// Arms that never vary may be enough to show which is ahead, yet too few to show by how much.
	if !evidence.Firm && f.Measured.Firm && test == stats.Permutation && *f.P < stats.Level {
		evidence.Firm = true
		evidence.Low, evidence.High = math.SmallestNonzeroFloat64, math.MaxFloat64
		if evidence.Value < 0 {
			evidence.Low, evidence.High = -evidence.High, -evidence.Low
		}
	}
	f.Verdict = verdict(c, evidence)
	switch {
	case f.Measured.Count == 0:
		f.Measured, f.Verdict, f.Caveat = stats.Estimate{}, Inconclusive, "an arm has no run with a value"
	case missing > 0:
		// The runs that have a value may be unlike the others.
		if f.Caveat = fmt.Sprintf("%d of %d runs have a value", runs-missing, runs); mostlyMissing {
			f.Verdict = Inconclusive
		}
	case f.Verdict == Inconclusive && !(f.Measured.Firm && settled):
		f.Caveat = "too few runs to judge"
	case !exact && f.Measured.Low == f.Measured.High:
		f.Caveat = "the same in every run"
	case f.Measured != plain && !c.Formulas[arm].Domain.Discrete:
		f.Caveat = "the interval allows for runs unlike any seen"
	}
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

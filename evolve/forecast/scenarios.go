package forecast

import (
	"context"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/stats"
)

// effortScenarios are those of a contest without a past, in which a share of people usually work at their entries.
func effortScenarios(usual float64) []outlook.Scenario {
	swing := float64(0.7 * min(usual, 1-usual))
	return []outlook.Scenario{
		{Name: "a casual field", Chance: 0.25, Keen: usual - swing},
		{Name: "a usual field", Chance: 0.5, Keen: usual},
		{Name: "a keen field", Chance: 0.25, Keen: usual + swing},
	}
}

// mostWeighed is how many of the latest rounds tell how far people adapt.
const mostWeighed = 3

// adaptationScenarios are those of a contest with a past. Half of each chance is
// fixed, since one swing foretells the next poorly. The other half goes by how
// well the scenario would have foretold the contest's own earlier rounds.
func (m model[E]) adaptationScenarios(ctx context.Context, opts arena.Options) ([]outlook.Scenario, error) {
	scenarios := m.usualAdaptation()
	likelihoods := make([]float64, len(scenarios))
	for k, scenario := range scenarios {
		likelihoods[k] = scenario.Chance
	}
	first := max(len(m.rounds)-mostWeighed, 1)
	for r := first; r < len(m.rounds); r++ {
		if slices.Contains(m.carried, r) != slices.Contains(m.carried, r-1) {
			continue
		}
		earlier, step := m, opts
		earlier.rounds, step.Seed, step.Progress = m.rounds[:r], opts.Seed.For("round").Key(r), opts.Progress.Step(r-first, len(m.rounds)-first)
		misses, err := earlier.misses(ctx, m.rounds[r], step)
		if err != nil {
			return scenarios, err
		}
		for k, miss := range misses {
			// The errors of many entries move together, so they count as four observations of unknown variance.
			ratio := (slices.Min(misses) + 1e-12) / (miss + 1e-12)
			likelihoods[k] *= ratio * ratio
		}
	}
	total := 0.0
	for _, likelihood := range likelihoods {
		total += likelihood
	}
	for k := range scenarios {
		scenarios[k].Chance = stats.Round((scenarios[k].Chance + likelihoods[k]/total) / 2)
	}
	return scenarios, nil
}

// usualAdaptation returns the scenarios before any weighing. People adapt to what is
// new, which is the last round's share of the evidence. The rest holds those who adapted before.
func (m model[E]) usualAdaptation() []outlook.Scenario {
	shares, _ := m.evidence()
	news := shares[len(shares)-1]
	return []outlook.Scenario{
		{Name: "nobody adapts", Chance: 0.25},
		{Name: "a few adapt", Chance: 0.35, Keen: 0.15 * news},
		{Name: "some adapt", Chance: 0.25, Keen: 0.35 * news},
		{Name: "many adapt", Chance: 0.15, Keen: 0.6 * news},
	}
}

// misses returns, for each scenario, the squared error in many entries' scores
// against the round that really came next.
func (m model[E]) misses(ctx context.Context, next []E, opts arena.Options) ([]float64, error) {
	p, err := m.returners(ctx, m.size/8, 0.3, opts)
	if err != nil {
		return nil, err
	}
	probes := slices.Concat(choose.Spaced(p.others, m.size/40), choose.Spaced(p.keen, m.size/40))
	var scores [3][]float64
	for i, field := range [][]E{p.others, p.keen, choose.Spaced(next, m.size)} {
		totals, err := arena.NewField(m.game, field).Play(ctx, probes, arena.Options{Seed: opts.Seed.For("probes"), Workers: opts.Workers})
		if err != nil {
			return nil, err
		}
		for _, total := range totals {
			scores[i] = append(scores[i], arena.PerMatch(m.game.Info.Ranking, total))
		}
	}
	var misses []float64
	for _, scenario := range m.usualAdaptation() {
		miss := 0.0
		for i, real := range scores[2] {
			off := real - scores[0][i] - float64(scenario.Keen*(scores[1][i]-scores[0][i]))
			miss += float64(off * off)
		}
		misses = append(misses, miss)
	}
	return misses, nil
}

// meanKeen returns the share of keen entrants over all scenarios.
func meanKeen(scenarios []outlook.Scenario) (mean float64) {
	for _, scenario := range scenarios {
		mean += float64(scenario.Chance * scenario.Keen)
	}
	return mean
}

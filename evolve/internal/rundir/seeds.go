package rundir

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// A seedGroup is runs that differ only in their seeds, which are drawn as one.
type seedGroup struct {
	first string // the name of its first run
	runs  []savedRun
}

// groupBySeed returns the groups, and the one that each run is in. A run whose
// seed is already in a group stands apart, since a repeat is no further evidence.
func groupBySeed(names []string, runs []savedRun) (groups, groupOf []*seedGroup) {
	byDesign := map[string]*seedGroup{}
	for i, s := range runs {
		design := s.design()
		g := byDesign[design]
		if g == nil || slices.ContainsFunc(g.runs, func(other savedRun) bool { return other.Seed == s.Seed }) {
			g = &seedGroup{first: names[i]}
			if groups = append(groups, g); byDesign[design] == nil {
				byDesign[design] = g
			}
		}
		g.runs, groupOf = append(g.runs, s), append(groupOf, g)
	}
	return groups, groupOf
}

// design spells all that a run is made from, but for its seed and what follows from that.
func (m Manifest) design() string {
	var settings map[string]json.RawMessage
	_ = json.Unmarshal(m.Settings, &settings) // parseManifest has read them
	delete(settings, "seed")
	m.Settings, _ = json.Marshal(settings)
	// A field with a label was modelled or coevolved, by the seed, from the inputs. Any other is known by its copy.
	inputs := m.Inputs
	m.Seed, m.Command, m.Inputs = 0, nil, nil
	if m.FieldLabel != "" {
		m.Kept = slices.DeleteFunc(slices.Clone(m.Kept), func(kept Input) bool { return kept.Name == fieldFile })
		for _, input := range inputs {
			m.Inputs = append(m.Inputs, Input{SHA256: input.SHA256})
		}
	}
	return string(indented(m))
}

func (g *seedGroup) name() string {
	if len(g.runs) == 1 {
		return g.first
	}
	return fmt.Sprintf("%s and %s", g.first, text.Count(len(g.runs)-1, "other seed", "other seeds"))
}

// series returns the mean of a figure over the runs that reached each generation,
// with its interval. That of two runs would be thirteen times their gap, so their band is the gap.
func (g *seedGroup) series(figure func(*Record) float64) plots.Series {
	if len(g.runs) == 1 {
		return g.runs[0].series(g.name(), figure)
	}
	series := plots.Series{Name: g.name(), Band: "95% interval"}
	if len(g.runs) == 2 {
		series.Band = "range of two runs"
	}
	for generation := 0; ; generation++ {
		var sample stats.Sample
		for _, s := range g.runs {
			if generation < len(s.History) {
				sample.Add(figure(&s.History[generation]))
			}
		}
		if sample.Count() == 0 {
			return series
		}
		mean, margin := sample.Mean(), sample.Margin()
		switch {
		case sample.Count() < min(len(g.runs), 3):
			margin = math.NaN()
		case len(g.runs) == 2:
			margin = sample.Spread()
		}
		series.Y, series.Low, series.High = append(series.Y, mean), append(series.Low, mean-margin), append(series.High, mean+margin)
	}
}

// bandsCaption explains the bands, if there are any.
func bandsCaption(groups []*seedGroup) (caption string) {
	for _, g := range groups {
		if slices.ContainsFunc(g.runs, func(s savedRun) bool { return len(s.History) != len(g.runs[0].History) }) {
			return " Runs that differ only in seed are drawn as one. Some ended sooner, so each generation has the mean and band of those that reached it."
		}
		if len(g.runs) > 1 {
			caption = " Runs that differ only in seed are drawn as their mean, with a band."
		}
	}
	return caption
}

package throws

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/power"
)

// A refinement is a rule that RedDevils can play without.
type refinement struct {
	key, meaning string
	gene         gene
}

var refinements = []refinement{
	{"stay", "stay uncooperative where that has paid better", stayGene},
	{"last", "a surprise last throw", lastGene},
	{"behind", "only 1s when far behind", behindGene},
}

// A testField is opponents that a refinement is tried against.
type testField struct {
	key, meaning string
	draw         func(g *game, rng *games.Rand) Entry
}

var testFields = []testField{
	{"named", "the built-in players", (*game).anyBuiltIn},
	{"random", "random rule tables", (*game).Random},
}

func (g *game) anyBuiltIn(rng *games.Rand) Entry {
	players := append(g.builtIns(), builtIn{entry: always(1 + rng.IntN(g.rules.Highest))})
	return players[rng.IntN(len(players))].entry
}

func (g *game) Studies() []power.Study {
	study := power.Study{Name: "refinements", Run: g.studyRefinements}
	for _, r := range refinements {
		for _, field := range testFields {
			name := r.key + "_" + field.key
			study.Figures = append(study.Figures, name, name+"_low", name+"_high")
		}
	}
	return []power.Study{study}
}

// studyRefinements measures the points a match that each refinement gains RedDevils.
func (g *game) studyRefinements(ctx context.Context, seed games.Seed, workers int) (power.Findings, error) {
	matches := min(max(2_000_000/g.rules.Throws, 200), 20_000)
	section := games.Section{
		Title:  "What each of RedDevils' refinements gains it",
		Header: []string{"refinement", "against", "points a match", "95% interval"},
		Notes: []string{fmt.Sprintf("Each figure is sampled from %d opponents, played with and without the refinement on the same luck. "+
			"The other two refinements stay on.", matches)},
	}
	var figures []power.Figure
	for _, r := range refinements {
		for _, field := range testFields {
			gain, margin, err := g.gain(ctx, r, field, seed.For(field.key), matches, workers)
			if err != nil {
				return power.Findings{}, err
			}
			low, high, name := math.Floor(gain-margin), math.Ceil(gain+margin), r.key+"_"+field.key
			section.Rows = append(section.Rows, []string{r.meaning, field.meaning, fmt.Sprintf("%+.0f", gain), fmt.Sprintf("%+.0f to %+.0f", low, high)})
			figures = append(figures,
				power.Figure{Name: name, Values: []float64{gain}},
				power.Figure{Name: name + "_low", Values: []float64{low}},
				power.Figure{Name: name + "_high", Values: []float64{high}})
		}
	}
	return power.Findings{Sections: []games.Section{section}, Figures: figures}, nil
}

// gain returns the mean of paired differences, and half the width of its 95% interval.
func (g *game) gain(ctx context.Context, r refinement, field testField, seed games.Seed, matches, workers int) (gain, margin float64, err error) {
	with := g.redDevils()
	without := with.with(r.gene, Entry{})
	gains := make([]float64, matches)
	err = parallel.Do(ctx, workers, matches, func(i int) error {
		rng := seed.For("opponents").Key(i).Rand()
		opponent := field.draw(g, &rng)
		gains[i] = g.Play(with, opponent, seed.Key(i)).Points[0] - g.Play(without, opponent, seed.Key(i)).Points[0]
		return nil
	})
	gain, deviation := stat.MeanStdDev(gains, nil)
	return gain, 1.96 * stat.StdErr(deviation, float64(matches)), err
}

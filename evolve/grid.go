package evolve

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/evolve/internal/rundir"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/text"
)

func checkMap(s *Settings) error {
	if s.Islands > 1 {
		return fmt.Errorf("the %s model keeps one map, so it has no islands", s.Model)
	}
	return nil
}

// A grid divides two of a game's traits into the cells of a map.
type grid[E any] struct {
	game   *games.Capabilities[E]
	traits []games.Trait
	axes   [2]rundir.MapAxis
}

// newGrid returns the grid of a [Settings.Map]. A game does not say what values its
// traits take, so the cells are sized from random entries, the same for every seed.
func newGrid[E any](ctx context.Context, game *games.Capabilities[E], pair string) (*grid[E], error) {
	g := &grid[E]{game: game, traits: traitsOf(game)}
	if len(g.traits) < 2 {
		return nil, mark(ErrSettings, fmt.Errorf("a map needs two traits, and %s has %d", game.Info.Name, len(g.traits)))
	}
	samples, rng := make([][]float64, len(g.traits)), games.Seed(0).For("map").Rand()
	for range budget.Count(budget.Ladder, game.Info.BreedCost, 20, 200) {
		values, _ := profile(game, []E{game.Random(&rng)})
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		for t, value := range values {
			samples[t] = append(samples[t], value)
		}
	}
	chosen := g.usualPair(samples)
	if pair != "" {
		var err error
		if chosen, err = g.namedPair(pair); err != nil {
			return nil, mark(ErrSettings, err)
		}
	}
	for i, t := range chosen {
		g.axes[i] = rundir.NewMapAxis(t, samples[t])
	}
	return g, nil
}

// usualPair prefers the traits that the game marks, and then those that vary.
func (g *grid[E]) usualPair(samples [][]float64) [2]int {
	var marked, varied, rest []int
	for t, trait := range g.traits {
		switch {
		case trait.Mapped:
			marked = append(marked, t)
		case slices.Min(samples[t]) < slices.Max(samples[t]):
			varied = append(varied, t)
		default:
			rest = append(rest, t)
		}
	}
	return [2]int(slices.Concat(marked, varied, rest))
}

func (g *grid[E]) namedPair(pair string) (chosen [2]int, err error) {
	words := strings.Split(pair, ",")
	if len(words) != 2 {
		return chosen, fmt.Errorf("a map is two traits with a comma between, such as %s,%s, not %s", g.traits[0].Name, g.traits[1].Name, text.Quote(pair))
	}
	for i, word := range words {
		trait, err := named("trait", strings.TrimSpace(word), g.traits, func(t games.Trait) string { return t.Name })
		if err != nil {
			return chosen, fmt.Errorf("the map has an %w", err)
		}
		chosen[i] = slices.Index(g.traits, trait)
	}
	if chosen[0] == chosen[1] {
		return chosen, errors.New("a map needs two different traits")
	}
	return chosen, nil
}

// name returns the grid as a [Settings.Map].
func (g *grid[E]) name() string {
	return g.traits[g.axes[0].Trait].Name + "," + g.traits[g.axes[1].Trait].Name
}

func (g *grid[E]) cell(entry E) [2]int {
	values := make([]float64, len(g.traits))
	g.game.Profiler.Profile(entry, values)
	return [2]int{g.axes[0].Cell(values[g.axes[0].Trait]), g.axes[1].Cell(values[g.axes[1].Trait])}
}

// chart says where each member lies.
func (g *grid[E]) chart(members []ga.Member[E]) *rundir.Map {
	m := &rundir.Map{Axes: g.axes}
	for i := range members {
		m.Cells = append(m.Cells, g.cell(members[i].Entry))
	}
	return m
}

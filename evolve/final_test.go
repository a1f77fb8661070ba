package evolve

import (
	"iter"
	"slices"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

// A needle is a flat game but for one number, which no climb leads to.
type needle struct{ toy.Game }

func (g needle) Genomes() (iter.Seq[int], int, bool) { return slices.Values(g.All()), g.Size, true }

func TestSweepFindsANarrowPeak(t *testing.T) {
	const peak = 3777
	game := needle{toy.Game{Size: 5000, Facts: games.Info{Certain: true}, Match: func(a, b int, _ games.Seed) games.Outcome {
		return games.Decide(pick(a == peak, 1.0, 0), pick(b == peak, 1.0, 0))
	}}}
	for _, polish := range []bool{false, true} {
		settings := Settings{Population: 4, Generations: 2, Polish: &polish}
		if best := mustRun(t, game, Options[int]{Settings: settings, Field: game.All()[:30]}).Best[0]; (best.Entry == peak) != polish {
			t.Errorf("with polish %v, got %+v", polish, best)
		}
	}
}

// A chancy game lists its genomes, and its entry 0 gambles.
type chancy struct{ toy.Game }

func (g chancy) Genomes() (iter.Seq[int], int, bool) { return slices.Values(g.All()), g.Size, true }

func (chancy) Gambles(entry int) bool { return entry == 0 }

func TestTheFinalTriesEveryGenomeEvenIfTheFieldHasAGambler(t *testing.T) {
	settings := Settings{Seed: 1, Population: 2, Generations: 1, Repeats: 1, Polish: new(true), Finalists: new(1)}
	result := mustRun(t, chancy{toy.Higher(5000)}, Options[int]{Settings: settings, Field: []int{0, 4998}})
	if best := result.Best[0]; best.Entry != 4999 || best.Fitness != 1 {
		t.Errorf("got %+v, want 4999, which alone beats the whole field", best)
	}
}

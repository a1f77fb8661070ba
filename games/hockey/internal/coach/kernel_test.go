package coach

import (
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

func TestKernelsAgreeWithTheirTwinsToTheLastBit(t *testing.T) {
	rng := games.Seed(9).Rand()
	for range 12 {
		s := newSolver(&standardVariant.Rules, standard().Uniform.Draw(&rng), standard().Uniform.Draw(&rng))
		splits := s.openings[rng.IntN(len(s.openings))]
		same := func(kernel string, got, want []float64) {
			t.Helper()
			if !slices.Equal(got, want) {
				t.Fatalf("%s gives %v, want %v", kernel, got, want)
			}
		}
		draw := func(n int) []float64 {
			numbers := make([]float64, n)
			for i := range numbers {
				numbers[i] = rng.Float64() / float64(n)
			}
			return numbers
		}

		mix := make([]split, 1+rng.IntN(groupSize))
		for i := range mix {
			mix[i] = s.home.splits[rng.IntN(len(s.home.splits))]
		}
		s.answerer.setMix(s.rounds.rows, mix, draw(len(mix)))
		g := &s.answerer.groups[0]
		var gotSums, wantSums totals
		gotBlocks, wantBlocks := make([]block, len(splits)), make([]block, len(splits))
		finishAll(gotBlocks, &gotSums, g.rounds, splits)
		plainFinishAll(wantBlocks, &wantSums, g.rounds, splits)
		if !slices.Equal(gotBlocks, wantBlocks) || gotSums != wantSums {
			t.Fatalf("finishAll gives %x and %x, want %x and %x", gotBlocks, gotSums, wantBlocks, wantSums)
		}

		g.meet(splits)
		got := draw(len(g.usualPayoffs))
		want := slices.Clone(got)
		addUp(got, g.usualPayoffs, g.chances)
		plainAddUp(want, g.usualPayoffs, g.chances)
		same("addUp", got, want)

		var terms [4]term
		homes := s.home.splits[:len(s.home.splits)/floatsPerVector*floatsPerVector]
		for i := range terms {
			move := s.newAwayMove(splits, draw(1+rng.IntN(min(len(splits), 7))))
			got, want = make([]float64, len(homes)), make([]float64, len(homes))
			tabulate(got, move.records, len(s.home.lines), homes)
			plainTabulate(want, move.records, len(s.home.lines), homes)
			same("tabulate", got, want)
			terms[i] = term{slices.Clone(got), rng.Float64()}
		}
		subtractFour(got, &terms)
		plainSubtractFour(want, &terms)
		same("subtractFour", got, want)
	}
}

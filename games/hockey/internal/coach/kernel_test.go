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
		words := wordsFor(len(splits))

		var terms []term
		for range 1 + rng.IntN(9) {
			c := s.newHomeMove(rng.IntN(len(s.home.splits)))
			got, want := make([]block, words), make([]block, words)
			finishAll(got, c.spreads[splits[0][0]], c.spreads, splits[:words*splitsPerWord])
			plainFinishAll(want, c.spreads[splits[0][0]], c.spreads, splits[:words*splitsPerWord])
			if !slices.Equal(got, want) {
				t.Fatalf("finishAll gives %x, want %x", got, want)
			}
			c.weighOptions(splits, got)
			terms = append(terms, term{c.payoffs[:words], rng.Float64()})
		}
		got, want := make([]float64, words*splitsPerWord), make([]float64, words*splitsPerWord)
		addUp(got, terms)
		plainAddUp(want, terms)
		if !slices.Equal(got, want) {
			t.Fatalf("addUp gives %v, want %v", got, want)
		}

		shares := make([]float64, 1+rng.IntN(min(len(splits), 7)))
		for i := range shares {
			shares[i] = rng.Float64() / float64(len(shares))
		}
		g := s.newAwayMove(splits, shares)
		got, want = make([]float64, len(s.home.splits)), make([]float64, len(s.home.splits))
		bestAnswers(got, g.records, len(s.home.lines), s.home.splits)
		plainBestAnswers(want, g.records, len(s.home.lines), s.home.splits)
		if !slices.Equal(got, want) {
			t.Fatalf("bestAnswers gives %v, want %v", got, want)
		}
	}
}

package gametest_test

import (
	"context"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
	"github.com/contender/contender/internal/toy"
)

// plays is the least that a game can be.
type plays struct{ games.Game[int] }

type pointerInfo struct{ plays }

func (*pointerInfo) Info() games.Info { return games.Info{Certain: true} }

type pointerBreeder struct{ plays }

func (*pointerBreeder) Random(rng *games.Rand) int               { return rng.IntN(9) }
func (*pointerBreeder) Mutate(n int, _ *games.Rand) int          { return n }
func (*pointerBreeder) Cross(a, b int, _ *games.Rand) (int, int) { return a, b }

type pointerGambles struct{ plays }

func (*pointerGambles) Gambles(int) bool { return false }

type pointerImprover struct{ games.Batch[int] }

func (*pointerImprover) Improve(n int, _ *games.Rand) int { return n }

type hidesImprover struct{ plays }

func (g hidesImprover) Batch(opponents []int) games.Batch[int] {
	return pointerImprover{games.PlainBatch(g.plays, opponents)}
}

type improvesItself struct{ plays }

func (improvesItself) Improve(n int, _ *games.Rand) int { return n }

type halfProfiler struct{ plays }

func (halfProfiler) Traits() []games.Trait { return nil }

type halfBreeder struct{ plays }

func (halfBreeder) Random(rng *games.Rand) int { return rng.IntN(9) }

type sliceNeighbours struct{ plays }

func (sliceNeighbours) Neighbours(int) []int { return nil }

type infoByPointer struct{ plays }

func (infoByPointer) Info() *games.Info { return nil }

// namesakes has methods of its own that only share their names with capabilities.
type namesakes struct{ plays }

func (namesakes) Players() int      { return 2 }
func (*namesakes) Prepare(string)   {}
func (namesakes) Methods() [2]uint8 { return [2]uint8{} }

// gambler has luck only in the entry 9, which it never breeds.
type gambler struct{ toy.Game }

func (gambler) Parse(text string) (int, error) { return toy.Higher(10).Parse(text) }
func (gambler) Gambles(n int) bool             { return n == 9 }

func TestGamblesNeedsNoScreener(t *testing.T) { gametest.Test(t, gambler{toy.Higher(9)}, 9) }

// onlyLong has PlaySeriesUntil without PlaySeries, and as a value has neither.
type onlyLong struct{ plays }

func (g *onlyLong) PlaySeriesUntil(_ context.Context, a, b int, seed games.Seed, repeats int) games.Outcome {
	return g.Play(a, b, seed).Times(float64(repeats))
}

func TestUnseenMethodsAreNamed(t *testing.T) {
	base := plays{toy.Higher(9)}
	for _, c := range []struct {
		game games.Game[int]
		want string
	}{
		{pointerInfo{base}, "Info has a pointer receiver, so a value of gametest_test.pointerInfo hides it; use a *gametest_test.pointerInfo, or give Info a value receiver"},
		{games.CapabilitiesOf(pointerInfo{base}), "Info has a pointer receiver"},
		{pointerBreeder{base}, "Cross has a pointer receiver"},
		{pointerGambles{base}, "Gambles has a pointer receiver"},
		{onlyLong{base}, "PlaySeriesUntil has a pointer receiver"},
		{&onlyLong{base}, "is no games.LongSeries until you add PlaySeries("},
		{hidesImprover{base}, "Improve has a pointer receiver"},
		{improvesItself{base}, "only looked for on a batch"},
		{halfProfiler{base}, "has Traits, but is no games.Profiler until you add Profile(int, []float64)"},
		{halfBreeder{base}, "has Random, but is no games.Breeder until you add Cross("},
		{sliceNeighbours{base}, "has Neighbours(int) []int, which is never called; make it Neighbours(int) iter.Seq[int]"},
		{infoByPointer{base}, "make it Info() games.Info"},
	} {
		if err := gametest.Check(c.game, 1, 2); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %q, got: %v", c.want, err)
		}
	}
	if err := gametest.Check(pointerBreeder{base}); err == nil || !strings.Contains(err.Error(), "pointer receiver") {
		t.Errorf("with no entries, a hidden Breeder gives %v", err)
	}
	for _, game := range []games.Game[int]{&pointerInfo{base}, &pointerBreeder{base}, namesakes{base}, games.CapabilitiesOf(base)} {
		gametest.Test(t, game, 1, 2)
	}
}

//go:build !purego

package kernel

import (
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

// The game's own tests use the widest look-up that the CPU has.
func TestKernelsOfEachWidthLookUpAlike(t *testing.T) {
	const entries, soldiers = 300, 20
	widest, rng := hasWide, games.Seed(1).Rand()
	defer func() { hasWide = widest }()
	for towns := 1; towns <= TableTowns; towns++ {
		f, table := NewField(slices.Repeat([]int64{3}, towns), soldiers+1, CellLanes), new(Table)
		for town := range towns {
			for j := range CellLanes {
				f.Put(f.Column(town), j, uint64(1+rng.IntN(soldiers)))
			}
		}
		table.Reset(&f)
		for range entries {
			amounts := make([]int32, towns)
			for town := range amounts {
				amounts[town] = int32(rng.IntN(soldiers))
			}
			table.Add(amounts)
		}
		play := func(simd, wide bool) []Record {
			f.SIMD, hasWide = simd, wide
			clear(table.Records)
			theirs := table.Play(0)
			return slices.Concat(theirs[:], table.Records)
		}
		for _, wide := range []bool{false, widest} {
			if !slices.Equal(play(HasSIMD, wide), play(false, false)) {
				t.Errorf("%d towns, AVX-512 %t: the records differ from the plain twin's", towns, wide)
			}
		}
	}
}

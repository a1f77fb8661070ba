//go:build !purego

package odds

import (
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

func TestKernelsMatchTheirTwins(t *testing.T) {
	if !hasAVX2 {
		t.Skip("this CPU has no AVX2")
	}
	defer func() { hasAVX2 = true }()
	const negligible = 1e-13
	rng, fast, plain := games.Seed(3).Rand(), new(chain), new(chain)
	for n := range 300 {
		rules, a, b := randomFight(&rng)
		for way, solve := range []func(*chain){
			func(c *chain) { c.solveTimeless(negligible, 1) },
			func(c *chain) { c.solveTimeless(negligible, 1.4) },
			func(c *chain) { c.solveByTurns(negligible) },
		} {
			for _, c := range []*chain{fast, plain} {
				hasAVX2 = c == fast
				c.prepare(rules, a, b)
				solve(c)
			}
			sums := func(c *chain) [4]any { return [...]any{c.wins, c.losses, c.dropped, c.work} }
			if sums(fast) != sums(plain) || !slices.Equal(fast.pace, plain.pace) {
				t.Fatalf("fight %d, way %d: got %v at a pace of %v, want %v at %v", n, way, sums(fast), fast.pace, sums(plain), plain.pace)
			}
		}
	}
}

package odds

import "math"

// This file bounds the chance that a fight is won or lost after the turn limit L.
// If that is within the tolerance, the limit can be ignored. Both bounds are
// Chernoff's: a fight of T turns is late with a chance of at most E[z^T]/z^L, for any z > 1.
// A larger z makes a smaller bound for brisk fights, and none at all for slow ones.

// fewestTimelessTurns is the turn limit below which the bounds would seldom be small enough.
const fewestTimelessTurns = 50

// lateByPace takes a bound from the timeless sweep just made, at next to no cost.
//
// Let μ(d) be the least expected hits in any turn played with a total damage of d or less.
// For z = e^λ, let h(d) be the product of 1/(1-λ/μ) from d on. Hits are a sum of independent
// shots, so a turn multiplies h by at most 1/z on average. Since h is at least 1 while
// the fight goes on, it outlasts n turns with a chance of at most h(0)/zⁿ.
// The first turn, which may be at any range, is left out.
func (c *chain) lateByPace() float64 {
	const exponent = 32 // z^L is e to this power
	λ := exponent / float64(c.rules.TurnLimit-1)
	h, μ := 1.0, math.Inf(1)
	for _, pace := range c.pace {
		if μ = min(μ, pace[0], pace[1], pace[2], pace[3]); μ <= λ {
			return 1
		}
		h /= 1 - λ/μ
	}
	return c.dropped.sum() + h/raise(math.E, exponent)
}

// lateByWeight works out E[z^T] over the decided fights, with a sweep of its own.
func (c *chain) lateByWeight(negligible float64) float64 {
	z := 1 + 30/float64(c.rules.TurnLimit)
	if !c.solveTimeless(negligible, z) {
		return 1
	}
	return c.dropped.sum() + (c.wins+c.losses)/raise(z, c.rules.TurnLimit)
}

// raise returns xⁿ by squaring, which unlike math.Pow is alike on every CPU.
func raise(x float64, n int) float64 {
	power := 1.0
	for ; n > 0; n /= 2 {
		if n%2 == 1 {
			power *= x
		}
		x *= x
	}
	return power
}

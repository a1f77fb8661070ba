package games

import "math/bits"

// A Seed names one stream of luck. Give each purpose, generation and pair its
// own stream with [Seed.Key]; results then do not depend on the order in which
// work is done.
type Seed uint64

// The generator is SplitMix64: Steele, Lea and Flood, "Fast splittable
// pseudorandom number generators" (2014), with Stafford's mixing constants.
const gamma = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Key returns the nth stream below s, unrelated to s and to the others.
func (s Seed) Key(n int) Seed {
	// Another stride than Rand's, so that keys are not the stream's own draws.
	return Seed(mix(uint64(s) + (uint64(n)+1)*0xd1342543de82ef95))
}

// For returns the stream below s that serves a named purpose.
func (s Seed) For(purpose string) Seed {
	for i := range len(purpose) {
		s = s.Key(-2 - int(purpose[i]))
	}
	return s
}

// Rand returns a generator at the start of the stream. It is a small value,
// so a match can keep it on the stack.
func (s Seed) Rand() Rand { return Rand{uint64(s)} }

// A Rand draws from one stream, alike on every CPU and in every release. It is
// a math/rand/v2 Source. Do not share one between goroutines.
type Rand struct{ state uint64 }

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += gamma
	return mix(r.state)
}

// IntN returns a number from 0 to n-1, for n > 0. Its bias is below n/2⁶⁴.
func (r *Rand) IntN(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 { return float64(float64(r.Uint64()>>11) / (1 << 53)) }

// Shuffle puts n things in random order by calling swap.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.IntN(i+1))
	}
}

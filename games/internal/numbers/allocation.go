package numbers

import (
	"math/bits"
	"slices"

	"github.com/contender/contender/games"
)

// An allocation is a total that is split into parts, each a whole number and none negative.

// Whole is the type of a part.
type Whole interface{ int | int32 }

// Uniform returns an allocation of which every one is equally likely. It puts
// length-1 bars among the total, at places chosen by Floyd's algorithm.
func Uniform[N Whole](length, total int, rng *games.Rand) []N {
	places := total + length - 1
	bars := make([]N, 0, length)
	for last := total; last < places; last++ {
		bar := N(rng.IntN(last + 1))
		at, taken := slices.BinarySearch(bars, bar)
		if taken {
			at, bar = len(bars), N(last)
		}
		bars = slices.Insert(bars, at, bar)
	}
	parts := append(bars, N(places))
	for i := len(parts) - 1; i > 0; i-- {
		parts[i] -= parts[i-1] + 1
	}
	return parts
}

// Apportion splits a total in proportion to shares. Rounding the running
// sum from a random offset keeps each part within one of its due.
func Apportion[N Whole](shares []uint64, total int, rng *games.Rand) []N {
	var sum uint64
	for _, share := range shares {
		sum += share
	}
	if sum == 0 {
		return Uniform[N](len(shares), total, rng)
	}
	parts := make([]N, len(shares))
	carried, _ := bits.Mul64(rng.Uint64(), sum)
	for i, share := range shares {
		carried += share * uint64(total)
		parts[i] = N(carried / sum)
		carried %= sum
	}
	return parts
}

// Other returns a random number below n other than i.
func Other(i, n int, rng *games.Rand) int { return (i + 1 + rng.IntN(n-1)) % n }

// An Edit changes an allocation, given a part that is not empty and another.
type Edit[N Whole] func(parts []N, total, from, to int, rng *games.Rand)

// Apply makes the edit in place, if there are two such parts, and returns the allocation.
func (edit Edit[N]) Apply(parts []N, total int, rng *games.Rand) []N {
	if len(parts) > 1 && slices.Max(parts) > 0 {
		from := rng.IntN(len(parts))
		for parts[from] == 0 {
			from = rng.IntN(len(parts))
		}
		edit(parts, total, from, Other(from, len(parts), rng), rng)
	}
	return parts
}

// AnyEdit mostly returns a nudge, and sometimes one of the larger changes.
func AnyEdit[N Whole](rng *games.Rand) Edit[N] {
	switch rng.IntN(10) {
	case 0:
		return swap
	case 1:
		return abandon
	case 2, 3:
		return transfer
	}
	return nudge
}

// Mutations names the edits, for a game whose change applies one to an entry.
func Mutations[E any, N Whole](change func(E, Edit[N], *games.Rand) E) []games.Mutation[E] {
	named := func(name string, edit Edit[N]) games.Mutation[E] {
		return games.Mutation[E]{Name: name, Mutate: func(entry E, rng *games.Rand) E { return change(entry, edit, rng) }}
	}
	return []games.Mutation[E]{named("nudge", nudge), named("transfer", transfer), named("swap", swap), named("abandon", abandon)}
}

// Small returns a number from 1 to most, or 1 if most is less. Small ones are the likeliest,
// so that steps of that size can fine-tune too.
func Small(most int, rng *games.Rand) int {
	most = max(most, 1)
	return 1 + rng.IntN(most>>rng.IntN(bits.Len(uint(most))))
}

func move[N Whole](parts []N, from, to int, count N) {
	parts[from] -= count
	parts[to] += count
}

// nudge moves a few: up to a third of an even share.
func nudge[N Whole](parts []N, total, from, to int, rng *games.Rand) {
	move(parts, from, to, min(parts[from], N(Small(total/(3*len(parts)), rng))))
}

// transfer moves any amount of one part to another.
func transfer[N Whole](parts []N, _, from, to int, rng *games.Rand) {
	move(parts, from, to, N(1+rng.IntN(int(parts[from]))))
}

func swap[N Whole](parts []N, _, from, to int, _ *games.Rand) {
	parts[from], parts[to] = parts[to], parts[from]
}

// abandon empties a part into one or two others.
func abandon[N Whole](parts []N, _, from, to int, rng *games.Rand) {
	move(parts, from, to, N(rng.IntN(int(parts[from])+1)))
	move(parts, from, Other(from, len(parts), rng), parts[from])
}

// A Mix returns the shares of two children of two allocations, for [Apportion].
type Mix[N Whole] func(a, b []N, rng *games.Rand) (first, second []uint64)

// Crossovers names the mixes, for a game whose cross makes entries by one.
func Crossovers[E any, N Whole](cross func(a, b E, mix Mix[N], rng *games.Rand) (E, E)) []games.Crossover[E] {
	named := func(name string, mix Mix[N]) games.Crossover[E] {
		return games.Crossover[E]{Name: name, Cross: func(a, b E, rng *games.Rand) (E, E) { return cross(a, b, mix, rng) }}
	}
	return []games.Crossover[E]{named("uniform", EachFromEither), named("two-point", twoPoint), named("blend", blend)}
}

// EachFromEither is the [Mix] that takes each part from either parent.
func EachFromEither[N Whole](a, b []N, rng *games.Rand) (first, second []uint64) {
	return Exchange[uint64](a, b, Coin(rng))
}

func twoPoint[N Whole](a, b []N, rng *games.Rand) (first, second []uint64) {
	return Exchange[uint64](a, b, Stretch(len(a), rng))
}

// blend gives two weighted means of the parents.
func blend[N Whole](a, b []N, rng *games.Rand) (first, second []uint64) {
	const whole = 8
	weight := uint64(1 + rng.IntN(whole-1))
	first, second = make([]uint64, len(a)), make([]uint64, len(a))
	for i := range a {
		x, y := uint64(a[i]), uint64(b[i])
		first[i], second[i] = weight*x+(whole-weight)*y, weight*y+(whole-weight)*x
	}
	return first, second
}

// Exchange returns copies of two rows that have traded the chosen places.
func Exchange[To, From Whole | uint64 | float64](a, b []From, chosen func(i int) bool) (first, second []To) {
	first, second = make([]To, len(a)), make([]To, len(a))
	for i := range a {
		first[i], second[i] = To(a[i]), To(b[i])
		if chosen(i) {
			first[i], second[i] = second[i], first[i]
		}
	}
	return first, second
}

// Coin chooses each place with an even chance, for uniform crossover.
func Coin(rng *games.Rand) func(i int) bool { return func(int) bool { return rng.IntN(2) == 0 } }

// Stretch chooses a run of neighbouring places, for two-point crossover.
func Stretch(length int, rng *games.Rand) func(i int) bool {
	from, to := rng.IntN(length), rng.IntN(length)
	return func(i int) bool { return min(from, to) <= i && i <= max(from, to) }
}

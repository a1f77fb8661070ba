// Package spread proposes ways to spread soldiers over towns, for a search that
// can assume nothing: more soldiers may hurt, and a rule that answers only yes or
// no may refuse nearly every entry.
//
// Such rules are written by people, and so are about a few things: order, equal
// towns, empty towns, multiples, floors and caps. A [Pattern] draws entries with
// some of those properties, and each of the changes keeps some of them.
package spread

import (
	"iter"
	"math"
	"slices"
)

// A Space is the entries that Blotto's parameters allow. An entry is an amount for each town.
type Space struct {
	Values   []int // of the towns
	Soldiers int64
	Unit     int64 // the amount that is one soldier: 1, unless fractions are allowed
	HoldBack bool
}

func (s Space) towns() int  { return len(s.Values) }
func (s Space) army() int64 { return s.Soldiers * s.Unit }

// places counts the towns, and home if soldiers may stay there.
func (s Space) places() int {
	if s.HoldBack {
		return s.towns() + 1
	}
	return s.towns()
}

// withHome returns a copy of an entry with an amount for each place. They add up to the army.
func (s Space) withHome(entry []int64) []int64 {
	places := make([]int64, s.places())
	copy(places, entry)
	places[len(places)-1] += s.army() - sum(entry)
	return places
}

func sum(amounts []int64) (total int64) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// mostCounted entries would take days to list, and keep ways from overflowing.
const mostCounted = 1e12

// ways counts the ways to put all of some soldiers in some places, up to mostCounted.
func ways(soldiers int64, places int) int64 {
	count := int64(1)
	for place := int64(1); place < int64(places) && count < mostCounted; place++ {
		if count > math.MaxInt64/(soldiers+place) {
			return mostCounted
		}
		count = count * (soldiers + place) / place
	}
	return min(count, mostCounted)
}

// Count returns how many entries there are, or false if they are too many to list.
func (s Space) Count() (int64, bool) {
	count := ways(s.Soldiers, s.places())
	return count, count < mostCounted && s.Unit == 1
}

// List yields the entries numbered from to to-1 in dictionary order, all in one slice.
func (s Space) List(from, to int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		if from >= to {
			return
		}
		places := s.numbered(from)
		last := len(places) - 1
		for n := from; yield(places[:s.towns()]) && n+1 < to; n++ {
			place := last
			for places[place] == 0 {
				place--
			}
			rest := places[place] - 1
			places[place-1]++
			places[place] = 0
			places[last] = rest
		}
	}
}

// numbered returns the nth way to fill the places.
func (s Space) numbered(n int64) []int64 {
	places, left := make([]int64, s.places()), s.Soldiers
	for place := range len(places) - 1 {
		// Of the ways to fill this place and the later ones, all - ways(left-k) put under k here.
		count := len(places) - place
		all, low, high := ways(left, count), int64(0), left
		for low < high {
			if middle := (low + high + 1) / 2; all-ways(left-middle, count) <= n {
				low = middle
			} else {
				high = middle - 1
			}
		}
		n -= all - ways(left-low, count)
		places[place], left = low, left-low
	}
	places[len(places)-1] = left
	return places
}

// arrangeLike reorders amounts so that they rise and fall where the model does.
func arrangeLike(amounts, model []int64) {
	order := make([]int, len(amounts))
	for town := range order {
		order[town] = town
	}
	// Equal towns follow the model's general direction, which keeps a sorted entry sorted.
	if model[0] > model[len(model)-1] {
		slices.Reverse(order)
	}
	slices.SortStableFunc(order, func(a, b int) int { return int(max(-1, min(model[a]-model[b], 1))) })
	sorted := slices.Clone(amounts)
	slices.Sort(sorted)
	for rank, town := range order {
		amounts[town] = sorted[rank]
	}
}

package tournament

import (
	"math"
	"math/bits"
)

// rank sorts standings by score. Equals keep their order, and share a place if share is set.
func rank(standings []Standing, share bool) {
	sorted := make([]Standing, len(standings))
	for i, row := range rankScores(len(standings), func(i int) float64 { return standings[i].Score }) {
		sorted[row] = standings[i]
	}
	copy(standings, sorted)
	givePlaces(standings, share)
}

// givePlaces numbers standings that are in order. Equals share a place if share is set.
func givePlaces(standings []Standing, share bool) {
	for i := range standings {
		standings[i].Place = i + 1
		if share && i > 0 && standings[i].Score == standings[i-1].Score {
			standings[i].Place = standings[i-1].Place
		}
	}
}

// rankScores returns the row, from 0, of each of n scores when the best come first. Equals keep
// their order. It is a radix sort, since comparing would leave the other cores waiting in a large tournament.
func rankScores(n int, score func(i int) float64) []int32 {
	keys, order, next := make([]uint64, n), make([]int32, n), make([]int32, n)
	var varying uint64 // the bits in which keys differ
	for i := range keys {
		keys[i], order[i] = sortKey(score(i)), int32(i)
		varying |= keys[i] ^ keys[0]
	}
	for shift := bits.TrailingZeros64(varying); varying>>shift != 0; shift += 8 {
		var starts [256 + 1]int
		for _, key := range keys {
			starts[int(byte(key>>shift))+1]++
		}
		for digit := range 256 {
			starts[digit+1] += starts[digit]
		}
		for _, i := range order {
			digit := byte(keys[i] >> shift)
			next[starts[digit]] = i
			starts[digit]++
		}
		order, next = next, order
	}
	for row, i := range order {
		next[i] = int32(row)
	}
	return next
}

// sortKey returns a number that is less for a higher score, and greatest for NaN.
func sortKey(score float64) uint64 {
	switch {
	case math.IsNaN(score):
		return math.MaxUint64
	case score < 0:
		return math.Float64bits(score)
	}
	return 1<<63 - math.Float64bits(math.Abs(score))
}

package kernel

import "math/bits"

const (
	// BlockWords divides the length of every vector.
	BlockWords = 16
	// StretchWords is the longest vector that a kernel takes at once. Ten towns
	// of it fit the first cache, and counts along it fit a lane of one byte.
	StretchWords = 256
)

// A Layout is a way to pack signed lanes into words, the first lane lowest.
type Layout struct {
	Bits       uint   // in a lane: 8, 16, 32 or 64
	perWord    uint   // log₂ of the lanes in a word
	Mask       uint64 // the first lane
	Ones, tops uint64 // the lowest and the highest bit of every lane
	SIMD       bool   // false chooses the plain kernels
}

// LayoutFor returns the narrowest layout whose lanes hold any code, and any margin over towns of these weights.
func LayoutFor(weights []int64, highestCode int64) Layout {
	var widestMargin int64
	for _, weight := range weights {
		widestMargin += weight
	}
	l := Layout{Bits: 8, perWord: 3, SIMD: HasSIMD}
	for uint(bits.Len64(uint64(max(widestMargin, highestCode)))) >= l.Bits {
		l.Bits *= 2
		l.perWord--
	}
	l.Mask = ^uint64(0) >> (64 - l.Bits)
	l.Ones = ^uint64(0) / l.Mask
	l.tops = l.Ones << (l.Bits - 1)
	return l
}

// Lanes returns the number of lanes in so many words.
func (l *Layout) Lanes(words int) int { return words << (l.perWord & 63) }

// Words returns the length of the shortest vector with so many lanes.
func (l *Layout) Words(lanes int) int {
	return (lanes + l.Lanes(BlockWords) - 1) >> (l.perWord & 63) &^ (BlockWords - 1)
}

// Splat returns a word with n in every lane.
func (l *Layout) Splat(n int64) uint64 { return uint64(n) & l.Mask * l.Ones }

// signed returns the number in a word's first lane, and so undoes Splat.
func (l *Layout) signed(word uint64) int64 {
	rest := (64 - l.Bits) & 63
	return int64(word<<rest) >> rest
}

// Locate returns a lane's word, and its lowest bit in that word.
func (l *Layout) Locate(lane int) (word int, bit uint) {
	return lane >> (l.perWord & 63), uint(lane) * l.Bits & 63
}

// Get returns the bits of a lane.
func (l *Layout) Get(vector []uint64, lane int) uint64 {
	word, bit := l.Locate(lane)
	return vector[word] >> bit & l.Mask
}

// Put writes the bits of a lane that is zero.
func (l *Layout) Put(vector []uint64, lane int, n uint64) {
	word, bit := l.Locate(lane)
	vector[word] |= n << bit
}

// Keep zeroes every lane but those from from to to-1.
func (l *Layout) Keep(vector []uint64, from, to int) {
	if from > 0 {
		word, bit := l.Locate(from)
		clear(vector[:word])
		vector[word] &^= 1<<bit - 1
	}
	if word, bit := l.Locate(to); word < len(vector) {
		vector[word] &= 1<<bit - 1
		clear(vector[word+1:])
	}
}

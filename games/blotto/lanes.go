package blotto

import "math/bits"

// The kernels work on vectors: slices of words, each word packed with lanes,
// a lane for each opponent.
const (
	// blockWords divides the length of every vector.
	blockWords = 16
	// stretchWords is the longest vector that a kernel takes at once. Ten towns
	// of it fit the first cache, and counts along it fit a lane of one byte.
	stretchWords = 256
)

// A layout is a way to pack signed lanes into words, the first lane lowest.
type layout struct {
	bits       uint   // in a lane: 8, 16, 32 or 64
	perWord    uint   // log₂ of the lanes in a word
	mask       uint64 // the first lane
	ones, tops uint64 // the lowest and the highest bit of every lane
	avx2       bool
}

// layoutFor returns the narrowest layout whose lanes hold -most to most.
func layoutFor(most int64) layout {
	l := layout{bits: 8, perWord: 3, avx2: hasAVX2}
	for uint(bits.Len64(uint64(most))) >= l.bits {
		l.bits *= 2
		l.perWord--
	}
	l.mask = ^uint64(0) >> (64 - l.bits)
	l.ones = ^uint64(0) / l.mask
	l.tops = l.ones << (l.bits - 1)
	return l
}

// lanes returns the number of lanes in so many words.
func (l *layout) lanes(words int) int { return words << (l.perWord & 63) }

// words returns the length of the shortest vector with so many lanes.
func (l *layout) words(lanes int) int {
	return (lanes + l.lanes(blockWords) - 1) >> (l.perWord & 63) &^ (blockWords - 1)
}

// splat returns a word with n in every lane.
func (l *layout) splat(n int64) uint64 { return uint64(n) & l.mask * l.ones }

// unsplat undoes splat.
func (l *layout) unsplat(word uint64) int64 { return int64(word) >> (64 - l.bits) }

// locate returns a lane's word, and its lowest bit in that word.
func (l *layout) locate(lane int) (word int, bit uint) {
	return lane >> (l.perWord & 63), uint(lane) * l.bits & 63
}

// get returns the bits of a lane.
func (l *layout) get(vector []uint64, lane int) uint64 {
	word, bit := l.locate(lane)
	return vector[word] >> bit & l.mask
}

// put writes the bits of a lane that is zero.
func (l *layout) put(vector []uint64, lane int, n uint64) {
	word, bit := l.locate(lane)
	vector[word] |= n << bit
}

// keep zeroes every lane but those from from to to-1.
func (l *layout) keep(vector []uint64, from, to int) {
	if from > 0 {
		word, bit := l.locate(from)
		clear(vector[:word])
		vector[word] &^= 1<<bit - 1
	}
	if word, bit := l.locate(to); word < len(vector) {
		vector[word] &= 1<<bit - 1
		clear(vector[word+1:])
	}
}

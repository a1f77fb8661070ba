package kernel

// Sums adds up margins lane by lane, over at most 255 vectors. Each word has
// two words of lanes twice as wide: one for its even lanes and one for its odd.
// A negative sum borrows from the next lane, which Sum undoes.
type Sums [StretchWords][2]uint64

// evens returns the mask of the even lanes.
func (l *Layout) evens() uint64 {
	if l.Bits == 64 {
		return l.Mask
	}
	return ^uint64(0) / (1<<l.Bits + 1)
}

// Add adds margins to the sums from a word on, and returns their own total.
func (l *Layout) Add(sums *Sums, start int, margins []uint64) (total int64) {
	evens, tops, width := l.evens(), l.tops, l.Bits
	evenBias, oddBias := tops&evens, tops>>width&evens
	var evenTotal, oddTotal uint64
	into := sums[start:][:len(margins)]
	for i, word := range margins {
		word ^= tops
		even, odd := word&evens-evenBias, word>>width&evens-oddBias
		into[i][0] += even
		into[i][1] += odd
		evenTotal += even
		oddTotal += odd
	}
	for bit := uint(0); bit < 64; bit += 2 * width {
		total += l.wideLane(evenTotal, bit) + l.wideLane(oddTotal, bit)
	}
	return total
}

// Sum returns a lane's sum.
func (l *Layout) Sum(sums *Sums, lane int) int64 {
	word, bit := l.Locate(lane)
	return l.wideLane(sums[word][bit&l.Bits/l.Bits], bit&^l.Bits)
}

// wideLane reads the wide lane that starts at a bit.
func (l *Layout) wideLane(word uint64, bit uint) int64 {
	if l.Bits >= 32 {
		return int64(word)
	}
	// Half of a lane's range, added to those below it, pays back what they borrowed.
	word += 1 << bit >> 1
	return int64(word>>bit<<(64-2*l.Bits)) >> (64 - 2*l.Bits)
}

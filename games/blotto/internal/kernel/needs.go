package kernel

import (
	"iter"
	"math/bits"
)

// These are the prover's kernels. Needs takes a stretch, and the others take vectors of one block or more.

// A Side is the range of codes that an entry may have in one town. All but Column and Town come splatted.
// The assembly knows the order of these fields.
type Side struct {
	Column    int // the word at which the town's column starts
	Low, High uint64
	Weight    uint64
	Mark      uint64 // the side's index, with every bit inverted
	Town      int
}

// A doubt runs from 0 to mostDoubt, and in the upper half of that its match is in doubt. The assembly's generator repeats these.
const (
	doubtBits = 6
	mostDoubt = 1<<doubtBits - 1
	// doubtDrift is added each time. More puts more matches in doubt, and each takes time.
	doubtDrift = 2
	// MostChange is the widest margin, won or lost, that may be taken from a doubt.
	MostChange = mostDoubt - doubtDrift
)

// plainNeeds sorts the matches that the entry of High codes wins by lead. There must be at least one side.
//
// A match needs a side if going to Low there alone would lose it. Its lane of needs gets
// the Mark of the first such side in which the opponent is furthest above Low.
//
// doubted comes with a margin to take from each of doubts. If a match is then in doubt, needs no side and
// is lost by the entry of Low codes, its lane of doubted gets the margin of that loss. All other lanes get 0.
func (l Layout) plainNeeds(needs, doubted, doubts, lead, columns []uint64, sides []Side) {
	top := (l.Bits - 1) & 63
	// fill sets every bit of the lanes whose top bit is set.
	fill := func(word uint64) uint64 { return word & l.tops >> top * l.Mask }
	// above fills the lanes in which a is greater than b. Neither may be negative.
	above := func(a, b uint64) uint64 { return fill(^(b | l.tops - a)) }
	for i, margins := range lead {
		won := fill(margins ^ l.tops - l.Ones)
		unsigned, dearest, chosen := margins^l.tops, uint64(0), uint64(0)
		for s := range sides {
			side := &sides[s]
			sent := columns[side.Column+i]
			stake := side.Weight & l.Mask * (l.compare(side.High, sent) - l.compare(side.Low, sent))
			unsigned -= stake
			// A stake too great for a lane is overlooked, as it is by the other kernels.
			needed := won & above(stake&^fill(stake), margins&won)
			if needed != 0 {
				rise := (sent | l.tops - side.Low + l.Ones) &^ l.tops & needed
				dearer := above(rise, dearest)
				dearest, chosen = dearest&^dearer|rise&dearer, chosen&^dearer|side.Mark&dearer
			}
		}
		// The top bits of the sum stay set, except where it is below zero.
		sum := ^(doubted[i] ^ l.tops) + l.Ones + doubts[i] + doubtDrift*l.Ones
		doubts[i] = (sum | fill(sum<<(top-doubtBits))) & fill(sum) & (mostDoubt * l.Ones)
		floor := unsigned ^ l.tops
		needs[i], doubted[i] = chosen, floor&won&fill(floor&^chosen&(doubts[i]<<(top-doubtBits+1)))
	}
}

// negatives yields each lane that is below zero, and its bits inverted.
func (l *Layout) negatives(vector []uint64) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		for i, word := range vector {
			for signs := word & l.tops; signs != 0; signs &= signs - 1 {
				bit := uint(bits.TrailingZeros64(signs)) + 1 - l.Bits
				if !yield(l.Lanes(i)+l.Lanes(int(bit))>>6, ^word>>(bit&63)&l.Mask) {
					return
				}
			}
		}
	}
}

// plainCountNeeds counts each match that needs a side, and returns how many do. places has a row of towns for each
// lane. The count is at half the place for the side's town, rounded up if its weight is above the lane's lead.
func (l Layout) plainCountNeeds(counts []int32, needs, lead []uint64, places []int32, towns int, sides []Side) (matches int) {
	for lane, s := range l.negatives(needs) {
		place := places[lane*towns+sides[s].Town]
		if sides[s].Weight&l.Mask > l.Get(lead, lane) {
			place++
		}
		counts[place>>1]++
		matches++
	}
	return matches
}

// plainAddShares adds a row of shares to the sums at a lane's row of places, for each lane of doubted that is
// below zero, and returns how many are. The lane's bits, inverted and with the lowest few dropped, choose the shares.
func (l Layout) plainAddShares(sums, doubted []uint64, places []int32, towns int, shares []uint64, dropped uint) (matches int) {
	for lane, row := range l.negatives(doubted) {
		shares := shares[int(row>>dropped)*towns:][:towns]
		for town, place := range places[lane*towns:][:towns] {
			sums[place] += shares[town]
		}
		matches++
	}
	return matches
}

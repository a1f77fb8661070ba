package kernel

import "math/bits"

// These are the kernels in plain Go, which work on all of a word's lanes at
// once (Warren, "Hacker's Delight", chapter 2). Their assembly twins give the same
// bits, and a method without "plain" in its name chooses between the two.
// Vectors are from one block to one stretch long, codes are positive and
// columns are not negative. Codes and weights come splatted.

// compare returns, in each lane, 0, 1 or 2 as code is below, at or above opponents.
func (l *Layout) compare(code, opponents uint64) uint64 {
	lead := (code | l.tops) - opponents
	top := (l.Bits - 1) & 63
	return lead&l.tops>>top + (lead-l.Ones)&l.tops>>top
}

// Signs returns the top bit of each lane that is above zero, and of each that is below.
func (l *Layout) Signs(margins uint64) (above, below uint64) {
	return (margins ^ l.tops - l.Ones) & l.tops, margins & l.tops
}

// plainMargins writes an entry's points less each opponent's. Town t's column starts at columns[t*stride].
func (l Layout) plainMargins(out, columns []uint64, stride int, codes, weights []uint64) {
	// Until the last step the lanes are unsigned, so that none borrows from the next.
	start := l.tops
	for _, weight := range weights {
		start -= weight
	}
	for i := range out {
		out[i] = start
	}
	for town, code := range codes {
		weight := weights[town] & l.Mask
		for i, opponents := range columns[town*stride:][:len(out)] {
			out[i] += weight * l.compare(code, opponents)
		}
	}
	for i := range out {
		out[i] ^= l.tops
	}
}

// plainTally counts the margins above and below zero. It also counts each in
// its own lane of beaten or beating, which mean nothing once a count passes 255.
func (l Layout) plainTally(margins, beaten, beating []uint64) (wins, losses int) {
	top := (l.Bits - 1) & 63
	for i, margin := range margins {
		won, lost := l.Signs(margin)
		wins += bits.OnesCount64(won)
		losses += bits.OnesCount64(lost)
		beaten[i] += won >> top
		beating[i] += lost >> top
	}
	return wins, losses
}

// plainShift writes the margins that in becomes with two more towns, and
// returns their wins less losses. A negative weight takes a town away.
func (l Layout) plainShift(out, in, columnA, columnB []uint64, codeA, weightA, codeB, weightB uint64) (net int) {
	a, b := uint64(l.signed(weightA)), uint64(l.signed(weightB))
	even := (a + b) * l.Ones
	in, columnA, columnB = in[:len(out)], columnA[:len(out)], columnB[:len(out)]
	for i := range out {
		unsigned := in[i] ^ l.tops - even + a*l.compare(codeA, columnA[i]) + b*l.compare(codeB, columnB[i])
		out[i] = unsigned ^ l.tops
		// A lane gives one bit if it does not lose, and another if it wins.
		net += bits.OnesCount64(unsigned&l.tops>>1 | (unsigned-l.Ones)&l.tops)
	}
	return net - l.Lanes(len(out))
}

// plainTabulate writes a cell for each code from 1 on, a stride apart until cells ends. A lane
// is 0, 1 or 2 times the weight, as the code loses, ties or wins against the column's first lanes.
func (l Layout) plainTabulate(cells []uint64, stride int, column []uint64, weight uint64) {
	for at, code := 0, l.Ones; at < len(cells); at, code = at+stride, code+l.Ones {
		for i, opponents := range column[:cellWords] {
			cells[at+i] = weight & l.Mask * l.compare(code, opponents)
		}
	}
}

// plainLookUp adds a cell's width of matches to each record. Its margins are the sum of the cells
// that its towns pick, less the total weight. counts starts at zero, and is as Tally's beaten and beating.
func (l Layout) plainLookUp(records []Record, picks []uint16, towns int, cells []uint64, total uint64, counts *[2][cellWords]uint64) {
	for r := range records {
		var margins [cellWords]uint64
		for i := 0; i < cellWords; i += 4 {
			start := l.tops - total
			a, b, c, d := start, start, start, start
			for _, pick := range picks[r*towns:][:towns] {
				cell := cells[int(pick)+i:][:4]
				a, b, c, d = a+cell[0], b+cell[1], c+cell[2], d+cell[3]
			}
			margins[i], margins[i+1], margins[i+2], margins[i+3] = a^l.tops, b^l.tops, c^l.tops, d^l.tops
		}
		wins, losses := l.plainTally(margins[:], counts[0][:], counts[1][:])
		records[r].Wins += uint32(wins)
		records[r].Losses += uint32(losses)
	}
}

package coach

// Payoffs are small, so a word holds those of a group of home's splits, a byte apiece.
const groupSize = 8

// A block has a word for each of home's three lines, and a zero that makes it the size of a vector.
type block [LineCount + 1]uint64

// groupRounds fills a block for each of away's lines, with what the lines of a group earn against it.
func groupRounds(blocks []block, rounds [][]uint8, group []split) {
	for l, row := range rounds {
		var a, b, c uint64
		for i := len(group) - 1; i >= 0; i-- {
			s := &group[i]
			a, b, c = a<<8|uint64(row[s[0]]), b<<8|uint64(row[s[1]]), c<<8|uint64(row[s[2]])
		}
		blocks[l][0], blocks[l][1], blocks[l][2] = a, b, c
	}
}

// finish takes a group's rounds against away's lines in the order sent, and
// returns the game's payoffs if home answers the first with each of its lines.
func finish(first, second, third *block) (a, b, c uint64) {
	return first[0] + greater(second[1]+third[2], second[2]+third[1]),
		first[1] + greater(second[2]+third[0], second[0]+third[2]),
		first[2] + greater(second[0]+third[1], second[1]+third[0])
}

// Totals of payoffs need two bytes each: those of a group's even splits are in one block, and the odd in another.
type totals [2]block

// plainFinishAll fills a block of payoffs for each of away's splits, which share a first line, and adds them up.
func plainFinishAll(payoffs []block, sums *totals, rounds []block, splits []split) {
	*sums = totals{}
	for k, away := range splits {
		p := &payoffs[k]
		p[0], p[1], p[2] = finish(&rounds[away[0]], &rounds[away[1]], &rounds[away[2]])
		for answer, word := range p[:LineCount] {
			sums[0][answer] += word & evenBytes
			sums[1][answer] += word >> 8 & evenBytes
		}
	}
}

// best returns a mask for each answer, of the splits for which it is the first with the greatest total.
func (t *totals) best() (a, b, c uint64) {
	noWorse := func(x, y int) uint64 {
		const tops = highBits &^ evenBytes
		even, odd := (t[0][x]|tops)-t[0][y], (t[1][x]|tops)-t[1][y]
		return (even&tops>>15 | odd&tops>>7) * 0xff
	}
	a = noWorse(0, 1) & noWorse(0, 2)
	b = noWorse(1, 2) &^ a
	return a, b, ^(a | b)
}

// The kernels that write floats need a multiple of so many.
const floatsPerVector = 4

func wholeVectors(n int) int { return (n + floatsPerVector - 1) &^ (floatsPerVector - 1) }

// plainAddUp adds to each sum the payoffs in a word, times the chances of a group's splits.
func plainAddUp(sums []float64, payoffs []uint64, chances []float64) {
	for k, word := range payoffs {
		sum := sums[k]
		for _, chance := range chances {
			sum, word = sum+float64(chance*float64(uint8(word))), word>>8
		}
		sums[k] = sum
	}
}

package coach

import (
	"slices"
	"sync"
)

// A homeMove is one of home's splits, with its chance in the present mix.
type homeMove struct {
	split int
	use
	spreads []uint32  // against each of away's lines
	options []options // by away's first line, made when first needed
	payoffs []uint64  // the rows of all its options
}

// A game goes through so many moves that allocating them would take a fifth of its time.
var (
	spareHomeMoves = sync.Pool{New: func() any { return new(homeMove) }}
	spareAwayMoves = sync.Pool{New: func() any { return new(awayMove) }}
)

// options are a homeMove's answers to one first line: the best on average, which
// is its usual one, then those that are ever better. Each has a row of payoffs,
// with a byte for each of away's splits of the rest.
type options struct {
	start   uint32 // of the first row
	count   uint8
	answers [LineCount]uint8
}

const splitsPerWord = 8

func wordsFor(splits int) int { return (splits + splitsPerWord - 1) / splitsPerWord }

// spread returns the payoffs of three of home's lines against one of away's, a byte apiece.
func spread(rounds []uint8, home split) uint32 {
	return uint32(rounds[home[0]]) | uint32(rounds[home[1]])<<8 | uint32(rounds[home[2]])<<16
}

// finish takes a split's spreads against away's lines in the order sent, and
// returns the game's payoff for each answer, in the low three bytes.
func finish(first, second, third uint32) uint64 {
	const twice = 1 | 1<<24 // so that a shift turns a spread round
	b, c := uint64(second)*twice, uint64(third)*twice
	return uint64(first) + greater(b>>8+c>>16, b>>16+c>>8)
}

// A block has a word of payoffs for each answer, and a zero that makes it the size of a vector.
type block [LineCount + 1]uint64

// plainFinishAll fills the blocks from a word's worth of splits each, which share a first line.
func plainFinishAll(blocks []block, first uint32, spreads []uint32, splits []split) {
	for i := range blocks {
		var a, b, c uint64
		for _, away := range splits[i*splitsPerWord:][:splitsPerWord] {
			payoffs := finish(first, spreads[away[1]], spreads[away[2]])
			a, b, c = a>>8|payoffs<<56, b>>8|payoffs>>8<<56, c>>8|payoffs>>16<<56
		}
		blocks[i] = block{a, b, c}
	}
}

// weighOptions makes the homeMove's options against splits that share a first line.
// Their capacity must reach a whole word, and hold only lines that exist.
func (m *homeMove) weighOptions(splits []split, blocks []block) {
	first, padded := splits[0][0], splits[:len(blocks)*splitsPerWord]
	finishAll(blocks, m.spreads[first], m.spreads, padded)
	for answer := range LineCount {
		blocks[len(blocks)-1][answer] &= 1<<(64-8*(len(padded)-len(splits))) - 1
	}
	var sums [LineCount]uint64
	for i := range blocks { // a word's payoffs add up to less than 256
		b := &blocks[i]
		sums[0] += b[0] * lowBits >> 56
		sums[1] += b[1] * lowBits >> 56
		sums[2] += b[2] * lowBits >> 56
	}
	usual := slices.Index(sums[:], max(sums[0], sums[1], sums[2]))
	o := &m.options[first]
	o.start = uint32(len(m.payoffs))
	m.offer(o, usual, blocks)
	for answer := range LineCount {
		noBetter := uint64(highBits)
		for i := range blocks {
			noBetter &= (blocks[i][usual] | highBits) - blocks[i][answer]
		}
		if noBetter != highBits {
			m.offer(o, answer, blocks)
		}
	}
}

func (m *homeMove) offer(o *options, answer int, blocks []block) {
	o.answers[o.count] = uint8(answer)
	o.count++
	payoffs := m.payoffs
	for i := range blocks {
		payoffs = append(payoffs, blocks[i][answer])
	}
	m.payoffs = payoffs
}

// A term is a row of payoffs and its chance.
type term struct {
	payoffs []uint64
	chance  float64
}

// plainAddUp sets sums, which has a number for each byte of a row, to the sum of at least one term.
func plainAddUp(sums []float64, terms []term) {
	clear(sums)
	for _, t := range terms {
		for i, word := range t.payoffs {
			eight := (*[splitsPerWord]float64)(sums[i*splitsPerWord:])
			for k := range eight {
				eight[k] += float64(t.chance * float64(uint8(word)))
				word >>= 8
			}
		}
	}
}

// resized returns n zeros, in the memory of s if there is room.
func resized[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }

// reused is resized for a caller who will set every element.
func reused[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

//go:build !amd64 || purego

package kernel

const HasAVX2 = false

func (l *Layout) Margins(out, columns []uint64, stride int, codes, weights []uint64) {
	l.plainMargins(out, columns, stride, codes, weights)
}

func (l *Layout) Tally(margins, beaten, beating []uint64) (wins, losses int) {
	return l.plainTally(margins, beaten, beating)
}

func (l *Layout) Shift(out, in, columnA, columnB []uint64, codeA, weightA, codeB, weightB uint64) (net int) {
	return l.plainShift(out, in, columnA, columnB, codeA, weightA, codeB, weightB)
}

func (l *Layout) Fall(standing, next, lead, rest, column []uint64, weight uint64, codes []uint64, losses []int) {
	l.plainFall(standing, next, lead, rest, column, weight, codes, losses)
}

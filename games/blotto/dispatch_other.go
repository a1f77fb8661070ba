//go:build !amd64 || purego

package blotto

const hasAVX2 = false

func (l *layout) margins(out, columns []uint64, stride int, codes, weights []uint64) {
	l.plainMargins(out, columns, stride, codes, weights)
}

func (l *layout) tally(margins, beaten, beating []uint64) (wins, losses int) {
	return l.plainTally(margins, beaten, beating)
}

func (l *layout) shift(out, in, columnA, columnB []uint64, codeA, weightA, codeB, weightB uint64) (net int) {
	return l.plainShift(out, in, columnA, columnB, codeA, weightA, codeB, weightB)
}

func (l *layout) fall(standing, next, lead, rest, column []uint64, weight uint64, codes []uint64, losses []int) {
	l.plainFall(standing, next, lead, rest, column, weight, codes, losses)
}

//go:build !(amd64 || arm64) || purego

package kernel

const HasSIMD = false

const cellWords = BlockWords

func (l *Layout) Margins(out, columns []uint64, stride int, codes, weights []uint64) {
	l.plainMargins(out, columns, stride, codes, weights)
}

func (l *Layout) Tally(margins, beaten, beating []uint64) (wins, losses int) {
	return l.plainTally(margins, beaten, beating)
}

func (l *Layout) Shift(out, in, columnA, columnB []uint64, codeA, weightA, codeB, weightB uint64) (net int) {
	return l.plainShift(out, in, columnA, columnB, codeA, weightA, codeB, weightB)
}

func (l *Layout) Needs(needs, doubted, doubts, lead, columns []uint64, sides []Side) {
	l.plainNeeds(needs, doubted, doubts, lead, columns, sides)
}

func (l *Layout) CountNeeds(counts []int32, needs, lead []uint64, places []int32, towns int, sides []Side) (matches int) {
	return l.plainCountNeeds(counts, needs, lead, places, towns, sides)
}

func (l *Layout) AddShares(sums, doubted []uint64, places []int32, towns int, shares []uint64, dropped uint) (matches int) {
	return l.plainAddShares(sums, doubted, places, towns, shares, dropped)
}

func (l *Layout) tabulate(cells []uint64, stride int, column []uint64, weight uint64) {
	l.plainTabulate(cells, stride, column, weight)
}

func (l *Layout) lookUp(records []Record, picks []uint16, towns int, cells []uint64, total uint64, counts *[2][cellWords]uint64) {
	l.plainLookUp(records, picks, towns, cells, total, counts)
}

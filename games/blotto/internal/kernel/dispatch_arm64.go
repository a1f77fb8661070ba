//go:build !purego

package kernel

// HasSIMD reports whether the assembly kernels can run. Every arm64 CPU has NEON.
const HasSIMD = true

// cellWords is the size of a Table's cells. The first cache of these CPUs is large enough for whole blocks.
const cellWords = BlockWords

// neon reports whether to use the assembly, which has only one-byte lanes.
func (l *Layout) neon() bool { return l.SIMD && l.Bits == 8 }

func (l *Layout) Margins(out, columns []uint64, stride int, codes, weights []uint64) {
	if l.neon() {
		margins8(out, columns, stride, codes, weights)
	} else {
		l.plainMargins(out, columns, stride, codes, weights)
	}
}

func (l *Layout) Tally(margins, beaten, beating []uint64) (wins, losses int) {
	if l.neon() {
		return tally8(margins, beaten, beating)
	}
	return l.plainTally(margins, beaten, beating)
}

func (l *Layout) Shift(out, in, columnA, columnB []uint64, codeA, weightA, codeB, weightB uint64) (net int) {
	if l.neon() {
		return shift8(&out[0], &in[0], &columnA[0], &columnB[0], len(out), codeA, weightA, codeB, weightB)
	}
	return l.plainShift(out, in, columnA, columnB, codeA, weightA, codeB, weightB)
}

func (l *Layout) Needs(needs, doubted, doubts, lead, columns []uint64, sides []Side) {
	if l.neon() {
		needs8(needs, doubted, doubts, lead, columns, sides)
	} else {
		l.plainNeeds(needs, doubted, doubts, lead, columns, sides)
	}
}

func (l *Layout) CountNeeds(counts []int32, needs, lead []uint64, places []int32, towns int, sides []Side) (matches int) {
	return l.plainCountNeeds(counts, needs, lead, places, towns, sides)
}

func (l *Layout) AddShares(sums, doubted []uint64, places []int32, towns int, shares []uint64, dropped uint) (matches int) {
	return l.plainAddShares(sums, doubted, places, towns, shares, dropped)
}

func (l *Layout) tabulate(cells []uint64, stride int, column []uint64, weight uint64) {
	if l.neon() {
		tabulate8(cells, stride, &column[0], weight)
	} else {
		l.plainTabulate(cells, stride, column, weight)
	}
}

func (l *Layout) lookUp(records []Record, picks []uint16, towns int, cells []uint64, total uint64, counts *[2][cellWords]uint64) {
	if l.neon() {
		lookUp8(records, &picks[0], towns, &cells[0], total, &counts[0][0])
	} else {
		l.plainLookUp(records, picks, towns, cells, total, counts)
	}
}

//go:noescape
func margins8(out, columns []uint64, stride int, codes, weights []uint64)

//go:noescape
func tally8(margins, beaten, beating []uint64) (wins, losses int)

//go:noescape
func shift8(out, in, columnA, columnB *uint64, words int, codeA, weightA, codeB, weightB uint64) (net int)

//go:noescape
func needs8(needs, doubted, doubts, lead, columns []uint64, sides []Side)

//go:noescape
func tabulate8(cells []uint64, stride int, column *uint64, weight uint64)

//go:noescape
func lookUp8(records []Record, picks *uint16, towns int, cells *uint64, total uint64, counts *uint64)

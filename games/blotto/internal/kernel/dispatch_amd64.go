//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// HasSIMD reports whether the assembly kernels can run.
var HasSIMD = cpu.X86.HasAVX2

// cellWords is the size of a Table's cells. With any more, a table of ten towns would outgrow the first cache.
const cellWords = 8

func (l *Layout) Margins(out, columns []uint64, stride int, codes, weights []uint64) {
	switch {
	case !l.SIMD:
		l.plainMargins(out, columns, stride, codes, weights)
	case l.Bits == 8:
		margins8(out, columns, stride, codes, weights)
	case l.Bits == 16:
		margins16(out, columns, stride, codes, weights)
	case l.Bits == 32:
		margins32(out, columns, stride, codes, weights)
	default:
		margins64(out, columns, stride, codes, weights)
	}
}

func (l *Layout) Tally(margins, beaten, beating []uint64) (wins, losses int) {
	switch {
	case !l.SIMD:
		return l.plainTally(margins, beaten, beating)
	case l.Bits == 8:
		return tally8(margins, beaten, beating)
	case l.Bits == 16:
		return tally16(margins, beaten, beating)
	case l.Bits == 32:
		return tally32(margins, beaten, beating)
	}
	return tally64(margins, beaten, beating)
}

func (l *Layout) Shift(out, in, columnA, columnB []uint64, codeA, weightA, codeB, weightB uint64) (net int) {
	switch {
	case !l.SIMD:
		return l.plainShift(out, in, columnA, columnB, codeA, weightA, codeB, weightB)
	case l.Bits == 8:
		return shift8(&out[0], &in[0], &columnA[0], &columnB[0], len(out), codeA, weightA, codeB, weightB)
	case l.Bits == 16:
		return shift16(&out[0], &in[0], &columnA[0], &columnB[0], len(out), codeA, weightA, codeB, weightB)
	case l.Bits == 32:
		return shift32(&out[0], &in[0], &columnA[0], &columnB[0], len(out), codeA, weightA, codeB, weightB)
	}
	return shift64(&out[0], &in[0], &columnA[0], &columnB[0], len(out), codeA, weightA, codeB, weightB)
}

func (l *Layout) Needs(out, lead, columns []uint64, sides []Side) (pairs int) {
	switch {
	case !l.SIMD:
		return l.plainNeeds(out, lead, columns, sides)
	case l.Bits == 8:
		return needs8(&out[0], &lead[0], &columns[0], len(lead), &sides[0].Column, len(sides))
	case l.Bits == 16:
		return needs16(&out[0], &lead[0], &columns[0], len(lead), &sides[0].Column, len(sides))
	case l.Bits == 32:
		return needs32(&out[0], &lead[0], &columns[0], len(lead), &sides[0].Column, len(sides))
	}
	return needs64(&out[0], &lead[0], &columns[0], len(lead), &sides[0].Column, len(sides))
}

func (l *Layout) CountAbove(lanes, limits []uint64, counts []int) {
	switch {
	case !l.SIMD:
		l.plainCountAbove(lanes, limits, counts)
	case l.Bits == 8:
		countAbove8(lanes, limits, counts)
	case l.Bits == 16:
		countAbove16(lanes, limits, counts)
	case l.Bits == 32:
		countAbove32(lanes, limits, counts)
	default:
		countAbove64(lanes, limits, counts)
	}
}

func (l *Layout) tabulate(cells []uint64, stride int, column []uint64, weight uint64) {
	if l.SIMD {
		tabulate8(cells, stride, &column[0], weight)
	} else {
		l.plainTabulate(cells, stride, column, weight)
	}
}

func (l *Layout) lookUp(records []Record, picks []uint16, towns int, cells []uint64, total uint64, counts *[2][cellWords]uint64) {
	if l.SIMD {
		lookUp8(&records[0].Wins, len(records), &picks[0], towns, &cells[0], total, &counts[0][0])
	} else {
		l.plainLookUp(records, picks, towns, cells, total, counts)
	}
}

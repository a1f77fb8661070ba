//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// HasSIMD reports whether the assembly kernels can run.
var HasSIMD = cpu.X86.HasAVX2

// hasWide is whether a Table can use AVX-512.
var hasWide = cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW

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

func (l *Layout) Needs(needs, doubted, doubts, lead, columns []uint64, sides []Side) {
	switch {
	case !l.SIMD:
		l.plainNeeds(needs, doubted, doubts, lead, columns, sides)
	case l.Bits == 8:
		needs8(&needs[0], &doubted[0], &doubts[0], &lead[0], &columns[0], len(lead), &sides[0].Column, len(sides))
	case l.Bits == 16:
		needs16(&needs[0], &doubted[0], &doubts[0], &lead[0], &columns[0], len(lead), &sides[0].Column, len(sides))
	case l.Bits == 32:
		needs32(&needs[0], &doubted[0], &doubts[0], &lead[0], &columns[0], len(lead), &sides[0].Column, len(sides))
	default:
		needs64(&needs[0], &doubted[0], &doubts[0], &lead[0], &columns[0], len(lead), &sides[0].Column, len(sides))
	}
}

func (l *Layout) CountNeeds(counts []int32, needs, lead []uint64, places []int32, towns int, sides []Side) (matches int) {
	switch {
	case !l.SIMD:
		return l.plainCountNeeds(counts, needs, lead, places, towns, sides)
	case l.Bits == 8:
		return countNeeds8(counts, needs, lead, places, towns, &sides[0].Column)
	case l.Bits == 16:
		return countNeeds16(counts, needs, lead, places, towns, &sides[0].Column)
	case l.Bits == 32:
		return countNeeds32(counts, needs, lead, places, towns, &sides[0].Column)
	}
	return countNeeds64(counts, needs, lead, places, towns, &sides[0].Column)
}

func (l *Layout) AddShares(sums, doubted []uint64, places []int32, towns int, shares []uint64, dropped uint) (matches int) {
	switch {
	case !l.SIMD:
		return l.plainAddShares(sums, doubted, places, towns, shares, dropped)
	case l.Bits == 8:
		return addShares8(sums, doubted, places, towns, shares, dropped)
	case l.Bits == 16:
		return addShares16(sums, doubted, places, towns, shares, dropped)
	case l.Bits == 32:
		return addShares32(sums, doubted, places, towns, shares, dropped)
	}
	return addShares64(sums, doubted, places, towns, shares, dropped)
}

func (l *Layout) tabulate(cells []uint64, stride int, column []uint64, weight uint64) {
	if l.SIMD {
		tabulate8(cells, stride, &column[0], weight)
	} else {
		l.plainTabulate(cells, stride, column, weight)
	}
}

func (l *Layout) lookUp(records []Record, picks []uint16, towns int, cells []uint64, total uint64, counts *[2][cellWords]uint64) {
	switch {
	case l.SIMD && hasWide:
		wideLookUp8(&records[0].Wins, len(records), &picks[0], towns, &cells[0], total, &counts[0][0])
	case l.SIMD:
		lookUp8(&records[0].Wins, len(records), &picks[0], towns, &cells[0], total, &counts[0][0])
	default:
		l.plainLookUp(records, picks, towns, cells, total, counts)
	}
}

//go:build !purego

package blotto

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

func (l *layout) margins(out, columns []uint64, stride int, codes, weights []uint64) {
	switch {
	case !l.avx2:
		l.plainMargins(out, columns, stride, codes, weights)
	case l.bits == 8:
		margins8(out, columns, stride, codes, weights)
	case l.bits == 16:
		margins16(out, columns, stride, codes, weights)
	case l.bits == 32:
		margins32(out, columns, stride, codes, weights)
	default:
		margins64(out, columns, stride, codes, weights)
	}
}

func (l *layout) tally(margins, beaten, beating []uint64) (wins, losses int) {
	switch {
	case !l.avx2:
		return l.plainTally(margins, beaten, beating)
	case l.bits == 8:
		return tally8(margins, beaten, beating)
	case l.bits == 16:
		return tally16(margins, beaten, beating)
	case l.bits == 32:
		return tally32(margins, beaten, beating)
	}
	return tally64(margins, beaten, beating)
}

func (l *layout) shift(out, in, columnA, columnB []uint64, codeA, weightA, codeB, weightB uint64) (net int) {
	switch {
	case !l.avx2:
		return l.plainShift(out, in, columnA, columnB, codeA, weightA, codeB, weightB)
	case l.bits == 8:
		return shift8(&out[0], &in[0], &columnA[0], &columnB[0], len(out), codeA, weightA, codeB, weightB)
	case l.bits == 16:
		return shift16(&out[0], &in[0], &columnA[0], &columnB[0], len(out), codeA, weightA, codeB, weightB)
	case l.bits == 32:
		return shift32(&out[0], &in[0], &columnA[0], &columnB[0], len(out), codeA, weightA, codeB, weightB)
	}
	return shift64(&out[0], &in[0], &columnA[0], &columnB[0], len(out), codeA, weightA, codeB, weightB)
}

func (l *layout) fall(standing, next, lead, rest, column []uint64, weight uint64, codes []uint64, losses []int) {
	switch {
	case !l.avx2:
		l.plainFall(standing, next, lead, rest, column, weight, codes, losses)
	case l.bits == 8:
		fall8(&standing[0], &next[0], &lead[0], &rest[0], &column[0], len(lead), weight, codes, losses)
	case l.bits == 16:
		fall16(&standing[0], &next[0], &lead[0], &rest[0], &column[0], len(lead), weight, codes, losses)
	case l.bits == 32:
		fall32(&standing[0], &next[0], &lead[0], &rest[0], &column[0], len(lead), weight, codes, losses)
	default:
		fall64(&standing[0], &next[0], &lead[0], &rest[0], &column[0], len(lead), weight, codes, losses)
	}
}

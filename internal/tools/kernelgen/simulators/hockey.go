package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/contender/contender/internal/tools/kernelgen/frame"
)

// These mirror the coach's types.
const (
	floatsPerVector = 4
	splitBytes      = 6
	termBytes       = 32
	chanceOffset    = 24 // in a term
)

// The kernels multiply and add in separate steps and in their twins' order, so they round alike.
// None may be given an empty slice.
func coachKernels() {
	finishAll()
	addUp()
	tabulate()
	subtractFour()
}

// lineOf loads the place of one line of the nth split, times two to the power of shift.
func lineOf(splits reg.Register, n, line int, shift operand.U8) reg.Register {
	place := build.GP64()
	build.MOVWLZX(operand.Mem{Base: splits, Disp: n*splitBytes + 2*line}, place.As32())
	build.SHLQ(shift, place)
	return place
}

// everyQuad returns a vector with the same eight bytes in each quarter.
func everyQuad(name string, bits uint64) reg.VecVirtual {
	return apply(build.VPBROADCASTQ, build.ConstData(name, operand.U64(bits)))
}

func finishAll() {
	frame.Begin("finishAllAVX2", "func(payoffs []block, sums *totals, rounds []block, splits []split)")
	payoffs, rounds, splits, left := frame.Base("payoffs"), frame.Base("rounds"), frame.Base("splits"), frame.Length("splits")
	round := func(line int) operand.Mem {
		return operand.Mem{Base: rounds, Index: lineOf(splits, 0, line, 5), Scale: 1}
	}
	const next = operand.U8(0b11_00_10_01) // turns a block to the next of home's three lines
	first, evenBytes, even, odd := load(round(0)), everyQuad("evenBytes", 0x00ff00ff00ff00ff), zeros(), zeros()
	build.Label("split")
	second, third := load(round(1)), load(round(2))
	// Each line finishes together with the next, which leaves the one before as the answer.
	pairs := apply(build.VPMAXUB,
		apply(build.VPADDB, second, apply(build.VPERMQ, next, third)),
		apply(build.VPADDB, third, apply(build.VPERMQ, next, second)))
	block := apply(build.VPADDB, first, apply(build.VPERMQ, next, pairs))
	store(block, operand.Mem{Base: payoffs})
	build.VPADDW(and(evenBytes, block), even, even)
	build.VPADDW(apply(build.VPSRLW, operand.U8(8), block), odd, odd)
	build.ADDQ(operand.U8(vectorBytes), payoffs)
	build.ADDQ(operand.U8(splitBytes), splits)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("split"))
	sums := operand.Mem{Base: frame.Param("sums")}
	store(even, sums)
	store(odd, sums.Offset(vectorBytes))
	frame.Finish()
}

func addUp() {
	frame.Begin("addUpAVX2", "func(sums []float64, payoffs []uint64, chances []float64)")
	sums, payoffs, left := operand.Mem{Base: frame.Base("sums")}, operand.Mem{Base: frame.Base("payoffs")}, frame.Length("payoffs")
	// A whole number in the low bits of 2⁵² adds that much to it.
	lowByte, large := everyQuad("lowByte", 0xff), everyQuad("large", math.Float64bits(1<<52))
	build.Label("vector")
	chance, chancesLeft := operand.Mem{Base: frame.Base("chances")}, frame.Length("chances")
	sum, words := load(sums), load(payoffs)
	build.Label("chance")
	four := apply(build.VSUBPD, large, or(large, and(lowByte, words)))
	build.VADDPD(apply(build.VMULPD, apply(build.VBROADCASTSD, chance), four), sum, sum)
	build.VPSRLQ(operand.U8(8), words, words)
	build.ADDQ(operand.U8(8), chance.Base)
	build.DECQ(chancesLeft)
	build.JNZ(operand.LabelRef("chance"))
	store(sum, sums)
	build.ADDQ(operand.U8(vectorBytes), sums.Base)
	build.ADDQ(operand.U8(vectorBytes), payoffs.Base)
	build.SUBQ(operand.U8(floatsPerVector), left)
	build.JGT(operand.LabelRef("vector"))
	frame.Finish()
}

// tabulate has a split in each lane. There are at least two pages.
func tabulate() {
	frame.Begin("tabulateAVX2", "func(payoffs []float64, records []record, lines int, splits []split)")
	// The places of twelve lines leave few registers, so these are on the stack.
	onStack := func(value reg.Register) operand.Mem {
		slot := build.AllocLocal(8)
		build.MOVQ(value, slot)
		return slot
	}
	inBytes := func(records reg.Register) reg.Register { build.SHLQ(operand.U8(4), records); return records }
	payoffs, left, pageBytes := onStack(frame.Base("payoffs")), onStack(frame.Length("splits")), onStack(inBytes(frame.Param("lines")))
	end := onStack(inBytes(frame.Length("records")))
	build.ADDQ(frame.Base("records"), end)
	splits := frame.Base("splits")
	// As the low bits of these, the halves of a number count in the coach's unit of 2⁻⁵².
	high, low, both := everyQuad("high", math.Float64bits(1<<32)), everyQuad("low", math.Float64bits(1)), everyQuad("both", math.Float64bits(1<<32+1))

	build.Label("vector")
	page := frame.Base("records")
	var places [3][floatsPerVector]reg.Register
	for line := range places {
		for n := range floatsPerVector {
			places[line][n] = lineOf(splits, n, line, 1)
		}
	}
	// fields returns each half of the records of one of the three lines.
	fields := func(line int) (reg.VecVirtual, reg.VecVirtual) {
		var pairs [2]reg.VecVirtual
		for n := range pairs {
			pairs[n] = build.YMM()
			build.VBROADCASTI128(operand.Mem{Base: page, Index: places[line][n], Scale: 8}, pairs[n])
			build.VINSERTI128(operand.U8(1), operand.Mem{Base: page, Index: places[line][n+2], Scale: 8}, pairs[n], pairs[n])
		}
		return apply(build.VPUNPCKLQDQ, pairs[1], pairs[0]), apply(build.VPUNPCKHQDQ, pairs[1], pairs[0])
	}
	var thirds, by [3]reg.VecVirtual
	for line := range by {
		thirds[line], by[line] = fields(line)
	}
	total := apply(build.VPADDQ, thirds[0], apply(build.VPADDQ, thirds[1], thirds[2]))
	build.ADDQ(pageBytes, page)
	build.Label("page")
	var leanings [2][3]reg.VecVirtual
	for line := range by {
		leanings[0][line], leanings[1][line] = fields(line)
	}
	for _, l := range leanings {
		for line, sum := range by {
			build.VPADDQ(apply(build.VMAXPD, l[(line+1)%3], l[(line+2)%3]), sum, sum)
		}
	}
	build.ADDQ(pageBytes, page)
	build.CMPQ(page, end)
	build.JCS(operand.LabelRef("page"))

	build.VPADDQ(apply(build.VMAXPD, by[0], apply(build.VMAXPD, by[1], by[2])), total, total)
	upper := apply(build.VSUBPD, both, or(high, apply(build.VPSRLQ, operand.U8(32), total)))
	build.VPBLENDD(operand.U8(0b10101010), low, total, total)
	build.MOVQ(payoffs, page)
	store(apply(build.VADDPD, upper, total), operand.Mem{Base: page})
	build.ADDQ(operand.U8(vectorBytes), payoffs)
	build.ADDQ(operand.U8(floatsPerVector*splitBytes), splits)
	build.SUBQ(operand.U8(floatsPerVector), left)
	build.JGT(operand.LabelRef("vector"))
	frame.Finish()
}

func subtractFour() {
	frame.Begin("subtractFourAVX2", "func(sums []float64, terms *[4]term)")
	sums, end, terms, i := frame.Base("sums"), frame.Length("sums"), operand.Mem{Base: frame.Param("terms")}, build.GP64()
	var rows, chances [4]reg.Register
	for t := range rows {
		rows[t], chances[t] = build.GP64(), apply(build.VBROADCASTSD, terms.Offset(t*termBytes+chanceOffset))
		build.MOVQ(terms.Offset(t*termBytes), rows[t])
	}
	at := func(row reg.Register) operand.Mem { return operand.Mem{Base: row, Index: i, Scale: 8} }
	two := func(t int) reg.VecVirtual {
		return apply(build.VADDPD, apply(build.VMULPD, at(rows[t]), chances[t]), apply(build.VMULPD, at(rows[t+1]), chances[t+1]))
	}
	build.XORQ(i, i)
	build.Label("vector")
	store(apply(build.VSUBPD, apply(build.VADDPD, two(0), two(2)), load(at(sums))), at(sums))
	build.ADDQ(operand.U8(floatsPerVector), i)
	build.CMPQ(i, end)
	build.JLT(operand.LabelRef("vector"))
	frame.Finish()
}

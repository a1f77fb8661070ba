package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/contender/contender/internal/tools/kernelgen/frame"
)

// These mirror the coach's types.
const (
	splitsPerWord = 8
	splitBytes    = 6
	termBytes     = 32
	chanceOffset  = 24 // in a term
)

func coachKernels() {
	finishAll()
	addUp()
	bestAnswers()
}

func finishAll() {
	// Shuffles of four spreads: two turn each round, and the last sorts their bytes by answer.
	const none = 0x80
	once, twice, byAnswer := make([]byte, 16), make([]byte, 16), make([]byte, 16)
	for i := range byte(4) {
		for answer := range byte(3) {
			once[4*i+answer], twice[4*i+answer], byAnswer[4*answer+i] = 4*i+(answer+1)%3, 4*i+(answer+2)%3, 4*i+answer
		}
		once[4*i+3], twice[4*i+3], byAnswer[12+i] = none, none, none
	}
	data := build.GLOBL("shuffles", build.RODATA|build.NOPTR)
	build.DATA(0, operand.String(string(once)+string(twice)+string(byAnswer)+"\x00\x04\x01\x05\x02\x06\x03\x07"))

	function("finishAllAVX2", "func(blocks []block, first uint32, spreads []uint32, splits []split)")
	blocks, left, first, spreads, splits := frame.Base("blocks"), frame.Length("blocks"), splat("first"), frame.Base("spreads"), frame.Base("splits")
	var shuffles [3]reg.VecVirtual
	for i := range shuffles {
		shuffles[i] = build.YMM()
		build.VBROADCASTI128(data.Offset(16*i), shuffles[i])
	}
	halvesTogether := apply(build.VPMOVZXBD, data.Offset(48))
	lines := func(round int) reg.VecVirtual {
		return gatherBy(spreads, func(n int, index reg.GPVirtual) {
			build.MOVWLZX(operand.Mem{Base: splits, Disp: n*splitBytes + 2*round}, index.As32())
		})
	}
	order := func(next, last reg.VecVirtual) reg.VecVirtual {
		return apply(build.VPADDB, apply(build.VPSHUFB, shuffles[0], next), apply(build.VPSHUFB, shuffles[1], last))
	}
	build.Label("block")
	second, third := lines(1), lines(2)
	payoffs := apply(build.VPADDB, first, apply(build.VPMAXUB, order(second, third), order(third, second)))
	build.VMOVDQU(apply(build.VPERMD, apply(build.VPSHUFB, shuffles[2], payoffs), halvesTogether), operand.Mem{Base: blocks})
	build.ADDQ(operand.U8(vectorBytes), blocks)
	build.ADDQ(operand.U8(splitsPerWord*splitBytes), splits)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("block"))
	frame.Finish()
}

// addUp multiplies and adds in separate steps and in its twin's order, so it rounds alike.
func addUp() {
	function("addUpAVX2", "func(sums []float64, terms []term)")
	sums, end, k := frame.Base("sums"), frame.Length("sums"), build.GP64()
	build.XORQ(k, k)
	build.Label("word")
	term, left, row := frame.Base("terms"), frame.Length("terms"), build.GP64()
	halves := [...]reg.VecVirtual{zeros(), zeros()}
	build.Label("term")
	build.MOVQ(operand.Mem{Base: term}, row)
	chance := apply(build.VBROADCASTSD, operand.Mem{Base: term, Disp: chanceOffset})
	for i, sum := range halves {
		four := build.XMM()
		build.VPMOVZXBD(operand.Mem{Base: row, Index: k, Scale: 1, Disp: 4 * i}, four)
		build.VADDPD(apply(build.VMULPD, chance, apply(build.VCVTDQ2PD, four)), sum, sum)
	}
	build.ADDQ(operand.U8(termBytes), term)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("term"))
	for i, sum := range halves {
		build.VMOVUPD(sum, operand.Mem{Base: sums, Index: k, Scale: 8, Disp: i * vectorBytes})
	}
	build.ADDQ(operand.U8(splitsPerWord), k)
	build.CMPQ(k, end)
	build.JLT(operand.LabelRef("word"))
	frame.Finish()
}

// bestAnswers holds a record in half a vector. There are at least two pages.
func bestAnswers() {
	function("bestAnswersAVX2", "func(payoffs []float64, records [][2]int64, lines int, splits []split, scale float64)")
	payoffs, left, splits := frame.Base("payoffs"), frame.Length("payoffs"), frame.Base("splits")
	records, end, pageBytes := frame.Base("records"), frame.Length("records"), frame.Param("lines")
	build.SHLQ(operand.U8(4), pageBytes)
	build.SHLQ(operand.U8(4), end)
	build.ADDQ(records, end)
	scale, zero := build.Load(build.Param("scale"), build.XMM()), zeros().AsX()
	half := func(instruction func(...operand.Op), operands ...operand.Op) reg.Register {
		x := build.XMM()
		instruction(append(operands, x)...)
		return x
	}
	greater := func(x, y reg.Register) reg.Register {
		chosen := build.XMM()
		build.VPCMPGTQ(y, x, chosen)
		build.VBLENDVPD(chosen, x, y, chosen)
		return chosen
	}

	build.Label("split")
	var lines, by [3]reg.Register
	page, thirds := build.GP64(), zero
	for i := range lines {
		line := build.GP64()
		build.MOVWLZX(operand.Mem{Base: splits, Disp: 2 * i}, line.As32())
		build.SHLQ(operand.U8(4), line)
		record := build.XMM()
		build.VMOVDQU(operand.Mem{Base: records, Index: line, Scale: 1}, record)
		lines[i], by[i], thirds = line, half(build.VPUNPCKHQDQ, zero, record), half(build.VPADDQ, record, thirds)
	}
	build.LEAQ(operand.Mem{Base: records, Index: pageBytes, Scale: 1}, page)
	build.Label("page")
	var leanings [3]reg.Register
	for i, line := range lines {
		leanings[i] = build.XMM()
		build.VMOVDQU(operand.Mem{Base: page, Index: line, Scale: 1}, leanings[i])
	}
	for i, sum := range by {
		build.VPADDQ(greater(leanings[(i+1)%3], leanings[(i+2)%3]), sum, sum)
	}
	build.ADDQ(pageBytes, page)
	build.CMPQ(page, end)
	build.JCS(operand.LabelRef("page"))

	for _, sum := range by {
		build.VPADDQ(half(build.VPUNPCKHQDQ, sum, sum), sum, sum)
	}
	total := build.GP64()
	build.VMOVQ(half(build.VPADDQ, thirds, greater(greater(by[0], by[1]), by[2])), total)
	payoff := build.XMM()
	build.VCVTSI2SDQ(total, zero, payoff)
	build.VMOVSD(half(build.VMULSD, scale, payoff), operand.Mem{Base: payoffs})
	build.ADDQ(operand.U8(8), payoffs)
	build.ADDQ(operand.U8(splitBytes), splits)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("split"))
	frame.Finish()
}

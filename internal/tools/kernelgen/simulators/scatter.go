package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/contender/contender/internal/tools/kernelgen/frame"
)

const (
	sliceBytes     = 24
	floatsPerToss  = vectorBytes / 8
	rangesTogether = 4
)

// scatter writes the twin of plainScatter. It multiplies and adds in separate
// steps and in the same order, so it rounds alike.
func scatter() {
	function("scatterAVX2", "func(rows [][]toss, first, stride int, source []toss, down, across []float64)")
	rows, height, stride, down := frame.Base("rows"), frame.Length("rows"), frame.Param("stride"), frame.Base("down")
	source, across, end := frame.Base("source"), frame.Base("across"), frame.Length("across")
	// Offsets count bytes of weights. Tosses are floatsPerToss times as long.
	build.SHLQ(operand.U8(3), stride)
	build.SHLQ(operand.U8(3), end)
	ranges := frame.Length("source")
	build.SHLQ(operand.U8(3), ranges)

	build.Label("row")
	row, r := frame.Param("first"), build.GP64()
	build.SHLQ(operand.U8(5), row)
	build.ADDQ(operand.Mem{Base: rows}, row)
	build.XORQ(r, r)
	// land does n ranges at a time for as long as it can.
	land := func(label string, n int) {
		next, k := build.GP64(), build.GP64()
		build.Label(label)
		build.LEAQ(operand.Mem{Base: r, Disp: 8 * n}, next)
		build.CMPQ(next, ranges)
		build.JGT(operand.LabelRef(label + "Done"))
		masses := make([]reg.VecVirtual, n)
		for i := range masses {
			masses[i] = apply(build.VMULPD, toss(source, r, i), weight(down, r, i))
		}
		build.MOVQ(r, k)
		build.Label(label + "Column")
		for i, mass := range masses {
			landed := apply(build.VMULPD, mass, weight(across, k, i))
			build.VMOVUPD(apply(build.VADDPD, toss(row, k, i), landed), toss(row, k, i))
		}
		build.ADDQ(stride, k)
		build.CMPQ(k, end)
		build.JLT(operand.LabelRef(label + "Column"))
		build.MOVQ(next, r)
		build.JMP(operand.LabelRef(label))
		build.Label(label + "Done")
	}
	land("several", rangesTogether)
	land("single", 1)
	build.ADDQ(operand.U8(sliceBytes), rows)
	build.ADDQ(stride, down)
	build.DECQ(height)
	build.JNZ(operand.LabelRef("row"))
	frame.Finish()
}

func toss(tosses, at reg.Register, i int) operand.Mem {
	return operand.Mem{Base: tosses, Index: at, Scale: floatsPerToss, Disp: i * vectorBytes}
}

func weight(weights, at reg.Register, i int) reg.VecVirtual {
	return apply(build.VBROADCASTSD, operand.Mem{Base: weights, Index: at, Scale: 1, Disp: 8 * i})
}

package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/contender/contender/internal/tools/kernelgen/frame"
)

const lanes = 4

// The comparisons of VCMPPD.
const (
	equal operand.U8 = iota
	less
	atMost
)

func leastBelow() {
	frame.Begin("leastBelowAVX2", "func(values []float64, limit float64) int", "is plainLeastBelow, for at least four values.")
	values, limit, least := frame.Base("values"), splat("limit"), splat("limit")
	i, place := build.GP64(), build.GP64()
	eachVector("least", "values", i, func() { build.VMINPD(at(values, i), least, least) })
	spreadLeast(least)
	build.MOVQ(operand.I32(-1), place)
	build.VUCOMISD(limit.AsX(), least.AsX())
	build.JCC(operand.LabelRef("done"))
	eachVector("find", "values", i, func() {
		build.VMOVMSKPD(compare(equal, least, at(values, i)), place.As32())
		build.TESTQ(place, place)
		build.JNZ(operand.LabelRef("found"))
	})
	build.Label("found")
	build.BSFQ(place, place)
	build.ADDQ(i, place)
	build.Label("done")
	build.Store(place, build.ReturnIndex(0))
	frame.Finish()
}

func markLimits() {
	frame.Begin("markLimitsAVX2", "func(marks, pivots, bounds []float64, sign, leastPivot, tolerance float64)", "is plainMarkLimits, for at least four pivots.")
	marks, pivots, bounds, i := frame.Base("marks"), frame.Base("pivots"), frame.Base("bounds"), build.GP64()
	sign, leastPivot, tolerance, zero, step := splat("sign"), splat("leastPivot"), splat("tolerance"), build.YMM(), build.YMM()
	build.VXORPD(zero, zero, zero)
	build.VBROADCASTSD(build.ConstData("infinity", operand.U64(math.Float64bits(math.Inf(1)))), step)
	eachVector("step", "pivots", i, func() {
		// A pivot that is too small becomes 0, which makes its ratio infinite.
		pivot := apply(build.VMULPD, at(pivots, i), sign)
		build.VANDPD(compare(less, leastPivot, pivot), pivot, pivot)
		room := apply(build.VADDPD, tolerance, apply(build.VMAXPD, at(bounds, i), zero))
		build.VMINPD(apply(build.VDIVPD, pivot, room), step, step)
	})
	spreadLeast(step)
	eachVector("mark", "pivots", i, func() {
		pivot := apply(build.VMULPD, at(pivots, i), sign)
		reached := compare(atMost, apply(build.VMOVUPD, at(bounds, i)), apply(build.VMULPD, pivot, step))
		build.VMOVUPD(apply(build.VANDPD, reached, apply(build.VSUBPD, pivot, zero)), at(marks, i))
	})
	frame.Finish()
}

// eachVector takes a step with i at the start of each vector of a slice. The last may overlap the one before.
func eachVector(label, slice string, i reg.Register, step func()) {
	last := frame.Length(slice)
	build.SUBQ(operand.U8(lanes), last)
	build.XORQ(i, i)
	build.Label(label)
	step()
	build.ADDQ(operand.U8(lanes), i)
	build.CMPQ(i, last)
	build.JLT(operand.LabelRef(label))
	build.MOVQ(last, i)
	step()
}

// spreadLeast sets every lane to the least of them.
func spreadLeast(x reg.VecVirtual) {
	build.VMINPD(apply(build.VPERMPD, operand.U8(0b01_00_11_10), x), x, x)
	build.VMINPD(apply(build.VPERMILPD, operand.U8(0b0101), x), x, x)
}

func at(slice, i reg.Register) operand.Mem { return frame.Indexed(slice, i, 8) }

// splat reads an argument where it lies. build.Load would use an SSE instruction, which is slow among wide ones.
func splat(name string) reg.VecVirtual {
	return apply(build.VBROADCASTSD, frame.Address(build.Param(name)))
}

func compare(how operand.U8, x reg.VecVirtual, y operand.Op) reg.VecVirtual {
	return apply(build.VCMPPD, how, y, x)
}

// apply returns a new vector holding the result of an instruction.
func apply(instruction func(...operand.Op), operands ...operand.Op) reg.VecVirtual {
	result := build.YMM()
	instruction(append(operands, result)...)
	return result
}

// Command matrixgame writes the AVX2 kernels of internal/matrixgame. Their contracts
// are those of their plain twins in that package.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/contender/contender/internal/tools/kernelgen/frame"
)

func main() {
	build.ConstraintExpr("!purego")
	subtract()
	leastBelow()
	markLimits()
	build.Generate()
}

// subtract keeps a strip of the target in registers while it goes down the rows.
func subtract() {
	frame.Begin("subtractAVX2", "func(target, rows, factors []float64)", "is plainSubtract, for at least one factor.")
	target, left, rowBytes, top := operand.Mem{Base: frame.Base("target")}, frame.Length("target"), frame.Length("target"), frame.Base("rows")
	build.SHLQ(operand.U8(3), rowBytes)

	// strips goes on while there are numbers left to fill so many registers.
	strips := func(name string, registers int, u unit) {
		build.Label(name)
		build.CMPQ(left, operand.U8(registers*u.numbers))
		build.JL(operand.LabelRef(name + "Done"))
		row, factor, factorsLeft := operand.Mem{Base: build.GP64()}, operand.Mem{Base: frame.Base("factors")}, frame.Length("factors")
		build.MOVQ(top, row.Base)
		strip := make([]reg.Register, registers)
		for n := range strip {
			strip[n] = u.register()
			u.move(target.Offset(8*n*u.numbers), strip[n])
		}
		build.Label(name + "Row")
		times := u.register()
		u.spread(factor, times)
		for n, rest := range strip {
			product := u.register()
			u.multiply(row.Offset(8*n*u.numbers), times, product)
			u.subtract(product, rest, rest)
		}
		build.ADDQ(rowBytes, row.Base)
		build.ADDQ(operand.U8(8), factor.Base)
		build.DECQ(factorsLeft)
		build.JNZ(operand.LabelRef(name + "Row"))
		for n, rest := range strip {
			u.move(rest, target.Offset(8*n*u.numbers))
		}
		build.ADDQ(operand.U32(8*registers*u.numbers), target.Base)
		build.ADDQ(operand.U32(8*registers*u.numbers), top)
		build.SUBQ(operand.U8(registers*u.numbers), left)
		build.JMP(operand.LabelRef(name))
		build.Label(name + "Done")
	}
	vector := unit{lanes, build.YMM, build.VMOVUPD, build.VBROADCASTSD, build.VMULPD, build.VSUBPD}
	strips("wide", 8, vector)
	strips("narrow", 2, vector)
	strips("vector", 1, vector)
	strips("number", 1, unit{1, build.XMM, build.VMOVSD, build.VMOVSD, build.VMULSD, build.VSUBSD})
	frame.Finish()
}

// A unit is the instructions for working on so many numbers at once.
type unit struct {
	numbers                          int
	register                         func() reg.VecVirtual
	move, spread, multiply, subtract func(...operand.Op)
}

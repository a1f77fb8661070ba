// Command matrixgame writes the AVX2 kernel of internal/matrixgame. Its contract
// is that of its plain twin in that package.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.ConstraintExpr("!purego")
	build.TEXT("subtractAVX2", build.NOSPLIT, "func(rows, source, factors []float64)")
	build.Pragma("noescape")
	build.Doc("subtractAVX2 is plainSubtract, for at least one factor.")
	next := build.Load(build.Param("rows").Base(), build.GP64())
	factors := build.Load(build.Param("factors").Base(), build.GP64())
	height := build.Load(build.Param("factors").Len(), build.GP64())

	build.Label("row")
	left := build.Load(build.Param("source").Len(), build.GP64())
	source := build.Load(build.Param("source").Base(), build.GP64())
	row, bits, factor := build.GP64(), build.GP64(), build.YMM()
	build.MOVQ(next, row)
	build.LEAQ(operand.Mem{Base: row, Index: left, Scale: 8}, next)
	build.MOVQ(operand.Mem{Base: factors}, bits)
	build.ADDQ(bits, bits) // drops the sign
	build.JZ(operand.LabelRef("onesDone"))
	build.VBROADCASTSD(operand.Mem{Base: factors}, factor)

	// loop repeats a step while that many numbers are left.
	loop := func(name string, numbers int, step func(row, source operand.Mem)) {
		build.Label(name)
		build.CMPQ(left, operand.Imm(uint64(numbers)))
		build.JL(operand.LabelRef(name + "Done"))
		step(operand.Mem{Base: row}, operand.Mem{Base: source})
		for _, pointer := range []reg.Register{row, source} {
			build.ADDQ(operand.Imm(uint64(8*numbers)), pointer)
		}
		build.SUBQ(operand.Imm(uint64(numbers)), left)
		build.JMP(operand.LabelRef(name))
		build.Label(name + "Done")
	}
	four := func(row, source operand.Mem) {
		product, rest := build.YMM(), build.YMM()
		build.VMULPD(source, factor, product)
		build.VMOVUPD(row, rest)
		build.VSUBPD(product, rest, rest)
		build.VMOVUPD(rest, row)
	}
	loop("sixteens", 16, func(row, source operand.Mem) {
		for offset := 0; offset < 128; offset += 32 {
			four(row.Offset(offset), source.Offset(offset))
		}
	})
	loop("fours", 4, four)
	loop("ones", 1, func(row, source operand.Mem) {
		product, rest := build.XMM(), build.XMM()
		build.VMULSD(source, factor.AsX(), product)
		build.VMOVSD(row, rest)
		build.VSUBSD(product, rest, rest)
		build.VMOVSD(rest, row)
	})
	build.ADDQ(operand.Imm(8), factors)
	build.DECQ(height)
	build.JNZ(operand.LabelRef("row"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

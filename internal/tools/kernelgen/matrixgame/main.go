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
	build.TEXT("subtractAVX2", build.NOSPLIT, "func(row, source []float64, factor float64)")
	build.Pragma("noescape")
	build.Doc("subtractAVX2 is plainSubtract, for a source at least as long as row.")
	row := build.Load(build.Param("row").Base(), build.GP64())
	left := build.Load(build.Param("row").Len(), build.GP64())
	source := build.Load(build.Param("source").Base(), build.GP64())
	factor := build.YMM()
	build.Load(build.Param("factor"), factor.AsX())
	build.VBROADCASTSD(factor.AsX(), factor)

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
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}

// Command script writes the AVX2 kernel that runs compiled rule scripts. Its
// contract is that of its plain twin in games/blotto/internal/script/vector.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/contender/contender/internal/tools/kernelgen/frame"
)

const (
	blockShift       = 9 // a register is 64 lanes of 8 bytes
	instructionBytes = 20
	tame             = 1 << 44

	// Predicates of VCMPPD.
	equal, less, lessOrEqual, notLessOrEqual = 0, 1, 2, 6
	// A mode of VROUNDPD.
	down = 9
)

func broadcast(bits uint64) reg.VecVirtual {
	word, vector := build.GP64(), build.YMM()
	build.MOVQ(operand.U64(bits), word)
	build.VMOVQ(word, vector.AsX())
	build.VBROADCASTSD(vector.AsX(), vector)
	return vector
}

func main() {
	build.ConstraintExpr("!purego")
	frame.Begin("runAVX2", "func(code *int32, instructions int, registers *float64) int", "is plainRun.")
	code := build.Load(build.Param("code"), build.GP64())
	instructions := build.Load(build.Param("instructions"), build.GP64())
	registers := build.Load(build.Param("registers"), build.GP64())
	one, limit, magnitude := broadcast(math.Float64bits(1)), broadcast(math.Float64bits(tame)), broadcast(math.MaxInt64)
	done, op := build.GP64(), build.GP32()
	build.XORQ(done, done)

	build.Label("next")
	build.MOVL(operand.Mem{Base: code}, op)
	var blocks [4]operand.Mem // out, a, b, c
	for i := range blocks {
		address := build.GP64()
		build.MOVLQSX(operand.Mem{Base: code, Disp: 4 + 4*i}, address)
		build.SHLQ(operand.Imm(blockShift), address)
		build.ADDQ(registers, address)
		blocks[i] = operand.Mem{Base: address}
	}

	// Each step turns x, which holds four lanes of a, into the result.
	type step func(x reg.VecVirtual, b, c operand.Mem)
	binary := func(instruction func(...operand.Op)) step {
		return func(x reg.VecVirtual, b, _ operand.Mem) { instruction(b, x, x) }
	}
	test := func(predicate uint64, x reg.VecVirtual, y operand.Op, result reg.VecVirtual) {
		build.VCMPPD(operand.Imm(predicate), y, x, result)
		build.VANDPD(one, result, result)
	}
	// In the order of the package's op constants.
	steps := []struct {
		name string
		step step
	}{
		{"choose", func(x reg.VecVirtual, b, c operand.Mem) {
			// A truth is 0 or 1, and the shift moves a bit that only 1 has into the sign.
			otherwise := build.YMM()
			build.VPSLLQ(operand.Imm(2), x, x)
			build.VMOVUPD(c, otherwise)
			build.VBLENDVPD(x, b, otherwise, x)
		}},
		{"add", binary(build.VADDPD)},
		{"addIf", func(x reg.VecVirtual, b, c operand.Mem) {
			addend := build.YMM()
			build.VCMPPD(operand.Imm(equal), b, one, addend)
			build.VANDPD(c, addend, addend)
			build.VADDPD(addend, x, x)
		}},
		{"less", func(x reg.VecVirtual, b, _ operand.Mem) { test(less, x, b, x) }},
		{"scale", func(x reg.VecVirtual, b, c operand.Mem) {
			build.VADDPD(c, x, x)
			build.VMULPD(b, x, x)
			build.VROUNDPD(operand.Imm(down), x, x)
		}},
		{"min", binary(build.VMINPD)},
		{"max", binary(build.VMAXPD)},
		{"sub", binary(build.VSUBPD)},
		{"equal", func(x reg.VecVirtual, b, _ operand.Mem) { test(equal, x, b, x) }},
		{"not", func(x reg.VecVirtual, _, _ operand.Mem) { build.VSUBPD(x, one, x) }},
		{"mul", binary(build.VMULPD)},
		{"div", binary(build.VDIVPD)},
		{"floor", func(x reg.VecVirtual, _, _ operand.Mem) { build.VROUNDPD(operand.Imm(down), x, x) }},
		{"sqrt", func(x reg.VecVirtual, _, _ operand.Mem) { build.VSQRTPD(x, x) }},
		{"wild", func(x reg.VecVirtual, _, _ operand.Mem) {
			build.VANDPD(magnitude, x, x)
			test(notLessOrEqual, x, limit, x)
		}},
		{"digit", func(x reg.VecVirtual, b, c operand.Mem) {
			twice, above, level := build.YMM(), build.YMM(), build.YMM()
			build.VADDPD(x, x, twice)
			build.VADDPD(twice, x, x)
			build.VMOVUPD(c, level)
			test(less, level, b, above)
			test(lessOrEqual, level, b, level)
			build.VADDPD(above, x, x)
			build.VADDPD(level, x, x)
		}},
	}
	for number, s := range steps {
		build.CMPL(op, operand.Imm(uint64(number)))
		build.JE(operand.LabelRef(s.name))
	}
	build.JMP(operand.LabelRef("stop"))
	for _, s := range steps {
		build.Label(s.name)
		for at := 0; at < 1<<blockShift; at += 32 {
			x := build.YMM()
			build.VMOVUPD(blocks[1].Offset(at), x)
			s.step(x, blocks[2].Offset(at), blocks[3].Offset(at))
			build.VMOVUPD(x, blocks[0].Offset(at))
		}
		build.JMP(operand.LabelRef("advance"))
	}
	build.Label("advance")
	build.ADDQ(operand.Imm(instructionBytes), code)
	build.INCQ(done)
	build.CMPQ(done, instructions)
	build.JL(operand.LabelRef("next"))
	build.Label("stop")
	build.VZEROUPPER()
	build.Store(done, build.ReturnIndex(0))
	build.RET()
	build.Generate()
}

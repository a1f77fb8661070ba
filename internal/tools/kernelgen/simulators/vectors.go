package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// wide is whether this file's functions write AVX-512 instead of AVX2.
var wide bool

func byWidth[T any](avx2, avx512 T) T {
	if wide {
		return avx512
	}
	return avx2
}

func extension() string      { return byWidth("AVX2", "AVX512") }
func wordsAVector() int      { return byWidth(8, 16) }
func vector() reg.VecVirtual { return byWidth(build.YMM, build.ZMM)() }

// apply returns a new vector holding the result of an instruction. As in Go's
// assembler, the operands of a subtraction or comparison come right one first.
func apply(instruction func(...operand.Op), operands ...operand.Op) reg.VecVirtual {
	result := vector()
	instruction(append(operands, result)...)
	return result
}

func and(x, y operand.Op) reg.VecVirtual    { return bitwise(build.VPAND, build.VPANDD, x, y) }
func andNot(x, y operand.Op) reg.VecVirtual { return bitwise(build.VPANDN, build.VPANDND, x, y) }
func or(x, y operand.Op) reg.VecVirtual     { return bitwise(build.VPOR, build.VPORD, x, y) }
func xor(x, y operand.Op) reg.VecVirtual    { return bitwise(build.VPXOR, build.VPXORD, x, y) }

func bitwise(avx2 func(x, y, result operand.Op), avx512 func(...operand.Op), x, y operand.Op) reg.VecVirtual {
	return apply(byWidth(func(o ...operand.Op) { avx2(o[0], o[1], o[2]) }, avx512), x, y)
}

func up(x reg.VecVirtual, by uint8) reg.VecVirtual   { return apply(build.VPSLLD, operand.U8(by), x) }
func down(x reg.VecVirtual, by uint8) reg.VecVirtual { return apply(build.VPSRLD, operand.U8(by), x) }

func load(from operand.Op) reg.VecVirtual    { return apply(build.VMOVUPS, from) }
func store(x reg.VecVirtual, to operand.Mem) { build.VMOVUPS(x, to) }

func zeros() reg.VecVirtual {
	x := vector()
	build.VXORPS(x, x, x)
	return x
}

func splat(name string) reg.VecVirtual { return splatWord(build.Load(build.Param(name), build.GP32())) }

func splatWord(word reg.Register) reg.VecVirtual {
	x := build.XMM()
	build.VMOVD(word, x)
	return apply(build.VPBROADCASTD, x)
}

// blend chooses by the top bit of each word of a condition.
func blend(condition, ifSet, ifClear reg.VecVirtual) reg.VecVirtual {
	if wide {
		return apply(build.VPBLENDMD, ifSet, ifClear, topBits(condition))
	}
	chosen := vector()
	build.VBLENDVPS(condition, ifSet, ifClear, chosen)
	return chosen
}

func topBits(words reg.VecVirtual) reg.OpmaskVirtual {
	bits := build.K()
	build.VPMOVD2M(words, bits)
	return bits
}

// gather looks up a word for each of a vector of indices in memory. Separate
// loads beat VPGATHERDD, which is slow microcode on many CPUs and overlaps
// cache misses poorly.
func gather(table reg.Register, indices operand.Mem) reg.VecVirtual {
	eight := func(first int) reg.VecVirtual {
		return gatherBy(table, func(n int, index reg.GPVirtual) { build.MOVL(indices.Offset(4*(first+n)), index.As32()) })
	}
	if wide {
		return apply(build.VINSERTI64X4, operand.U8(1), eight(8), eight(0).AsZ())
	}
	return eight(0)
}

// gatherBy looks up eight words, whatever the width.
func gatherBy(table reg.Register, loadIndex func(n int, index reg.GPVirtual)) reg.VecVirtual {
	var words reg.VecVirtual
	for n := range 8 {
		index, word := build.GP64(), build.YMM()
		loadIndex(n, index)
		build.VPBROADCASTD(operand.Mem{Base: table, Index: index, Scale: 4}, word)
		if n == 0 {
			words = word
		} else {
			build.VPBLENDD(operand.U8(1<<n), word, words, words)
		}
	}
	return words
}

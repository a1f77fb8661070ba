package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/contender/contender/internal/tools/kernelgen/frame"
)

// These mirror games.Seed.Key and games.Rand, whose streams no release changes.
const (
	keyStride  = 0xd1342543de82ef95
	randStride = 0x9e3779b97f4a7c15
	mixFirst   = 0xbf58476d1ce4e5b9
	mixSecond  = 0x94d049bb133111eb
)

// drawLuck turns each fight's seed and round into luckOf(seed.Key(first+round)).
func (k *waveKernel) drawLuck() {
	key, rand, first, second := splat64(keyStride), splat64(randStride), splat64(mixFirst), splat64(mixSecond)
	offset, stride := frame.Param("first"), build.GP64()
	build.MOVQ(operand.U64(keyStride), stride)
	build.INCQ(offset)
	build.IMULQ(stride, offset)
	roundZero, zero := splatRegister(offset), zeros()
	mix := func(z reg.VecVirtual) reg.VecVirtual {
		stir := func(z reg.VecVirtual, by uint8) reg.VecVirtual { return xor(z, down64(z, by)) }
		return stir(times64(stir(times64(stir(z, 30), first), 27), second), 31)
	}
	k.eachVector("luck", func(i reg.Register) {
		var luck [2]reg.VecVirtual
		for half, join := range []func(...operand.Op){build.VPUNPCKLDQ, build.VPUNPCKHDQ} {
			seed, round := apply(join, k.lane(keyB, i), load(k.lane(keyA, i))), apply(join, zero, load(k.lane(indexA, i)))
			luck[half] = mix(add64(mix(add64(add64(seed, roundZero), times64(round, key))), rand))
		}
		const evenWords, oddWords = 0b10_00_10_00, 0b11_01_11_01
		store(apply(build.VSHUFPS, operand.U8(evenWords), luck[1], luck[0]), k.lane(keyA, i))
		store(apply(build.VSHUFPS, operand.U8(oddWords), luck[1], luck[0]), k.lane(keyB, i))
	})
}

func splat64(n uint64) reg.VecVirtual {
	word := build.GP64()
	build.MOVQ(operand.U64(n), word)
	return splatRegister(word)
}

func splatRegister(word reg.Register) reg.VecVirtual {
	x := build.XMM()
	build.VMOVQ(word, x)
	return apply(build.VPBROADCASTQ, x)
}

func add64(x, y reg.VecVirtual) reg.VecVirtual { return apply(build.VPADDQ, x, y) }

func down64(x reg.VecVirtual, by uint8) reg.VecVirtual { return apply(build.VPSRLQ, operand.U8(by), x) }

func times64(x, y reg.VecVirtual) reg.VecVirtual {
	if wide {
		return apply(build.VPMULLQ, x, y)
	}
	crossed := add64(apply(build.VPMULUDQ, down64(x, 32), y), apply(build.VPMULUDQ, x, down64(y, 32)))
	return add64(apply(build.VPMULUDQ, x, y), apply(build.VPSLLQ, operand.U8(32), crossed))
}

// Command blotto writes the AVX2 kernels of games/blotto/internal/kernel, once for
// each width of lane. Their contracts are those of their twins in its plain.go.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/contender/contender/internal/tools/kernelgen/frame"
)

const (
	vectorBytes  = 32
	blockVectors = 4 // every slice is a whole number of blocks, and at least one
	blockBytes   = blockVectors * vectorBytes
)

// A width holds the instructions for one size of lane.
type width struct {
	bits                     int
	add, sub, greater, equal func(...operand.Op)
	// signed sets out to weight times the sign of lead, which it may overwrite.
	signed func(lead, weight, out operand.Op)
}

func main() {
	build.ConstraintExpr("!purego")
	for _, w := range []width{
		{8, build.VPADDB, build.VPSUBB, build.VPCMPGTB, build.VPCMPEQB, build.VPSIGNB},
		{16, build.VPADDW, build.VPSUBW, build.VPCMPGTW, build.VPCMPEQW, build.VPSIGNW},
		{32, build.VPADDD, build.VPSUBD, build.VPCMPGTD, build.VPCMPEQD, build.VPSIGND},
		{64, build.VPADDQ, build.VPSUBQ, build.VPCMPGTQ, build.VPCMPEQQ, signed64},
	} {
		w.margins()
		w.tally()
		w.shift()
		w.needs()
		w.countNeeds()
		w.addShares()
		if w.bits == 8 {
			w.tabulate()
			w.lookUp()
			wideLookUp()
		}
	}
	build.Generate()
}

// signed64 stands in for VPSIGNQ, which AVX2 lacks.
func signed64(lead, weight, out operand.Op) {
	behind := zeros()
	ahead := build.YMM()
	build.VPCMPGTQ(behind, lead, ahead)
	build.VPCMPGTQ(lead, behind, behind)
	build.VPAND(weight, ahead, ahead)
	build.VPAND(weight, behind, behind)
	build.VPSUBQ(behind, ahead, out)
}

func (w width) text(name, signature string) {
	frame.Begin(fmt.Sprintf("%s%d", name, w.bits), signature)
}

// take adds to margin what a code gains on the opponents in a vector of a column.
func (w width) take(code, weight reg.VecVirtual, opponents operand.Mem, margin reg.VecVirtual) {
	lead := build.YMM()
	w.sub(opponents, code, lead)
	w.signed(lead, weight, lead)
	w.add(lead, margin, margin)
}

func (w width) margins() {
	w.text("margins", "func(out, columns []uint64, stride int, codes, weights []uint64)")
	out, columns, codes, weights := frame.Base("out"), frame.Base("columns"), frame.Base("codes"), frame.Base("weights")
	stride := frame.Param("stride")
	towns := frame.Length("codes")
	loop("block", frame.Length("out"), func(at reg.Register) {
		var margins [blockVectors]reg.VecVirtual
		for v := range margins {
			margins[v] = zeros()
		}
		column, town := build.GP64(), build.GP64()
		build.LEAQ(vector(columns, at, 0), column)
		build.XORQ(town, town)

		build.Label("town")
		code := splat(operand.Mem{Base: codes, Index: town, Scale: 8})
		weight := splat(operand.Mem{Base: weights, Index: town, Scale: 8})
		for v, margin := range margins {
			w.take(code, weight, operand.Mem{Base: column, Disp: v * vectorBytes}, margin)
		}
		build.LEAQ(operand.Mem{Base: column, Index: stride, Scale: 8}, column)
		build.INCQ(town)
		build.CMPQ(town, towns)
		build.JB(operand.LabelRef("town"))

		for v, margin := range margins {
			build.VMOVDQU(margin, vector(out, at, v))
		}
	})
	frame.Finish()
}

func (w width) tally() {
	w.text("tally", "func(margins, beaten, beating []uint64) (wins, losses int)")
	margins, beaten, beating := frame.Base("margins"), frame.Base("beaten"), frame.Base("beating")
	zero, wins, losses := zeros(), zeros(), zeros()
	// A comparison gives -1 where it holds, so subtracting it counts.
	count := func(mask, total reg.VecVirtual, counters operand.Mem) {
		w.sub(mask, total, total)
		counter := load(counters)
		w.sub(mask, counter, counter)
		build.VMOVDQU(counter, counters)
	}
	loop("block", frame.Length("margins"), func(at reg.Register) {
		for v := range blockVectors {
			margin, won, lost := load(vector(margins, at, v)), build.YMM(), build.YMM()
			w.greater(zero, margin, won)
			w.greater(margin, zero, lost)
			count(won, wins, vector(beaten, at, v))
			count(lost, losses, vector(beating, at, v))
		}
	})
	build.Store(sumBytes(wins), build.Return("wins"))
	build.Store(sumBytes(losses), build.Return("losses"))
	frame.Finish()
}

func (w width) shift() {
	w.text("shift", "func(out, in, columnA, columnB *uint64, words int, codeA, weightA, codeB, weightB uint64) (net int)")
	out, in, columnA, columnB := frame.Param("out"), frame.Param("in"), frame.Param("columnA"), frame.Param("columnB")
	codeA, weightA, codeB, weightB := splatParam("codeA"), splatParam("weightA"), splatParam("codeB"), splatParam("weightB")
	// Each lane of net starts at bias, and so stays within an unsigned byte.
	const bias = 128
	one, net := w.constant(1), w.constant(bias)
	loop("block", frame.Param("words"), func(at reg.Register) {
		for v := range blockVectors {
			margin := load(vector(in, at, v))
			w.take(codeA, weightA, vector(columnA, at, v), margin)
			w.take(codeB, weightB, vector(columnB, at, v), margin)
			build.VMOVDQU(margin, vector(out, at, v))
			w.signed(margin, one, margin)
			w.add(margin, net, net)
		}
	})
	sum := sumBytes(net)
	build.SUBQ(operand.U32(bias*vectorBytes*8/w.bits), sum)
	build.Store(sum, build.Return("net"))
	frame.Finish()
}

// loop runs body with the byte offset of each block in so many words.
func loop(label string, words reg.Register, body func(at reg.Register)) {
	at := build.GP64()
	build.SHLQ(operand.U8(3), words)
	build.XORQ(at, at)
	build.Label(label)
	body(at)
	build.ADDQ(operand.U32(blockBytes), at)
	build.CMPQ(at, words)
	build.JB(operand.LabelRef(label))
}

// vector addresses vector v of the block at a byte offset.
func vector(base, at reg.Register, v int) operand.Mem {
	return operand.Mem{Base: base, Index: at, Scale: 1, Disp: v * vectorBytes}
}

func zeros() reg.VecVirtual {
	y := build.YMM()
	build.VPXOR(y, y, y)
	return y
}

func load(from operand.Mem) reg.VecVirtual {
	y := build.YMM()
	build.VMOVDQU(from, y)
	return y
}

// splat fills a vector with copies of a word.
func splat(word operand.Op) reg.VecVirtual {
	y := build.YMM()
	build.VPBROADCASTQ(word, y)
	return y
}

func splatParam(name string) reg.VecVirtual {
	x := build.XMM()
	build.VMOVQ(frame.Param(name), x)
	return splat(x)
}

// constant returns a vector with n in every lane.
func (w width) constant(n uint64) reg.VecVirtual {
	for bits := w.bits; bits < 64; bits *= 2 {
		n |= n << bits
	}
	word, x := build.GP64(), build.XMM()
	build.MOVQ(operand.U64(n), word)
	build.VMOVQ(word, x)
	return splat(x)
}

// sumBytes adds up a vector's unsigned bytes, which is the sum of its lanes,
// of any width, if each is from 0 to 255.
func sumBytes(y reg.VecVirtual) reg.Register {
	other, sum := build.XMM(), build.GP64()
	build.VPSADBW(zeros(), y, y)
	build.VEXTRACTI128(operand.U8(1), y, other)
	build.VPADDQ(other, y.AsX(), y.AsX())
	build.VPSRLDQ(operand.U8(8), y.AsX(), other)
	build.VPADDQ(other, y.AsX(), y.AsX())
	build.VMOVQ(y.AsX(), sum)
	return sum
}

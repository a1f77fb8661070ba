package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/contender/contender/internal/tools/kernelgen/frame"
)

// These are the prover's kernels.

// The offsets of a kernel.Side's fields, and its size.
const (
	sideColumn = 8 * iota
	sideLow
	sideHigh
	sideCheap
	sideWeight
	sideMark
	sideBytes
)

const needsBytes = 8 * (256 + 8) // kernel.NeedsStride

// of returns the result of an instruction that has two operands, given in Intel's order.
func of(instruction func(...operand.Op), a reg.VecVirtual, b operand.Op) reg.VecVirtual {
	y := build.YMM()
	instruction(b, a, y)
	return y
}

var and, or, andNot = bitwise(build.VPAND), bitwise(build.VPOR), bitwise(build.VPANDN) // andNot inverts a

func bitwise(instruction func(b, a, out operand.Op)) func(a reg.VecVirtual, b operand.Op) reg.VecVirtual {
	return func(a reg.VecVirtual, b operand.Op) reg.VecVirtual {
		return of(func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }, a, b)
	}
}

func (w width) needs() {
	w.text("needs", "func(out, lead, columns *uint64, words int, sides *int, count int) (pairs int)")
	out, lead, columns, words := frame.Param("out"), frame.Param("lead"), frame.Param("columns"), frame.Param("words")
	first, end := frame.Param("sides"), frame.Param("count")
	build.IMUL3Q(operand.U32(sideBytes), end, end)
	build.ADDQ(first, end)
	side, cell := build.GP64(), build.GP64()
	field := func(offset int) reg.VecVirtual { return splat(operand.Mem{Base: side, Disp: offset}) }
	eachSide := func(label string, body func()) {
		build.MOVQ(first, side)
		build.MOVQ(out, cell)
		build.Label(label)
		body()
		build.ADDQ(operand.U32(needsBytes), cell)
		build.ADDQ(operand.U8(sideBytes), side)
		build.CMPQ(side, end)
		build.JB(operand.LabelRef(label))
	}
	zero, pairs, noMembers := zeros(), zeros(), zeros()
	w.sub(w.constant(2), noMembers, noMembers)

	build.Label("vector")
	margin, left := load(operand.Mem{Base: lead}), load(operand.Mem{Base: lead})
	dearest, chosen, members := zeros(), zeros(), or(noMembers, zero) // members counts from -2
	eachSide("weigh", func() {
		at := build.GP64()
		build.MOVQ(operand.Mem{Base: side, Disp: sideColumn}, at)
		sent, weight := load(operand.Mem{Base: columns, Index: at, Scale: 8}), field(sideWeight)
		room, need := of(w.sub, field(sideHigh), sent), of(w.sub, sent, field(sideLow))
		stake, lower := build.YMM(), build.YMM()
		w.signed(room, weight, stake)
		w.signed(need, weight, lower)
		w.add(lower, stake, stake)

		// The sign bits say that the rise is dear, that it is in reach, and that the pair has a place.
		member := of(w.greater, zero, and(andNot(room, of(w.sub, field(sideCheap), need)), members))
		w.sub(and(stake, member), left, left)
		w.sub(member, members, members)

		w.sub(and(of(w.greater, weight, margin), of(w.greater, room, zero)), need, need)
		alone := and(of(w.greater, stake, margin), need)
		build.VMOVDQU(or(alone, and(member, need)), operand.Mem{Base: cell})
		dearer := of(w.greater, alone, dearest)
		build.VPBLENDVB(dearer, alone, dearest, dearest)
		build.VPBLENDVB(dearer, field(sideMark), chosen, chosen)
	})
	won := of(w.greater, margin, zero)
	paired := and(of(w.equal, members, zero), of(w.greater, zero, left))
	paired = and(paired, and(won, of(w.equal, chosen, zero)))
	build.VPAND(won, chosen, chosen)
	w.sub(paired, pairs, pairs)
	eachSide("keep", func() {
		kept := or(of(w.equal, chosen, field(sideMark)), paired)
		build.VMOVDQU(and(kept, operand.Mem{Base: cell}), operand.Mem{Base: cell})
	})
	for _, pointer := range []reg.Register{out, lead, columns} {
		build.ADDQ(operand.U8(vectorBytes), pointer)
	}
	build.SUBQ(operand.U8(vectorBytes/8), words)
	build.JG(operand.LabelRef("vector"))
	build.Store(sumBytes(pairs), build.Return("pairs"))
	frame.Finish()
}

func (w width) countAbove() {
	w.text("countAbove", "func(lanes, limits []uint64, counts []int)")
	lanes, limits, counts, k := frame.Base("lanes"), frame.Base("limits"), frame.Base("counts"), frame.Length("limits")
	build.Label("limit")
	build.DECQ(k)
	limit := splat(operand.Mem{Base: limits, Index: k, Scale: 8})
	var above [blockVectors]reg.VecVirtual
	for v := range above {
		above[v] = zeros()
	}
	loop("block", frame.Length("lanes"), func(at reg.Register) {
		for v, count := range above {
			w.sub(of(w.greater, load(vector(lanes, at, v)), limit), count, count)
		}
	})
	total := of(w.add, of(w.add, above[0], above[1]), of(w.add, above[2], above[3]))
	build.ADDQ(sumBytes(total), operand.Mem{Base: counts, Index: k, Scale: 8})
	build.TESTQ(k, k)
	build.JNZ(operand.LabelRef("limit"))
	frame.Finish()
}

package main

import (
	"math"
	"math/bits"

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
	sideWeight
	sideMark
	sideTown
	sideBytes
)

const mostDoubt, doubtDrift = 63, 2 // as in package kernel

// of returns the result of an instruction that has two operands, given in Intel's order.
func of(instruction func(...operand.Op), a reg.VecVirtual, b operand.Op) reg.VecVirtual {
	y := build.YMM()
	instruction(b, a, y)
	return y
}

func (w width) needs() {
	w.text("needs", "func(needs, doubted, doubts, lead, columns *uint64, words int, sides *int, count int)")
	needs, doubted, doubts := frame.Param("needs"), frame.Param("doubted"), frame.Param("doubts")
	lead, columns := frame.Param("lead"), frame.Param("columns")
	words, first, end := frame.Param("words"), frame.Param("sides"), frame.Param("count")
	build.IMUL3Q(operand.U32(sideBytes), end, end)
	build.ADDQ(first, end)
	side, at := build.GP64(), build.GP64()
	field := func(offset int) reg.VecVirtual { return splat(operand.Mem{Base: side, Disp: offset}) }
	zero, most, half, drift := zeros(), w.constant(mostDoubt), w.constant(mostDoubt/2), w.constant(doubtDrift)

	build.Label("vector")
	margin, floor := load(operand.Mem{Base: lead}), load(operand.Mem{Base: lead})
	dearest, chosen := zeros(), zeros()
	build.MOVQ(first, side)

	build.Label("side")
	build.MOVQ(operand.Mem{Base: side, Disp: sideColumn}, at)
	sent, weight := load(operand.Mem{Base: columns, Index: at, Scale: 8}), field(sideWeight)
	room, rise := of(w.sub, field(sideHigh), sent), of(w.sub, sent, field(sideLow))
	stake, lower := build.YMM(), build.YMM()
	w.signed(room, weight, stake)
	w.signed(rise, weight, lower)
	w.add(lower, stake, stake)
	w.sub(stake, floor, floor)
	// Where the side is needed, the rise counts from 1.
	needed := of(w.greater, stake, margin)
	w.sub(needed, rise, rise)
	build.VPAND(needed, rise, rise)
	dearer := of(w.greater, rise, dearest)
	build.VPBLENDVB(dearer, rise, dearest, dearest)
	build.VPBLENDVB(dearer, field(sideMark), chosen, chosen)
	build.ADDQ(operand.U8(sideBytes), side)
	build.CMPQ(side, end)
	build.JB(operand.LabelRef("side"))

	doubt := of(w.sub, of(w.add, drift, operand.Mem{Base: doubts}), operand.Mem{Base: doubted})
	build.VPAND(of(w.greater, doubt, zero), doubt, doubt)
	build.VPBLENDVB(of(w.greater, doubt, most), most, doubt, doubt)
	build.VMOVDQU(doubt, operand.Mem{Base: doubts})
	won := of(w.greater, margin, zero)
	build.VPAND(won, chosen, chosen)
	build.VMOVDQU(chosen, operand.Mem{Base: needs})
	for _, condition := range []reg.VecVirtual{won, of(w.greater, doubt, half), of(w.equal, chosen, zero), of(w.greater, zero, floor)} {
		build.VPAND(condition, floor, floor)
	}
	build.VMOVDQU(floor, operand.Mem{Base: doubted})
	for _, pointer := range []reg.Register{needs, doubted, doubts, lead, columns} {
		build.ADDQ(operand.U8(vectorBytes), pointer)
	}
	build.SUBQ(operand.U8(vectorBytes/8), words)
	build.JG(operand.LabelRef("vector"))
	frame.Finish()
}

// loadLane returns a lane, with its sign extended.
func (w width) loadLane(from operand.Mem) reg.GPVirtual {
	lane := build.GP64()
	map[int]func(from, to operand.Op){8: build.MOVBQSX, 16: build.MOVWQSX, 32: build.MOVLQSX, 64: build.MOVQ}[w.bits](from, lane)
	return lane
}

// eachNegative runs body for each lane of a vector that is below zero, and returns how many are. It gives body
// the lane's address in any vector, its bits inverted, and the address of its row of places, which it may overwrite.
func (w width) eachNegative(name string, towns reg.Register, body func(in func(reg.Register) operand.Mem, inverted, row reg.GPVirtual)) {
	lanes, places := frame.Base(name), frame.Base("places")
	first, signs, other, matches := build.GP64(), build.GP64(), build.GP64(), build.GP64()
	in := func(vector, lane reg.Register) operand.Mem {
		return operand.Mem{Base: vector, Index: lane, Scale: uint8(w.bits / 8)}
	}
	build.XORQ(first, first)
	build.XORQ(matches, matches)

	// Two vectors at once make fewer loops whose end cannot be predicted.
	build.Label("vectors")
	build.VPMOVMSKB(load(in(lanes, first)), signs.As32())
	build.VPMOVMSKB(load(in(lanes, first).Offset(vectorBytes)), other.As32())
	build.SHLQ(operand.U8(vectorBytes), other)
	build.ORQ(other, signs)
	if size := w.bits / 8; size > 1 {
		// Only a lane's last byte has its sign.
		build.MOVQ(operand.U64(math.MaxUint64/(uint64(1)<<size-1)<<(size-1)), other)
		build.ANDQ(other, signs)
	}
	build.JZ(operand.LabelRef("next"))

	build.Label("lane")
	lane, row := build.GP64(), build.GP64()
	build.TZCNTQ(signs, lane)
	if w.bits > 8 {
		build.SHRQ(operand.U8(bits.Len(uint(w.bits/16))), lane)
	}
	build.ADDQ(first, lane)
	build.MOVQ(lane, row)
	build.IMULQ(towns, row)
	build.LEAQ(operand.Mem{Base: places, Index: row, Scale: 4}, row)
	inverted := w.loadLane(in(lanes, lane))
	build.NOTQ(inverted)
	body(func(vector reg.Register) operand.Mem { return in(vector, lane) }, inverted, row)
	build.INCQ(matches)
	build.LEAQ(operand.Mem{Base: signs, Disp: -1}, other)
	build.ANDQ(other, signs)
	build.JNZ(operand.LabelRef("lane"))

	build.Label("next")
	build.ADDQ(operand.U8(2*vectorBytes*8/w.bits), first)
	build.IMUL3Q(operand.U32(64/w.bits), frame.Length(name), other)
	build.CMPQ(first, other)
	build.JB(operand.LabelRef("vectors"))
	build.Store(matches, build.Return("matches"))
	frame.Finish()
}

func (w width) countNeeds() {
	w.text("countNeeds", "func(counts []int32, needs, lead []uint64, places []int32, towns int, sides *int) (matches int)")
	counts, lead, sides := frame.Base("counts"), frame.Base("lead"), frame.Param("sides")
	w.eachNegative("needs", frame.Param("towns"), func(in func(reg.Register) operand.Mem, side, row reg.GPVirtual) {
		build.IMUL3Q(operand.U32(sideBytes), side, side)
		field := operand.Mem{Base: sides, Index: side, Scale: 1}
		place := build.GP64()
		build.MOVQ(field.Offset(sideTown), place)
		build.MOVLQSX(operand.Mem{Base: row, Index: place, Scale: 4}, place)
		build.CMPQ(w.loadLane(in(lead)), w.loadLane(field.Offset(sideWeight)))
		build.ADCQ(operand.U8(0), place)
		build.SHRQ(operand.U8(1), place)
		build.INCL(operand.Mem{Base: counts, Index: place, Scale: 4})
	})
}

func (w width) addShares() {
	w.text("addShares", "func(sums, doubted []uint64, places []int32, towns int, shares []uint64, dropped uint) (matches int)")
	sums, towns, table := frame.Base("sums"), frame.Param("towns"), frame.Base("shares")
	build.Load(build.Param("dropped"), reg.RCX)
	w.eachNegative("doubted", towns, func(_ func(reg.Register) operand.Mem, shares, row reg.GPVirtual) {
		build.SHRQ(reg.CL, shares)
		build.IMULQ(towns, shares)
		build.LEAQ(operand.Mem{Base: table, Index: shares, Scale: 8}, shares)
		town, place, share := build.GP64(), build.GP64(), build.GP64()
		build.MOVQ(towns, town)
		build.Label("town")
		build.MOVLQSX(operand.Mem{Base: row, Index: town, Scale: 4, Disp: -4}, place)
		build.MOVQ(operand.Mem{Base: shares, Index: town, Scale: 8, Disp: -8}, share)
		build.ADDQ(share, operand.Mem{Base: sums, Index: place, Scale: 8})
		build.DECQ(town)
		build.JNZ(operand.LabelRef("town"))
	})
}

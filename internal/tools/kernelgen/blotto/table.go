package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/contender/contender/internal/tools/kernelgen/frame"
)

// These are the kernels of a Table, which has only one-byte lanes.

// cellVectors is the size of a cell of the table, which the kernel package knows as cellWords.
const cellVectors = 2

func (w width) tabulate() {
	w.text("tabulate", "func(cells []uint64, stride int, column *uint64, weight uint64)")
	cells, words, stride, column := frame.Base("cells"), frame.Length("cells"), frame.Param("stride"), frame.Param("column")
	weight, one := splatParam("weight"), w.constant(1)
	var leads [cellVectors]reg.VecVirtual
	for v := range leads {
		leads[v] = build.YMM()
		w.sub(operand.Mem{Base: column, Disp: v * vectorBytes}, one, leads[v])
	}
	build.Label("code")
	for v, lead := range leads {
		cell := build.YMM()
		w.signed(lead, weight, cell)
		w.add(weight, cell, cell)
		build.VMOVDQU(cell, operand.Mem{Base: cells, Disp: v * vectorBytes})
		w.add(one, lead, lead)
	}
	build.LEAQ(operand.Mem{Base: cells, Index: stride, Scale: 8}, cells)
	build.SUBQ(stride, words)
	build.JG(operand.LabelRef("code"))
	frame.Finish()
}

const lookUpSignature = "func(records *uint32, entries int, picks *uint16, towns int, cells *uint64, total uint64, counts *uint64)"

func (w width) lookUp() {
	w.text("lookUp", lookUpSignature)
	zero, start := zeros(), splatParam("total")
	w.sub(start, zero, start)
	var beaten, beating, margins [cellVectors]reg.VecVirtual
	for v := range cellVectors {
		beaten[v], beating[v], margins[v] = zeros(), zeros(), build.YMM()
	}
	eachEntry(start, margins[:], func(wins, losses reg.GPVirtual) {
		// The entry's own counts go to the scalar units, which are otherwise idle.
		count := func(v int, mask, counter reg.VecVirtual, total reg.GPVirtual) {
			w.sub(mask, counter, counter)
			marks := total
			if v > 0 {
				marks = build.GP64()
			}
			build.VPMOVMSKB(mask, marks.As32())
			build.POPCNTQ(marks, marks)
			if v > 0 {
				build.ADDQ(marks, total)
			}
		}
		for v, margin := range margins {
			won := build.YMM()
			w.greater(zero, margin, won)
			count(v, won, beaten[v], wins)
			w.greater(margin, zero, margin)
			count(v, margin, beating[v], losses)
		}
	})
	storeCounts(beaten[0], beaten[1], beating[0], beating[1])
}

// wideLookUp is lookUp for AVX-512, in which a cell is one vector.
func wideLookUp() {
	frame.Begin("wideLookUp8", lookUpSignature)
	zero, beaten, beating, start, one, margin := zeros().AsZ(), zeros().AsZ(), zeros().AsZ(), build.ZMM(), build.ZMM(), build.ZMM()
	build.VPBROADCASTQ(frame.Param("total"), start)
	build.VPSUBB(start, zero, start)
	build.VPTERNLOGD(operand.U8(0xff), one, one, one)
	build.VPABSB(one, one)
	eachEntry(start, []reg.VecVirtual{margin}, func(wins, losses reg.GPVirtual) {
		count := func(less, more, counter reg.Register, total reg.GPVirtual) {
			mask := build.K()
			build.VPCMPGTB(less, more, mask)
			build.VPADDB(one, counter, mask, counter)
			build.KMOVQ(mask, total)
			build.POPCNTQ(total, total)
		}
		count(zero, margin, beaten, wins)
		count(margin, zero, beating, losses)
	})
	storeCounts(beaten, beating)
}

// eachEntry adds up an entry's cells in margins, from start, and adds to its record what count makes of them.
func eachEntry(start reg.VecVirtual, margins []reg.VecVirtual, count func(wins, losses reg.GPVirtual)) {
	records, entries, picks, towns, cells := frame.Param("records"), frame.Param("entries"), frame.Param("picks"), frame.Param("towns"), frame.Param("cells")
	build.Label("entry")
	end, pick := build.GP64(), build.GP64()
	build.LEAQ(operand.Mem{Base: picks, Index: towns, Scale: 2}, end)
	for _, margin := range margins {
		build.VMOVUPS(start, margin)
	}
	// Towns go five at a time while they can, and then singly.
	for _, step := range []int{5, 1} {
		loop, done, last := fmt.Sprint("by", step), fmt.Sprint("after", step), build.GP64()
		build.LEAQ(operand.Mem{Base: end, Disp: -2 * step}, last)
		build.CMPQ(picks, last)
		build.JA(operand.LabelRef(done))
		build.Label(loop)
		for town := range step {
			build.MOVWQZX(operand.Mem{Base: picks, Disp: 2 * town}, pick)
			for v, margin := range margins {
				build.VPADDB(operand.Mem{Base: cells, Index: pick, Scale: 8, Disp: v * vectorBytes}, margin, margin)
			}
		}
		build.ADDQ(operand.U8(2*step), picks)
		build.CMPQ(picks, last)
		build.JBE(operand.LabelRef(loop))
		build.Label(done)
	}
	wins, losses := build.GP64(), build.GP64()
	count(wins, losses)
	build.ADDL(wins.As32(), operand.Mem{Base: records})
	build.ADDL(losses.As32(), operand.Mem{Base: records, Disp: 4})
	build.ADDQ(operand.U8(8), records)
	build.DECQ(entries)
	build.JNZ(operand.LabelRef("entry"))
}

// storeCounts ends a look-up.
func storeCounts(counters ...reg.Register) {
	counts := frame.Param("counts")
	for i, counter := range counters {
		build.VMOVUPS(counter, operand.Mem{Base: counts, Disp: i * int(counter.Size())})
	}
	frame.Finish()
}

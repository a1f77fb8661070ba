package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/contender/contender/internal/tools/kernelgen/frame"
)

const (
	sliceBytes   = 24
	spanBytes    = 16
	tossBytes    = 2 * vectorBytes
	rangesABlock = vectorBytes / 8
	nowhereLo    = 1 << 30
)

// oddsKernels writes the twins of plainVisit and plainShoot. They multiply and
// add in separate steps and in the same order, so they round alike.
func oddsKernels() {
	frame.Begin("visitAVX2", "func(v *visitor, j int, blocks span, a, b *volley, d *drift, pace *quad) (fired span)")
	v := visit{pointee("v")}
	v.collect()
	v.move()
	v.fire()
	frame.Finish()
	shootRow()
}

// A visit writes the three steps of a visitor.
type visit struct{ gotypes.Component }

func (v visit) line(name string, coin int) reg.Register { return base(v.Field(name).Index(coin)) }
func (v visit) dropped() operand.Mem                    { return frame.Address(v.Field("dropped").Index(0)) }
func (v visit) growth() reg.VecVirtual {
	return apply(build.VBROADCASTSD, frame.Address(v.Field("growth")))
}
func (v visit) lineBytes() reg.Register { return times(frame.Address(v.Field("idle").Len()), 8) }

// cell returns the offset of a block of column j in a row.
func (v visit) cell(block operand.Op) reg.Register {
	at := copyOf(block)
	build.IMULQ(frame.Address(v.Field("stride")), at)
	build.ADDQ(frame.Address(build.Param("j")), at)
	return times(at, tossBytes)
}

func (v visit) collect() {
	blocks, a := build.Param("blocks"), pointee("a")
	r, end := times(lowEnd(blocks), vectorBytes), times(highEnd(blocks), vectorBytes)
	cell, stride, line := v.cell(lowEnd(blocks)), times(frame.Address(v.Field("stride")), tossBytes), v.lineBytes()
	build.ADDQ(frame.Address(v.Field("source").Base()), cell)
	most := frame.Param("j")
	lower(most, frame.Address(a.Field("weapons")))
	mostHits, farthest := copyOf(most), times(most, tossBytes)
	build.NEGQ(farthest)
	build.IMULQ(line, mostHits)
	build.ADDQ(frame.Address(a.Field("hits").Base()), mostHits)
	missB, growth := base(pointee("b").Field("hits")), v.growth()
	build.CMPB(frame.Address(v.Field("lingers")), operand.U8(0))
	build.JNE(operand.LabelRef("collect"))
	build.VXORPD(growth, growth, growth)

	build.Label("collect")
	sums := []reg.VecVirtual{zeros(), zeros()}
	back, hits := copyOf(farthest), copyOf(mostHits)
	// The nearest column comes last, since the visit before may still be working on it.
	build.Label("hits")
	chances := load(frame.Indexed(hits, r, 1))
	for coin, sum := range sums {
		build.VADDPD(apply(build.VMULPD, side(cell, coin).Idx(back, 1), chances), sum, sum)
	}
	build.SUBQ(line, hits)
	build.ADDQ(operand.U8(tossBytes), back)
	build.JLE(operand.LabelRef("hits"))
	for coin, sum := range sums {
		store(sum, frame.Indexed(v.line("arrived", coin), r, 1))
	}
	store(apply(build.VMULPD, growth, apply(build.VMULPD, frame.Indexed(missB, r, 1), chances)), frame.Indexed(base(v.Field("idle")), r, 1))
	build.ADDQ(stride, cell)
	build.ADDQ(operand.U8(vectorBytes), r)
	build.CMPQ(r, end)
	build.JLT(operand.LabelRef("collect"))
}

func (v visit) move() {
	blocks, d := build.Param("blocks"), pointee("d")
	lo, hi := times(lowEnd(blocks), rangesABlock), times(highEnd(blocks), rangesABlock)
	rest := func(coin int) gotypes.Component { return d.Field("rest").Index(coin) }
	to, idle := base(d.Field("to")), base(v.Field("idle"))
	arrived, firing := [2]reg.Register{v.line("arrived", 0), v.line("arrived", 1)}, [2]reg.Register{v.line("firing", 0), v.line("firing", 1)}
	r, bound := build.GP64(), build.GP64()
	loop := func(name string, step, while func(operand.Op), body func()) {
		build.JMP(operand.LabelRef(name + "Test"))
		build.Label(name)
		body()
		step(r)
		build.Label(name + "Test")
		build.CMPQ(r, bound)
		while(operand.LabelRef(name))
	}
	// glide moves both sides of the coin at once. Ranges that merge are summed in a
	// register, because each sum in memory would have to wait for the last to be stored.
	glide := func(name string, step, while func(operand.Op)) {
		sum, last := zeros().AsX(), zeros().AsX()
		both := func(lines [2]reg.Register) reg.VecVirtual {
			return half(build.VMOVHPD, frame.Indexed(lines[1], r, 8), half(build.VMOVSD, frame.Indexed(lines[0], r, 8)))
		}
		loop(name, step, while, func() {
			targets := half(build.VPMOVZXDQ, frame.Indexed(to, r, 8))
			build.VPCMPEQQ(targets, last, last)
			build.VANDPD(last, sum, sum)
			build.VMOVAPD(targets, last)
			target := func(coin int) operand.Mem {
				t := build.GP64()
				build.MOVL(frame.Indexed(to, r, 8).Offset(4*coin), t.As32())
				return frame.Indexed(firing[coin], t, 8)
			}
			again := half(build.VMULPD, half(build.VMOVDDUP, frame.Indexed(idle, r, 8)), both(firing))
			build.VADDPD(half(build.VADDPD, again, both(arrived)), sum, sum)
			build.VMOVSD(sum, target(0))
			build.VMOVHPD(sum, target(1))
		})
	}

	build.MOVQ(lo, r)
	build.MOVQ(lowEnd(rest(0)), bound)
	raise(bound, lowEnd(rest(1)))
	lower(bound, hi)
	glide("up", build.INCQ, build.JLT)
	build.LEAQ(operand.Mem{Base: hi, Disp: -1}, r)
	build.MOVQ(highEnd(rest(0)), bound)
	lower(bound, highEnd(rest(1)))
	raise(bound, lo)
	build.CMPQ(r, bound)
	build.JLT(operand.LabelRef("moved"))
	for coin := range 2 {
		end := copyOf(highEnd(rest(coin)))
		from, to := frame.Indexed(firing[coin], end, 8).Offset(-8), frame.Indexed(arrived[coin], end, 8).Offset(-8)
		build.VMOVSD(half(build.VADDSD, to, half(build.VMOVSD, from)), to)
		build.VMOVSD(zeros().AsX(), from)
	}
	glide("down", build.DECQ, build.JGE)
	build.Label("moved")

	one := floatOne()
	for coin := range 2 {
		build.MOVQ(lo, r)
		raise(r, lowEnd(rest(coin)))
		build.MOVQ(hi, bound)
		lower(bound, highEnd(rest(coin)))
		loop(fmt.Sprint("rest", coin), build.INCQ, build.JLT, func() {
			sum, never := fmt.Sprint("sum", coin), fmt.Sprint("never", coin)
			mass := half(build.VADDSD, frame.Indexed(firing[coin], r, 8), half(build.VMOVSD, frame.Indexed(arrived[coin], r, 8)))
			p := half(build.VMOVSD, frame.Indexed(idle, r, 8))
			build.VUCOMISD(one, p)
			build.JCS(operand.LabelRef(sum))
			build.VUCOMISD(frame.Address(v.Field("growth")), p)
			build.JCC(operand.LabelRef(never))
			build.VMOVSD(half(build.VADDSD, v.dropped(), mass), v.dropped())
			build.Label(never)
			build.VXORPD(mass, mass, mass)
			build.VXORPD(p, p, p)
			build.Label(sum)
			build.VMOVSD(half(build.VMULSD, half(build.VDIVSD, half(build.VSUBSD, p, one), one), mass), frame.Indexed(firing[coin], r, 8))
		})
	}
}

func (v visit) fire() {
	blocks, fired, a, b := build.Param("blocks"), build.Return("fired"), pointee("a"), pointee("b")
	reach := base(pointee("d").Field("reach"))
	block := copyOf(frame.Indexed(reach, times(lowEnd(blocks), spanBytes), 1))
	end := copyOf(frame.Indexed(reach, times(highEnd(blocks), spanBytes), 1).Offset(8 - spanBytes))
	build.MOVQ(operand.U32(nowhereLo), lowEnd(fired))
	build.MOVQ(operand.U32(0), highEnd(fired))
	negligible, growth := apply(build.VBROADCASTSD, frame.Address(v.Field("negligible"))), v.growth()
	dropped, pace, line := load(v.dropped()), load(operand.Mem{Base: frame.Param("pace")}), v.lineBytes()

	build.Label("fire")
	r := times(block, vectorBytes)
	var masses [2]reg.VecVirtual
	for coin := range masses {
		at := frame.Indexed(v.line("firing", coin), r, 1)
		masses[coin] = load(at)
		store(zeros(), at)
	}
	const less = 1
	both := apply(build.VADDPD, masses[0], masses[1])
	small, bits := apply(build.VCMPPD, operand.U8(less), negligible, both), build.GP32()
	build.VADDPD(and(both, small), dropped, dropped)
	build.VMOVMSKPD(small, bits)
	build.CMPL(bits, operand.U8(1<<rangesABlock-1))
	build.JEQ(operand.LabelRef("fired"))
	for coin := range masses {
		masses[coin] = andNot(apply(build.VMULPD, growth, masses[coin]), small)
	}
	mean := apply(build.VADDPD, frame.Indexed(base(b.Field("mean")), r, 1), load(frame.Indexed(base(a.Field("mean")), r, 1)))
	build.VMINPD(pace, or(mean, small), pace) // the small lanes are NaN, which leaves pace as it is

	cell, targets, left := v.cell(block), base(v.Field("targets")), copyOf(frame.Address(b.Field("weapons")))
	build.ADDQ(frame.Address(b.Field("hits").Base()), r)
	build.Label("target")
	chances, row := load(operand.Mem{Base: r}), copyOf(operand.Mem{Base: targets})
	for coin, mass := range masses {
		at := side(row, coin).Idx(cell, 1)
		store(apply(build.VADDPD, at, apply(build.VMULPD, mass, chances)), at)
	}
	build.ADDQ(line, r)
	build.ADDQ(operand.U8(sliceBytes), targets)
	build.DECQ(left)
	build.JGE(operand.LabelRef("target"))
	appendToSpan(lowEnd(fired), highEnd(fired), block)
	columns := frame.Indexed(base(v.Field("fired")), times(block, spanBytes), 1)
	appendToSpan(columns, columns.Offset(8), frame.Param("j"))
	build.Label("fired")
	build.INCQ(block)
	build.CMPQ(block, end)
	build.JLT(operand.LabelRef("fire"))

	store(dropped, v.dropped())
	store(pace, operand.Mem{Base: frame.Param("pace")})
}

// appendToSpan widens a span by a number that is no less than any in it.
func appendToSpan(lo, hi operand.Mem, n reg.Register) {
	x := copyOf(n)
	lower(x, lo)
	build.MOVQ(x, lo)
	build.LEAQ(operand.Mem{Base: n, Disp: 1}, x)
	build.MOVQ(x, hi)
}

func shootRow() {
	frame.Begin("shootAVX2", "func(r *row, chances []float64, last int) (count int)")
	r, chances, count := pointee("r"), frame.Base("chances"), copyOf(operand.U32(0))
	strip, stride := base(r.Field("tosses")), times(frame.Address(r.Field("stride")), tossBytes)
	columns, blocks := base(r.Field("columns")), copyOf(frame.Address(r.Field("columns").Len()))
	ones := apply(build.VBROADCASTSD, floatOne())

	build.Label("strip")
	lo, hi := operand.Mem{Base: columns}, operand.Mem{Base: columns, Disp: 8}
	left := copyOf(hi)
	build.SUBQ(lo, left)
	build.JLE(operand.LabelRef("next"))
	build.ADDQ(left, count)
	p, at := load(operand.Mem{Base: chances}), times(lo, tossBytes)
	build.ADDQ(strip, at)
	miss, hit := apply(build.VSUBPD, p, ones), []reg.VecVirtual{zeros(), zeros()}
	build.Label("column")
	for coin := range hit {
		mass := load(side(at, coin))
		store(apply(build.VADDPD, hit[coin], apply(build.VMULPD, miss, mass)), side(at, coin))
		build.VMULPD(p, mass, hit[coin])
	}
	build.ADDQ(operand.U8(tossBytes), at)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("column"))
	for coin := range hit {
		store(apply(build.VADDPD, side(at, coin), hit[coin]), side(at, coin))
	}
	end := copyOf(hi)
	build.INCQ(end)
	lower(end, frame.Address(build.Param("last")))
	build.MOVQ(end, hi)
	build.Label("next")
	build.ADDQ(stride, strip)
	build.ADDQ(operand.U8(spanBytes), columns)
	build.ADDQ(operand.U8(vectorBytes), chances)
	build.DECQ(blocks)
	build.JNZ(operand.LabelRef("strip"))
	build.Store(count, build.Return("count"))
	frame.Finish()
}

func pointee(param string) gotypes.Component { return build.Dereference(build.Param(param)) }

func base(slice gotypes.Component) reg.Register  { return copyOf(frame.Address(slice.Base())) }
func lowEnd(span gotypes.Component) operand.Mem  { return frame.Address(span.Field("lo")) }
func highEnd(span gotypes.Component) operand.Mem { return frame.Address(span.Field("hi")) }

func side(toss reg.Register, coin int) operand.Mem {
	return operand.Mem{Base: toss, Disp: coin * vectorBytes}
}

func copyOf(x operand.Op) reg.Register {
	y := build.GP64()
	build.MOVQ(x, y)
	return y
}

func times(x operand.Op, by uint32) reg.Register {
	y := copyOf(x) // vet takes IMUL3Q to read too few bytes of an argument
	build.IMUL3Q(operand.U32(by), y, y)
	return y
}

func lower(x reg.Register, to operand.Op) { build.CMPQ(to, x); build.CMOVQLT(to, x) }
func raise(x reg.Register, to operand.Op) { build.CMPQ(to, x); build.CMOVQGT(to, x) }

// half is apply for a result of 128 bits.
func half(instruction func(...operand.Op), operands ...operand.Op) reg.VecVirtual {
	result := build.XMM()
	instruction(append(operands, result)...)
	return result
}

func floatOne() reg.VecVirtual {
	one := build.XMM()
	build.VMOVQ(copyOf(operand.U64(math.Float64bits(1))), one)
	return one
}

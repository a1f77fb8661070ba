package main

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/contender/contender/internal/tools/kernelgen/frame"
)

// The lanes of a wave, in the order of its fields.
const (
	keyA = iota
	keyB
	shipA
	shipB
	stanceA
	stanceB
	left
	movement
	place
	decided
	aimedA
	aimedB
	indexA
	indexB
)

// These mirror the game's constants of the same names.
const (
	waveSize   = 1024
	heightBits = 24
	countBits  = 6
	armed      = (1<<countBits - 2) << countBits
	hashFirst  = 0x7feb352d
	hashSecond = 0x846ca68b
)

const (
	mostFights = 16 // in a vector
	laneBytes  = 4 * (waveSize + mostFights)
)

// A waveKernel holds what the stages of a turn share.
type waveKernel struct {
	wave, live reg.Register
	constants  map[uint32]operand.Mem
	// packers has, for each set of eight bits, the places of the set ones, a byte each.
	packers operand.Mem
	places  operand.Mem // the bytes from 0 to mostFights-1
}

func waveKernels() {
	k := waveKernel{constants: map[uint32]operand.Mem{}}
	k.declareData()
	for _, wide = range []bool{false, true} {
		k.open()
		k.turn()
		k.judge()
	}
}

// open writes the twin of wave.plainOpen.
func (k *waveKernel) open() {
	k.begin("open", "opening []uint32, columns, nearest uint32, first, live int)")
	k.drawLuck()
	opening, columns, nearest := frame.Base("opening"), splat("columns"), splat("nearest")
	k.eachVector("aim", func(i reg.Register) {
		aimed := apply(build.VPMULLD, columns, down(load(k.lane(keyA, i)), 32-heightBits))
		store(aimed, k.lane(aimedA, i))
		store(down(aimed, heightBits), k.lane(indexA, i))
	})
	k.eachVector("strike", func(i reg.Register) {
		at := apply(build.VPADDD, nearest, k.outcome(opening, seats[0], i))
		store(or(k.lane(place, i), at), k.lane(place, i))
		wants, coin := load(k.lane(movement, i)), load(k.lane(keyB, i))
		aWants, bWants := k.mask(wants, 0xff), down(wants, 8)
		second := blend(coin, aWants, bWants)
		first := towards(blend(coin, bWants, aWants), second, load(k.constants[1]))
		near, far := apply(build.VPMINSD, first, second), apply(build.VPMAXSD, first, second)
		store(or(wants, or(up(near, 16), up(far, 24))), k.lane(movement, i))
	})
	frame.Finish()
}

// begin starts a kernel, given the rest of its signature after the wave.
func (k *waveKernel) begin(name, rest string) {
	frame.Begin(name+extension(), "func(w *wave, "+rest)
	k.wave, k.live = frame.Param("w"), frame.Param("live")
}

// outcome looks up the column of an alias table that a seat has aimed at, and returns what it strikes.
func (k *waveKernel) outcome(table reg.Register, s seat, i reg.Register) reg.VecVirtual {
	column, aimed := gather(table, k.lane(s.index, i)), load(k.lane(s.aimed, i))
	own := apply(build.VPSUBD, k.mask(column, 1<<heightBits-1), k.mask(aimed, 1<<heightBits-1))
	return down(blend(own, aimed, column), heightBits)
}

// turn writes the twin of wave.plainTurn. Each stage is a loop of its own, short
// enough for the CPU to overlap the look-ups of several vectors.
func (k *waveKernel) turn() {
	k.begin("turn", "volleys []uint32, stancesA, stancesB []stance, width, slots, turnKey uint32, live int)")
	k.aim()
	k.strike()
	k.move()
	frame.Finish()
}

func (k *waveKernel) declareData() {
	for _, n := range []uint32{1, 8, 16, 1<<countBits - 1, 0xff, armed, 0xffff, 1<<heightBits - 1, hashFirst, hashSecond} {
		k.constants[n] = build.GLOBL(fmt.Sprintf("all%x", n), build.RODATA|build.NOPTR)
		for at := 0; at < 4*mostFights; at += 8 {
			build.DATA(at, operand.U64(uint64(n)<<32|uint64(n)))
		}
	}
	k.places = build.GLOBL("places", build.RODATA|build.NOPTR)
	for place := range mostFights {
		build.DATA(place, operand.U8(place))
	}
	k.packers = build.GLOBL("packers", build.RODATA|build.NOPTR)
	for set := range 1 << 8 {
		var places uint64
		for rest, n := uint(set), 0; rest != 0; rest, n = rest&(rest-1), n+1 {
			places |= uint64(bits.TrailingZeros(rest)) << (8 * n)
		}
		build.DATA(8*set, operand.U64(places))
	}
}

// eachVector runs body for each vector of live fights.
func (k *waveKernel) eachVector(label string, body func(at reg.Register)) {
	at := build.GP64()
	build.XORQ(at, at)
	build.Label(label)
	body(at)
	build.ADDQ(operand.U8(wordsAVector()), at)
	build.CMPQ(at, k.live)
	build.JLT(operand.LabelRef(label))
}

func (k *waveKernel) lane(field int, at reg.Register) operand.Mem {
	return operand.Mem{Base: k.wave, Index: at, Scale: 4, Disp: field * laneBytes}
}

// A seat names the lanes of one of a fight's ships.
type seat struct{ key, ship, stance, aimed, index int }

var seats = [2]seat{{keyA, shipA, stanceA, aimedA, indexA}, {keyB, shipB, stanceB, aimedB, indexB}}

// aim works out which word of the volley tables each ship needs.
func (k *waveKernel) aim() {
	width, turnKey := splat("width"), splat("turnKey")
	k.eachVector("aim", func(i reg.Register) {
		row := apply(build.VPMULLD, width, k.mask(load(k.lane(place, i)), 0xffff))
		for _, s := range seats {
			draw, now := k.hash(apply(build.VPADDD, k.lane(s.key, i), turnKey)), load(k.lane(s.stance, i))
			aimed := apply(build.VPMULLD, k.columns(now), down(draw, 32-heightBits))
			table := apply(build.VPADDD, row, down(now, 2*countBits))
			store(aimed, k.lane(s.aimed, i))
			store(apply(build.VPADDD, table, down(aimed, heightBits)), k.lane(s.index, i))
		}
	})
}

// strike lands both volleys, and works out which stance each ship is left in.
func (k *waveKernel) strike() {
	volleys, slots := frame.Base("volleys"), splat("slots")
	k.eachVector("strike", func(i reg.Register) {
		hitsByA, hitsByB := k.outcome(volleys, seats[0], i), k.outcome(volleys, seats[1], i)
		damage := or(up(hitsByA, 16), hitsByB)
		both := apply(build.VPSUBUSW, damage, load(k.lane(left, i)))
		store(both, k.lane(left, i))
		for n, systems := range []reg.VecVirtual{k.mask(both, 0xffff), down(both, 16)} {
			index := apply(build.VPADDD, k.lane(seats[n].ship, i), apply(build.VPMINSD, slots, systems))
			store(index, k.lane(seats[n].index, i))
		}
	})
}

func (k *waveKernel) hash(x reg.VecVirtual) reg.VecVirtual {
	stir := func(x reg.VecVirtual, by uint8) reg.VecVirtual { return xor(x, down(x, by)) }
	x = apply(build.VPMULLD, k.constants[hashFirst], stir(x, 16))
	x = apply(build.VPMULLD, k.constants[hashSecond], stir(x, 15))
	return stir(x, 16)
}

// move looks up the new stances, and then is ranges.Movement.Move.
func (k *waveKernel) move() {
	stances := [2]reg.Register{frame.Base("stancesA"), frame.Base("stancesB")}
	k.eachVector("move", func(i reg.Register) {
		var drives [2]reg.VecVirtual
		for n, s := range seats {
			now := gather(stances[n], k.lane(s.index, i))
			store(now, k.lane(s.stance, i))
			drives[n] = k.mask(now, 1<<countBits-1)
		}
		both, lead := apply(build.VPMINSD, drives[0], drives[1]), apply(build.VPSUBD, drives[1], drives[0])
		placed, rule := load(k.lane(place, i)), load(k.lane(movement, i))
		at := k.mask(placed, 0xffff)
		meeting := xor(at, placed)
		at = towards(at, clamp(at, k.mask(down(rule, 16), 0xff), down(rule, 24)), apply(build.VPADDD, both, both))
		at = towards(at, k.mask(blend(lead, down(rule, 8), rule), 0xff), apply(build.VPABSD, lead))
		store(or(meeting, at), k.lane(place, i))
	})
}

// judge writes the twin of wave.plainJudge.
func (k *waveKernel) judge() {
	k.begin("judge", "live, decided int) (kept, nowDecided int)")
	kept, done, packers := build.GP64(), frame.Param("decided"), build.GP64()
	build.XORQ(kept, kept)
	build.LEAQ(k.packers, packers)
	zero, places := zeros(), apply(build.VPMOVZXBD, k.places)
	// pack returns the shuffle that brings the chosen fights to the front, and their count.
	pack := func(chosen reg.VecVirtual) (shuffle reg.VecVirtual, count reg.GPVirtual) {
		count = build.GP64()
		if wide {
			set := topBits(chosen)
			build.KMOVW(set, count.As32())
			shuffle = zeros()
			build.VPCOMPRESSD(places, set, shuffle)
		} else {
			build.VMOVMSKPS(chosen, count.As32())
			shuffle = apply(build.VPMOVZXBD, operand.Mem{Base: packers, Index: count, Scale: 8})
		}
		build.POPCNTQ(count, count)
		return shuffle, count
	}
	// The top bit of ahead is set for the fights before live.
	ahead, step := apply(build.VPSUBD, splatWord(k.live.(reg.GPVirtual).As32()), places), load(k.constants[uint32(wordsAVector())])
	k.eachVector("judge", func(i reg.Register) {
		both := load(k.lane(left, i))
		// As in the twin, a condition is a word's top bit.
		side := func(stance int, enemyLeft reg.VecVirtual) (wins, canWin reg.VecVirtual) {
			now := load(k.lane(stance, i))
			driven := and(ahead, apply(build.VPSUBD, k.mask(now, 1<<countBits-1), zero))
			return and(driven, apply(build.VPSUBD, k.constants[1], enemyLeft)), and(driven, apply(build.VPSUBD, k.mask(now, armed), zero))
		}
		won, aCanWin := side(stanceA, down(both, 16))
		lost, bCanWin := side(stanceB, k.mask(both, 0xffff))
		over := or(won, lost)

		shuffle, count := pack(over)
		decision := or(up(down(load(k.lane(place, i)), 16), 16), down(lost, 31))
		store(apply(build.VPERMD, decision, shuffle), k.lane(decided, done))
		build.ADDQ(count, done)

		shuffle, count = pack(andNot(or(aCanWin, bCanWin), over))
		for field := range place + 1 {
			store(apply(build.VPERMD, k.lane(field, i), shuffle), k.lane(field, kept))
		}
		build.ADDQ(count, kept)
		build.VPADDD(step, ahead, ahead)
	})
	build.Store(kept, build.Return("kept"))
	build.Store(done, build.Return("nowDecided"))
	frame.Finish()
}

func towards(at, goal, steps reg.VecVirtual) reg.VecVirtual {
	return clamp(goal, apply(build.VPSUBD, steps, at), apply(build.VPADDD, steps, at))
}

func clamp(x, least, most reg.VecVirtual) reg.VecVirtual {
	return apply(build.VPMINSD, most, apply(build.VPMAXSD, least, x))
}

func (k *waveKernel) columns(stance reg.VecVirtual) reg.VecVirtual {
	return k.mask(down(stance, countBits), 1<<countBits-1)
}

func (k *waveKernel) mask(x reg.VecVirtual, bits uint32) reg.VecVirtual {
	return and(k.constants[bits], x)
}

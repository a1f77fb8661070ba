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
	tag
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
	// present has mostFights words of ones and then as many of zeros, to mask a last, short vector.
	present operand.Mem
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
	}
}

// open writes the twin of wave.plainOpen. Any key aims within the table, so a
// short vector needs no mask.
func (k *waveKernel) open() {
	function("open"+extension(), "func(w *wave, opening []uint32, columns, nearest uint32, live int)")
	k.wave, k.live = frame.Param("w"), frame.Param("live")
	k.drawLuck()
	opening, columns, nearest := frame.Base("opening"), splat("columns"), splat("nearest")
	k.eachVector("aim", func(i reg.Register, _ operand.Mem) {
		aimed := apply(build.VPMULLD, columns, down(load(k.lane(keyA, i)), 32-heightBits))
		store(aimed, k.lane(aimedA, i))
		store(down(aimed, heightBits), k.lane(indexA, i))
	})
	k.eachVector("strike", func(i reg.Register, _ operand.Mem) {
		at := apply(build.VPADDD, nearest, k.outcome(opening, seats[0], i))
		store(or(k.lane(tag, i), at), k.lane(tag, i))
		wants, coin := load(k.lane(movement, i)), load(k.lane(keyB, i))
		aWants, bWants := k.mask(wants, 0xff), down(wants, 8)
		second := blend(coin, aWants, bWants)
		first := towards(blend(coin, bWants, aWants), second, load(k.constants[1]))
		near, far := apply(build.VPMINSD, first, second), apply(build.VPMAXSD, first, second)
		store(or(wants, or(up(near, 16), up(far, 24))), k.lane(movement, i))
	})
	frame.Finish()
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
	function("turn"+extension(), "func(w *wave, volleys []uint32, stancesA, stancesB []stance, ranges, slots, turnKey uint32, live, decided int) (kept, nowDecided int)")
	k.wave, k.live = frame.Param("w"), frame.Param("live")
	k.aim()
	k.strike()
	k.restance()
	k.judgeAndMove()
	frame.Finish()
}

func (k *waveKernel) declareData() {
	for _, n := range []uint32{1, 1<<countBits - 1, 0xff, armed, 0xffff, 1<<heightBits - 1, hashFirst, hashSecond} {
		k.constants[n] = build.GLOBL(fmt.Sprintf("all%x", n), build.RODATA|build.NOPTR)
		for at := 0; at < 4*mostFights; at += 8 {
			build.DATA(at, operand.U64(uint64(n)<<32|uint64(n)))
		}
	}
	k.present = build.GLOBL("present", build.RODATA|build.NOPTR)
	for at := 0; at < 4*mostFights; at += 8 {
		build.DATA(at, operand.U64(1<<64-1))
	}
	for at := 4 * mostFights; at < 8*mostFights; at += 8 {
		build.DATA(at, operand.U64(0))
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

// eachVector runs body for each vector of live fights, with a mask of those that exist.
func (k *waveKernel) eachVector(label string, body func(at reg.Register, exist operand.Mem)) {
	at, present, zero := build.GP64(), build.GP64(), build.GP64()
	build.XORQ(at, at)
	build.XORQ(zero, zero)
	build.LEAQ(k.present, present)
	build.Label(label)
	missing := build.GP64()
	build.LEAQ(operand.Mem{Base: at, Disp: wordsAVector()}, missing)
	build.SUBQ(k.live, missing)
	build.CMOVQLT(zero, missing)
	body(at, operand.Mem{Base: present, Index: missing, Scale: 4, Disp: 4 * (mostFights - wordsAVector())})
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
	ranges, turnKey := splat("ranges"), splat("turnKey")
	k.eachVector("aim", func(i reg.Register, exist operand.Mem) {
		at := k.mask(load(k.lane(tag, i)), 0xff)
		for _, s := range seats {
			draw, now := k.hash(apply(build.VPADDD, k.lane(s.key, i), turnKey)), load(k.lane(s.stance, i))
			columns := k.columns(now)
			aimed := apply(build.VPMULLD, columns, down(draw, 32-heightBits))
			table := apply(build.VPADDD, apply(build.VPMULLD, ranges, down(now, 2*countBits)), apply(build.VPMULLW, at, columns))
			store(aimed, k.lane(s.aimed, i))
			store(and(exist, apply(build.VPADDD, table, down(aimed, heightBits))), k.lane(s.index, i))
		}
	})
}

// strike lands both volleys, and works out which stance each ship is left in.
func (k *waveKernel) strike() {
	volleys, slots := frame.Base("volleys"), splat("slots")
	k.eachVector("strike", func(i reg.Register, exist operand.Mem) {
		hitsByA, hitsByB := k.outcome(volleys, seats[0], i), k.outcome(volleys, seats[1], i)
		damage := or(up(hitsByA, 16), hitsByB)
		both := apply(build.VPSUBUSW, damage, load(k.lane(left, i)))
		store(both, k.lane(left, i))
		for n, systems := range []reg.VecVirtual{k.mask(both, 0xffff), down(both, 16)} {
			index := apply(build.VPADDD, k.lane(seats[n].ship, i), apply(build.VPMINSD, slots, systems))
			store(and(exist, index), k.lane(seats[n].index, i))
		}
	})
}

func (k *waveKernel) hash(x reg.VecVirtual) reg.VecVirtual {
	stir := func(x reg.VecVirtual, by uint8) reg.VecVirtual { return xor(x, down(x, by)) }
	x = apply(build.VPMULLD, k.constants[hashFirst], stir(x, 16))
	x = apply(build.VPMULLD, k.constants[hashSecond], stir(x, 15))
	return stir(x, 16)
}

func (k *waveKernel) restance() {
	stances := [2]reg.Register{frame.Base("stancesA"), frame.Base("stancesB")}
	k.eachVector("restance", func(i reg.Register, _ operand.Mem) {
		for n, s := range seats {
			store(gather(stances[n], k.lane(s.index, i)), k.lane(s.stance, i))
		}
	})
}

func (k *waveKernel) judgeAndMove() {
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
	k.eachVector("judge", func(i reg.Register, exist operand.Mem) {
		both := load(k.lane(left, i))
		// As in wave.judge, a condition is a word's top bit.
		side := func(stance int, enemyLeft reg.VecVirtual) (drives, wins, canWin reg.VecVirtual) {
			now := load(k.lane(stance, i))
			drives = k.mask(now, 1<<countBits-1)
			driven := and(exist, apply(build.VPSUBD, drives, zero))
			wins = and(driven, apply(build.VPSUBD, k.constants[1], enemyLeft))
			return drives, wins, and(driven, apply(build.VPSUBD, k.mask(now, armed), zero))
		}
		aDrives, won, aCanWin := side(stanceA, down(both, 16))
		bDrives, lost, bCanWin := side(stanceB, k.mask(both, 0xffff))
		over := or(won, lost)
		open := andNot(or(aCanWin, bCanWin), over)

		tagged := load(k.lane(tag, i))
		at := k.mask(tagged, 0xff)
		meeting := xor(at, tagged)
		shuffle, count := pack(over)
		result := or(meeting, down(lost, 31))
		store(apply(build.VPERMD, result, shuffle), k.lane(decided, done))
		build.ADDQ(count, done)

		tagged = or(meeting, k.move(at, load(k.lane(movement, i)), aDrives, bDrives))
		shuffle, count = pack(open)
		for field := range tag {
			store(apply(build.VPERMD, k.lane(field, i), shuffle), k.lane(field, kept))
		}
		store(apply(build.VPERMD, tagged, shuffle), k.lane(tag, kept))
		build.ADDQ(count, kept)
	})
	build.Store(kept, build.Return("kept"))
	build.Store(done, build.Return("nowDecided"))
}

// move is ranges.Movement.Move.
func (k *waveKernel) move(at, movement, aDrives, bDrives reg.VecVirtual) reg.VecVirtual {
	both, lead := apply(build.VPMINSD, aDrives, bDrives), apply(build.VPSUBD, bDrives, aDrives)
	at = towards(at, clamp(at, k.mask(down(movement, 16), 0xff), down(movement, 24)), apply(build.VPADDD, both, both))
	return towards(at, k.mask(blend(lead, down(movement, 8), movement), 0xff), apply(build.VPABSD, lead))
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

package sunburn

import (
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn/internal/ranges"
)

// A wave is many fights that take each turn together. No fight waits on
// another's table look-ups, and finished fights drop out, so that every vector
// lane has work to do.
//
// The layout is also known to internal/tools/kernelgen/simulators.
type wave struct {
	keyA, keyB       lane // the fight's luck
	shipA, shipB     lane // where each ship's stances start
	stanceA, stanceB lane
	left             lane // a's systems in the low half, b's in the high half
	movement         lane // a ranges.Movement, with a byte for each field
	tag              lane // the fight's meeting, then its range in the low byte

	// decided lists the fights that have had a winner: the meeting, then in the
	// low byte 0 if a won and 1 if it lost.
	decided lane

	aimedA, aimedB, columnA, columnB lane // working space
}

// A lane has a word for each fight, and room for a vector that starts at the last.
type lane [waveSize + 16]uint32

// A larger wave spends less of its time on a last few long fights, and takes more of the cache.
const waveSize = 1024

func packMovement(m ranges.Movement) uint32 {
	return uint32(m.AWants | m.BWants<<8 | m.Near<<16 | m.Far<<24)
}

func unpackMovement(packed uint32) ranges.Movement {
	return ranges.Movement{AWants: int(uint8(packed)), BWants: int(uint8(packed >> 8)), Near: int(uint8(packed >> 16)), Far: int(packed >> 24)}
}

// plainOpen draws the luck, the starting range and the coin of the first live fights.
// Until then a fight has its meeting's seed in the keys, its own number in the
// aims, both low half first, and only the wants in its movement.
func (w *wave) plainOpen(t *tables, live int) {
	for i, wants := range w.movement[:live] {
		seed, number := games.Seed(w.keyA[i])|games.Seed(w.keyB[i])<<32, uint64(w.aimedA[i])|uint64(w.aimedB[i])<<32
		l := luckOf(seed.Key(int(number)))
		w.keyA[i], w.keyB[i] = l.a, l.b
		w.tag[i] |= uint32(t.start(l))
		w.movement[i] = packMovement(ranges.NewMovement(int(uint8(wants)), int(wants>>8), l.coin() == 0))
	}
}

// plainTurn plays a turn of the first live fights. It moves those still open to
// the front, adds those that are won or lost to the first decided of that list,
// and returns both new counts. A ship's stances are indexed by its systems
// left, up to the number of slots.
//
// Luck makes every branch a guess, so its steps have none. Each is a loop of its
// own, short enough to keep its values in registers.
func (w *wave) plainTurn(t *tables, stancesA, stancesB []stance, turn, live, decided int) (int, int) {
	w.aim(uint32(t.ranges), turn, live)
	lookUp(w.columnA[:live], w.columnB[:live], t.volleys, t.volleys)
	w.land(t.rules.Slots, live)
	lookUp(w.stanceA[:live], w.stanceB[:live], stancesA, stancesB)
	live, decided = w.judge(live, decided)
	for i, tag := range w.tag[:live] {
		at := unpackMovement(w.movement[i]).Move(int(uint8(tag)), stance(w.stanceA[i]).drives(), stance(w.stanceB[i]).drives())
		w.tag[i] = tag&^0xff | uint32(at)
	}
	return live, decided
}

// aim works out which column of the volley tables each ship needs.
func (w *wave) aim(ranges uint32, turn, live int) {
	for i, key := range w.keyA[:live] {
		w.aimedA[i], w.aimedB[i] = roll(key, turn), roll(w.keyB[i], turn)
	}
	for i, tag := range w.tag[:live] {
		at, a, b := tag&0xff, stance(w.stanceA[i]), stance(w.stanceB[i])
		w.aimedA[i] = aim(w.aimedA[i], a.columns())
		w.columnA[i] = a.row()*ranges + at*a.columns() + w.aimedA[i]>>heightBits
		w.aimedB[i] = aim(w.aimedB[i], b.columns())
		w.columnB[i] = b.row()*ranges + at*b.columns() + w.aimedB[i]>>heightBits
	}
}

// lookUp replaces each ship's indices by the words of its table. With nothing
// else to do, it has many cache misses under way at once.
func lookUp[W ~uint32](a, b []uint32, tableA, tableB []W) {
	for i := range a {
		a[i], b[i] = uint32(tableA[a[i]]), uint32(tableB[b[i]])
	}
}

// land takes the hits off both ships, and leaves in their stances the indices of the new ones.
func (w *wave) land(slots, live int) {
	for i, left := range w.left[:live] {
		aLeft := max(int(uint16(left))-strike(w.aimedB[i], w.columnB[i]), 0)
		bLeft := max(int(left>>16)-strike(w.aimedA[i], w.columnA[i]), 0)
		w.left[i] = uint32(aLeft | bLeft<<16)
		w.stanceA[i], w.stanceB[i] = w.shipA[i]+uint32(min(aLeft, slots)), w.shipB[i]+uint32(min(bLeft, slots))
	}
}

// judge is judgeEarly with each condition in a word's top bit.
func (w *wave) judge(live, decided int) (int, int) {
	const armed = (countMask - 1) << countBits // more than one column
	kept := 0
	for i, left := range w.left[:live] {
		a, b, tag := w.stanceA[i], w.stanceB[i], w.tag[i]
		aDriven, bDriven := -(a & countMask), -(b & countMask)
		won, lost := aDriven&(left>>16-1), bDriven&(left&0xffff-1)
		open := (aDriven&-(a&armed) | bDriven&-(b&armed)) &^ (won | lost)
		w.decided[decided] = tag&^0xff | lost>>31
		decided += int((won | lost) >> 31)

		w.stanceA[kept], w.stanceB[kept], w.left[kept], w.tag[kept] = a, b, left, tag
		w.keyA[kept], w.keyB[kept] = w.keyA[i], w.keyB[i]
		w.shipA[kept], w.shipB[kept], w.movement[kept] = w.shipA[i], w.shipB[i], w.movement[i]
		kept += int(open >> 31)
	}
	return kept, decided
}

// endDeadlocks empties both hulls in each deadlocked fight, so that the next turn calls the draw.
func (w *wave) endDeadlocks(t *tables, live int) {
	for i := range live {
		if t.deadlocked(stance(w.stanceA[i]), stance(w.stanceB[i]), unpackMovement(w.movement[i]), int(uint8(w.tag[i]))) {
			w.left[i] = 0
		}
	}
}

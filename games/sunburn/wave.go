package sunburn

import "github.com/contender/contender/games/sunburn/internal/ranges"

// A wave is many fights that take each turn together. No fight waits on
// another's table look-ups, and finished fights drop out, so that every vector
// lane has work to do.
//
// The layout is also known to internal/tools/kernelgen/sunburn.
type wave struct {
	keyA, keyB       lane // the fight's luck
	shipA, shipB     lane // where each ship's stances start
	stanceA, stanceB lane
	left             lane // a's systems in the low half, b's in the high half
	movement         lane // a ranges.Movement, with a byte for each field
	tag              lane // the fight's meeting, then its range in the low byte

	otherMovement lane // until the coin is tossed: the movement if b steps first

	// decided lists the fights that have had a winner: the meeting, then in the
	// low byte 0 if a won and 1 if it lost.
	decided lane

	_ [4]lane // working space for the vector kernel
}

// A lane has a word for each fight, and room for a vector that starts at the last.
type lane [waveSize + 8]uint32

const waveSize = 512

func packMovement(m ranges.Movement) uint32 {
	return uint32(m.AWants | m.BWants<<8 | m.Near<<16 | m.Far<<24)
}

func unpackMovement(packed uint32) ranges.Movement {
	return ranges.Movement{AWants: int(uint8(packed)), BWants: int(uint8(packed >> 8)), Near: int(uint8(packed >> 16)), Far: int(packed >> 24)}
}

// plainOpen draws the starting range and tosses the coin for the first live fights.
func (w *wave) plainOpen(t *tables, live int) {
	for i := range live {
		l := luck{w.keyA[i], w.keyB[i]}
		w.tag[i] |= uint32(t.start(l))
		w.movement[i] = [2]uint32{w.movement[i], w.otherMovement[i]}[l.coin()]
	}
}

// plainTurn plays a turn of the first live fights. It moves those still open to
// the front, adds those that are won or lost to the first decided of that list,
// and returns both new counts. A ship's stances are indexed by its systems
// left, up to the number of slots.
func (w *wave) plainTurn(t *tables, stancesA, stancesB []stance, turn, live, decided int) (int, int) {
	for i := range live {
		at, left := int(uint8(w.tag[i])), w.left[i]
		aLeft := max(int(uint16(left))-t.hits(stance(w.stanceB[i]), at, roll(w.keyB[i], turn)), 0)
		bLeft := max(int(left>>16)-t.hits(stance(w.stanceA[i]), at, roll(w.keyA[i], turn)), 0)
		w.left[i] = uint32(aLeft | bLeft<<16)
	}
	kept, slots := 0, t.rules.Slots
	for i := range live {
		left, tag := w.left[i], w.tag[i]
		aLeft, bLeft := int(uint16(left)), int(left>>16)
		a, b := stancesA[int(w.shipA[i])+min(aLeft, slots)], stancesB[int(w.shipB[i])+min(bLeft, slots)]
		meeting := tag &^ 0xff
		switch v := judgeEarly(aLeft, bLeft, a, b); v {
		case won, lost:
			w.decided[decided] = meeting | uint32(v-won)
			decided++
		case open:
			at := unpackMovement(w.movement[i]).Move(int(uint8(tag)), a.drives(), b.drives())
			w.keyA[kept], w.keyB[kept] = w.keyA[i], w.keyB[i]
			w.shipA[kept], w.shipB[kept] = w.shipA[i], w.shipB[i]
			w.stanceA[kept], w.stanceB[kept] = uint32(a), uint32(b)
			w.left[kept], w.movement[kept], w.tag[kept] = left, w.movement[i], meeting|uint32(at)
			kept++
		}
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

package sunburn

import (
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn/internal/ranges"
)

// This file holds the plain twins of a wave's kernels. Luck makes every branch
// a guess, so they have none. Go keeps a branch whose result goes into an address,
// so a step stores such results and leaves the look-up to the next function.

func (m *movement) rule() ranges.Movement {
	return ranges.Movement{AWants: int(m.aWants), BWants: int(m.bWants), Near: int(m.near), Far: int(m.far)}
}

// plainOpen draws the luck, the starting range and the coin of the fights that
// were dealt. Round 0 is each meeting's fight numbered first.
func (w *wave) plainOpen(t *tables, first, live int) {
	for i, round := range w.indexA[:live] {
		seed := games.Seed(w.keyA[i]) | games.Seed(w.keyB[i])<<32
		l := luckOf(seed.Key(first + int(round)))
		w.keyA[i], w.keyB[i] = l.a, l.b
		w.place[i].at = uint16(t.start(l))
		m := &w.movement[i]
		rule := ranges.NewMovement(int(m.aWants), int(m.bWants), l.coin() == 0)
		m.near, m.far = uint8(rule.Near), uint8(rule.Far)
	}
}

// plainTurn has the first live fights shoot and move. A ship's stances are
// indexed by its systems left, up to the number of slots.
func (w *wave) plainTurn(t *tables, stancesA, stancesB []stance, turn, live int) {
	w.aim(uint32(t.width), uint32(turn)*turnStride, live)
	w.strike(t.volleys, uint32(t.rules.Slots), live)
	w.move(stancesA, stancesB, live)
}

// aim works out which word of the volley tables each ship needs.
func (w *wave) aim(width, turnKey uint32, live int) {
	for i := range w.left[:live] {
		row := uint32(w.place[i].at) * width
		aimed := aim(hash(w.keyA[i]+turnKey), w.stanceA[i].columns())
		w.aimedA[i], w.indexA[i] = aimed, row+w.stanceA[i].start()+aimed>>heightBits
		aimed = aim(hash(w.keyB[i]+turnKey), w.stanceB[i].columns())
		w.aimedB[i], w.indexB[i] = aimed, row+w.stanceB[i].start()+aimed>>heightBits
	}
}

// strike lands both volleys, and stores the indices of the stances that they leave.
func (w *wave) strike(volleys []uint32, slots uint32, live int) {
	lefts := w.left[:live]
	for i := range lefts {
		left := &lefts[i]
		b := max(int(left.b)-strike(w.aimedA[i], volleys[w.indexA[i]]), 0)
		a := max(int(left.a)-strike(w.aimedB[i], volleys[w.indexB[i]]), 0)
		left.a, left.b, w.indexA[i], w.indexB[i] = uint16(a), uint16(b), min(uint32(a), slots), min(uint32(b), slots)
	}
}

func (w *wave) move(stancesA, stancesB []stance, live int) {
	for i := range w.place[:live] {
		a, b := stancesA[w.shipA[i]+w.indexA[i]], stancesB[w.shipB[i]+w.indexB[i]]
		w.stanceA[i], w.stanceB[i] = a, b
		w.place[i].at = uint16(w.movement[i].rule().Move(int(w.place[i].at), a.drives(), b.drives()))
	}
}

// plainJudge moves the open fights among the first live to the front, adds those
// that are won or lost to the first decided of that list, and returns both new counts.
// It is judgeEarly with each condition in a word's top bit.
func (w *wave) plainJudge(live, decided int) (kept, nowDecided int) {
	const armed = (countMask - 1) << countBits // more than one column
	for i := range w.left[:live] {
		a, b, left := uint32(w.stanceA[i]), uint32(w.stanceB[i]), w.left[i]
		aDriven, bDriven := -(a & countMask), -(b & countMask)
		won, lost := aDriven&(uint32(left.b)-1), bDriven&(uint32(left.a)-1)
		open := (aDriven&-(a&armed) | bDriven&-(b&armed)) &^ (won | lost)
		w.decided[decided] = decision{uint16(lost >> 31), w.place[i].meeting}
		decided += int((won | lost) >> 31)

		w.keyA[kept], w.keyB[kept], w.shipA[kept], w.shipB[kept] = w.keyA[i], w.keyB[i], w.shipA[i], w.shipB[i]
		w.stanceA[kept], w.stanceB[kept], w.left[kept] = stance(a), stance(b), left
		w.movement[kept], w.place[kept] = w.movement[i], w.place[i]
		kept += int(open >> 31)
	}
	return kept, decided
}

package sunburn

import (
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/sunburn/internal/ranges"
)

// This file is the fast simulator for one fight. A wave plays the very same
// fights many at a time.

// luck is all of a fight's chance, as a key for each ship. A volley's draw is a
// hash of its ship's key and the turn, so there is no generator to carry along.
type luck struct{ a, b uint32 }

func luckOf(seed games.Seed) luck {
	rng := seed.Rand()
	word := rng.Uint64()
	return luck{uint32(word), uint32(word >> 32)}
}

// The hash is Chris Wellons's lowbias32, over a Weyl sequence.
const (
	turnStride = 0x9e3779b9
	hashFirst  = 0x7feb352d
	hashSecond = 0x846ca68b
)

func roll(key uint32, turn int) uint32 { return hash(key + uint32(turn)*turnStride) }

func hash(x uint32) uint32 {
	x = (x ^ x>>16) * hashFirst
	x = (x ^ x>>15) * hashSecond
	return x ^ x>>16
}

// coin is 0 if ship a steps first.
func (l luck) coin() uint32 { return l.b >> 31 }

// start returns the starting range.
func (t *tables) start(l luck) int {
	aimed := aim(l.a, uint32(len(t.opening)))
	return t.nearest + strike(aimed, t.opening[aimed>>heightBits])
}

// judgeEarly is judge for those who want only the verdict. It calls a draw as
// soon as neither ship can win, however long they might go on shooting.
func judgeEarly(aLeft, bLeft int, a, b stance) verdict {
	switch {
	case bLeft == 0 && a.drives() > 0:
		return won
	case aLeft == 0 && b.drives() > 0:
		return lost
	case !a.canWin() && !b.canWin():
		return drawn
	}
	return open
}

// patience is the number of turns between checks for a deadlock.
const patience = 32

// fight returns a fight's verdict, and the turn on which it was clear.
func (t *tables) fight(a, b *Ship, seed games.Seed) (verdict, int) {
	l := luckOf(seed)
	at, movement := t.start(l), ranges.NewMovement(int(a.wants), int(b.wants), l.coin() == 0)
	aLeft, bLeft := t.admit(a), t.admit(b)
	aNow, bNow := t.stance(a, aLeft), t.stance(b, bLeft)
	for turn := 1; ; turn++ {
		aLeft = max(aLeft-t.hits(bNow, at, roll(l.b, turn)), 0)
		bLeft = max(bLeft-t.hits(aNow, at, roll(l.a, turn)), 0)
		aNow, bNow = t.stance(a, aLeft), t.stance(b, bLeft)
		if v := judgeEarly(aLeft, bLeft, aNow, bNow); v != open {
			return v, turn
		}
		at = movement.Move(at, aNow.drives(), bNow.drives())
		if turn == t.rules.TurnLimit || turn%patience == 0 && t.deadlocked(aNow, bNow, movement, at) {
			return drawn, turn
		}
	}
}

// deadlocked reports whether nothing can ever change: no shot can hit, and the range is at rest.
func (t *tables) deadlocked(a, b stance, movement ranges.Movement, at int) bool {
	return t.harmless(a, at) && t.harmless(b, at) && movement.Move(at, a.drives(), b.drives()) == at
}

// harmless reports whether a volley is sure to miss: every column of its table gives 0.
func (t *tables) harmless(s stance, at int) bool {
	for _, column := range t.volleys[t.table(s, at):][:s.columns()] {
		if column != 0 {
			return false
		}
	}
	return true
}

package odds

import (
	"github.com/contender/contender/games/sunburn/internal/ranges"
	"github.com/contender/contender/internal/reuse"
)

// A drift is where each range moves to in a turn, on each side of the coin. Ranges
// below those at rest move up, those above move down, and no two swap order.
type drift struct {
	// to sends the ranges at rest to a spare one past the last, so that both sides can move in one loop.
	to   [][2]int32
	rest [2]span
	// reach has the blocks to which each block moves.
	reach []span
}

// A driftTable holds the drift for each number of drives on each ship.
type driftTable struct {
	movements       [2]ranges.Movement
	bDrives, blocks int
	drifts          []drift // filled when first needed
	to              [][2]int32
	reach           []span
}

func (t *driftTable) prepare(aWants, bWants, aDrives, bDrives, blocks int) {
	for coin := range t.movements {
		t.movements[coin] = ranges.NewMovement(aWants, bWants, coin == 0)
	}
	n := (aDrives + 1) * (bDrives + 1)
	t.bDrives, t.blocks = bDrives, blocks
	t.drifts, t.to, t.reach = reuse.Zeros(t.drifts, n), reuse.Zeros(t.to, n*blocks*lanes), reuse.Zeros(t.reach, n*blocks)
}

// with returns the drift of two ships, one of which must have a drive.
func (t *driftTable) with(aDrives, bDrives int) *drift {
	k := aDrives*(t.bDrives+1) + bDrives
	if t.drifts[k].to == nil {
		t.fill(k, aDrives, bDrives)
	}
	return &t.drifts[k]
}

func (t *driftTable) fill(k, aDrives, bDrives int) {
	width := t.blocks * lanes
	d := drift{t.to[k*width:][:width], [2]span{nowhere, nowhere}, t.reach[k*t.blocks:][:t.blocks]}
	for coin, m := range t.movements {
		for r := range d.to {
			d.to[r][coin] = int32(m.Move(r, aDrives, bDrives))
		}
	}
	for block := range d.reach {
		first, last := d.to[block*lanes], d.to[(block+1)*lanes-1]
		d.reach[block] = span{int(min(first[0], first[1])) / lanes, int(max(last[0], last[1]))/lanes + 1}
	}
	for coin, m := range t.movements { // a ship with a drive rests at no range beyond those preferred
		for r := min(m.AWants, m.BWants); r <= max(m.AWants, m.BWants); r++ {
			if int(d.to[r][coin]) == r {
				d.rest[coin], d.to[r][coin] = d.rest[coin].union(only(r)), int32(width)
			}
		}
	}
	t.drifts[k] = d
}

package sunburn

import (
	"math"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/contender/contender/games/sunburn/internal/ranges"
)

// tables hold the distribution of a whole volley's hits, for each count of
// guns, lasers and missiles at each range. All ships share them, so a new ship
// costs nothing to prepare. Each is worked out when a fight first needs it.
type tables struct {
	rules   *Rules
	nearest int      // the shortest starting range
	opening []uint32 // an alias table of starting ranges from nearest

	// volleys has a row for each range from 0, with an alias table for each count
	// of weapons. Fights keep to a few ranges, so those rows stay in the cache.
	volleys       []uint32
	ranges, width int
	// known has a stance, less its drives, for each count of weapons, or 0
	// while its volleys are not there. It is a cube with this side.
	known []atomic.Uint32
	side  int

	filling sync.Mutex
	filled  int // of each row of volleys
}

// A stance packs what a turn needs of a damaged ship: from the top, where in a row its
// volley's table starts, that table's columns (one more than its weapons), and its drives.
type stance uint32

const (
	countBits = 6
	countMask = 1<<countBits - 1
)

func (s stance) drives() int     { return int(s & countMask) }
func (s stance) columns() uint32 { return uint32(s >> countBits & countMask) }
func (s stance) start() uint32   { return uint32(s >> (2 * countBits)) }

// canWin reports whether the ship has both a drive and a weapon.
func (s stance) canWin() bool { return s.drives()*int(s.columns()-1) > 0 }

// newTables returns nil for rules that would overflow a stance or a wave, or need over 64 MB.
func newTables(rules *Rules, o ranges.Opening) *tables {
	if rules.Slots >= countMask || o.Count() > maxColumns {
		return nil
	}
	width := 0
	for weapons := range rules.Slots + 1 {
		mixes := (weapons + 1) * (weapons + 2) / 2
		width += mixes * (weapons + 1)
	}
	rows := max(rules.MaxRange, o.Farthest()) + 1
	if width >= 1<<(32-2*countBits) || rows*width > 16<<20 || rows > 256 || rules.Slots*rules.ShieldFactor > math.MaxUint16 {
		return nil
	}
	side := rules.Slots + 1
	t := &tables{
		rules: rules, nearest: o.Nearest, opening: make([]uint32, o.Count()),
		volleys: make([]uint32, rows*width), ranges: rows, width: width,
		known: make([]atomic.Uint32, side*side*side), side: side,
	}
	chances := make([]float64, o.Count())
	for i := range chances {
		chances[i] = o.Chance(o.Nearest + i)
	}
	fillAlias(t.opening, chances)
	return t
}

// admit returns the number of systems that a ship is built with, if the rules admit it.
func (t *tables) admit(ship *Ship) int {
	t.rules.admit(ship)
	slots, core := int(ship.slots), len(ship.plan)-int(ship.slots)
	return (slots-core)*t.rules.ShieldFactor + core
}

// stance returns a ship's stance when it has left systems left.
func (t *tables) stance(ship *Ship, left int) stance {
	left = min(left, len(ship.plan)-int(ship.slots))
	rear := uint64(1)<<(left&63) - 1
	low, high := ship.low&rear, ship.high&rear
	drives := bits.OnesCount64(low & high)
	lasers, missiles := bits.OnesCount64(low&^high), bits.OnesCount64(high&^low)
	guns := left - drives - lasers - missiles
	return t.armed((guns*t.side+lasers)*t.side+missiles) | stance(drives)
}

// appendStances adds a ship's stance for each count of systems left, up to the number of slots.
func (t *tables) appendStances(stances []stance, ship *Ship) []stance {
	strides := [drive + 1]int{gun: t.side * t.side, laser: t.side, missile: 1}
	core, place, drives, now := ship.core(), 0, stance(0), t.armed(0)
	for left := range t.side {
		stances = append(stances, now|drives)
		if left < len(core) {
			s := core[len(core)-1-left]
			place, drives = place+strides[s], drives+stance(s/drive)
			if now = stance(t.known[place].Load()); now == 0 { // armed, which is too large to be inlined
				now = t.fill(place)
			}
		}
	}
	return stances
}

// armed returns the stance, less its drives, of a place in t.known.
func (t *tables) armed(place int) stance {
	if word := t.known[place].Load(); word != 0 {
		return stance(word)
	}
	return t.fill(place)
}

func (t *tables) fill(place int) stance {
	t.filling.Lock()
	defer t.filling.Unlock()
	if word := t.known[place].Load(); word != 0 {
		return stance(word)
	}
	weapons := [drive]int{gun: place / t.side / t.side, laser: place / t.side % t.side, missile: place % t.side}
	var buffer [countMask]float64
	var chances []float64
	for at := 1; at < t.ranges; at++ {
		chances = append(buffer[:0], 1)
		for weapon, count := range weapons {
			p := t.rules.chance(system(weapon), at)
			for range count {
				chances = addShot(chances, p)
			}
		}
		fillAlias(t.volleys[at*t.width+t.filled:], chances)
	}
	word := uint32(t.filled<<(2*countBits) | len(chances)<<countBits)
	t.filled += len(chances)
	t.known[place].Store(word)
	return stance(word)
}

// addShot turns the chance of each number of hits into the same with one more
// shot, which hits with probability p.
func addShot(chances []float64, p float64) []float64 {
	fewer := 0.0
	for hits, chance := range chances {
		chances[hits] = float64(chance*(1-p)) + float64(fewer*p)
		fewer = chance
	}
	return append(chances, float64(fewer*p))
}

// table returns where a volley's alias table starts.
func (t *tables) table(s stance, at int) int { return at*t.width + int(s.start()) }

// hits samples a whole volley with one draw.
func (t *tables) hits(s stance, at int, draw uint32) int {
	aimed := aim(draw, s.columns())
	return strike(aimed, t.volleys[t.table(s, at)+int(aimed>>heightBits)])
}

package prover

import (
	"math"

	"github.com/contender/contender/games/blotto/internal/kernel"
)

// A box's top corner has too many soldiers, so every legal entry in the box
// sheds that excess somewhere, and loses some matches by it. This file bounds
// the loss from below.
//
// A match that the corner wins may need some level in one town, or else in one of a
// pair of towns. The matches that an entry loses are at least the needs that it leaves
// unmet, less one for each pair. That is a sum over towns, so choosing what to shed is
// a knapsack problem. Any price on a soldier gives a lower bound for that (a Lagrangian
// relaxation), and rules out the levels that would raise the bound too far.

const (
	// mostBands is the most parts that a side of a box is measured in.
	mostBands = 16
	// whole is the whole of the excess, or one need, in fixed point. Shares of it are rounded up.
	whole = 1 << 24
	// A need is met too easily to make one of a pair if it takes under one part in
	// cheapParts of the soldiers that the bottom corner leaves. More parts make more pairs, and weaker.
	cheapParts = 9
)

// bands divides one side of a box into runs of levels, from the top down.
type bands struct {
	town, count int
	high, width int32 // band k starts at level high - k*width
	// rises holds the code of each band's highest level, less that of the side's lowest. unmet
	// holds the needs above that, and shed the greatest share of the excess that the band gets rid of.
	rises [mostBands]uint64
	unmet [mostBands]int
	shed  [mostBands]int64
}

// measure fills in the bands of a box whose top corner was the last scored, and counts the pairs of needs.
func (s *search) measure(b box, f *undecided, excess int64) (pairs int) {
	field, share := s.Field, whole/float64(excess)
	spare := s.army
	for _, side := range b {
		spare -= s.list[side.low].soldiers
	}
	s.sides, s.bands = s.sides[:0], s.bands[:0]
	for _, town := range s.byValue {
		side := b[town]
		if side.low == side.high {
			continue
		}
		s.bands = s.bands[:len(s.bands)+1]
		bs := &s.bands[len(s.bands)-1]
		bs.town, bs.high, bs.width, bs.unmet = town, side.high, (side.high-side.low)/mostBands+1, [mostBands]int{}
		top, floor := s.list[side.high], s.list[side.low]
		count, cheap := 0, uint64(0)
		for high := side.high; high >= side.low; high -= bs.width {
			rise, bottom := s.list[high].code-floor.code, s.list[max(high-bs.width+1, side.low)].soldiers
			bs.rises[count], bs.shed[count] = rise, int64(float64(min(top.soldiers-bottom, excess))*share)+1
			if s.list[high].soldiers-floor.soldiers > (spare-1)/cheapParts {
				rise = 0
			}
			count, cheap = count+1, max(cheap, rise)
		}
		bs.count = count
		if s.Values[town] > 0 { // the others come last
			s.sides = append(s.sides, kernel.Side{
				Column: town * f.stride, Low: floor.code, High: top.code, Cheap: cheap,
				Weight: field.Weights[town], Mark: field.Splat(int64(len(s.bands))),
			})
		}
	}
	for at := 0; at < f.length && len(s.sides) > 0; at += kernel.StretchWords {
		lead := kernel.Stretch(s.lead[:f.length], at)
		pairs += field.Needs(s.needs, lead, f.columns[at:], s.sides)
		for i := range s.sides {
			bs := &s.bands[i]
			field.CountAbove(s.needs[i*kernel.NeedsStride:][:len(lead)], bs.rises[1:bs.count], bs.unmet[1:])
		}
	}
	return pairs
}

// trim shrinks a measured box to the bands in which an entry could leave no more
// than so many needs unmet, and reports whether any entry could.
func (s *search) trim(b box, allowed int) bool {
	// The price is for the whole excess. Below what is allowed it could rule out no box.
	low, high := int64(allowed+1), 4*int64(allowed+1)
	bestPrice, leastRoom := int64(0), int64(math.MaxInt64)
	for range 3 {
		price := (low + high) / 2
		room, shed := (int64(allowed)-price)*whole, int64(0)
		for i := range s.bands {
			cost, itsShed := s.bands[i].cheapest(price)
			room, shed = room-cost, shed+itsShed
		}
		if room < 0 {
			return false
		}
		if room < leastRoom {
			bestPrice, leastRoom = price, room
		}
		if shed < whole {
			low = price
		} else {
			high = price
		}
	}
	for i := range s.bands {
		s.bands[i].ruleOut(b, bestPrice, leastRoom)
	}
	return true
}

// ruleOut takes off a box the bands at either end that cost over room more than the cheapest.
func (bs *bands) ruleOut(b box, price, room int64) {
	least, _ := bs.cheapest(price)
	first, last := 0, bs.count-1
	for bs.cost(first, price)-least > room {
		first++
	}
	for bs.cost(last, price)-least > room {
		last--
	}
	side := &b[bs.town]
	side.high, side.low = bs.high-int32(first)*bs.width, max(side.low, bs.high-int32(last+1)*bs.width+1)
}

func (bs *bands) cost(k int, price int64) int64 { return int64(bs.unmet[k])*whole - price*bs.shed[k] }

// cheapest returns the least that any band costs at a price, and what that band sheds.
func (bs *bands) cheapest(price int64) (least, shed int64) {
	least = math.MaxInt64
	for k, itsShed := range bs.shed[:bs.count] {
		if cost := bs.cost(k, price); cost < least {
			least, shed = cost, itsShed
		}
	}
	return least, shed
}

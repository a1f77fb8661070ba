package prover

import (
	"math"

	"github.com/contender/contender/games/blotto/internal/kernel"
)

// A box's top corner has too many soldiers, so every legal entry in the box
// sheds that excess somewhere, and loses some matches by it. This file bounds
// the loss from below.
//
// Each opponent is charged to at most one town: the most valuable in which
// shedding alone worsens that match. An entry's loss is then at least the sum
// of its towns' charges, and choosing what to shed is a knapsack problem. Any
// price on a soldier gives a lower bound for that (a Lagrangian
// relaxation), and rules out the levels that would raise the bound too far.

// mostBands is the most parts that a side of a box is measured in.
const mostBands = 16

// bands divides one side of a box into runs of levels, from the top down.
type bands struct {
	count       int
	first, last int   // those not yet ruled out
	high, width int32 // band k starts at level high - k*width
	// losses holds the least that each band costs, and shed the greatest share
	// of the excess that it gets rid of.
	losses [mostBands]int
	shed   [mostBands]float64
	codes  [mostBands]uint64
	// cheapest is the least that a band costs at the last price tried.
	cheapest float64
}

// measure fills in the bands of a box whose top corner was the last scored.
func (s *search) measure(b box, f *undecided, excess int64) {
	share := 1 / float64(excess)
	for town, side := range b {
		bs := &s.bands[town]
		bs.high, bs.width, bs.count = side.high, (side.high-side.low)/mostBands+1, 0
		top := s.list[side.high].soldiers
		for high := side.high; high >= side.low; high -= bs.width {
			bottom := s.list[max(high-bs.width+1, side.low)].soldiers
			bs.codes[bs.count], bs.losses[bs.count] = s.list[high].code, 0
			bs.shed[bs.count] = float64(min(top-bottom, excess)) * share
			bs.count++
		}
		bs.first, bs.last = 0, bs.count-1
	}
	for at := 0; at < f.length; at += kernel.StretchWords {
		lead, uncharged := kernel.Stretch(s.lead[:f.length], at), s.everyone[:]
		next, other, rest := s.scratch[0][:], s.scratch[1][:], s.scratch[2][:]
		for _, town := range s.byValue {
			if bs := &s.bands[town]; bs.count > 1 {
				s.Field.Fall(uncharged, next, lead, rest, f.columns[town*f.stride+at:], s.Field.Weights[town], bs.codes[:bs.count], bs.losses[:])
				uncharged, next, other = next, other, next
			}
		}
	}
}

// trim shrinks a measured box to the bands that could lose no more than slack,
// and reports whether any entry could.
func (s *search) trim(b box, slack int) bool {
	// The margin is far more than the sums below can lose to rounding.
	limit := float64(slack) + 0.01
	// The price is for the whole excess. Below the limit it could rule out no box.
	low, high := float64(slack+1), float64(4*(slack+1))
	for range 3 {
		price := float64((low + high) / 2)
		loss, shed := s.leastLoss(price)
		if loss > limit {
			return false
		}
		for town := range s.bands {
			s.bands[town].ruleOut(price, limit-loss)
		}
		if shed < 1 {
			low = price
		} else {
			high = price
		}
	}
	for town := range b {
		bs := &s.bands[town]
		b[town].high = bs.high - int32(bs.first)*bs.width
		b[town].low = max(b[town].low, bs.high-int32(bs.last+1)*bs.width+1)
	}
	return true
}

// leastLoss returns the bound that a price gives, and the share of the excess that the cheapest bands shed.
func (s *search) leastLoss(price float64) (loss, shed float64) {
	loss = price
	for town := range s.bands {
		bs := &s.bands[town]
		cheapest, itsShed := math.Inf(1), 0.0
		for k := bs.first; k <= bs.last; k++ {
			if cost := bs.cost(k, price); cost < cheapest {
				cheapest, itsShed = cost, bs.shed[k]
			}
		}
		bs.cheapest = cheapest
		loss, shed = loss+cheapest, shed+itsShed
	}
	return loss, shed
}

func (bs *bands) cost(k int, price float64) float64 {
	return float64(bs.losses[k]) - float64(price*bs.shed[k])
}

// ruleOut drops the bands at either end that cost over room more than the cheapest.
func (bs *bands) ruleOut(price, room float64) {
	for bs.cost(bs.first, price)-bs.cheapest > room {
		bs.first++
	}
	for bs.cost(bs.last, price)-bs.cheapest > room {
		bs.last--
	}
}

package prover

import (
	"math"
	"math/bits"
)

// An entry of use earns at least a certain credit, with the soldiers that the bottom
// corner leaves. That is a knapsack problem. Any price on a soldier gives a bound
// for it (a Lagrangian relaxation), and rules out the levels that fall too far short.

const (
	// costBits is the precision of a cost. Fewer would loosen the bound, and more would coarsen the prices.
	costBits = 12
	// pricesTried trades the time for each box against the number of boxes.
	pricesTried = 3
)

// An offer is what some levels earn and cost, beyond the lowest of their sides.
type offer struct{ credit, cost int64 }

func (o offer) profit(price int64) int64 { return o.credit - price*o.cost }

func (o offer) plus(other offer) offer { return offer{o.credit + other.credit, o.cost + other.cost} }

// trim shrinks a tight box, whose top corner was the last scored, to the levels at which an
// entry could give up no more than slack of that score. It reports whether any entry could.
func (s *search) trim(b box, slack int) bool {
	// A win that becomes a loss costs 2.
	wanted := s.whole*int64(s.measure(b)) - s.whole*int64(slack)/2
	dear, spare := s.listOffers(b)
	// room is how far the bound is above what is wanted.
	cheap, price, leastRoom := offer{}, s.price, int64(math.MaxInt64)
	for range pricesTried {
		var picked offer
		for town, side := range b {
			s.picks[town] = side.low + mostProfitable(s.offers[side.low:side.high+1], price)
			picked = picked.plus(s.offers[s.picks[town]])
		}
		if room := picked.profit(price) + price*spare - wanted; room < leastRoom {
			leastRoom, s.price, s.favourite, s.picks = room, price, s.picks, s.favourite
		}
		if leastRoom < 0 {
			return false
		}
		if picked.cost > spare {
			dear = picked
		} else {
			cheap = picked
		}
		// At the next price, the picks on either side of the budget do equally well. The limit keeps products in range.
		price = min(max(dear.credit-cheap.credit, 0)/max(dear.cost-cheap.cost, 1), math.MaxUint32)
	}
	for town := range b {
		side, least := &b[town], s.offers[s.favourite[town]].profit(s.price)-leastRoom
		for s.offers[side.low].profit(s.price) < least {
			side.low++
		}
		for s.offers[side.high].profit(s.price) < least {
			side.high--
		}
	}
	return true
}

// listOffers fills in the offers of a measured box. It returns that of the top corner, and the most that an entry may cost.
func (s *search) listOffers(b box) (top offer, spare int64) {
	spare = s.spare(b)
	dropped, whole := uint(max(bits.Len64(uint64(spare))-costBits, 0))&63, s.whole
	for _, side := range b {
		levels := s.list[side.low : side.high+1]
		n := len(levels)
		offers, credits, needed := s.offers[side.low:][:n], s.credits[2*side.low:][:2*n], s.needed[side.low:][:n+1]
		// Where the top corner only ties, a tie is all that a match needs.
		needed[n-1] += needed[n]
		offers[0] = offer{}
		// The bottom corner has its ties already, and taking such a town gains as many points again.
		earned, next := int64(0), forTie(credits[1])
		for i := 1; i < n; i++ {
			passed, tied := credits[2*i], credits[2*i+1]
			earned += next + forTaking(passed) + forTie(tied) + whole*int64(needed[i])
			next = forTaking(tied) - forTie(tied)
			offers[i] = offer{earned, (levels[i].soldiers - levels[0].soldiers) >> dropped}
		}
		top = top.plus(offers[n-1])
	}
	return top, spare >> dropped
}

// mostProfitable returns the first of the best offers at a price. Inlined, it would have a branch that cannot be predicted.
//
//go:noinline
func mostProfitable(offers []offer, price int64) (at int32) {
	most := int64(math.MinInt64)
	for i, o := range offers {
		if profit := o.profit(price); profit > most {
			most, at = profit, int32(i)
		}
	}
	return at
}

package blotto

import "slices"

// A townOrder puts in order the amounts that some opponents send to one town.
// A match depends only on where an entry's own amount falls among them.
type townOrder struct {
	amounts []amount // distinct and rising, from 0 even if nobody sends that
	places  []int32  // of each opponent's amount in amounts
}

func (g *game) orderTowns(opponents []Entry) []townOrder {
	for i := range opponents {
		g.admit(&opponents[i])
	}
	orders, found := make([]townOrder, g.towns()), map[amount]int32{}
	for town := range orders {
		// Amounts are numbered as they are met, and then again once they are sorted.
		clear(found)
		found[amount{}] = 0
		o := townOrder{[]amount{{}}, make([]int32, len(opponents))}
		for j := range opponents {
			sent := opponents[j].at(town)
			number, ok := found[sent]
			if !ok {
				number = int32(len(o.amounts))
				found[sent], o.amounts = number, append(o.amounts, sent)
			}
			o.places[j] = number
		}
		slices.SortFunc(o.amounts, amount.compare)
		sorted := make([]int32, len(o.amounts))
		for place, sent := range o.amounts {
			sorted[found[sent]] = int32(place)
		}
		for j, number := range o.places {
			o.places[j] = sorted[number]
		}
		orders[town] = o
	}
	return orders
}

// codeAt returns the code of the amount at a place. These are the even codes,
// and each odd one stands for all the amounts between two of them.
func codeAt(place int) int64 { return 2*int64(place) + 2 }

// code returns the code of any amount.
func (o *townOrder) code(sent amount) int64 {
	place, tied := slices.BinarySearchFunc(o.amounts, sent, amount.compare)
	if tied {
		return codeAt(place)
	}
	return codeAt(place) - 1
}

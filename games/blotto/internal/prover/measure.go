package prover

import (
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/contender/contender/games/blotto/internal/kernel"
)

// This file bounds an entry's wins by a sum over its towns. It treats each match
// that a box's top corner wins in one of three ways, any of which gives a true bound.
//
//   - If dropping to the bottom in one town alone would lose it, the match needs that
//     town. Its whole credit goes to the level that it needs in the dearest such town.
//   - If the bottom corner loses it, and so do the entries that the bound has lately
//     favoured, it is in doubt. The points by which that corner falls short of a win are its
//     deficit. A level earns the share of the deficit that it makes up, so an entry
//     that wins the match earns its whole credit, and one that ties earns at least half.
//   - Any other is taken as won.
//
// Choosing the matches in doubt is a subgradient method, with one step for each box.

const (
	// mostCredit is for a whole match. Shares of it are rounded up, so less would loosen the bound.
	mostCredit = 1 << 10
	// deficitBits is the precision of a deficit. Fewer would loosen the bound, and more would take more of the cache.
	deficitBits = 8
)

// A credit holds what tying a town earns in its low half, and what taking it earns in its high half.
type credit = uint64

func forTie(c credit) int64    { return int64(uint32(c)) }
func forTaking(c credit) int64 { return int64(c >> 32) }

// creditTables are the part of measuring that is the same for every box.
type creditTables struct {
	whole int64 // the credit for a match; all the matches' together fit half a word
	// places has a row of towns for each opponent. A place is twice the first level
	// that does not lose the town, plus 1 if that level ties it.
	places []int32
	// shares has a row of towns for each deficit from 2 up, in steps of 1<<dropped.
	shares  []credit
	dropped uint
	// changes are the weights by which the favourite's margins change the doubts.
	changes []uint64
}

func newCreditTables(p Problem, l levels) creditTables {
	var total int64
	for _, value := range p.Values {
		total += value
	}
	t := creditTables{
		whole: min(mostCredit, math.MaxUint32/int64(p.Field.Opponents+1)), places: l.placesOf(p.Field),
		dropped: uint(max(bits.Len64(uint64(total))-deficitBits, 0)), changes: doubtChanges(p, total),
	}
	for deficit := int64(2); deficit <= total+1; deficit += 1 << t.dropped {
		share := func(points int64) credit { return credit((min(points, deficit)*t.whole + deficit - 1) / deficit) }
		for _, value := range p.Values {
			t.shares = append(t.shares, share(value)|share(2*value)<<32)
		}
	}
	return t
}

func (l *levels) placesOf(f *kernel.Field) []int32 {
	towns := len(l.everything)
	places := make([]int32, f.Opponents*towns)
	for town, side := range l.everything {
		own := l.list[side.low : side.high+1]
		for j := range f.Opponents {
			sent := f.Get(f.Column(town), j)
			at := sort.Search(len(own), func(i int) bool { return own[i].code&f.Mask >= sent })
			places[j*towns+town] = 2 * (side.low + int32(at))
			if at < len(own) && own[at].code&f.Mask == sent {
				places[j*towns+town]++
			}
		}
	}
	return places
}

// doubtChanges returns the towns' values, splatted, on the largest scale that the kernel allows.
func doubtChanges(p Problem, total int64) []uint64 {
	changes := make([]uint64, len(p.Values))
	for scale := int64(kernel.MostChange); ; scale-- {
		var sum int64
		for town, value := range p.Values {
			change := (value*scale + total/2) / total
			changes[town], sum = p.Field.Splat(change), sum+change
		}
		if sum <= kernel.MostChange {
			return changes
		}
	}
}

// measure fills in needed and credits for a box whose top corner was the last scored.
// It returns the number of matches that it has not taken as won.
func (s *search) measure(b box) (matches int) {
	f, towns := s.Field, len(b)
	s.sides = s.sides[:0]
	for town, side := range slices.Backward(b) {
		s.codes[town] = s.list[min(max(s.favourite[town], side.low), side.high)].code
		clear(s.credits[2*side.low : 2*side.high+2])
		clear(s.needed[side.low : side.high+2])
		if side.low < side.high && s.Values[town] > 0 {
			s.sides = append(s.sides, kernel.Side{
				Column: town * f.Stride, Low: s.list[side.low].code, High: s.list[side.high].code,
				Weight: f.Weights[town], Mark: f.Splat(^int64(len(s.sides))), Town: town,
			})
		}
	}
	if len(s.sides) == 0 {
		return 0
	}
	for at := 0; at < f.Length; at += kernel.StretchWords {
		doubted := kernel.Stretch(s.doubted, at)
		f.Margins(doubted, f.Columns[at:], f.Stride, s.codes, s.changes)
		f.Needs(s.needs[at:], doubted, s.doubts[at:], kernel.Stretch(s.lead, at), f.Columns[at:], s.sides)
	}
	return f.CountNeeds(s.needed, s.needs, s.lead, s.places, towns, s.sides) +
		f.AddShares(s.credits, s.doubted, s.places, towns, s.shares, s.dropped)
}

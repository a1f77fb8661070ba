package kernel

// NeedsStride is the words from one side's needs to the next: a stretch, and a
// line of the cache to keep them from crowding one set of it.
const NeedsStride = StretchWords + 8

// A Side is the range of codes that an entry may have in one town. All but Column come splatted.
// The assembly knows the order of these fields.
type Side struct {
	Column    int // the word at which the town's column starts
	Low, High uint64
	Cheap     uint64 // a rise above Low so small that it is not worth making one of a pair
	Weight    uint64
	Mark      uint64 // above 0, and unlike any other side's; by it, the assembly notes whose need each lane has
}

// plainNeeds works out, for each opponent that the entry of High codes beats by
// lead, what a lower entry needs so as not to lose. A need is a rise above Low,
// and goes in the opponent's lane of the side's stretch of out, which is otherwise 0.
//
// If the match cannot spare some one town, it has the highest such need. Failing
// that, if it cannot spare both of the first two towns that are not cheap, it has
// a need in each, of which one must be met. The result counts those pairs.
// There must be at least one side.
func (l Layout) plainNeeds(out, lead, columns []uint64, sides []Side) (pairs int) {
	for s := range sides {
		clear(out[s*NeedsStride:][:len(lead)])
	}
	for lane := range l.Lanes(len(lead)) {
		word, bit := l.Locate(lane)
		margin := l.signed(lead[word] >> bit)
		if margin <= 0 {
			continue
		}
		type need struct {
			side int
			rise int64
		}
		var dearest need
		var pair [2]need
		left, members := margin, 0
		for s := range sides {
			side := &sides[s]
			sent := columns[side.Column+word] >> bit
			room, rise, weight := l.signed(side.High-sent), l.signed(sent-side.Low), l.signed(side.Weight)
			if room < 0 || rise < 0 {
				continue
			}
			stake, member := weight*(min(room, 1)+min(rise, 1)), members < 2 && rise > l.signed(side.Cheap)
			if room > 0 && weight > margin {
				rise++ // a tie would not do
			}
			if member {
				pair[members], left, members = need{s, rise}, left-stake, members+1
			}
			// A stake too great for a lane is overlooked, as it is by the other kernels.
			if l.signed(uint64(stake)) > margin && rise > dearest.rise {
				dearest = need{s, rise}
			}
		}
		if dearest.rise > 0 {
			out[dearest.side*NeedsStride+word] |= uint64(dearest.rise) << bit
		} else if left < 0 && members == 2 {
			pairs++
			for _, n := range pair {
				out[n.side*NeedsStride+word] |= uint64(n.rise) << bit
			}
		}
	}
	return pairs
}

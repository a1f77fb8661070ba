package prover

import (
	"math"
	"sort"
)

// levels lists, town after town, the steps that are within the army.
type levels struct {
	list       []level
	army       int64
	everything box
}

type level struct {
	soldiers int64
	code     uint64 // splatted
	// stake grows with the level, so that a difference measures what is at stake between two.
	stake float64
}

// A box is a range of levels for each town, and stands for every entry within them.
type box []struct{ low, high int32 }

func newLevels(p Problem) levels {
	l := levels{army: p.Army, everything: make(box, len(p.Values))}
	for town, steps := range p.Steps {
		all, passed := 0, -1
		for _, step := range steps {
			all += step.Count
		}
		l.everything[town].low = int32(len(l.list))
		for _, step := range steps {
			if passed += step.Count; step.Cost > l.army {
				break
			}
			// Passing opponents gains points, and spending soldiers costs points elsewhere.
			stake := float64(passed)/float64(max(all, 1)) + float64(step.Cost)/float64(2*l.army+1)
			l.list = append(l.list, level{step.Cost, p.Field.Splat(step.Code), float64(stake * math.Sqrt(float64(p.Values[town])))})
		}
		l.everything[town].high = int32(len(l.list) - 1)
	}
	return l
}

// top returns the picks of a box's top corner.
func (l *levels) top(b box) []int {
	picks := make([]int, len(b))
	for town, side := range b {
		picks[town] = int(side.high - l.everything[town].low)
	}
	return picks
}

// excess returns how many soldiers too many a box's top corner has.
func (l *levels) excess(b box) int64 {
	excess := -l.army
	for _, side := range b {
		excess += l.list[side.high].soldiers
	}
	return excess
}

// spare returns how many soldiers a box's bottom corner leaves.
func (l *levels) spare(b box) int64 {
	spare := l.army
	for _, side := range b {
		spare -= l.list[side.low].soldiers
	}
	return spare
}

// cut chooses how to halve a box that is more than a point: in the town with most at
// stake, just above the level that it returns.
func (l *levels) cut(b box) (town int, last int32) {
	most := math.Inf(-1)
	for t, side := range b {
		if stake := l.list[side.high].stake - l.list[side.low].stake; stake > most && side.low < side.high {
			town, most = t, stake
		}
	}
	low, high := b[town].low, b[town].high
	// The upper part has fewer soldiers to spare, so it is the easier and can be the wider.
	middle := l.list[low].stake + float64(0.4*most)
	return town, low + int32(sort.Search(int(high-low-1), func(i int) bool { return l.list[int(low)+1+i].stake > middle }))
}

// tighten lowers every town's highest level to what the other towns' lowest
// leave for it, and reports whether the box holds any legal entry.
func (l *levels) tighten(b box) bool {
	spare := l.spare(b)
	if spare < 0 {
		return false
	}
	for town, side := range b {
		most := l.list[side.low].soldiers + spare
		// This is the answer if the levels are each one apart.
		high := int32(min(int64(side.high), int64(side.low)+spare))
		if high < side.high && l.list[high+1].soldiers <= most {
			high = side.high
		}
		if l.list[high].soldiers > most {
			high = side.low + int32(sort.Search(int(high-side.low), func(i int) bool { return l.list[int(side.low)+1+i].soldiers > most }))
		}
		b[town].high = high
	}
	return true
}

// size adds up the steps along a box's sides.
func (b box) size() (steps int) {
	for _, side := range b {
		steps += int(side.high - side.low)
	}
	return steps
}

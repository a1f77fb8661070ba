package blotto

import (
	"slices"
	"sort"
)

// A ladder lists, town after town, the only numbers of soldiers that a best
// reply needs: none, or just enough to tie with or to beat some opponent.
type ladder struct {
	rungs      []rung
	army       int64
	everything box
}

type rung struct {
	soldiers int64
	code     uint64 // splatted
	// height measures what is at stake between two rungs of a town.
	height float64
}

// A box is a range of rungs for each town, and stands for every entry within them.
type box []struct{ low, high int32 }

func newLadder(field *batch) ladder {
	g := field.game
	l := ladder{army: int64(g.rules.Soldiers), everything: make(box, g.towns())}
	var steps []int32
	for town, weight := range g.weights {
		steps = append(steps[:0], 0)
		for i := range field.opponents {
			if sent := field.opponents[i].at(town); weight > 0 {
				if sent.fraction == "" {
					steps = append(steps, sent.whole)
				}
				steps = append(steps, sent.whole+1)
			}
		}
		slices.Sort(steps)
		l.everything[town].low = int32(len(l.rungs))
		for passed, soldiers := range steps {
			if int64(soldiers) > l.army || passed+1 < len(steps) && steps[passed+1] == soldiers {
				continue
			}
			// Passing opponents gains points, and spending soldiers costs points elsewhere.
			stake := float64(passed)/float64(len(steps)) + float64(soldiers)/float64(2*l.army+1)
			l.rungs = append(l.rungs, rung{int64(soldiers), field.splat(field.code(town, soldiers)), float64(stake * float64(weight))})
		}
		l.everything[town].high = int32(len(l.rungs) - 1)
	}
	return l
}

// top returns the soldiers of a box's top corner.
func (l *ladder) top(b box) []int32 {
	soldiers := make([]int32, len(b))
	for town, side := range b {
		soldiers[town] = int32(l.rungs[side.high].soldiers)
	}
	return soldiers
}

// excess returns how many soldiers too many a box's top corner has.
func (l *ladder) excess(b box) int64 {
	excess := -l.army
	for _, side := range b {
		excess += l.rungs[side.high].soldiers
	}
	return excess
}

// cut chooses how to halve a box that is more than a point: in the town with most at
// stake, just above the rung that it returns.
func (l *ladder) cut(b box) (town int, last int32) {
	most := -1.0
	for t, side := range b {
		if stake := l.rungs[side.high].height - l.rungs[side.low].height; stake > most && side.low < side.high {
			town, most = t, stake
		}
	}
	low, high := b[town].low, b[town].high
	middle := l.rungs[low].height + float64(most/2)
	return town, low + int32(sort.Search(int(high-low-1), func(i int) bool { return l.rungs[int(low)+1+i].height > middle }))
}

// tighten lowers every town's highest rung to what the other towns' lowest
// leave for it, and reports whether the box holds any legal entry.
func (l *ladder) tighten(b box) bool {
	spare := l.army
	for _, side := range b {
		spare -= l.rungs[side.low].soldiers
	}
	if spare < 0 {
		return false
	}
	for town, side := range b {
		most := l.rungs[side.low].soldiers + spare
		// Rungs are at least a soldier apart, so this is the answer unless there are gaps.
		high := int32(min(int64(side.high), int64(side.low)+spare))
		if l.rungs[high].soldiers > most {
			high = side.low + int32(sort.Search(int(high-side.low), func(i int) bool { return l.rungs[int(side.low)+1+i].soldiers > most }))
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

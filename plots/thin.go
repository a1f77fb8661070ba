package plots

import (
	"iter"
	"math"
	"slices"
)

// detail is how many slices of a long series are drawn: one for every few pixels.
const detail = 300

// buckets yields the bounds of count near-equal slices of n values, or of each value if there are fewer.
func buckets(n, count int) iter.Seq2[int, int] {
	count = min(count, n)
	return func(yield func(from, to int) bool) {
		for b := range count {
			if !yield(b*n/count, (b+1)*n/count) {
				return
			}
		}
	}
}

// unbroken yields the bounds of each stretch in which every column is known.
func unbroken(columns ...[]float64) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		from, n := 0, len(columns[0])
		for i := 0; i <= n; i++ {
			if i < n && !slices.ContainsFunc(columns, func(c []float64) bool { return !known(c[i]) }) {
				continue
			}
			if i > from && !yield(from, i) {
				return
			}
			from = i + 1
		}
	}
}

// thin returns no more of s than can be seen. It keeps the ends and each slice's
// extremes, so that no spike is lost. Values with no known x are dropped.
func thin(s Series) Series {
	count := detail
	if len(s.Y) <= 2*detail {
		count = len(s.Y)
	}
	var thinned Series
	for from, to := range buckets(len(s.Y), count) {
		var band extent
		for i := from; i < to && s.banded(); i++ {
			if known(s.X[i]) && known(s.Low[i]) && known(s.High[i]) {
				band.add(s.Low[i], s.High[i])
			}
		}
		if !band.found {
			band.low, band.high = math.NaN(), math.NaN()
		}
		for _, i := range landmarks(s, from, to) {
			y := s.Y[i]
			if !known(s.X[i]) {
				y = math.NaN()
			}
			thinned.X, thinned.Y = append(thinned.X, s.X[i]), append(thinned.Y, y)
			if s.banded() {
				thinned.Low, thinned.High = append(thinned.Low, band.low), append(thinned.High, band.high)
			}
		}
	}
	return thinned
}

// landmarks returns, in order, the indices worth drawing in one slice of s.
func landmarks(s Series, from, to int) []int {
	first, least, most, last := -1, from, from, from
	for i := from; i < to; i++ {
		if !known(s.X[i]) || !known(s.Y[i]) {
			continue
		}
		if first < 0 {
			first, least, most = i, i, i
		}
		if s.Y[i] < s.Y[least] {
			least = i
		}
		if s.Y[i] > s.Y[most] {
			most = i
		}
		last = i
	}
	kept := []int{least, most}
	if from == 0 && first >= 0 {
		kept = append(kept, first)
	}
	if to == len(s.Y) {
		kept = append(kept, last)
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}

// An average gathers the mean of the known values that it is shown.
type average struct {
	sum   float64
	count int
}

func (a *average) add(values ...float64) {
	for _, v := range values {
		if known(v) {
			a.sum += v
			a.count++
		}
	}
}

// mean is NaN if no value was known.
func (a average) mean() float64 { return a.sum / float64(a.count) }

// averaged returns the means of up to count slices of values.
func averaged(values []float64, count int) []float64 {
	var means []float64
	for from, to := range buckets(len(values), count) {
		var a average
		a.add(values[from:to]...)
		means = append(means, a.mean())
	}
	return means
}

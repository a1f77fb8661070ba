package plots

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/contender/contender/internal/stats"
)

const (
	leastLog = 1e-280 // the smallest value on a log axis
	// logTicksFrom is the ratio of an axis' ends from which it is sure to hold two of 1, 2, 5, 10…
	logTicksFrom = 5
)

// newLogScale spans positive values, with a margin that is a share of the span of their logarithms.
func newLogScale(axis Axis, all extent, margin float64) scale {
	room := math.Exp(margin * (math.Log(all.high) - math.Log(all.low)))
	if all.high-all.low <= all.high*1e-9 {
		room = 2
	}
	return scale{
		low: max(all.low/room, leastLog/2), high: min(all.high*room, 2e290),
		whole: !all.fractional && !axis.Percent, percent: axis.Percent, log: true,
	}
}

// logPlace puts what is under the axis at its foot, so that an interval that reaches 0 runs to the frame's edge.
func (s scale) logPlace(v float64) float64 {
	return (math.Log(max(v, s.low)) - math.Log(s.low)) / (math.Log(s.high) - math.Log(s.low))
}

// logTicks returns 1, 2 and 5 times the powers of ten if there is room, and otherwise all the powers or some.
func (s scale) logTicks(parts int) (ticks []plot.Tick) {
	decades := math.Log10(s.high) - math.Log10(s.low)
	multiples, stride := []float64{1}, int(stats.RoundStep(max(1, decades/float64(parts))))
	if decades < 2 || 3*decades <= float64(parts) {
		multiples = []float64{1, 2, 5}
	}
	for power := stats.Magnitude(s.low); power <= stats.Magnitude(s.high); power++ {
		for _, multiple := range multiples {
			unit := math.Pow10(power)
			v := multiple * unit
			if power%stride != 0 || v < s.low*(1-1e-9) || v > s.high*(1+1e-9) {
				continue
			}
			tick := s.tick(v, unit)
			if !s.percent && (s.low < 1e-6 || s.high >= 1e10) {
				tick.Label = strconv.FormatFloat(v, 'e', 0, 64) // all in one notation
			}
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

// tickPoints moves the ticks of a horizontal ruler to where the series have points, if
// those are few and their labels fit. A sweep such as 10, 20, 40, 80 is hard to read between round ticks.
func (r *ruler) tickPoints(s scale, series []Series, width vg.Length) {
	var xs []float64
	for _, one := range series {
		xs = append(xs, one.X...)
	}
	xs = slices.DeleteFunc(xs, func(x float64) bool { return !known(x) })
	slices.Sort(xs)
	if xs = slices.Compact(xs); len(xs) > fewPoints || s.percent {
		return
	}
	moved := ruler{letters: r.letters}
	for _, x := range xs {
		moved.ticks = append(moved.ticks, plot.Tick{Value: s.place(x), Label: grouped(strconv.FormatFloat(x, 'f', -1, 64))})
	}
	pitch := moved.widestTick() + 6
	for i := 1; i < len(xs); i++ {
		if vg.Length(moved.ticks[i].Value-moved.ticks[i-1].Value)*width < pitch {
			return
		}
	}
	if pitch < width/4 {
		r.ticks = moved.ticks
	}
}

// onAxis returns values with those that the axis cannot show missing. It sets lost if there are any.
func onAxis(axis Axis, values []float64, lost *bool) []float64 {
	if !axis.Log {
		return values
	}
	values = slices.Clone(values)
	for i, v := range values {
		if known(v) && v < leastLog {
			values[i], *lost = math.NaN(), true
		}
	}
	return values
}

// lostKey tells the reader if a log axis has left values out.
func lostKey(lost bool) key {
	if lost {
		return key{name: "values ≤ 0 are left out"}
	}
	return key{}
}

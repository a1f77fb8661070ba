package plots

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"

	"github.com/contender/contender/internal/stats"
)

// known reports whether v can be drawn. The bound leaves room to add values up.
func known(v float64) bool { return math.Abs(v) <= 1e290 }

// An extent gathers the range of the known values that it is shown.
type extent struct {
	low, high  float64
	found      bool
	fractional bool
	// positive leaves out values of 0 or less, as a log axis must.
	positive bool
}

func (e *extent) add(values ...float64) {
	for _, v := range values {
		if !known(v) || e.positive && v < leastLog {
			continue
		}
		if !e.found {
			e.low, e.high, e.found = v, v, true
		}
		e.low, e.high = min(e.low, v), max(e.high, v)
		e.fractional = e.fractional || v != math.Trunc(v)
	}
}

func (e *extent) addSeries(s Series) {
	e.add(s.Y...)
	e.add(s.Low...)
	e.add(s.High...)
}

func (e *extent) addLevels(levels []Level) {
	for _, level := range levels {
		e.add(level.Value)
	}
}

// A scale places values from 0 to 1 along an axis. gonum only ever sees those
// places, so no data can reach the ranges on which it panics or hangs.
type scale struct {
	low, high      float64
	whole, percent bool
	log            bool
}

// newScale spans data and what the axis includes. It leaves a margin, as a share
// of the span, beyond the data but not beyond an included value.
func newScale(axis Axis, data extent, margin float64) scale {
	all := data
	all.add(axis.Include...)
	if all.positive {
		return newLogScale(axis, all, margin)
	}
	s := scale{low: all.low, high: all.high, whole: !all.fractional && !axis.Percent, percent: axis.Percent}
	size := max(math.Abs(s.low), math.Abs(s.high))
	if s.high-s.low <= max(size*1e-9, 1e-290) {
		return s.widened()
	}

	var included extent
	included.add(axis.Include...)
	low, high := s.value(-margin), s.value(1+margin)
	if margin > 0 && (!included.found || included.low > s.low) && low != 0 {
		s.low = low
	}
	if margin > 0 && (!included.found || included.high < s.high) && known(high) {
		s.high = high
	}
	return s
}

// newTimeline is newScale for a horizontal axis, on which a lone whole value,
// such as generation 0, stands in the middle with no neighbours.
func newTimeline(axis Axis, data extent, margin float64) scale {
	s := newScale(axis, data, margin)
	if data.low == data.high && s.whole && !s.log && len(axis.Include) == 0 && math.Abs(data.low) < 1e9 {
		s.low, s.high = data.low-0.5, data.low+0.5
	}
	return s
}

// widened returns a scale around a single value.
func (s scale) widened() scale {
	switch size := math.Abs(s.low); {
	case size < 1e-280:
		s.low, s.high = 0, 1
	case s.whole:
		reach := max(1, size/10)
		s.low, s.high = s.low-reach, s.high+reach
	default:
		s.low, s.high = s.low-size/10, s.high+size/10
	}
	return s
}

// place returns where v lies, from 0 to 1.
func (s scale) place(v float64) float64 {
	if s.log {
		return s.logPlace(v)
	}
	return (v - s.low) / (s.high - s.low)
}

// value is the inverse of place, on a scale that is not logarithmic.
func (s scale) value(place float64) float64 {
	return s.low + float64(place*(s.high-s.low))
}

// ticks returns round values, by place, that cut the axis into about that many parts.
func (s scale) ticks(parts int) []plot.Tick {
	if s.log && s.high >= logTicksFrom*s.low {
		return s.logTicks(max(parts, 3))
	}
	step := stats.RoundStep((s.high - s.low) / (float64(max(parts, 3)) + 0.5))
	if s.whole {
		step = max(step, 1)
	}
	const slack = 1e-6 // of a step, so that rounding loses no tick at an end
	var ticks []plot.Tick
	for i := math.Ceil(s.low/step - slack); i <= s.high/step+slack; i++ {
		ticks = append(ticks, s.tick(i*step, step))
	}
	return ticks
}

func (s scale) tick(v, step float64) plot.Tick {
	return plot.Tick{Value: min(max(s.place(v), 0), 1), Label: s.label(v, step)}
}

// label writes v with the digits that tell it from a value one step away.
func (s scale) label(v, step float64) string {
	unit := ""
	if s.percent {
		v, step, unit = v*100, step*100, "%"
	}
	size := math.Abs(v)
	var digits string
	switch {
	case size < step/2:
		return "0" + unit
	case max(-s.low, s.high) >= 1e10, step < 1e-6*(1-1e-9):
		digits = strconv.FormatFloat(size, 'e', max(stats.Magnitude(size)-stats.Magnitude(step), 0), 64)
	default:
		digits = grouped(strconv.FormatFloat(size, 'f', max(-stats.Magnitude(step), 0), 64))
	}
	if v < 0 {
		digits = "−" + digits
	}
	return digits + unit
}

// grouped puts commas between the thousands of a plain decimal.
func grouped(digits string) string {
	whole, _, _ := strings.Cut(digits, ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

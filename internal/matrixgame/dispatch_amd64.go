//go:build !purego

package matrixgame

import "golang.org/x/sys/cpu"

// Subtract takes from target each factor times a row, in turn.
// The rows are each as long as target, lie end to end, and must be finite.
func Subtract(target, rows, factors []float64) {
	if !cpu.X86.HasAVX2 {
		plainSubtract(target, rows, factors)
		return
	}
	if len(factors) > 0 {
		subtractAVX2(target, rows[:len(factors)*len(target)], factors)
	}
}

// LeastBelow returns the place of the first of the least values, or -1 unless it is below limit. None may be NaN.
func LeastBelow(values []float64, limit float64) int {
	if !cpu.X86.HasAVX2 || len(values) < lanes {
		return plainLeastBelow(values, limit)
	}
	return leastBelowAVX2(values, limit)
}

func markLimits(marks, pivots, bounds []float64, sign float64) {
	if !cpu.X86.HasAVX2 || len(pivots) < lanes {
		plainMarkLimits(marks, pivots, bounds, sign)
		return
	}
	markLimitsAVX2(marks, pivots, bounds, sign, leastPivot, tolerance)
}

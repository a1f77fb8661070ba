//go:build !amd64 || purego

package matrixgame

// Subtract takes from target each factor times a row, in turn.
// The rows are each as long as target, lie end to end, and must be finite.
func Subtract(target, rows, factors []float64) { plainSubtract(target, rows, factors) }

// LeastBelow returns the place of the first of the least values, or -1 unless it is below limit. None may be NaN.
func LeastBelow(values []float64, limit float64) int { return plainLeastBelow(values, limit) }

func markLimits(marks, pivots, bounds []float64, sign float64) {
	plainMarkLimits(marks, pivots, bounds, sign)
}

//go:build !amd64 || purego

package matrixgame

// Subtract takes a factor times source from each of the rows, which lie end to end. There must be at least one.
func Subtract(rows, source, factors []float64) { plainSubtract(rows, source, factors) }

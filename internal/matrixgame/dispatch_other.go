//go:build !amd64 || purego

package matrixgame

func subtract(rows, source, factors []float64) { plainSubtract(rows, source, factors) }

//go:build !amd64 || purego

package matrixgame

func subtract(row, source []float64, factor float64) { plainSubtract(row, source, factor) }

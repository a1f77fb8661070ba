//go:build !purego

package matrixgame

import "golang.org/x/sys/cpu"

// Subtract takes a factor times source from each of the rows, which lie end to end. There must be at least one.
func Subtract(rows, source, factors []float64) {
	if !cpu.X86.HasAVX2 {
		plainSubtract(rows, source, factors)
		return
	}
	subtractAVX2(rows[:len(factors)*len(source)], source, factors)
}

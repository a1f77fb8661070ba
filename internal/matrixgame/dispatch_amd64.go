//go:build !purego

package matrixgame

import "golang.org/x/sys/cpu"

func subtract(rows, source, factors []float64) {
	if !cpu.X86.HasAVX2 {
		plainSubtract(rows, source, factors)
		return
	}
	subtractAVX2(rows[:len(factors)*len(source)], source, factors)
}

//go:build !purego

package matrixgame

import "golang.org/x/sys/cpu"

func subtract(row, source []float64, factor float64) {
	if !cpu.X86.HasAVX2 {
		plainSubtract(row, source, factor)
		return
	}
	subtractAVX2(row, source[:len(row)], factor)
}

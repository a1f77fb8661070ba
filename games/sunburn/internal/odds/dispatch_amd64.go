//go:build !purego

package odds

import "golang.org/x/sys/cpu"

func scatter(rows [][]toss, first, stride int, source []toss, down, across []float64) {
	if !cpu.X86.HasAVX2 {
		plainScatter(rows, first, stride, source, down, across)
		return
	}
	scatterAVX2(rows, first, stride, source, down, across)
}

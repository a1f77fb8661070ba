//go:build !purego

package coach

import "golang.org/x/sys/cpu"

func finishAll(payoffs []block, sums *totals, rounds []block, splits []split) {
	if !cpu.X86.HasAVX2 {
		plainFinishAll(payoffs, sums, rounds, splits)
		return
	}
	finishAllAVX2(payoffs, sums, rounds, splits)
}

func addUp(sums []float64, payoffs []uint64, chances []float64) {
	if !cpu.X86.HasAVX2 {
		plainAddUp(sums, payoffs, chances)
		return
	}
	addUpAVX2(sums, payoffs, chances)
}

func tabulate(payoffs []float64, records []record, lines int, splits []split) {
	if !cpu.X86.HasAVX2 {
		plainTabulate(payoffs, records, lines, splits)
		return
	}
	tabulateAVX2(payoffs, records, lines, splits)
}

func subtractFour(sums []float64, terms *[4]term) {
	if !cpu.X86.HasAVX2 {
		plainSubtractFour(sums, terms)
		return
	}
	subtractFourAVX2(sums, terms)
}

//go:build !purego

package coach

import "golang.org/x/sys/cpu"

func finishAll(blocks []block, first uint32, spreads []uint32, splits []split) {
	if !cpu.X86.HasAVX2 {
		plainFinishAll(blocks, first, spreads, splits)
		return
	}
	finishAllAVX2(blocks, first, spreads, splits)
}

func addUp(sums []float64, terms []term) {
	if !cpu.X86.HasAVX2 {
		plainAddUp(sums, terms)
		return
	}
	addUpAVX2(sums, terms)
}

func bestAnswers(payoffs []float64, records [][2]int64, lines int, splits []split) {
	if !cpu.X86.HasAVX2 {
		plainBestAnswers(payoffs, records, lines, splits)
		return
	}
	bestAnswersAVX2(payoffs, records, lines, splits, 1.0/unit)
}

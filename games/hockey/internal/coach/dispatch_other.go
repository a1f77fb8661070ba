//go:build !amd64 || purego

package coach

func finishAll(blocks []block, first uint32, spreads []uint32, splits []split) {
	plainFinishAll(blocks, first, spreads, splits)
}

func addUp(sums []float64, terms []term) { plainAddUp(sums, terms) }

func bestAnswers(payoffs []float64, records [][2]int64, lines int, splits []split) {
	plainBestAnswers(payoffs, records, lines, splits)
}

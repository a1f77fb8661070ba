//go:build !amd64 || purego

package coach

func finishAll(payoffs []block, sums *totals, rounds []block, splits []split) {
	plainFinishAll(payoffs, sums, rounds, splits)
}

func addUp(sums []float64, payoffs []uint64, chances []float64) {
	plainAddUp(sums, payoffs, chances)
}

func tabulate(payoffs []float64, records []record, lines int, splits []split) {
	plainTabulate(payoffs, records, lines, splits)
}

func subtractFour(sums []float64, terms *[4]term) {
	plainSubtractFour(sums, terms)
}

//go:build !amd64 || purego

package odds

func scatter(rows [][]toss, first, stride int, source []toss, down, across []float64) {
	plainScatter(rows, first, stride, source, down, across)
}

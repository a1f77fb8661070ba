//go:build !amd64 || purego

package sunburn

func (w *wave) open(t *tables, live int) { w.plainOpen(t, live) }

func (w *wave) turn(t *tables, stancesA, stancesB []stance, turn, live, decided int) (int, int) {
	return w.plainTurn(t, stancesA, stancesB, turn, live, decided)
}

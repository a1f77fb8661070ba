//go:build !amd64 || purego

package sunburn

func (w *wave) open(t *tables, first, live int) { w.plainOpen(t, first, live) }

func (w *wave) turn(t *tables, stancesA, stancesB []stance, turn, live int) {
	w.plainTurn(t, stancesA, stancesB, turn, live)
}

func (w *wave) judge(live, decided int) (kept, nowDecided int) { return w.plainJudge(live, decided) }

//go:build !purego

package sunburn

import "golang.org/x/sys/cpu"

var vectorised = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

func (w *wave) open(t *tables, live int) {
	if !vectorised {
		w.plainOpen(t, live)
		return
	}
	openAVX2(w, t.opening, uint32(len(t.opening)), uint32(t.nearest), live)
}

func (w *wave) turn(t *tables, stancesA, stancesB []stance, turn, live, decided int) (int, int) {
	if !vectorised {
		return w.plainTurn(t, stancesA, stancesB, turn, live, decided)
	}
	return turnAVX2(w, t.volleys, stancesA, stancesB, uint32(t.ranges), uint32(t.rules.Slots), uint32(turn)*turnStride, live, decided)
}

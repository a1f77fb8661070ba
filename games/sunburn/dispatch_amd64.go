//go:build !purego

package sunburn

import "golang.org/x/sys/cpu"

// vectorBits is the width of the kernels in use, or 0 for plain Go.
var vectorBits = widestKernels()

func widestKernels() int {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasPOPCNT:
		return 0
	case x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ:
		return 512
	}
	return 256
}

func (w *wave) open(t *tables, first, live int) {
	switch vectorBits {
	case 512:
		openAVX512(w, t.opening, uint32(len(t.opening)), uint32(t.nearest), first, live)
	case 256:
		openAVX2(w, t.opening, uint32(len(t.opening)), uint32(t.nearest), first, live)
	default:
		w.plainOpen(t, first, live)
	}
}

func (w *wave) turn(t *tables, stancesA, stancesB []stance, turn, live int) {
	width, slots, turnKey := uint32(t.width), uint32(t.rules.Slots), uint32(turn)*turnStride
	switch vectorBits {
	case 512:
		turnAVX512(w, t.volleys, stancesA, stancesB, width, slots, turnKey, live)
	case 256:
		turnAVX2(w, t.volleys, stancesA, stancesB, width, slots, turnKey, live)
	default:
		w.plainTurn(t, stancesA, stancesB, turn, live)
	}
}

func (w *wave) judge(live, decided int) (kept, nowDecided int) {
	switch vectorBits {
	case 512:
		return judgeAVX512(w, live, decided)
	case 256:
		return judgeAVX2(w, live, decided)
	}
	return w.plainJudge(live, decided)
}

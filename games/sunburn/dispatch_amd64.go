//go:build !purego

package sunburn

import "golang.org/x/sys/cpu"

// vectorBits is the width of the kernels in use, or 0 for plain Go.
var vectorBits = widestVector()

func widestVector() int {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasPOPCNT:
		return 0
	case x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ:
		return 512
	}
	return 256
}

func (w *wave) open(t *tables, live int) {
	switch vectorBits {
	case 512:
		openAVX512(w, t.opening, uint32(len(t.opening)), uint32(t.nearest), live)
	case 256:
		openAVX2(w, t.opening, uint32(len(t.opening)), uint32(t.nearest), live)
	default:
		w.plainOpen(t, live)
	}
}

func (w *wave) turn(t *tables, stancesA, stancesB []stance, turn, live, decided int) (int, int) {
	ranges, slots, turnKey := uint32(t.ranges), uint32(t.rules.Slots), uint32(turn)*turnStride
	switch vectorBits {
	case 512:
		return turnAVX512(w, t.volleys, stancesA, stancesB, ranges, slots, turnKey, live, decided)
	case 256:
		return turnAVX2(w, t.volleys, stancesA, stancesB, ranges, slots, turnKey, live, decided)
	}
	return w.plainTurn(t, stancesA, stancesB, turn, live, decided)
}

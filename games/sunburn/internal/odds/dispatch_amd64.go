//go:build !purego

package odds

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

func (v *visitor) visit(j int, blocks span, a, b *volley, d *drift, pace *quad) span {
	if !hasAVX2 {
		return v.plainVisit(j, blocks, a, b, d, pace)
	}
	return visitAVX2(v, j, blocks, a, b, d, pace)
}

func (r *row) shoot(chances []float64, last int) int {
	if !hasAVX2 {
		return r.plainShoot(chances, last)
	}
	return shootAVX2(r, chances, last)
}

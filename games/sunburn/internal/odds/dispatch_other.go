//go:build !amd64 || purego

package odds

func (v *visitor) visit(j int, blocks span, a, b *volley, d *drift, pace *quad) span {
	return v.plainVisit(j, blocks, a, b, d, pace)
}

func (r *row) shoot(chances []float64, last int) int { return r.plainShoot(chances, last) }

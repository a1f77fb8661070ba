package matrixgame

import "math"

// This file has the plain twins of the vector kernels.

// lanes is the number of floats in a vector.
const lanes = 4

// The conversions in plainSubtract forbid fused multiply-adds, which only some CPUs have.
func plainSubtract(target, rows, factors []float64) {
	for i, factor := range factors {
		if factor == 0 {
			continue
		}
		row, k := rows[i*len(target):][:len(target)], 0
		for ; k+4 <= len(row); k += 4 {
			t, r := target[k:k+4:k+4], row[k:k+4:k+4]
			t[0] -= float64(factor * r[0])
			t[1] -= float64(factor * r[1])
			t[2] -= float64(factor * r[2])
			t[3] -= float64(factor * r[3])
		}
		for ; k < len(row); k++ {
			target[k] -= float64(factor * row[k])
		}
	}
}

func plainLeastBelow(values []float64, limit float64) int {
	least := -1
	for i, x := range values {
		if x < limit {
			least, limit = i, x
		}
	}
	return least
}

// plainMarkLimits finds the longest step, in multiples of sign times the pivots, that breaks no bound by more than
// the tolerance. It marks each place whose bound that step reaches with its negated pivot, and the others with 0.
func plainMarkLimits(marks, pivots, bounds []float64, sign float64) {
	step := math.Inf(1)
	for i, pivot := range pivots {
		if pivot *= sign; pivot > leastPivot {
			if ratio := (max(bounds[i], 0) + tolerance) / pivot; ratio < step {
				step = ratio
			}
		}
	}
	for i, pivot := range pivots {
		if marks[i] = 0; bounds[i] <= step*(sign*pivot) {
			marks[i] = -sign * pivot
		}
	}
}

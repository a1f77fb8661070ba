package portable

import "math"

// QuickExp is [Exp] for inner loops. It is ten times as quick, may be wrong in the last
// two bits, and takes anything below e⁻⁷⁰⁰ for 0. x must not be above 700.
func QuickExp(x float64) float64 {
	if x < -700 {
		return 0
	}
	// So many bits of the first part are zero that its product is exact.
	const ln2High, ln2Low = 6.93147180369123816490e-01, 1.90821492927058770002e-10
	twos := math.Floor(float64(x*math.Log2E) + 0.5)
	r := x - float64(twos*ln2High) - float64(twos*ln2Low)
	// Taylor's series, with its even and odd terms summed side by side.
	square, even, odd := float64(r*r), 0.0, 0.0
	for _, terms := range &inverseFactorials {
		even, odd = float64(even*square)+terms[0], float64(odd*square)+terms[1]
	}
	return float64((even + float64(odd*r)) * math.Float64frombits(uint64(int64(twos)+1023)<<52))
}

var inverseFactorials = [...][2]float64{
	{1.0 / 479001600, 1.0 / 6227020800}, {1.0 / 3628800, 1.0 / 39916800}, {1.0 / 40320, 1.0 / 362880},
	{1.0 / 720, 1.0 / 5040}, {1.0 / 24, 1.0 / 120}, {1.0 / 2, 1.0 / 6}, {1, 1},
}

// Softmax writes shares in proportion to e to the power of each x, which add up to
// 1. The greatest x must be finite. The two slices may be one.
func Softmax(shares, x []float64) {
	greatest := math.Inf(-1)
	for _, power := range x {
		if power > greatest {
			greatest = power
		}
	}
	total := 0.0
	for i, power := range x {
		shares[i] = QuickExp(power - greatest)
		total += shares[i]
	}
	for i := range shares {
		shares[i] /= total
	}
}

// Dot returns the sum of the products of a and b.
func Dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += float64(x * b[i])
	}
	return sum
}

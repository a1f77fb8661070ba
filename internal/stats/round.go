package stats

import (
	"math"
	"strconv"
)

// Round keeps eight significant digits. That hides the last bits, in which
// library functions differ from one CPU to the next.
func Round(x float64) float64 { return Digits(x, 8) }

// Digits rounds to so many significant digits, but keeps all of a whole number.
func Digits(x float64, digits int) float64 {
	if x == math.Trunc(x) {
		return x + 0 // turns -0 into 0
	}
	var buffer [32]byte
	rounded, _ := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], x, 'e', digits-1, 64)), 64)
	return rounded
}

// RoundScore keeps nine decimals. That drops the last bits, which depend on the
// order of a sum, so that scores equal on paper tie.
func RoundScore(x float64) float64 {
	if x != math.Trunc(x) {
		x = math.Round(x*1e9) / 1e9
	}
	return x + 0 // turns -0 into 0
}

// RoundStep returns the least of 1, 2 and 5 times a power of ten that is at least step.
func RoundStep(step float64) float64 {
	power := math.Pow10(Magnitude(step))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= step*(1-1e-9) {
			return multiple * power
		}
	}
	return 10 * power
}

// Magnitude returns the power of ten of the first digit of v, which is positive.
func Magnitude(v float64) int { return int(math.Floor(math.Log10(v) + 1e-9)) }

package ranges

import (
	"math"
	"testing"
)

func TestOpeningIsARoundedNormalDraw(t *testing.T) {
	for _, c := range [][2]float64{{16.2, 2}, {0, 3}, {2.5, 1e-300}, {7.5, 0.01}, {500, 40}} {
		mean, deviation := c[0], c[1]
		o := NewOpening(mean, deviation)
		for at := 1; at < 1000; at++ {
			got := 0.0
			if at >= o.Nearest {
				got = o.atMost[min(at, o.Farthest())-o.Nearest]
			}
			if want := math.Erfc((mean-float64(at)-0.5)/deviation/math.Sqrt2) / 2; math.Abs(got-want) > 1e-13 {
				t.Fatalf("Normal(%v, %v) starts within %d with chance %v, want %v", mean, deviation, at, got, want)
			}
		}
	}
}

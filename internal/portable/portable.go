// Package portable has the functions whose last bits, in package math, differ
// from one CPU to the next. These give the same bits on all.
package portable

import "math"

// Exp returns e to the power x.
func Exp(x float64) float64 { return exp(wide{x, 0}).hi }

// Log returns the natural logarithm. Like Log2 and Log10, it is NaN unless x is positive and finite.
func Log(x float64) float64 { return log(x).hi }

// Log2 returns the logarithm to base 2.
func Log2(x float64) float64 { return log(x).over(ln2).hi }

// Log10 returns the logarithm to base 10.
func Log10(x float64) float64 { return log(x).over(ln10).hi }

// A wide is the sum of two floats, which holds about 106 bits (Dekker, 1971).
// Series summed in it almost always round to the nearest float, as Python's
// results do. Every product is rounded on its own or by math.FMA, which is exact everywhere.
type wide struct{ hi, lo float64 }

var (
	one  = wide{1, 0}
	ln2  = wide{0.6931471805599453, 2.3190468138462996e-17}
	ln10 = wide{2.302585092994046, -2.1707562233822494e-16}
)

func exactSum(a, b float64) wide {
	sum := a + b
	part := sum - a
	return wide{sum, (a - (sum - part)) + (b - part)}
}

func (a wide) plus(b wide) wide {
	sum := exactSum(a.hi, b.hi)
	return exactSum(sum.hi, sum.lo+(a.lo+b.lo))
}

func (a wide) times(b wide) wide {
	product := float64(a.hi * b.hi)
	return exactSum(product, math.FMA(a.hi, b.hi, -product)+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) over(b wide) wide {
	quotient := a.hi / b.hi
	return exactSum(quotient, a.plus(b.times(wide{-quotient, 0})).hi/b.hi)
}

func exp(x wide) wide {
	if !(math.Abs(x.hi) < 800) {
		return wide{math.Max(x.hi, 0) * math.MaxFloat64, 0}
	}
	twos := math.Round(x.hi / ln2.hi)
	rest := x.plus(ln2.times(wide{-twos, 0}))
	tail := 1.0
	for n := 18.0; n > 5; n-- {
		tail = 1 + float64(tail*rest.hi)/n
	}
	sum := wide{tail, 0}
	for n := 5.0; n > 0; n-- {
		sum = one.plus(sum.times(rest).over(wide{n, 0}))
	}
	return wide{math.Ldexp(sum.hi, int(twos)), math.Ldexp(sum.lo, int(twos))}
}

// log sums the series of 2 atanh((m-1)/(m+1)), where m is x scaled to be near 1.
func log(x float64) wide {
	if !(x > 0) || math.IsInf(x, 0) {
		return wide{math.NaN(), 0}
	}
	m, twos := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, twos = m+m, twos-1
	}
	s := wide{m - 1, 0}.over(exactSum(m, 1))
	square, tail := s.times(s), 0.0
	for n := 29.0; n > 5; n -= 2 {
		tail = 1/n + float64(tail*square.hi)
	}
	sum := wide{tail, 0}
	for n := 5.0; n > 0; n -= 2 {
		sum = one.over(wide{n, 0}).plus(sum.times(square))
	}
	return s.plus(s).times(sum).plus(ln2.times(wide{float64(twos), 0}))
}

// Pow returns x to the power y.
func Pow(x, y float64) float64 {
	switch {
	case y == 0:
		return 1
	case y == 2:
		return float64(x * x)
	case y == 0.5:
		return math.Sqrt(x)
	case x == 0 && y > 0:
		return 0
	case x < 0 && math.Mod(y, 2) == 0:
		return Pow(-x, y)
	case x < 0 && y == math.Floor(y):
		return -Pow(-x, y)
	}
	return exp(log(x).times(wide{y, 0})).hi
}

// Tanh returns the hyperbolic tangent.
func Tanh(x float64) float64 {
	if math.Abs(x) < 1e-8 {
		return x
	}
	x = max(min(x, 20), -20)
	e := exp(wide{x + x, 0})
	return e.plus(wide{-1, 0}).over(e.plus(one)).hi
}

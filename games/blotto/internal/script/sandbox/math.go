package sandbox

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	starlarkmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"
)

// A Function is a member of math that takes one float or two, and returns a float.
type Function struct {
	Arguments int
	// Apply ignores y if the function takes one.
	Apply func(x, y float64) float64
}

// functionSteps is about what a logarithm or a power takes.
const functionSteps = 20

// Functions give the same bits on every CPU, which Go's Exp, Log, Pow and Hypot do not.
var Functions = map[string]Function{
	"sqrt":      unary(math.Sqrt),
	"fabs":      unary(math.Abs),
	"round":     unary(math.Round),
	"exp":       unary(func(x float64) float64 { return exp(wide{x, 0}).hi }),
	"log":       unary(func(x float64) float64 { return log(x).hi }),
	"log2":      unary(func(x float64) float64 { return log(x).over(ln2).hi }),
	"log10":     unary(func(x float64) float64 { return log(x).over(ln10).hi }),
	"tanh":      unary(tanh),
	"pow":       {2, pow},
	"hypot":     {2, func(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }},
	"mod":       {2, math.Mod},
	"fmod":      {2, math.Mod},
	"remainder": {2, math.Remainder},
	// A zero counts as positive, since compiled code does not keep its sign.
	"copysign": {2, func(x, y float64) float64 { return math.Copysign(x, y+0) }},
}

func unary(f func(float64) float64) Function {
	return Function{1, func(x, _ float64) float64 { return f(x) }}
}

func mathModule() *starlarkstruct.Module {
	members := starlark.StringDict{"inf": starlark.Float(math.Inf(1)), "prod": fold("math.prod", syntax.STAR, 1)}
	for _, name := range []string{"e", "pi", "floor", "ceil"} {
		members[name] = starlarkmath.Module.Members[name]
	}
	for name, f := range Functions {
		members[name] = realBuiltin("math."+name, f)
	}
	natural, based := members["log"].(*starlark.Builtin), realBuiltin("math.log", Function{2, LogBase})
	members["log"] = builtin("math.log", 1, 2, func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		if len(args) == 1 {
			return natural.CallInternal(thread, args, nil)
		}
		return based.CallInternal(thread, args, nil)
	})
	members["isqrt"] = wholeBuiltin("math.isqrt", 1, func(n []int64) *big.Int { return new(big.Int).Sqrt(big.NewInt(n[0])) })
	members["gcd"] = wholeBuiltin("math.gcd", 2, func(n []int64) *big.Int { return new(big.Int).GCD(nil, nil, big.NewInt(n[0]), big.NewInt(n[1])) })
	members["factorial"] = wholeBuiltin("math.factorial", 1, func(n []int64) *big.Int { return new(big.Int).MulRange(1, min(n[0], maxBits)) })
	return &starlarkstruct.Module{Name: "math", Members: members}
}

func real(name string, value starlark.Value) (float64, error) {
	x, ok := starlark.AsFloat(number(value))
	if !ok {
		return 0, fmt.Errorf("%s needs a number, not %s", name, Describe(value))
	}
	return x, nil
}

func realBuiltin(name string, f Function) *starlark.Builtin {
	return builtin(name, f.Arguments, f.Arguments, func(thread *starlark.Thread, args starlark.Tuple) (_ starlark.Value, err error) {
		var x [2]float64
		for i, arg := range args {
			if x[i], err = real(name, arg); err != nil {
				return nil, err
			}
		}
		result := f.Apply(x[0], x[1])
		if math.IsNaN(result) || math.IsInf(result, 0) {
			return nil, fmt.Errorf("%s(%s) has no finite value", name, strings.Trim(Describe(args), "(,)"))
		}
		return starlark.Float(result), charge(thread, functionSteps)
	})
}

func wholeBuiltin(name string, arguments int, f func([]int64) *big.Int) *starlark.Builtin {
	return builtin(name, arguments, arguments, func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		n := make([]int64, len(args))
		for i, arg := range args {
			if starlark.AsInt(arg, &n[i]) != nil || n[i] < 0 && arguments == 1 {
				return nil, fmt.Errorf("%s needs a whole number from 0 to %d, not %s", name, math.MaxInt64, Describe(arg))
			}
		}
		result := starlark.MakeBigInt(f(n))
		return checked(result, charge(thread, functionSteps*Size(result)))
	})
}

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

// LogBase is math.log of two arguments, rounded as Python rounds it.
func LogBase(x, base float64) float64 { return log(x).hi / log(base).hi }

func pow(x, y float64) float64 {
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
		return pow(-x, y)
	case x < 0 && y == math.Floor(y):
		return -pow(-x, y)
	}
	return exp(log(x).times(wide{y, 0})).hi
}

func tanh(x float64) float64 {
	if math.Abs(x) < 1e-8 {
		return x
	}
	x = max(min(x, 20), -20)
	e := exp(wide{x + x, 0})
	return e.plus(wide{-1, 0}).over(e.plus(one)).hi
}

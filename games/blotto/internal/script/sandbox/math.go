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

	"github.com/contender/contender/internal/portable"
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
	"exp":       unary(portable.Exp),
	"log":       unary(portable.Log),
	"log2":      unary(portable.Log2),
	"log10":     unary(portable.Log10),
	"tanh":      unary(portable.Tanh),
	"pow":       {2, portable.Pow},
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

// LogBase is math.log of two arguments, rounded as Python rounds it.
func LogBase(x, base float64) float64 { return portable.Log(x) / portable.Log(base) }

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

package sandbox

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/contender/contender/internal/text"
)

// Builtins holds every name that a script need not define. Nothing may change it.
var Builtins = builtins()

func builtins() starlark.StringDict {
	all := starlark.StringDict{"math": mathModule()}
	for name, value := range starlark.Universe {
		if plain, ok := value.(*starlark.Builtin); ok {
			value = metered(plain)
		}
		all[name] = value
	}
	add := func(name string, least, most int, fn body) { all[name] = builtin(name, least, most, fn) }
	add("getattr", 2, 3, getattr)
	all["$getattr"] = all["getattr"]
	add("round", 1, 2, round)
	add("pow", 2, 2, power)
	add("divmod", 2, 2, divmod)
	all["sum"] = fold("sum", syntax.PLUS, 0)

	for op := syntax.PLUS; op <= syntax.NOT_IN; op++ {
		apply, operator := Binary, op
		if op >= syntax.PLUS_EQ && op <= syntax.GTGT_EQ {
			apply, operator = update, op-syntax.PLUS_EQ+syntax.PLUS
		}
		add("$"+op.String(), 2, 2, func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
			return apply(thread, operator, args[0], args[1])
		})
	}
	add("$number", 1, 1, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) { return number(args[0]), nil })
	add("$whole", 1, 1, func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		return args[0], charge(thread, Size(args[0]))
	})
	add("$tuple", 1, 1, func(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		steps := 0
		for _, item := range args[0].(starlark.Tuple) {
			if inner, ok := item.(starlark.Tuple); ok {
				steps += Size(inner)
			}
		}
		return args[0], charge(thread, steps)
	})
	add("$copy", 1, 1, func(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
		if list, ok := args[0].(*starlark.List); ok {
			return starlark.NewList(slices.Collect(list.Elements())), nil
		}
		return args[0], nil
	})
	return all
}

// A body is a builtin's work, given the right number of arguments.
type body func(*starlark.Thread, starlark.Tuple) (starlark.Value, error)

func builtin(name string, least, most int, fn body) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		switch {
		case len(kwargs) > 0:
			return nil, fmt.Errorf("%s takes no named arguments; leave out %s=", name, string(kwargs[0][0].(starlark.String)))
		case len(args) < least:
			return nil, fmt.Errorf("%s needs %s, not %d", name, text.Count(least, "argument", "arguments"), len(args))
		case len(args) > most:
			return nil, fmt.Errorf("%s takes at most %s, not %d", name, text.Count(most, "argument", "arguments"), len(args))
		}
		return fn(thread, args)
	})
}

// Attribute returns x.name, metered if it is a method.
func Attribute(x starlark.Value, name string) (starlark.Value, error) {
	var names []string
	if holder, ok := x.(starlark.HasAttrs); ok {
		value, err := holder.Attr(name)
		if method, ok := value.(*starlark.Builtin); ok && method.Receiver() != nil {
			return metered(method), nil
		} else if value != nil && err == nil {
			return value, nil
		}
		names = holder.AttrNames()
	}
	kind := x.Type()
	if kind == "module" {
		kind = "math"
	}
	mend := missingAttributes[name]
	if nearest, ok := text.Nearest(name, names); ok && mend == "" {
		mend = "did you mean " + nearest + "?"
	}
	if mend == "" && names != nil {
		mend = "it has " + text.List(names, "and")
	}
	return nil, errors.New(withMend(kind+" has no ."+name, mend))
}

func getattr(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
	name, _ := starlark.AsString(args[1])
	value, err := Attribute(args[0], name)
	if err != nil && len(args) == 3 {
		return args[2], nil
	}
	return value, err
}

// fold returns a builtin that joins a list's items with an operator, from the left.
func fold(name string, op syntax.Token, start int) *starlark.Builtin {
	return builtin(name, 1, 2, func(thread *starlark.Thread, args starlark.Tuple) (total starlark.Value, err error) {
		items, ok := args[0].(starlark.Iterable)
		if !ok {
			return nil, fmt.Errorf("%s needs a list, not %s", name, Describe(args[0]))
		}
		if total = starlark.MakeInt(start); len(args) == 2 {
			total = args[1]
		}
		for item := range starlark.Elements(items) {
			if total, err = Binary(thread, op, total, item); err != nil {
				break
			}
		}
		return total, err
	})
}

func divmod(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
	quotient, err := Binary(thread, syntax.SLASHSLASH, args[0], args[1])
	if err != nil {
		return nil, err
	}
	remainder, err := Binary(thread, syntax.PERCENT, args[0], args[1])
	return starlark.Tuple{quotient, remainder}, err
}

// round is Python's: a half goes to the even neighbour.
func round(_ *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
	x, err := real("round", args[0])
	if err != nil {
		return nil, err
	}
	places := 0
	if len(args) == 2 && (starlark.AsInt(args[1], &places) != nil || places < 0 || places > 100) {
		return nil, fmt.Errorf("round needs from 0 to 100 decimal places, not %s", Describe(args[1]))
	}
	if n, ok := number(args[0]).(starlark.Int); ok {
		return n, nil
	} else if len(args) == 1 {
		return starlark.NumberToInt(starlark.Float(math.RoundToEven(x)))
	}
	return starlark.Float(RoundTo(x, float64(places))), nil
}

// RoundTo returns x to so many decimal places.
func RoundTo(x, places float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', int(places), 64), 64)
	return rounded
}

// power is Python's **: whole if both are whole and the exponent is not negative.
func power(thread *starlark.Thread, args starlark.Tuple) (starlark.Value, error) {
	base, wholeBase := number(args[0]).(starlark.Int)
	exponent, wholeExponent := number(args[1]).(starlark.Int)
	if !wholeBase || !wholeExponent || exponent.Sign() < 0 {
		return realBuiltin("pow", Functions["pow"]).CallInternal(thread, args, nil)
	}
	if float64(base.BigInt().BitLen()-1)*float64(exponent.Float()) > maxBits {
		return nil, errBits
	}
	result := starlark.MakeBigInt(new(big.Int).Exp(base.BigInt(), exponent.BigInt(), nil))
	return checked(result, charge(thread, functionSteps+Size(result)))
}

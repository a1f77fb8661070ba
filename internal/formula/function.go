package formula

import (
	"fmt"
	"math"

	"github.com/contender/contender/internal/portable"
)

// A function takes one argument, or else two or more, which it joins as the operator of its name.
type function struct {
	name   string
	ofOne  func(float64) float64
	domain func(Domain) Domain // of ofOne's result, given a bounded argument
}

var functions = []function{
	{"abs", math.Abs, func(d Domain) Domain {
		d.Low, d.High = max(d.Low, -d.High, 0), max(-d.Low, d.High)
		return d
	}},
	{name: "min"},
	{name: "max"},
	{"log", portable.Log, func(d Domain) Domain {
		if d.Low, d.High = portable.Log(d.Low), portable.Log(d.High); math.IsNaN(d.Low + d.High) {
			return Domain{}
		}
		return d
	}},
}

func functionNames() (names []string) {
	for _, f := range functions {
		names = append(names, f.name)
	}
	return names
}

func (f function) apply(arguments []term) (term, error) {
	first := arguments[0]
	switch {
	case f.ofOne == nil && len(arguments) == 1:
		return term{}, fmt.Errorf("%s takes two numbers or more, with commas between them", f.name)
	case f.ofOne == nil:
		for _, next := range arguments[1:] {
			first = join(f.name, first, next)
		}
		return first, nil
	case len(arguments) > 1:
		return term{}, fmt.Errorf("%s takes one number, not %d", f.name, len(arguments))
	}
	result := term{of: func(values []float64) float64 { return f.ofOne(first.of(values)) }}
	if first.Bounded {
		result.Domain = f.domain(first.Domain)
	}
	return result, nil
}

// Package formula reads and works out arithmetic on named numbers, such as
// "shields / (guns + lasers)" and "drives == 1 and missiles > 8".
//
// From loosest to tightest, the operators are: or; and; the comparisons;
// + and -; * and /; a leading minus. True is 1 and false is 0. NaN stands for
// a missing value: dividing by zero gives it, and anything done to it keeps it.
package formula

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/contender/contender/internal/text"
)

// longest bounds a formula's bytes, and with them the depth of its brackets.
const longest = 2000

// A Formula is ready to be worked out.
type Formula struct {
	// Of returns its value, given one for each of the names it was parsed with.
	Of func(values []float64) float64
	// Uses lists the names that it mentions, by position.
	Uses []int
	// Domain is what its value can be.
	Domain Domain
}

// A Domain is what is known of the values that a name or a formula can take. The zero value knows nothing.
type Domain struct {
	Bounded   bool
	Low, High float64
	// Discrete reports that they come from comparisons and numbers alone.
	Discrete bool
}

// A term is part of a formula.
type term struct {
	of func(values []float64) float64
	Domain
}

var (
	tokenPattern = regexp.MustCompile(`[A-Za-z_]\w*|[\d.]+(?:[eE][-+]?\d+)?|[<>=!]=|\S`)
	namePattern  = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	levels       = [][]string{{"or"}, {"and"}, {"<", "<=", ">", ">=", "==", "!="}, {"+", "-"}, {"*", "/"}}
)

const comparisons = 2 // their place in levels

// IsName reports whether a formula can mention this name.
func IsName(s string) bool { return namePattern.MatchString(s) && s != "and" && s != "or" }

// Parse reads a formula that may mention the given names, which have the
// given domains. Those may be nil.
func Parse(source string, names []string, domains []Domain) (Formula, error) {
	if len(source) > longest {
		return Formula{}, fmt.Errorf("a formula may be at most %d bytes long; build it from other measures", longest)
	}
	p := parser{tokens: tokenPattern.FindAllString(source, -1), names: names, domains: domains}
	whole, err := p.level(0)
	if slices.Contains(p.tokens, "=") {
		err = errors.New(`write "==" to ask whether two things are equal`)
	} else if err == nil && len(p.tokens) > 0 {
		err = fmt.Errorf("found %s where an operator or the formula's end should be", text.Quote(p.tokens[0]))
	}
	return Formula{whole.of, p.uses, whole.Domain}, err
}

type parser struct {
	tokens  []string
	names   []string
	uses    []int
	domains []Domain
}

// take consumes the next token if it is one of those wanted.
func (p *parser) take(wanted ...string) (string, bool) {
	if len(p.tokens) == 0 || !slices.Contains(wanted, p.tokens[0]) {
		return "", false
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token, true
}

func (p *parser) level(n int) (term, error) {
	if n == len(levels) {
		return p.operand()
	}
	left, err := p.level(n + 1)
	for joined := false; err == nil; joined = true {
		operator, ok := p.take(levels[n]...)
		if !ok {
			break
		}
		if joined && n == comparisons {
			return term{}, errors.New(`comparisons do not chain; write "1 < x and x < 3"`)
		}
		var right term
		right, err = p.level(n + 1)
		left = join(operator, left, right)
	}
	return left, err
}

func (p *parser) operand() (term, error) {
	if len(p.tokens) == 0 {
		return term{}, errors.New("the formula ends where a name or a number should be")
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	switch {
	case token == "-":
		inner, err := p.operand()
		return join("-", constant(0), inner), err
	case token == "(":
		inner, err := p.level(0)
		if _, closed := p.take(")"); err == nil && !closed {
			err = errors.New("a bracket in the formula is not closed")
		}
		return inner, err
	case IsName(token):
		i := slices.Index(p.names, token)
		if i < 0 {
			return term{}, text.Unknown("measure", token, p.names)
		}
		p.uses = append(p.uses, i)
		name := term{of: func(values []float64) float64 { return values[i] }}
		if p.domains != nil {
			name.Domain = p.domains[i]
		}
		return name, nil
	}
	x, err := strconv.ParseFloat(token, 64)
	if err != nil {
		return term{}, fmt.Errorf("found %s where a name or a number should be", text.Quote(token))
	}
	return constant(x), nil
}

func constant(x float64) term {
	return term{func([]float64) float64 { return x }, Domain{true, x, x, true}}
}

func join(operator string, left, right term) term {
	apply := operators[operator]
	of := func(values []float64) float64 {
		a, b := left.of(values), right.of(values)
		x := apply(a, b)
		if math.IsNaN(a) || math.IsNaN(b) || math.IsInf(x, 0) {
			return math.NaN()
		}
		return x
	}
	return term{of, joinDomains(operator, left.Domain, right.Domain)}
}

// joinDomains is interval arithmetic: the ends of a result come from the ends of its operands.
func joinDomains(operator string, a, b Domain) Domain {
	switch {
	case slices.Contains(slices.Concat(levels[:comparisons+1]...), operator):
		return Domain{true, 0, 1, true}
	case !a.Bounded || !b.Bounded || operator == "/" && b.Low <= 0 && b.High >= 0:
		return Domain{}
	}
	apply := operators[operator]
	ends := []float64{apply(a.Low, b.Low), apply(a.Low, b.High), apply(a.High, b.Low), apply(a.High, b.High)}
	return Domain{true, slices.Min(ends), slices.Max(ends), a.Discrete && b.Discrete}
}

var operators = map[string]func(a, b float64) float64{
	"+":   func(a, b float64) float64 { return a + b },
	"-":   func(a, b float64) float64 { return a - b },
	"*":   func(a, b float64) float64 { return a * b },
	"/":   func(a, b float64) float64 { return a / b },
	"<":   func(a, b float64) float64 { return truth(a < b) },
	"<=":  func(a, b float64) float64 { return truth(a <= b) },
	">":   func(a, b float64) float64 { return truth(a > b) },
	">=":  func(a, b float64) float64 { return truth(a >= b) },
	"==":  func(a, b float64) float64 { return truth(a == b) },
	"!=":  func(a, b float64) float64 { return truth(a != b) },
	"and": func(a, b float64) float64 { return truth(a != 0 && b != 0) },
	"or":  func(a, b float64) float64 { return truth(a != 0 || b != 0) },
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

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
	// Logical reports that it is a comparison, an and or an or, and so is 1 or 0.
	Logical bool
}

type term = func(values []float64) float64

var (
	tokenPattern = regexp.MustCompile(`[A-Za-z_]\w*|[\d.]+(?:[eE][-+]?\d+)?|[<>=!]=|\S`)
	namePattern  = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	levels       = [][]string{{"or"}, {"and"}, {"<", "<=", ">", ">=", "==", "!="}, {"+", "-"}, {"*", "/"}}
)

const comparisons = 2 // their place in levels

// IsName reports whether a formula can mention this name.
func IsName(s string) bool { return namePattern.MatchString(s) && s != "and" && s != "or" }

// Parse reads a formula that may mention the given names.
func Parse(source string, names []string) (Formula, error) {
	if len(source) > longest {
		return Formula{}, fmt.Errorf("a formula may be at most %d bytes long; build it from other measures", longest)
	}
	p := parser{tokens: tokenPattern.FindAllString(source, -1), names: names}
	of, err := p.level(0)
	if slices.Contains(p.tokens, "=") {
		err = errors.New(`write "==" to ask whether two things are equal`)
	} else if err == nil && len(p.tokens) > 0 {
		err = fmt.Errorf("found %s where an operator or the formula's end should be", text.Quote(p.tokens[0]))
	}
	return Formula{of, p.uses, p.logical}, err
}

type parser struct {
	tokens []string
	names  []string
	uses   []int
	// logical is about the last operator applied, which in the end is the outermost.
	logical bool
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
			return nil, errors.New(`comparisons do not chain; write "1 < x and x < 3"`)
		}
		var right term
		right, err = p.level(n + 1)
		left, p.logical = join(operator, left, right), n <= comparisons
	}
	return left, err
}

func (p *parser) operand() (term, error) {
	if len(p.tokens) == 0 {
		return nil, errors.New("the formula ends where a name or a number should be")
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	switch {
	case token == "-":
		inner, err := p.operand()
		p.logical = false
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
			return nil, text.Unknown("measure", token, p.names)
		}
		p.uses = append(p.uses, i)
		return func(values []float64) float64 { return values[i] }, nil
	}
	x, err := strconv.ParseFloat(token, 64)
	if err != nil {
		return nil, fmt.Errorf("found %s where a name or a number should be", text.Quote(token))
	}
	return constant(x), nil
}

func constant(x float64) term { return func([]float64) float64 { return x } }

func join(operator string, left, right term) term {
	apply := operators[operator]
	return func(values []float64) float64 {
		a, b := left(values), right(values)
		x := apply(a, b)
		if math.IsNaN(a) || math.IsNaN(b) || math.IsInf(x, 0) {
			return math.NaN()
		}
		return x
	}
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

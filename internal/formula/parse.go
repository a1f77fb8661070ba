package formula

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/contender/contender/internal/text"
)

// longest bounds a formula's bytes, and with them the depth of its brackets.
const longest = 2000

var (
	tokenPattern = regexp.MustCompile(`[A-Za-z_]\w*|[\d.]+(?:[eE][-+]?\d+)?|===|[<>=!]=|=[<>]|<>|&&|\|\||\*\*|\S`)
	namePattern  = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	levels       = [][]string{{"or"}, {"and"}, {"<", "<=", ">", ">=", "==", "!="}, {"+", "-"}, {"*", "/"}}
	// spellings gives what to write for the operators of other languages.
	spellings = map[string]string{
		"=": "==", "===": "==", "is": "==", "=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "<>": "!=", "≠": "!=",
		"&&": "and", "&": "and", "AND": "and", ",": "and", "||": "or", "|": "or", "OR": "or", "!": "not", "NOT": "not",
	}
)

const comparisons = 2 // their place in levels

// IsName reports whether a formula can mention this name. Where there is a name "not", it is no operator.
func IsName(s string) bool { return namePattern.MatchString(s) && s != "and" && s != "or" }

// Parse reads a formula that may mention the given names, which have the
// given domains. Those may be nil.
func Parse(source string, names []string, domains []Domain) (Formula, error) {
	p := parser{source: source, noun: "measure", names: names, domains: domains}
	whole, err := p.whole()
	return Formula{whole.of, p.uses, whole.Domain}, err
}

type parser struct {
	source string
	tokens [][]int // where each that is left starts and ends
	noun   string  // for a name
	// condition refuses a number where true or false is meant, as in "x == 1 or 2".
	condition bool
	names     []string
	uses      []int
	domains   []Domain
}

func (p *parser) whole() (term, error) {
	if len(p.source) > longest {
		return term{}, fmt.Errorf("a formula may be at most %d bytes long", longest)
	}
	p.tokens = tokenPattern.FindAllStringIndex(p.source, -1)
	for _, at := range p.tokens {
		token := p.source[at[0]:at[1]]
		if right, ok := spellings[token]; ok && !slices.Contains(p.names, token) {
			return term{}, p.errorAt(at[0], fmt.Errorf("write %q in place of %s", right, text.Quote(token)))
		}
	}
	whole, err := p.truthValue(0)
	if err == nil && len(p.tokens) > 0 {
		err = p.errorAt(p.place(), fmt.Errorf("found %s where an operator or the formula's end should be", text.Quote(p.peek())))
	}
	return whole, err
}

// place returns the byte at which the next token starts.
func (p *parser) place() int {
	if len(p.tokens) == 0 {
		return len(strings.TrimRight(p.source, " "))
	}
	return p.tokens[0][0]
}

func (p *parser) errorAt(place int, err error) error {
	return fmt.Errorf("at character %d: %w", utf8.RuneCountInString(p.source[:place])+1, err)
}

// peek returns the next token, or nothing at the end.
func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.source[p.tokens[0][0]:p.tokens[0][1]]
}

// take consumes the next token if it is one of those wanted.
func (p *parser) take(wanted ...string) (string, bool) {
	token := p.peek()
	if !slices.Contains(wanted, token) {
		return "", false
	}
	p.tokens = p.tokens[1:]
	return token, true
}

// truthValue is level for a term that is taken as true or false.
func (p *parser) truthValue(n int) (term, error) {
	place := p.place()
	t, err := p.level(n)
	if err == nil {
		err = p.checkTruthValue(t, place)
	}
	return t, err
}

func (p *parser) checkTruthValue(t term, place int) error {
	if p.condition && t.gaps == nil && !t.isName {
		return p.errorAt(place, errors.New("this is a number, where true or false is needed; compare it with something, by ==, !=, <, <=, > or >="))
	}
	return nil
}

func (p *parser) level(n int) (term, error) {
	if n == len(levels) {
		return p.operand()
	}
	if n == comparisons && !slices.Contains(p.names, "not") {
		if _, ok := p.take("not"); ok {
			inner, err := p.truthValue(n)
			return negation(inner), err
		}
	}
	start := p.place()
	left, err := p.level(n + 1)
	for joined := false; err == nil; joined = true {
		place := p.place()
		operator, ok := p.take(levels[n]...)
		if !ok {
			break
		}
		var right term
		switch {
		case n == comparisons && joined:
			return term{}, p.errorAt(place, errors.New(`comparisons do not chain; write "1 < x and x < 3"`))
		case n >= comparisons:
			right, err = p.level(n + 1)
		default:
			if err = p.checkTruthValue(left, start); err == nil {
				right, err = p.truthValue(n + 1)
			}
		}
		left = join(operator, left, right)
	}
	return left, err
}

func (p *parser) operand() (term, error) {
	place, token := p.place(), p.peek()
	if token == "" {
		return term{}, p.errorAt(place, errors.New("the formula ends where a name or a number should be"))
	}
	p.tokens = p.tokens[1:]
	switch i := slices.Index(p.names, token); {
	case token == "-":
		inner, err := p.operand()
		return join("-", constant(0), inner), err
	case token == "(":
		inner, err := p.level(0)
		if _, closed := p.take(")"); err == nil && !closed {
			err = p.errorAt(place, errors.New("a bracket in the formula is not closed"))
		}
		return inner, err
	case IsName(token) && i >= 0:
		p.uses = append(p.uses, i)
		name := term{of: func(values []float64) float64 { return values[i] }, isName: true}
		if p.domains != nil {
			name.Domain = p.domains[i]
		}
		return name, nil
	case IsName(token) && token != "not":
		return term{}, p.errorAt(place, text.Unknown(p.noun, token, p.names))
	}
	x, err := strconv.ParseFloat(token, 64)
	if err != nil {
		return term{}, p.errorAt(place, fmt.Errorf("found %s where a name or a number should be", text.Quote(token)))
	}
	return constant(x), nil
}

package formula

import (
	"cmp"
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
		"&&": "and", "&": "and", "AND": "and", "||": "or", "|": "or", "OR": "or", "!": "not", "NOT": "not",
	}
)

const comparisons = 2 // their place in levels

// IsName reports whether a formula can mention this name. Where there is a name "not", it is no operator.
func IsName(s string) bool { return namePattern.MatchString(s) && s != "and" && s != "or" }

// A Constant is a name for a number.
type Constant struct {
	Name  string
	Value float64
}

// Parse reads a formula that may mention the given names, which have the
// given domains. Those may be nil. A name hides a constant that is spelled alike.
func Parse(source string, names []string, domains []Domain, constants ...Constant) (Formula, error) {
	p := parser{source: source, noun: "measure", names: names, domains: domains, constants: constants}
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
	constants []Constant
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
	if err = cmp.Or(err, p.checkNoComma()); err == nil && len(p.tokens) > 0 {
		err = p.errorAt(p.place(), fmt.Errorf("found %s where an operator or the formula's end should be", text.Quote(p.peek())))
	}
	return whole, err
}

// checkNoComma refuses a comma that does not part a function's arguments.
func (p *parser) checkNoComma() error {
	if p.peek() == "," {
		return p.errorAt(p.place(), errors.New(`write "and" in place of ","`))
	}
	return nil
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
		return inner, cmp.Or(err, p.checkNoComma(), p.closeBracket(place))
	case IsName(token) && token != "not" && p.peek() == "(" && (i < 0 || slices.Contains(functionNames(), token)):
		return p.call(token, place)
	case IsName(token) && i >= 0:
		p.uses = append(p.uses, i)
		name := term{of: func(values []float64) float64 { return values[i] }, isName: true}
		if p.domains != nil {
			name.Domain = p.domains[i]
		}
		return name, nil
	case IsName(token) && token != "not":
		return p.constant(token, place)
	}
	x, err := strconv.ParseFloat(token, 64)
	if err != nil {
		return term{}, p.errorAt(place, fmt.Errorf("found %s where a name or a number should be", text.Quote(token)))
	}
	return constant(x), nil
}

// closeBracket takes the bracket that closes the one at a place.
func (p *parser) closeBracket(place int) error {
	if _, closed := p.take(")"); !closed {
		return p.errorAt(place, errors.New("a bracket in the formula is not closed"))
	}
	return nil
}

// constant reads a word that is none of the names.
func (p *parser) constant(word string, place int) (term, error) {
	offered := slices.Clone(p.names)
	for _, c := range p.constants {
		if offered = append(offered, c.Name); c.Name == word {
			return constant(c.Value), nil
		}
	}
	if slices.Contains(functionNames(), word) {
		return term{}, p.errorAt(place, fmt.Errorf("%s is a function, so what it works on goes in brackets after it", word))
	}
	return term{}, p.errorAt(place, text.Unknown(p.noun, word, offered))
}

// call reads a function's arguments, from their opening bracket on.
func (p *parser) call(name string, place int) (term, error) {
	i := slices.Index(functionNames(), name)
	if i < 0 {
		return term{}, p.errorAt(place, text.Unknown("function", name, functionNames()))
	}
	opening := p.place()
	var arguments []term
	for _, more := p.take("("); more; _, more = p.take(",") {
		argument, err := p.level(0)
		if err != nil {
			return term{}, err
		}
		arguments = append(arguments, argument)
	}
	if err := p.closeBracket(opening); err != nil {
		return term{}, err
	}
	result, err := functions[i].apply(arguments)
	if err != nil {
		return term{}, p.errorAt(place, err)
	}
	return result, nil
}

package script

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

var defaults = []Parameter{Int("soldiers", 10), Ints("values", []int{1, 2, 3}), Bool("hold_back", false), Text("ranking", "record")}

func entry(amounts ...float64) Entry {
	var e Entry
	for _, x := range amounts {
		e.Whole = append(e.Whole, int32(x))
		if x != math.Floor(x) {
			e.Exact = amounts
		}
	}
	return e
}

// firstError takes a script through every stage.
func firstError(source string) error {
	s, err := Load("twist.star", []byte(source))
	if err != nil {
		return err
	}
	if _, err := s.Settings(defaults); err != nil {
		return err
	}
	p, err := s.Compile(defaults, Shape{Towns: 3, Soldiers: 10})
	if err != nil {
		return err
	}
	if _, err := p.Legal(entry(5, 5, 0)); err != nil || !p.HasPoints() {
		return err
	}
	return p.Field([]Entry{entry(1, 2, 7)}).Points(entry(5, 5, 0), 0, make([]float64, 1), make([]float64, 1))
}

// inPoints returns a script whose points has these lines, from line 2.
func inPoints(lines ...string) string {
	return "def points(me, them):\n    " + strings.Join(lines, "\n    ") + "\n"
}

func TestErrorsGiveTheLineAndTheMend(t *testing.T) {
	const steps = "more than 5000000 steps"
	for _, c := range []struct {
		source string
		line   int
		want   string
	}{
		{inPoints("return me[0] ** 2"), 2, "math.pow(x, y)"},
		{inPoints("return max(1, (me[0])**2)"), 2, "math.pow(x, y)"},
		{inPoints("x = 1", "x **= 2"), 3, "math.pow(x, y)"},
		{inPoints("x = 1", "while x < 3:", "  x += 1"), 3, "for _ in range"},
		{inPoints("return 1 if 0 < me[0] <= 3 else 0"), 2, "a < b and b < c"},
		{"x = 1\nimport math\n", 2, "already there"},
		{"from math import sqrt\n", 1, "already there"},
		{`load("a.star", "b")`, 1, "no import or load"},
		{inPoints("return sum(x for x in me)"), 2, "square brackets"},
		{inPoints("return sum(", "x", "for x in me)"), 4, "square brackets"},
		{"def legal(me):\n  return f'town {me}'\n", 2, "f-strings"},
		{inPoints("if me is None: pass"), 2, "no is"},
		{inPoints("global x"), 2, "no global"},
		{inPoints("try:", "  pass"), 2, "no try"},
		{inPoints("assert me"), 2, "fail("},
		{inPoints("a = b = 0"), 2, "a, b = 0, 0"},
		{"def points(me: list, them) -> int:\n  return 1", 1, "annotations"},
		{"x = {1, 2}", 1, "set([1, 2])"},
		{"x = {a for a in values}", 1, "set([x for"},
		{"ranking = “points”", 1, "curly quotes"},
		{inPoints("return me[0] – 1"), 2, "plain minus"},
		{inPoints("return me[0] × 2"), 2, "mathematical symbol"},
		{inPoints("return\u00a01"), 2, "invisible character"},
		{"```python\nx = 1\n```", 1, "remove the lines"},
		{"def points(me, them):\nreturn 1", 2, "indentation is wrong"},
		{inPoints("x = 1", "  return x"), 3, "indentation is wrong"},
		{inPoints("return me[0] > 1 && me[1] > 1"), 2, "and, or and not"},
		{inPoints("for x in me:", "    x += 1") + "\treturn x", 4, "tabs and spaces"},
		{"x = 1\n\x00\nsoldiers = 5", 2, "NUL byte"},
		{"x = 1_000", 1, "underscores"},
		{inPoints("if me", "  pass"), 2, "syntax error: got newline, want ':'"},
		{"x = 'a ** b is' +", 1, "syntax error"},
		{inPoints("me.sort()"), 2, "sorted(xs)"},
		{inPoints("return math.sqr(2)"), 2, "did you mean sqrt?"},
		{inPoints("return list(map(abs, me))"), 2, "comprehension"},
		{inPoints("values.append(1)", "return 1"), 2, "work on a copy"},
		{"n = 0\n" + inPoints("n += 1", "return n"), 3, "makes a new, local one"},
		{inPoints("return me[len(me) / 2]"), 2, "divide with //"},
		{inPoints("x = 1", "return x // me[2]"), 3, "by zero (me = 5,5,0; them = 1,2,7)"},
		{inPoints("return 1 // them[2]"), 2, "by zero (me = 1,2,7; them = 5,5,0)"},
		{"def f(x):\n  return x[3]\n" + inPoints("return f(me)"), 2, "out of range"},
		{inPoints("return math.sqrt(them[0] - me[0])"), 2, "math.sqrt(-4) has no finite value"},
		{inPoints("return math.log(me[2])"), 2, "math.log(0) has no finite value"},
		{inPoints("if me[0] > 9: return 1"), 1, "a finite number, not None; every way"},
		{inPoints("return me[0] > them[0]"), 1, "a finite number, not True"},
		{inPoints("return math.inf"), 1, "a finite number, not +inf"},
		{inPoints("return pow(10, 400)"), 1, "a finite number"},
		{"def legal(me):\n  return me[0]", 1, "True, False or a string that says why not, not 5 (me = 5,5,0)"},
		{"\ndef points(me):\n  return 1", 2, "must take 2 arguments"},
		{"def legal(me, them):\n  return True", 1, "must take 1 argument;"},
		{"points = 3", 1, "must be a function"},
		{"\ndef point(me, them):\n  return 1", 2, "did you mean points?"},
		{"def is_legal(me):\n  return True", 1, "did you mean legal?"},
		{"soldier = 5", 1, "did you mean soldiers?"},
		{"\nsoldiers = 2.5", 2, "soldiers must be a whole number, not 2.5"},
		{"values = [1, True]", 1, "a list of whole numbers"},
		{"values = range(1000000000000)", 1, "a list of whole numbers"},
		{"hold_back = 1", 1, "True or False"},
		{`fail("\x1b[2J")`, 1, `\x1b[2J`},

		{"for i in range(1000000000000):\n  x = i + 1", 2, steps},
		{"x = [0] * 1000000000", 1, steps},
		{inPoints("return len(1000000000 * 'ab')"), 2, steps},
		{inPoints("return len(list(range(1000000000)))"), 2, steps},
		{inPoints("return max(*range(1000000000))"), 2, steps},
		{inPoints("me.extend(range(1000000000))"), 2, steps},
		{inPoints("me += range(1000000000)"), 2, steps},
		{inPoints("return sum(range(1000000000000))"), 2, steps},
		{inPoints("s = 'ab'", "for i in range(99): s += s"), 3, steps},
		{inPoints("s = ['ab']", "for i in range(99): s[0] += s[0]"), 3, steps},
		{inPoints("s = 'a' * 9999", "s.replace('a', s)"), 3, steps},
		{inPoints("s = 'a' * 9999", "s.join([''] * 9999)"), 3, steps},
		{inPoints("s = ()", "for i in range(99): s = (s, s)"), 3, steps},
		{inPoints("s = []", "for i in range(99): s = [s, s]", "str(s)"), 4, steps},
		{inPoints("x = 3", "for i in range(99): x *= x"), 3, "too large"},
		{inPoints("x = 3", "for i in range(99): x = x << 500"), 3, "too large"},
		{inPoints("return 1 << 1000000000"), 2, "too large"},
		{inPoints("return pow(9, 1000000000)"), 2, "too large"},
		{inPoints("return math.factorial(1000000000)"), 2, "too large"},
		{inPoints("return points(them, me)"), 2, "recursion endless"},
	} {
		err := firstError(c.source)
		if _, ok := errors.AsType[*Error](err); !ok || !strings.HasPrefix(err.Error(), fmt.Sprintf("twist.star: line %d: ", c.line)) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\ngot %v\nwant line %d and %q", c.source, err, c.line, c.want)
		}
	}
}

// The right-hand sides are CPython's.
func TestPythonThatWorks(t *testing.T) {
	for _, claim := range []string{
		"True + True == 2", "sum([1 > 0, 2 > 0]) == 2", "-True == -1", "True == 1", "type(True & False) == 'bool'",
		"round(2.5) == 2", "round(3.5) == 4", "round(2.675, 2) == 2.67", "type(round(1.2)) == 'int'",
		"pow(2, 70) == 1180591620717411303424", "pow(2, -1) == 0.5", "divmod(-7, 2) == (-4, 1)",
		"len(set([1, 1, 2])) == 2", "math.prod([2, 3]) == 6", "math.gcd(12, 18) == 6", "math.isqrt(99) == 9",
		"math.exp(1) == 2.718281828459045", "math.exp(-7.3) == 0.0006755387751938444", "math.exp(-1000) == 0",
		"math.log(10) == 2.302585092994046", "math.log(1) == 0", "math.log(8, 2) == 3", "math.log2(8) == 3", "math.log10(1000) == 3",
		"math.pow(10, 15) == 1e15", "math.pow(-3, 3) == -27", "math.pow(4, 1.5) == 8", "math.pow(2, 1.5) == 2.8284271247461903",
		"math.tanh(0.5) == 0.46211715726000974", "math.hypot(3, 4) == 5", "print('nothing') == None",
	} {
		if err := firstError("\ufeffif not (" + claim + "):\r\n  fail('no')\r\n"); err != nil {
			t.Errorf("%s: %v", claim, err)
		}
	}
}

func TestParametersInForce(t *testing.T) {
	s, err := Load("twist.star", []byte(`values = []
for i in range(3):
    values.append(2 * i)
ranking = "net"
soldiers = 2 * sum(values)
TOTAL = sum(values)
def points(me, them):
    return 1000 * TOTAL + 10 * soldiers + int(hold_back)
`))
	if err != nil {
		t.Fatal(err)
	}
	other := slices.Clone(defaults)
	other[1], other[2] = Ints("values", []int{7, 1, 1}), Bool("hold_back", true)
	for _, c := range []struct {
		parameters []Parameter
		overridden []string
		want       string
	}{
		{defaults, nil, "[{{values 0,2,4} 1} {{ranking net} 4} {{soldiers 12} 5}]"},
		{other, []string{"values"}, "[{{ranking net} 4} {{soldiers 18} 5}]"},
	} {
		if got, err := s.Settings(c.parameters, c.overridden...); fmt.Sprint(got) != c.want {
			t.Errorf("got %v, %v; want %s", got, err, c.want)
		}
	}
	p, err := s.Compile(other, Shape{Towns: 3, Soldiers: 10})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := p.Points(entry(1, 2, 7), entry(1, 2, 7)); got != 9101 {
		t.Errorf("got %v, %v; want 9101", got, err)
	}
}

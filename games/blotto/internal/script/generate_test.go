package script

import (
	"regexp"
	"strings"

	"github.com/contender/contender/games"
)

// grammar lists what each capital in angle brackets can become: a Number, a
// whole Index, a Truth, a List, a Word, a Value of any type or a Statement. The first
// few of each are leaves, which nest no further, and the plain ones keep to
// arithmetic, where the graph does most simplifying. Others may end in errors, or have no translation.
var grammar = map[byte]struct {
	leaves, plain int
	forms         []string
}{
	'N': {14, 38, []string{
		"me[i]", "them[i]", "me[0]", "them[-1]", "a", "b", "a", "i", "values[i]", "0", "1", "3", "0.5", "me[i] - them[i]",
		"(<N> + <N>)", "(<N> + <N>)", "(<N> - <N>)", "(<N> * <N>)", "(<N> / 3)", "(<N> / <N>)", "(<N> // 2)", "(<N> // 7)", "(<N> / 4)", "(<N> // <N>)", "(<N> % 3)", "(<N> % <N>)",
		"(<N> // -0.7)", "(<N> % -2.5)", "(-<N>)", "(<N> * 0.1)", "(<N> * 1000000007)", "(<N> + <T>)", "(<N> if <T> else <N>)", "(<N> or <N>)", "(<N> and <N>)",
		"abs(<N>)", "min(<N>, <N>)", "max(<N>, <N>, <N>)", "min(<N>, math.inf)", "max(-math.inf, <N>)", "max(<L>)", "min(<L> + [1])", "sum(<L>)", "sum(<L>, <N>)", "len(<L>)", "<L>[<I>]",
		"int(<N>)", "int(<T>)", "float(<N>)", "round(<N>)", "round(<N>, 1)", "pow(<N>, <I>)", "pow(<N>, 2)", "pow(-2, <N>)", "divmod(<N>, 4)[<I> % 2]",
		"math.floor(<N>)", "math.ceil(<N>)", "math.sqrt(<N>)", "math.log(<N>)", "math.log(<N> + 2, 3)", "math.exp(<N>)", "math.pow(<N>, <N>)", "math.pow(<N>, 0.5)", "math.fabs(<N>)",
		"math.tanh(<N>)", "math.round(<N>)", "math.copysign(<N>, <N>)", "math.hypot(<N>, <N>)", "math.fmod(<N>, 3)", "math.prod(<L>)", "math.gcd(<I>, <I>)", "math.isqrt(<I>)", "math.factorial(<I>)",
		"(<I> & <I>)", "(1 << <I>)", "(<I> ^ 5)", "len(set(<L>))", "<L>.index(<N>)", "max(<L>, key = lambda x: <N> - x)", "max([(x, -k) for k, x in enumerate(<L>)])[1]",
		"clamp(<N>)", "clamp(<N>, most = <N>)", "double(<N>)", "triangle(<I>)", "PRIZE[<I>]", "GRID[<I>][<I>]", "BONUS.get(<N>, 7)", "d.get(<V>, 0)", "d[<I>]", "len(d)", "len(<W>)", "<W>.count(<W>)", "inner(<N>)", "xs.pop()", "late", "<V>",
		"[0, 1, 2.5, 3, 4, 5][int(<N>)]",
	}},
	'I': {7, 9, []string{"i", "0", "1", "-1", "2", "me[i] % 3", "them[1]", "(<I> + 1)", "(<I> - <I>)", "int(<N>) % 3", "int(<T>)", "len(<L>)", "<N>"}},
	'T': {7, 20, []string{
		"me[i] > them[i]", "me[i] == them[i]", "them[i] >= me[i]", "me[0] < them[0]", "a > b", "who == 'me'", "flag",
		"(<N> < <N>)", "(<N> >= <N>)", "(<N> == <N>)", "(<N> != <N>)", "(<N> - <N> >= 1)", "(<N> + 1 > <N>)", "(not <T>)", "(not <V>)", "(<T> and <T>)", "(<T> or <T>)", "((<T>) & (<T>))", "((<T>) ^ (<T>))", "((<T>) == (<T>))",
		"(<N> in <L>)", "(<V> not in <L>)", "(<N> in range(1, 4))", "(<V> in d)", "(<L> == <L>)", "(<L> < <L>)", "((<N>, <N>) <= (<N>, <N>))", "(<V> == <V>)", "(<V> < <V>)", "bool(<V>)", "(<W> in <W>)", "(<W> == <W>)", "(<W> < <W>)",
		"all([x >= <N> for x in <L>])", "any([<T> for i in range(3)])", "any(<L>)",
	}},
	'L': {5, 5, []string{
		"me", "them", "xs", "ys", "values", "[]", "[<N>, <N>]", "[<V>, <V>]", "[<N> for i in range(3)]", "[x + <N> for x in <L> if <T>]", "[x for x in <L> if x > <N>]", "[x - y for x, y in zip(<L>, <L>)]",
		"[k * x for k, x in enumerate(<L>, <I>)]", "[x * y for x in <L> for y in (1, <N>)]", "(<L> + <L>)", "(<L> if <T> else <L>)", "([<N>] * <I>)", "<L>[<I>:]", "<L>[:<I>]", "<L>[<I>:<I>:-1]", "<L>[<I>::2]", "<L>[::-2]",
		"sorted(<L>)", "sorted(<L>, reverse = True)", "sorted(<L>, key = <V>)", "sorted(<L>, key = lambda x: x % 2)", "reversed(<L>)", "list(range(<I>))", "list(range(<I>, <I>, -2))", "list(range(<I>, 4))", "list(set(<L>))", "d.values()", "d.keys()",
		"[k for k, v in {x: <N> for x in <L>}.items() if v]", "list(tuple(<L>))",
	}},
	'W': {5, 5, []string{
		"word", "'W'", "'WL'", "''", "'W' if me[i] > them[i] else 'L'", "<W> + <W>", "<W> if <T> else <W>", "<W>[<I>]", "<W>[<I>:]", "<W>[::-1]", "<W> * 2",
		"''.join(['W' if x > y else 'LL' for x, y in zip(me, them)])", "'W'.join([<W> for i in range(3) if <T>])", "''.join([<W>, <V>])",
	}},
	'V': {4, 7, []string{"None", "who", "'me'", "True", "<N>", "<N>", "<T>", "<W>", "<L>", "(<N>, <T>)", "(<V> if <T> else <V>)", "(<V> or <V>)", "('%d' % <N>)", "('%c' % <N>)", "str(<V>)", "('no: {}'.format(<V>) + '!')", "pow(10, 30)", "type(<N>)"}},
	'S': {6, 18, []string{
		"a += <N>", "a += values[i]", "b = <N>", "a, b = b, <N>", "flag = <T>", "xs.append(<N>)",
		"if <T>:{<S>}", "if <T>:{<S>}\nelse:{<S>}", "if <T>:{<S>}\nelif <T>:{<S>}\nelse:{<S>}", "<S>\n<S>", "<S>\n<S>", "if <T>:{return <N>}", "if <T>:{late = <N>}", "if <T>:{who = <V>}", "who = 'me' if <T> else 'them'",
		"for i in range(3):{<S>\n<S>}", "for i in range(3):{if <T>:{<S>\nbreak}\n<S>}", "for i in range(3):{if <T>:{continue}\n<S>\nif <T>:{break}}", "for b in <L>:{<S>}", "for b in <L>:{if <T>:{return b}\n<S>}", "for a, b in zip(<L>, them):{<S>}",
		"xs[<I>] = <N>", "xs[<I>] += <N>", "me[i] -= 1", "ys = <L>", "ys = xs", "word = <W>", "for i in range(3):{word += <W>}", "for who in <W>:{a += 1}", "ys += <L>", "ys.extend(<L>)", "xs = xs + [<N>]", "xs.remove(<N>)", "xs.insert(<I>, <N>)", "if me[i] > them[i]:{b = a}\nelif them[i] > me[i]:{b = <N>}", "b = xs.pop(<I>)", "d[<V>] = <N>", "d[<I>] = d.get(<I>, 0) + 1", "grow(xs, <N>)", "a, b = <L>", "b *= <N>", "a //= 2", "print(<V>)",
	}},
}

const helpers = `PRIZE = [1, 2.5, 4, 8, 16, 32]
GRID = [[1, 2, 3], [4, 5], [6, 7, 8]]
BONUS = {0: 1, 2: 0.5, 3: 9}
def clamp(x, most = 4):
    if x > most:
        return most
    return x
def times(k):
    return lambda x: k * x
double = times(2)
def triangle(n):
    return 0 if n <= 0 or n > 3 else 1 + triangle(int(n) // 2)
def grow(list, x):
    if x > 1:
        list.append(x)
`

var placeholder = regexp.MustCompile(`<[A-Z]>`)

func expand(rng *games.Rand, form string, depth int, plain bool) string {
	return placeholder.ReplaceAllStringFunc(form, func(name string) string {
		rule := grammar[name[1]]
		if depth <= 0 || name != "<S>" && rng.IntN(3) == 0 {
			rule.forms = rule.forms[:rule.leaves]
		} else if plain {
			rule.forms = rule.forms[:rule.plain]
		}
		form := rule.forms[rng.IntN(len(rule.forms))]
		if name == "<S>" {
			form = strings.NewReplacer(":{", ":\n\x01", "}", "\x02").Replace(form)
		} else if strings.Contains(form, " ") {
			form = "(" + form + ")"
		}
		return expand(rng, form, depth-1, plain)
	})
}

// generate returns a random script for three towns.
func generate(rng *games.Rand) string {
	const start = "a, b, i, flag, who, xs, ys, d = 0, 1, 1, False, None, [1, me[2]], [], {0: 2, 1: me[0]}\nword = ''.join(['W' if x else 'L' for x in me])\ndef inner(x):\n\x01return x + a\x02\nif me[0] > 1:\n\x01late = 2\x02\n"
	plain := rng.IntN(2) == 0
	body := "def points(me, them):\n\x01" + start + expand(rng, "<S>\n<S>\nreturn a + <N>\x02\n", 3, plain)
	switch rng.IntN(8) {
	case 0: // It asks only who won each town.
		body = "def points(me, them):\n\x01me, them = [int(x > y) for x, y in zip(me, them)], [int(x < y) for x, y in zip(me, them)]\n" + body[strings.Index(body, "\x01")+1:]
	case 1:
		body += "def legal(me):\n\x01them = me[::-1]\n" + start + expand(rng, "<S>\nreturn <T> or <V>\x02\n", 3, plain)
	}
	var script strings.Builder
	indent := 0
	for line := range strings.Lines(body) {
		indent += strings.Count(line, "\x01")
		script.WriteString(strings.Repeat("    ", indent) + strings.NewReplacer("\x01", "", "\x02", "").Replace(line))
		indent -= strings.Count(line, "\x02")
	}
	return helpers + script.String()
}

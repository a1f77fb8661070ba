package sandbox

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/contender/contender/internal/text"
)

// A hint says what to write instead of some Python that Starlark lacks.
type hint struct {
	pattern func() *regexp.Regexp // compiled when first needed, so that no command starts slower
	mend    string
}

func hintFor(pattern, mend string) hint {
	return hint{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) }), mend}
}

const (
	noImport  = "scripts have no import or load; remove the line, since math and sum are already there, and write math.sqrt in full"
	noGlobals = "a function cannot change a top-level value; work on a copy, such as list(values), and return what you need"
)

// syntaxHints match the parser's message, a newline, and then the line of code.
var syntaxHints = []hint{
	hintFor(`^unexpected input character '[“”‘’„«»]'`, `this line has curly quotes; write straight ones, as in "points"`),
	hintFor(`^unexpected input character '[–—−‐‑]'`, "this line has a dash; write a plain minus, -"),
	hintFor(`^unexpected input character '[≥≤≠×÷²]'`, "this line has a mathematical symbol; write >=, <=, !=, *, / or pow(x, 2)"),
	hintFor(`^unexpected input character '\\[ux]`, "this line has an invisible character, such as a no-break space from a web page; type it again"),
	hintFor("\n\\s*```", "remove the lines of ``` around the script"),
	hintFor(`^got indent|want indent|^unindent`, "the indentation is wrong; indent the lines after a colon, all by as much, and no others"),
	hintFor(`\n.*(&&|\|\||![^=])`, "write and, or and not instead of &&, || and !"),
	hintFor(`\n.*[\w)\]]\s*\*\*`, "scripts have no **; write math.pow(x, y) for a float, or x * x or pow(x, y) to keep whole numbers whole"),
	hintFor(`does not associate`, "comparisons do not chain; instead of a < b < c, write a < b and b < c"),
	hintFor(`\n.*\bimport\b`, noImport),
	hintFor(`^got for\b.*\n.*\{[^:]*for`, "scripts have no set comprehensions; write set([x for x in xs])"),
	hintFor(`^got for\b`, "scripts have no generator expressions; write a list in square brackets, as in sum([x for x in xs])"),
	hintFor(`\n.*\b[fF]""`, `scripts have no f-strings; write "town %d" % n or "town {}".format(n)`),
	hintFor(`\n.*\bis\b`, "scripts have no is; write == or !=, as in x == None"),
	hintFor(`\n.*\b(global|nonlocal)\b`, "scripts have no global or nonlocal; pass the value in, and return the new one"),
	hintFor(`\n\s*(try|except|finally)\b`, "scripts have no try; test for the case with if"),
	hintFor(`\n.*\b(raise|assert)\b`, `scripts have no raise or assert; write if ...: fail("why")`),
	hintFor(`\n\s*class\b`, "scripts have no classes; use functions, with lists or dicts"),
	hintFor(`\n.*\bdel\b`, "scripts have no del; write xs.pop(i)"),
	hintFor(`\n.*\byield\b`, "scripts have no yield; append to a list and return it"),
	hintFor(`\n.*:=`, "scripts have no :=; assign on a line of its own"),
	hintFor(`\n\s*def .*(->|\(.*\w\s*:\s*\w.*\))|\n\s*\w+\s*:[^=]+=`, "scripts have no type annotations; leave them out"),
	hintFor(`^got else\b`, "this else belongs to no if; check its indentation, and use a flag instead of else after for"),
	hintFor(`want ':'\n.*\{[^:]*\}`, "scripts have no set literals; write set([1, 2]), or a list"),
	hintFor(`^got '=', want newline\n.*=.*=`, "assignments do not chain; instead of a = b = 0, write a, b = 0, 0"),
	hintFor(`^got '=', want ':'`, "write == to compare"),
	hintFor(`\n.*\d_\d`, "write numbers without underscores"),
	hintFor(`^got '\*'`, "scripts have no * to unpack in a list or a target; write slices and +, as in xs[0], xs[1:]"),
}

// runHints match the message of an error found after parsing.
var runHints = []hint{
	hintFor(`frozen`, noGlobals),
	hintFor(`^local variable .* referenced before assignment`, "give it a value first, on every way through the function; assigning to a top-level name makes a new, local one"),
	hintFor(`during iteration`, "loop over a copy, such as list(xs)"),
	hintFor(`got float, want int`, "divide with //, or write int(x)"),
	hintFor(`got bool, want (int|float)`, "write int(x) to count True as 1"),
	hintFor(`string.* not iterable|got string, want iterable`, "write s.elems() for a string's letters"),
	hintFor(`can't assign to slice`, "assign the items in a loop, or build a new list with +"),
	hintFor(`^(min|max): .*default`, "add the default to the list, as in max(xs + [0])"),
	hintFor(`^enumerate.*keyword`, "write enumerate(xs, 1)"),
	hintFor(`^undefined: (map|filter)\b`, "write a comprehension, such as [f(x) for x in xs if x > 0]"),
	hintFor(`^undefined: isinstance\b`, `write type(x) == "int"`),
	hintFor(`^undefined: (true|false|none)\b`, "write True, False and None with capitals"),
	hintFor(`^undefined: (sqrt|floor|ceil|log|exp|pi|inf)\b`, "write math. before it"),
	hintFor(`^undefined: (random|time|open|input|np|numpy|itertools|os|sys)\b`, "scripts have no luck, clock or files, and no library but math"),
	hintFor(`^undefined: __name__\b`, "remove this block; the game calls points and legal itself"),
}

var missingAttributes = map[string]string{
	"sort":    "write xs = sorted(xs)",
	"reverse": "write xs = xs[::-1]",
	"copy":    "write list(xs) or dict(d)",
	"count":   "write len([x for x in xs if x == y])",
	"trunc":   "write int(x)",
	"fsum":    "write sum(xs)",
}

func withMend(cause, mend string) string {
	if mend == "" {
		return cause
	}
	return cause + "; " + mend
}

func mendFor(hints []hint, subject string) string {
	for _, h := range hints {
		if h.pattern().MatchString(subject) {
			return h.mend
		}
	}
	return ""
}

var stringOrComment = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|#.*`)

// code returns a line with its strings emptied and its comment gone.
func (f *File) code(line int32) string {
	lines := strings.Split(string(f.source), "\n")
	if line < 1 || int(line) > len(lines) {
		return ""
	}
	return stringOrComment.ReplaceAllStringFunc(lines[line-1], func(s string) string {
		if s[0] == '#' {
			return ""
		}
		return `""`
	})
}

// explain places an error from the parser, the resolver or the interpreter.
func (f *File) explain(err error) *Error {
	line, cause := int32(1), strings.TrimPrefix(err.Error(), "Starlark computation cancelled: ")
	if failure, ok := errors.AsType[syntax.Error](err); ok {
		line, cause = failure.Pos.Line, failure.Msg
		if strings.HasPrefix(cause, "got newline") && failure.Pos.Col == 1 { // The scanner has moved on.
			line--
		}
		if mend := mendFor(syntaxHints, cause+"\n"+f.code(line)); mend != "" {
			return f.Errorf(int(max(line, 1)), "%s", mend)
		}
		cause = "syntax error: " + cause
	} else if failures, ok := errors.AsType[resolve.ErrorList](err); ok {
		line, cause = failures[0].Pos.Line, failures[0].Msg
	} else if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range failure.CallStack {
			if frame.Pos.Line > 0 {
				line = frame.Pos.Line
			}
		}
	}
	return f.Errorf(int(max(line, 1)), "%s", withMend(Brief(cause), mendFor(runHints, cause)))
}

// refuseStatements returns an error for the first while or load, which parse but cannot run.
func (f *File) refuseStatements() (err error) {
	syntax.Walk(f.Tree, func(n syntax.Node) bool {
		if err != nil {
			return false
		}
		switch n := n.(type) {
		case *syntax.WhileStmt:
			err = f.Errorf(int(n.While.Line), "scripts have no while; write for _ in range(1000): and leave the loop with if ...: break")
		case *syntax.LoadStmt:
			err = f.Errorf(int(n.Load.Line), noImport)
		}
		return err == nil
	})
	return err
}

// refuseMixedIndents returns an error if a top-level statement is indented with
// both tabs and spaces. Starlark takes a tab for eight columns, so it could
// put a line in another block than the author's editor shows.
func (f *File) refuseMixedIndents() (err error) {
	lines := strings.Split(string(f.source), "\n")
	for _, stmt := range f.Tree.Stmts {
		var tabs, spaces bool
		syntax.Walk(stmt, func(n syntax.Node) bool {
			if _, ok := n.(syntax.Stmt); ok && err == nil {
				at := int(syntax.Start(n).Line)
				line := lines[min(at, len(lines))-1]
				indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
				if tabs, spaces = tabs || strings.Contains(indent, "\t"), spaces || strings.Contains(indent, " "); tabs && spaces {
					err = f.Errorf(at, "tabs and spaces are mixed in the indentation; use spaces throughout")
				}
			}
			return err == nil
		})
	}
	return err
}

// Brief returns a script's text for a message: harmless, and cut short if it is long.
func Brief(s string) string {
	const most = 400
	if len(s) > most {
		s = strings.ToValidUTF8(s[:most], "") + "…"
	}
	return text.Plain(s)
}

// Describe writes a value for a message.
func Describe(value starlark.Value) string {
	if Size(value) > 40 {
		return "a long " + value.Type()
	}
	return value.String()
}

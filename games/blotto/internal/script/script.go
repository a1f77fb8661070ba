// Package script runs a contest's rule script, which is written in Starlark.
//
// The interpreter in sandbox says what a script means. Where it can, compile
// turns a function into a graph of arithmetic that package vector runs over
// many opponents at once, and a graph that asks only who won each town becomes
// a table. A pair that those cannot settle goes to the interpreter.
package script

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/script/sandbox"
	"github.com/contender/contender/internal/text"
)

// An Error is a fault in a script, with the script's name and the line.
type Error = sandbox.Error

// A Script is a rule script whose parameters are not yet settled.
type Script struct{ file *sandbox.File }

// Load checks a script's syntax. Errors begin with name and a line.
func Load(name string, source []byte) (*Script, error) {
	file, err := sandbox.Parse(name, source)
	if err != nil {
		return nil, err
	}
	return &Script{file}, nil
}

// A Parameter is one of the game's parameters, with the value that a script sees.
type Parameter struct {
	name  string
	value starlark.Value
}

// Int returns a parameter that is a whole number.
func Int(name string, value int) Parameter { return Parameter{name, starlark.MakeInt(value)} }

// Bool returns a parameter that is True or False.
func Bool(name string, value bool) Parameter { return Parameter{name, starlark.Bool(value)} }

// Text returns a parameter that is a string.
func Text(name, value string) Parameter { return Parameter{name, starlark.String(value)} }

// Ints returns a parameter that is a list of whole numbers.
func Ints(name string, values []int) Parameter {
	items := make([]starlark.Value, len(values))
	for i, value := range values {
		items[i] = starlark.MakeInt(value)
	}
	list := starlark.NewList(items)
	list.Freeze()
	return Parameter{name, list}
}

// A Setting is a parameter that a script sets, and the line that does so.
type Setting struct {
	games.Setting
	Line int
}

// Settings runs the top level and returns the parameters that it sets, in the
// order of their lines. Each starts at the value given. Those named in
// overridden keep that value, whatever the script says, and are not returned.
func (s *Script) Settings(parameters []Parameter, overridden ...string) ([]Setting, error) {
	globals, err := s.run(parameters, overridden)
	if err != nil {
		return nil, err
	}
	var settings []Setting
	for _, p := range parameters {
		if err := s.misspelt(globals, p.name); err != nil {
			return nil, err
		}
		line := s.file.Assignment(p.name)
		if slices.Contains(overridden, p.name) || line == 0 && p.is(globals[p.name]) {
			continue
		}
		if line == 0 {
			line = s.file.Mentions(p.name)[0]
		}
		value, err := p.format(globals[p.name])
		if err != nil {
			return nil, s.file.Errorf(line, "%v", err)
		}
		settings = append(settings, Setting{games.Setting{Key: p.name, Value: value}, line})
	}
	slices.SortStableFunc(settings, func(a, b Setting) int { return a.Line - b.Line })
	return settings, nil
}

// run runs the top level so that the overridden parameters end as given. It
// forces only those that would not, since a script may build one in steps.
func (s *Script) run(parameters []Parameter, overridden []string) (starlark.StringDict, error) {
	start := starlark.StringDict{}
	for _, p := range parameters {
		start[p.name] = p.value
	}
	var forced []string
	for {
		globals, err := s.file.Run(start, forced)
		before := len(forced)
		for _, p := range parameters {
			if slices.Contains(overridden, p.name) && !slices.Contains(forced, p.name) && (err != nil || !p.is(globals[p.name])) {
				forced = append(forced, p.name)
			}
		}
		if len(forced) == before {
			return globals, err
		}
	}
}

// misspelt returns an error if the script does not bind a name, but binds one
// like it that it never uses. Otherwise the slip would silently change the game.
func (s *Script) misspelt(globals starlark.StringDict, name string, synonyms ...string) error {
	if s.file.Assignment(name) > 0 {
		return nil
	}
	for _, other := range globals.Keys() {
		_, isFunction := globals[other].(*starlark.Function)
		_, near := text.Nearest(strings.ToLower(other), []string{name})
		// Capitals mark a constant of the author's own.
		alike := (near || slices.Contains(synonyms, other)) && other != strings.ToUpper(other)
		if alike && isFunction == (synonyms != nil) && s.file.Assignment(other) > 0 && len(s.file.Mentions(other)) == 1 {
			return s.file.Errorf(s.file.Assignment(other), "nothing uses %s; did you mean %s?", other, name)
		}
	}
	return nil
}

// function returns the function that the game calls with the given arguments, or nil if there is none.
func (s *Script) function(globals starlark.StringDict, name string, arguments []string, synonyms ...string) (*starlark.Function, error) {
	if !globals.Has(name) {
		return nil, s.misspelt(globals, name, synonyms...)
	}
	want := fmt.Sprintf("def %s(%s):", name, strings.Join(arguments, ", "))
	fn, ok := globals[name].(*starlark.Function)
	if !ok {
		return nil, s.file.Errorf(s.file.Assignment(name), "%s must be a function, not %s; write %s or choose another name", name, sandbox.Describe(globals[name]), want)
	}
	named := fn.NumParams()
	for _, starred := range []bool{fn.HasVarargs(), fn.HasKwargs()} {
		if starred {
			named--
		}
	}
	fits := fn.HasVarargs() || named-fn.NumKwonlyParams() >= len(arguments)
	for i := len(arguments); i < named; i++ {
		fits = fits && fn.ParamDefault(i) != nil
	}
	if !fits {
		return nil, s.file.Errorf(s.file.Assignment(name), "%s must take %s; write %s", name, text.Count(len(arguments), "argument", "arguments"), want)
	}
	return fn, nil
}

// is reports whether a value would set the parameter to what it already is.
func (p Parameter) is(value starlark.Value) bool {
	got, err := p.format(value)
	want, _ := p.format(p.value)
	return err == nil && got == want
}

// format writes a value for the parameter as a [games.Setting] does.
func (p Parameter) format(value starlark.Value) (string, error) {
	var want string
	switch p.value.(type) {
	case starlark.Int:
		if n, ok := whole(value); ok {
			return n, nil
		}
		want = "a whole number"
	case starlark.Bool:
		if b, ok := value.(starlark.Bool); ok {
			return fmt.Sprint(bool(b)), nil
		}
		want = "True or False"
	case starlark.String:
		if s, ok := value.(starlark.String); ok {
			return string(s), nil
		}
		want = "a string"
	default:
		if list, ok := wholes(value); ok {
			return list, nil
		}
		want = "a list of whole numbers"
	}
	return "", fmt.Errorf("%s must be %s, not %s", p.name, want, sandbox.Describe(value))
}

func whole(value starlark.Value) (string, bool) {
	n, err := starlark.NumberToInt(value)
	if err != nil {
		return "", false
	}
	same, _ := starlark.Equal(n, value)
	return n.String(), same
}

func wholes(value starlark.Value) (string, bool) {
	list, ok := value.(starlark.Indexable)
	if !ok || value.Type() == "string" || list.Len() > sandbox.MaxSteps {
		return "", false
	}
	parts := make([]string, list.Len())
	for i := range parts {
		if parts[i], ok = whole(list.Index(i)); !ok {
			return "", false
		}
	}
	return strings.Join(parts, ","), true
}

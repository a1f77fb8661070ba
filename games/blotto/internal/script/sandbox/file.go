// Package sandbox runs Starlark with bounded steps and memory, with the same
// results on every CPU, and explains errors to people who know Python.
package sandbox

import (
	"bytes"
	"fmt"
	"maps"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

var options = &syntax.FileOptions{Set: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// An Error is a fault in a script.
type Error struct {
	Name  string
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("%s: line %d: %s", e.Name, e.Line, e.Cause) }

// A File is a script that has been parsed.
type File struct {
	name   string
	source []byte
	// Tree is the script as written. Nothing changes it.
	Tree *syntax.File
}

// Parse checks a script's syntax.
func Parse(name string, source []byte) (*File, error) {
	f := &File{name: text.Plain(name), source: bytes.Clone(bytes.TrimPrefix(source, []byte("\ufeff")))}
	if len(source) > limit.SettingsBytes {
		return nil, f.Errorf(1, "a script may have at most %d bytes", limit.SettingsBytes)
	}
	if before, _, found := bytes.Cut(f.source, []byte{0}); found { // The parser would take it for the end of the file.
		return nil, f.Errorf(1+bytes.Count(before, []byte("\n")), "this line has a NUL byte; save the script as plain text")
	}
	var err error
	if f.Tree, err = options.Parse(f.name, f.source, 0); err != nil {
		return nil, f.explain(err)
	}
	if err := f.refuseStatements(); err != nil {
		return nil, err
	}
	if err := f.refuseMixedIndents(); err != nil {
		return nil, err
	}
	return f, nil
}

// Errorf returns an error at a line of the script.
func (f *File) Errorf(line int, format string, args ...any) *Error {
	return &Error{f.name, line, text.Plain(fmt.Sprintf(format, args...))}
}

// Assignment returns the last line that binds a top-level name, or 0.
func (f *File) Assignment(name string) (line int) {
	var bind func(syntax.Expr)
	bind = func(target syntax.Expr) {
		for _, part := range Targets(target) {
			bind(part)
		}
		if id, ok := target.(*syntax.Ident); ok && id.Name == name {
			line = int(id.NamePos.Line)
		}
	}
	syntax.Walk(f.Tree, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.DefStmt:
			bind(n.Name)
			return false
		case *syntax.AssignStmt:
			bind(n.LHS)
		case *syntax.ForStmt:
			bind(n.Vars)
		}
		return true
	})
	return line
}

// Targets returns the parts of a target such as "a, b", or nil if it has none.
func Targets(target syntax.Expr) []syntax.Expr {
	switch target := target.(type) {
	case *syntax.ParenExpr:
		return Targets(target.X)
	case *syntax.TupleExpr:
		return target.List
	case *syntax.ListExpr:
		return target.List
	}
	return nil
}

// Mentions returns the line of each use of a name, in order.
func (f *File) Mentions(name string) (lines []int) {
	syntax.Walk(f.Tree, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok && id.Name == name {
			lines = append(lines, int(id.NamePos.Line))
		}
		return true
	})
	return lines
}

// Functions returns every def and lambda, with its names resolved. The script must have been run without error.
func (f *File) Functions() (functions []*resolve.Function) {
	tree, _ := options.Parse(f.name, f.source, 0)
	always := func(string) bool { return true }
	_ = resolve.File(tree, always, always) // Run has reported its errors.
	syntax.Walk(tree, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.DefStmt:
			functions = append(functions, n.Function.(*resolve.Function))
		case *syntax.LambdaExpr:
			functions = append(functions, n.Function.(*resolve.Function))
		}
		return true
	})
	return functions
}

// Run runs the top level with some names already bound, and returns its names,
// frozen. The forced ones get their first value back after every statement.
func (f *File) Run(start starlark.StringDict, forced []string) (starlark.StringDict, error) {
	tree, err := options.Parse(f.name, f.source, 0)
	if err != nil {
		return nil, f.explain(err)
	}
	predeclared := maps.Clone(Builtins)
	at := syntax.MakePosition(&f.name, 1, 1)
	bind := func(names []string) (stmts []syntax.Stmt) {
		for _, name := range names {
			predeclared["$="+name] = start[name]
			stmts = append(stmts, assign(ident(name, at), call("$copy", at, ident("$="+name, at)), at))
		}
		return stmts
	}
	stmts := bind(start.Keys())
	for _, stmt := range tree.Stmts {
		stmts = append(stmts, meterStatement(stmt)...)
		stmts = append(stmts, bind(forced)...)
	}
	tree.Stmts = stmts
	program, err := starlark.FileProgram(tree, predeclared.Has)
	if err != nil {
		return nil, f.explain(err)
	}
	globals, err := program.Init(NewThread(), predeclared)
	if err != nil {
		return nil, f.explain(err)
	}
	globals.Freeze()
	return globals, nil
}

// Call calls one of the script's functions, and also returns the steps that it took.
func (f *File) Call(fn *starlark.Function, args ...starlark.Value) (starlark.Value, int, *Error) {
	thread := NewThread()
	value, err := starlark.Call(thread, fn, args, nil)
	if err != nil {
		return nil, int(thread.Steps), f.explain(err)
	}
	return value, int(thread.Steps), nil
}

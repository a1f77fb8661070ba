// Package sandbox runs Starlark with bounded steps and memory, with the same
// results on every CPU, and explains errors to people who know Python.
package sandbox

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// MaxSteps bounds the top level, and each call. It trades the largest table
// that a script can build against the wait for an endless one's refusal.
const MaxSteps = 5_000_000

var options = &syntax.FileOptions{Set: true, TopLevelControl: true, GlobalReassign: true}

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
	f := &File{name: name, source: slices.Clone(source)}
	var err error
	if f.Tree, err = options.Parse(name, f.source, 0); err != nil {
		return nil, err
	}
	return f, nil
}

// Errorf returns an error at a line of the script.
func (f *File) Errorf(line int, format string, args ...any) *Error {
	return &Error{f.name, line, fmt.Sprintf(format, args...)}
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
		if parts := Targets(target.X); parts != nil {
			return parts
		}
	case *syntax.TupleExpr:
		return target.List
	case *syntax.ListExpr:
		return target.List
	}
	return nil
}

// Mention returns the first line with a name in it, or 0.
func (f *File) Mention(name string) (line int) {
	syntax.Walk(f.Tree, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok && id.Name == name && line == 0 {
			line = int(id.NamePos.Line)
		}
		return true
	})
	return line
}

// A Module is what a script's top level leaves, frozen.
type Module struct{ Globals starlark.StringDict }

// Run runs the top level with some names already bound. The forced among them
// get their value back after every statement.
func (f *File) Run(start starlark.StringDict, forced []string) (*Module, error) {
	tree, err := options.Parse(f.name, f.source, 0)
	if err != nil {
		return nil, err
	}
	predeclared := starlark.StringDict{"math": math.Module}
	at := syntax.MakePosition(&f.name, 1, 1)
	bind := func(names []string) (stmts []syntax.Stmt) {
		for _, name := range names {
			predeclared["$"+name] = start[name]
			stmts = append(stmts, &syntax.AssignStmt{OpPos: at, Op: syntax.EQ, LHS: &syntax.Ident{NamePos: at, Name: name}, RHS: &syntax.Ident{NamePos: at, Name: "$" + name}})
		}
		return stmts
	}
	stmts := bind(start.Keys())
	for _, stmt := range tree.Stmts {
		stmts = append(append(stmts, stmt), bind(forced)...)
	}
	tree.Stmts = stmts
	program, err := starlark.FileProgram(tree, predeclared.Has)
	if err != nil {
		return nil, err
	}
	globals, err := program.Init(newThread(), predeclared)
	if err != nil {
		return nil, f.explain(err)
	}
	globals.Freeze()
	return &Module{globals}, nil
}

// Call calls one of the script's functions, and also returns the steps that it took.
func (f *File) Call(fn *starlark.Function, args ...starlark.Value) (starlark.Value, int, error) {
	thread := newThread()
	value, err := starlark.Call(thread, fn, args, nil)
	if err != nil {
		return nil, 0, f.explain(err)
	}
	return value, int(thread.Steps), nil
}

func newThread() *starlark.Thread {
	thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}}
	thread.SetMaxExecutionSteps(MaxSteps)
	return thread
}

func (f *File) explain(err error) *Error {
	line := 1
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range failure.CallStack {
			if frame.Pos.Line > 0 {
				line = int(frame.Pos.Line)
			}
		}
	}
	return f.Errorf(line, "%v", err)
}

// Describe writes a value briefly, for a message.
func Describe(value starlark.Value) string { return value.String() }

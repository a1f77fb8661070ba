package compile

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/contender/contender/games/blotto/internal/script/sandbox"
)

func (c *compiler) block(stmts []syntax.Stmt) value {
	for _, stmt := range stmts {
		if !c.dead() {
			c.spend(1)
			c.at(syntax.Start(stmt))
			c.statement(stmt)
		}
	}
	return nil
}

func (c *compiler) statement(stmt syntax.Stmt) {
	switch s := stmt.(type) {
	case *syntax.ExprStmt:
		c.eval(s.X)
	case *syntax.AssignStmt:
		if s.Op == syntax.EQ {
			c.assign(s.LHS, c.eval(s.RHS))
		} else {
			c.update(s)
		}
	case *syntax.DefStmt:
		c.assign(s.Name, c.define(s.Function.(*resolve.Function)))
	case *syntax.IfStmt:
		c.choose(c.truth(c.eval(s.Cond)), func() value { return c.block(s.True) }, func() value { return c.block(s.False) })
	case *syntax.ForStmt:
		c.loop(s.Vars, c.eval(s.X), func() { c.block(s.Body) })
	case *syntax.ReturnStmt:
		if s.Result == nil {
			c.leave(c.none())
		} else {
			c.leave(c.eval(s.Result))
		}
	case *syntax.BranchStmt:
		if s.Token == syntax.BREAK {
			c.exit(&c.frame.breaks)
		} else if s.Token == syntax.CONTINUE {
			c.exit(&c.frame.continues)
		}
	default:
		c.giveUp()
	}
}

// exit sets this path aside, to be rejoined later.
func (c *compiler) exit(to *[]path) {
	if !c.dead() {
		*to = append(*to, c.save())
		c.frame.exits++
		c.live = c.False
	}
}

func (c *compiler) leave(result value) {
	c.frame.variables[len(c.frame.Locals)] = result
	c.exit(&c.frame.returns)
}

func (c *compiler) loop(target syntax.Expr, over value, body func()) {
	f := c.frame
	before, line, exits, returns := c.live, c.line, f.exits, len(f.returns)
	outerBreaks, outerContinues := f.breaks, f.continues
	f.breaks = nil
	defer c.lock(over)()
	roundsThatExit := 0
	for it := range c.iterate(over) {
		if c.line = line; roundsThatExit > maxExits {
			c.giveUpIf(it.when)
		}
		if c.dead() {
			break
		}
		c.where(it.when, func() {
			start, left := c.live, len(f.breaks)+len(f.returns)
			f.continues = nil
			c.assign(target, it.value)
			body()
			if c.rejoin(f.continues); len(f.breaks)+len(f.returns) > left {
				roundsThatExit++
			} else if !c.dead() {
				c.live = start
			}
		})
	}
	if c.rejoin(f.breaks); len(f.returns) == returns && !c.dead() {
		c.live = before
	}
	f.breaks, f.continues, f.exits = outerBreaks, outerContinues, exits+len(f.returns)-returns
}

func (c *compiler) assign(target syntax.Expr, v value) {
	switch t := sandbox.Unparen(target).(type) {
	case *syntax.Ident:
		c.frame.variables[t.Binding.(*resolve.Binding).Index] = v
	case *syntax.IndexExpr:
		c.setIndex(c.eval(t.X), c.eval(t.Y), v)
	case *syntax.TupleExpr, *syntax.ListExpr:
		parts, items := sandbox.Targets(t), c.compact(c.items(v))
		if len(items) < len(parts) {
			c.giveUp()
			return
		}
		c.giveUpIf(c.Not(c.Equal(c.length(items), c.whole(len(parts)))))
		for i, part := range parts {
			c.assign(part, items[i].value)
		}
	default:
		c.giveUp()
	}
}

// update runs a statement such as x += y.
func (c *compiler) update(s *syntax.AssignStmt) {
	op := s.Op - syntax.PLUS_EQ + syntax.PLUS
	apply := func(old value) value {
		operand := c.eval(s.RHS)
		if !slices.ContainsFunc(old, func(o option) bool { return !isText(o.atom) }) {
			return c.binary(op, old, operand) // It may join many strings at once.
		}
		return c.each(old, func(a atom) value {
			if of, ok := a.(*collection); ok && of.kind == list && op == syntax.PLUS {
				c.call(method{of, "extend"}, arguments{positional: []value{operand}})
				return c.only(of)
			} else if ok && of.kind == dict {
				return c.giveUp()
			}
			return c.binary(op, c.only(a), operand)
		})
	}
	if target, ok := sandbox.Unparen(s.LHS).(*syntax.IndexExpr); ok {
		x, i := c.eval(target.X), c.eval(target.Y)
		c.setIndex(x, i, apply(c.index(x, i)))
	} else {
		c.assign(s.LHS, apply(c.eval(s.LHS)))
	}
}

// define runs a def or a lambda within a function.
func (c *compiler) define(fn *resolve.Function) value {
	made, outer := &closure{Function: fn}, c.frame
	for _, parameter := range fn.Params {
		var initial value
		if p, ok := parameter.(*syntax.BinaryExpr); ok {
			initial = c.eval(p.Y)
		}
		made.defaults = append(made.defaults, initial)
	}
	for _, binding := range fn.FreeVars {
		made.free = append(made.free, func() value { return outer.read(binding) })
	}
	return c.only(made)
}

func (f *frame) read(binding *resolve.Binding) value {
	if binding.Scope == resolve.Free {
		return f.free[binding.Index]()
	}
	return f.variables[binding.Index]
}

// defined returns the closure for a function that the top level made.
func (c *compiler) defined(fn *starlark.Function) *closure {
	made := &closure{Function: c.script.functions[[2]int32{fn.Position().Line, fn.Position().Col}]}
	for i := range fn.NumParams() {
		var initial value
		if v := fn.ParamDefault(i); v != nil {
			initial = c.lift(v, true)
		}
		made.defaults = append(made.defaults, initial)
	}
	for _, binding := range made.FreeVars {
		var held starlark.Value
		for i := range fn.NumFreeVars() {
			if free, v := fn.FreeVar(i); free.Name == binding.First.Name {
				held = v
			}
		}
		made.free = append(made.free, func() value { return c.lift(held, true) })
	}
	return made
}

// inline runs one of the script's functions.
func (c *compiler) inline(fn *closure, args arguments) value {
	parameters := len(fn.Params)
	if fn.HasVarargs || fn.HasKwargs || fn.NumKwonlyParams > 0 || len(args.positional) > parameters || c.calls > maxCalls {
		return c.giveUp()
	}
	f := &frame{closure: fn, variables: make([]value, len(fn.Locals)+1)}
	copy(f.variables, args.positional)
	for i, name := range args.names {
		at := slices.IndexFunc(fn.Locals[:parameters], func(b *resolve.Binding) bool { return b.First.Name == name })
		if at < 0 || f.variables[at] != nil {
			return c.giveUp()
		}
		f.variables[at] = args.named[i]
	}
	for i := range fn.Locals {
		if i >= parameters {
			f.variables[i] = c.only(unbound{})
		} else if f.variables[i] == nil {
			if f.variables[i] = fn.defaults[i]; fn.defaults[i] == nil {
				return c.giveUp()
			}
		}
	}
	caller, before, line := c.frame, c.live, c.line
	c.frame = f
	c.calls++
	c.block(fn.Body)
	c.leave(c.none())
	c.rejoin(f.returns)
	c.calls--
	if c.frame, c.line = caller, line; c.dead() {
		return nil
	}
	c.live = before
	return f.variables[len(fn.Locals)]
}

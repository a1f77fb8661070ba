package compile

import (
	"math/big"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/contender/contender/games/blotto/internal/script/sandbox"
)

func (c *compiler) eval(expr syntax.Expr) value {
	if c.spend(1); c.dead() {
		return nil
	}
	switch e := expr.(type) {
	case *syntax.ParenExpr:
		return c.eval(e.X)
	case *syntax.Literal:
		return c.literal(e)
	case *syntax.Ident:
		return c.variable(e)
	case *syntax.UnaryExpr:
		return c.unary(e.Op, c.eval(e.X))
	case *syntax.BinaryExpr:
		x := c.eval(e.X)
		left, right := func() value { return x }, func() value { return c.eval(e.Y) }
		if e.Op == syntax.AND || e.Op == syntax.OR {
			return c.shortCircuit(e.Op, left, right)
		}
		y := right()
		c.at(e.OpPos)
		return c.binary(e.Op, x, y)
	case *syntax.CondExpr:
		return c.choose(c.truth(c.eval(e.Cond)), func() value { return c.eval(e.True) }, func() value { return c.eval(e.False) })
	case *syntax.IndexExpr:
		return c.index(c.eval(e.X), c.eval(e.Y))
	case *syntax.SliceExpr:
		part := func(e syntax.Expr) value {
			if e == nil {
				return c.none()
			}
			return c.eval(e)
		}
		x, from, to, step := c.eval(e.X), part(e.Lo), part(e.Hi), part(e.Step)
		return c.each(x, func(a atom) value { return c.slice(a, from, to, step) })
	case *syntax.ListExpr:
		return c.collect(list, c.evalItems(e.List))
	case *syntax.TupleExpr:
		made := c.collect(tuple, c.evalItems(e.List))
		c.weigh(made)
		return made
	case *syntax.DictExpr:
		made := c.collect(dict, nil)
		for _, entry := range e.List {
			key, v := c.eval(entry.(*syntax.DictEntry).Key), c.eval(entry.(*syntax.DictEntry).Value)
			c.giveUpIf(c.truth(c.binary(syntax.IN, key, made)))
			c.setIndex(made, key, v)
		}
		return made
	case *syntax.Comprehension:
		made := c.allocate(&collection{kind: list}, nil)
		if e.Curly {
			made.kind = dict
		}
		c.comprehend(made, e.Body, e.Clauses)
		return c.only(made)
	case *syntax.LambdaExpr:
		return c.define(e.Function.(*resolve.Function))
	case *syntax.DotExpr:
		return c.each(c.eval(e.X), func(a atom) value { return c.attribute(a, e.Name.Name) })
	case *syntax.CallExpr:
		fn, args := c.eval(e.Fn), c.evalArguments(e.Args)
		c.at(e.Lparen)
		return c.each(fn, func(a atom) value { return c.call(a, args) })
	}
	return c.giveUp()
}

func (c *compiler) literal(e *syntax.Literal) value {
	switch v := e.Value.(type) {
	case int64:
		return c.lift(starlark.MakeInt64(v), true)
	case *big.Int:
		return c.lift(starlark.MakeBigInt(v), true)
	case float64:
		return c.lift(starlark.Float(v), true)
	case string:
		if e.Token == syntax.STRING {
			return c.lift(starlark.String(v), true)
		}
	}
	return c.giveUp()
}

func (c *compiler) variable(id *syntax.Ident) value {
	var v value
	switch binding := id.Binding.(*resolve.Binding); {
	case binding.Scope == resolve.Local || binding.Scope == resolve.Cell || binding.Scope == resolve.Free:
		v = c.frame.read(binding)
	case binding.Scope == resolve.Global || c.script.globals.Has(id.Name):
		v = c.lift(c.script.globals[id.Name], true)
	default:
		v = c.lift(sandbox.Builtins[id.Name], true)
	}
	at := slices.IndexFunc(v, func(o option) bool { return o.atom == unbound{} })
	if at < 0 {
		return v
	}
	c.giveUpIf(v[at].when)
	if v = slices.Delete(slices.Clone(v), at, at+1); len(v) == 0 {
		return c.giveUp()
	} else if len(v) == 1 {
		return c.only(v[0].atom)
	}
	return v
}

// shortCircuit runs "and" or "or", which gives one of its operands.
func (c *compiler) shortCircuit(op syntax.Token, left, right func() value) value {
	holds := c.truth(left())
	if _, ok := single[boolean](left()); ok { // It is known wherever it is the result.
		left = func() value { return c.lift(starlark.Bool(op == syntax.OR), true) }
	}
	if op == syntax.AND {
		return c.choose(holds, right, left)
	}
	return c.choose(holds, left, right)
}

// single returns a value's one option, if it has only one and of that type.
func single[T atom](v value) (a T, ok bool) {
	if len(v) == 1 {
		a, ok = v[0].atom.(T)
	}
	return a, ok
}

func (c *compiler) evalItems(exprs []syntax.Expr) (items []item) {
	for _, e := range exprs {
		items = append(items, item{when: c.True, value: c.eval(e)})
	}
	return items
}

func (c *compiler) comprehend(into *collection, body syntax.Expr, clauses []syntax.Node) {
	if len(clauses) == 0 {
		if entry, ok := body.(*syntax.DictEntry); ok {
			c.setIndex(c.only(into), c.eval(entry.Key), c.eval(entry.Value))
		} else {
			c.extend(into, item{when: c.True, value: c.eval(body)})
		}
		return
	}
	rest := func() { c.comprehend(into, body, clauses[1:]) }
	switch clause := clauses[0].(type) {
	case *syntax.ForClause:
		c.loop(clause.Vars, c.eval(clause.X), rest)
	case *syntax.IfClause:
		c.where(c.truth(c.eval(clause.Cond)), rest)
	}
}

func (c *compiler) attribute(a atom, name string) value {
	switch a := a.(type) {
	case *collection:
		if _, ok := methods[methodName{a.kind, name}]; ok {
			return c.only(method{a, name})
		}
	case opaque:
		if v, err := sandbox.Attribute(a.Value, name); err == nil {
			return c.lift(v, true)
		}
	}
	return c.giveUp()
}

// The arguments of a call. names and named have one length.
type arguments struct {
	positional, named []value
	names             []string
}

func (a arguments) all() []value { return slices.Concat(a.positional, a.named) }

func (c *compiler) evalArguments(exprs []syntax.Expr) (args arguments) {
	for _, expr := range exprs {
		if e, ok := expr.(*syntax.BinaryExpr); ok && e.Op == syntax.EQ {
			args.names, args.named = append(args.names, e.X.(*syntax.Ident).Name), append(args.named, c.eval(e.Y))
		} else if e, ok := expr.(*syntax.UnaryExpr); ok && e.Op == syntax.STAR {
			spread := c.eval(e.X)
			c.weigh(spread)
			for _, it := range c.items(spread) {
				c.giveUpIf(c.Not(it.when))
				args.positional = append(args.positional, it.value)
			}
		} else {
			args.positional = append(args.positional, c.eval(expr))
		}
	}
	return args
}

func (c *compiler) call(fn atom, args arguments) value {
	switch fn := fn.(type) {
	case *closure:
		return c.inline(fn, args)
	case method:
		m := methods[methodName{fn.of.kind, fn.name}]
		if n := len(args.positional); n >= m.least && n <= m.most && args.named == nil {
			if fn.name != "append" {
				c.weigh(append(args.all(), c.only(fn.of))...)
			}
			return m.run(c, fn.of, args.positional)
		}
	case opaque:
		switch fn := fn.Value.(type) {
		case *starlark.Function:
			return c.inline(c.defined(fn), args)
		case *starlark.Builtin:
			return c.builtin(fn, args)
		}
	}
	return c.giveUp()
}

package compile

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/contender/contender/games/blotto/internal/script/sandbox"
)

// checked gives up where a node's value is not to be trusted.
func (c *compiler) checked(n node) node {
	if n.Wild {
		c.giveUpIf(c.IsWild(n))
	}
	return n
}

// finite gives up where a node may be infinite.
func (c *compiler) finite(n node) node {
	if math.IsInf(n.Lo, 0) || math.IsInf(n.Hi, 0) {
		c.giveUpIf(c.IsWild(n))
	}
	return n
}

// counted returns a number, or True and False as 1 and 0.
func (c *compiler) counted(a atom) (number, bool) {
	if b, ok := a.(boolean); ok {
		return number{b.n, c.False}, true
	}
	x, ok := a.(number)
	return x, ok
}

// integer returns an int that can serve as an index, and gives up on anything else.
func (c *compiler) integer(v value) node {
	x, ok := single[number](c.each(v, func(a atom) value {
		if _, ok := a.(number); !ok {
			return c.giveUp()
		}
		return c.only(a)
	}))
	if !ok {
		return c.False
	}
	c.giveUpIf(c.Or(x.float, c.Or(c.Less(x.n, c.whole(-math.MaxInt32)), c.Less(c.whole(math.MaxInt32), x.n))))
	return c.checked(c.Floor(x.n))
}

func (c *compiler) unary(op syntax.Token, v value) value {
	if op == syntax.NOT {
		return c.boolean(c.Not(c.truth(v)))
	}
	return c.each(v, func(a atom) value {
		switch x, ok := c.counted(a); {
		case ok && op == syntax.PLUS:
			return c.only(x)
		case ok && op == syntax.MINUS:
			return c.only(number{c.checked(c.Sub(c.False, x.n)), x.float})
		}
		return c.giveUp()
	})
}

func operator(op syntax.Token) *starlark.Builtin {
	return sandbox.Builtins["$"+op.String()].(*starlark.Builtin)
}

func (c *compiler) binary(op syntax.Token, left, right value) value {
	switch left, right = c.spelled(left, right); op {
	case syntax.NOT_IN:
		return c.unary(syntax.NOT, c.binary(syntax.IN, left, right))
	case syntax.NEQ:
		return c.unary(syntax.NOT, c.binary(syntax.EQL, left, right))
	case syntax.PLUS:
		if of := commonSequence(left, right); of != "" {
			c.weigh(left, right)
			items := c.items
			if of == letters {
				items = func(v value) []item { all, _ := c.asLetters(v); return all }
			}
			return c.collect(of, append(items(left), items(right)...))
		}
	}
	return c.eachPair(left, right, func(a, b atom) value {
		operands := []value{c.only(a), c.only(b)}
		c.weigh(operands...)
		formats := isText(a) && (op == syntax.PERCENT || op == syntax.PLUS)
		if result, done := c.interpret(operator(op), arguments{positional: operands}, formats); done {
			return result
		}
		x, leftCounts := c.counted(a)
		y, rightCounts := c.counted(b)
		if leftCounts && rightCounts && op != syntax.IN {
			_, leftBool := a.(boolean)
			_, rightBool := b.(boolean)
			if leftBool && rightBool && (op == syntax.AMP || op == syntax.PIPE || op == syntax.CIRCUMFLEX) {
				return c.boolean(c.logic(op, x.n, y.n))
			}
			a, b = x, y
		}
		switch op {
		case syntax.IN:
			return c.contains(b, c.only(a))
		case syntax.EQL:
			return c.boolean(c.equal(c.only(a), c.only(b)))
		case syntax.LT:
			return c.boolean(c.less(c.only(a), c.only(b)))
		case syntax.GT:
			return c.boolean(c.less(c.only(b), c.only(a)))
		case syntax.LE:
			return c.boolean(c.Not(c.less(c.only(b), c.only(a))))
		case syntax.GE:
			return c.boolean(c.Not(c.less(c.only(a), c.only(b))))
		}
		if leftCounts && rightCounts {
			return c.arithmetic(op, x, y)
		} else if op == syntax.STAR && rightCounts {
			return c.repeat(a, y)
		} else if op == syntax.STAR && leftCounts {
			return c.repeat(b, x)
		}
		return c.giveUp()
	})
}

func (c *compiler) logic(op syntax.Token, x, y node) node {
	switch op {
	case syntax.AMP:
		return c.And(x, y)
	case syntax.PIPE:
		return c.Or(x, y)
	}
	return c.Not(c.Equal(x, y))
}

func (c *compiler) arithmetic(op syntax.Token, x, y number) value {
	result := func(n node) value { return c.only(number{c.checked(n), c.Or(x.float, y.float)}) }
	switch op {
	case syntax.PLUS:
		return result(c.Add(x.n, y.n))
	case syntax.MINUS:
		return result(c.Sub(x.n, y.n))
	case syntax.STAR:
		return result(c.Mul(x.n, y.n))
	case syntax.SLASH:
		return c.float(c.checked(c.Div(x.n, y.n)))
	case syntax.SLASHSLASH:
		return result(c.quotient(x.n, y.n))
	case syntax.PERCENT:
		if rest, ok := c.Mod(x.n, y.n, c.quotient(x.n, y.n)); ok {
			return result(rest)
		}
		return result(c.Call("%", func(x, y float64) float64 { return float64(starlark.Float(x).Mod(starlark.Float(y))) }, x.n, y.n))
	}
	return c.ofInts(operator(op), x, y)
}

func (c *compiler) quotient(x, y node) node {
	if n, ok := c.Quotient(x, y); ok {
		return n
	}
	return c.Floor(c.checked(c.Div(x, y)))
}

// ofInts has the interpreter work out a builtin from one int or two to an int:
// in advance if they have few values, and otherwise in each match.
func (c *compiler) ofInts(fn *starlark.Builtin, operands ...number) value {
	nodes := [2]node{c.False, c.False}
	for i, x := range operands {
		nodes[i] = c.integer(c.only(x))
	}
	c.spend(functionWork)
	count := len(operands)
	return c.int(c.checked(c.Floor(c.checked(c.Call("int "+fn.Name(), func(x, y float64) float64 {
		v, err := fn.CallInternal(sandbox.NewThread(), starlark.Tuple{starlark.MakeInt64(int64(x)), starlark.MakeInt64(int64(y))}[:count], nil)
		if n, ok := v.(starlark.Int); ok && err == nil {
			return float64(n.Float())
		}
		return math.NaN()
	}, nodes[0], nodes[1])))))
}

// equal is == as lists apply it to their items: True is not 1.
func (c *compiler) equal(left, right value) node {
	return c.truth(c.eachPair(left, right, func(a, b atom) value {
		if x, y, ok := scalars(a, b); ok {
			return c.boolean(c.Equal(x, y))
		}
		if commonSequence(c.only(a), c.only(b)) != "" {
			xs, ys := c.aligned(a, b)
			all := c.True
			for i, x := range xs {
				all = c.And(all, c.Equal(x.when, ys[i].when))
				all = c.And(all, c.truth(c.choose(c.And(x.when, ys[i].when),
					func() value { return c.boolean(c.equal(x.value, ys[i].value)) },
					func() value { return c.boolean(c.True) })))
			}
			return c.boolean(all)
		}
		if x, y := plainType(a), plainType(b); x == "" || y == "" {
			return c.giveUp()
		}
		return c.lift(starlark.Bool(a == b), true)
	}))
}

// plainType names the type of an atom whose equality is easy to tell, and is "" for any other.
func plainType(a atom) string {
	switch a := a.(type) {
	case number:
		return "number"
	case boolean:
		return "bool"
	case opaque:
		if t := a.Type(); t == "string" || t == "NoneType" {
			return t
		}
	case *collection:
		if a.kind == list || a.kind == tuple {
			return string(a.kind)
		}
	}
	return ""
}

// scalars returns the nodes of two numbers, or of two booleans.
func scalars(a, b atom) (x, y node, ok bool) {
	switch a := a.(type) {
	case number:
		b, ok := b.(number)
		return a.n, b.n, ok
	case boolean:
		b, ok := b.(boolean)
		return a.n, b.n, ok
	}
	return nil, nil, false
}

// less is < as min and sorted apply it: True is not 1.
func (c *compiler) less(left, right value) node {
	return c.truth(c.eachPair(left, right, func(a, b atom) value {
		if x, y, ok := scalars(a, b); ok {
			return c.boolean(c.Less(x, y))
		} else if plainType(a) == "string" && plainType(b) == "string" {
			return c.binary(syntax.LT, c.only(a), c.only(b))
		} else if commonSequence(c.only(a), c.only(b)) == "" {
			return c.giveUp()
		}
		return c.lessItems(c.aligned(a, b))
	}))
}

// lessItems orders two aligned sequences by the first place where they differ.
func (c *compiler) lessItems(xs, ys []item) value {
	if len(xs) == 0 {
		return c.boolean(c.False)
	}
	x, y := xs[0], ys[0]
	return c.choose(c.And(x.when, y.when), func() value {
		return c.choose(c.equal(x.value, y.value),
			func() value { return c.lessItems(xs[1:], ys[1:]) },
			func() value { return c.boolean(c.less(x.value, y.value)) })
	}, func() value { return c.boolean(y.when) })
}

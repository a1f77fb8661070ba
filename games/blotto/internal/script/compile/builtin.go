package compile

import (
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/contender/contender/games/blotto/internal/script/sandbox"
)

// functionWork covers the steps that the interpreter charges for a member of math.
const functionWork = 4

func (c *compiler) builtin(fn *starlark.Builtin, args arguments) value {
	name, given := fn.Name(), args.positional
	if name == "len" && len(given) == 1 && args.named == nil {
		return c.each(given[0], func(a atom) value {
			if known, ok := a.(opaque); ok && starlark.Len(known.Value) >= 0 {
				return c.lift(starlark.MakeInt(starlark.Len(known.Value)), true)
			} else if of, ok := a.(*collection); ok {
				return c.int(c.length(c.contents(of)))
			}
			return c.giveUp()
		})
	}
	if c.weigh(args.all()...); name == "getattr" { // It would bind a method to a copy.
		return c.giveUp()
	}
	if name == "join" && len(given) == 1 && args.named == nil && c.lower(given[0], nil) == nil {
		if joined, ok := c.joinLetters(c.lift(fn.Receiver(), true), given[0]); ok {
			return joined
		}
	}
	if result, done := c.interpret(fn, args, name == "str" || name == "repr" || name == "format" || name == "join"); done {
		return result
	}
	switch {
	case fn.Receiver() != nil:
		return c.giveUp()
	case name == "min" || name == "max" || name == "sorted":
		return c.ordering(name, args)
	case args.named != nil || len(given) == 0:
		return c.giveUp()
	case name == "print":
		return c.none()
	case name == "zip":
		return c.zip(given)
	case name == "range" && len(given) <= 3:
		return c.span(given)
	case len(given) == 1:
		return c.ofOne(fn, given[0])
	case len(given) == 2:
		return c.ofTwo(fn, given[0], given[1])
	}
	return c.giveUp()
}

func (c *compiler) ofOne(fn *starlark.Builtin, x value) value {
	switch name := fn.Name(); name {
	case "bool":
		return c.boolean(c.truth(x))
	case "sum", "enumerate":
		return c.ofTwo(fn, x, c.int(c.False))
	case "math.prod":
		return c.ofTwo(fn, x, c.int(c.True))
	case "list", "tuple", "reversed":
		items := slices.Clone(c.items(x))
		if name == "reversed" {
			slices.Reverse(items)
			name = "list"
		}
		return c.collect(kind(name), items)
	case "set":
		made := c.allocate(&collection{kind: set}, nil)
		for _, it := range c.items(x) {
			c.where(it.when, func() { c.put(made, it.value, nil) })
		}
		return c.only(made)
	case "any", "all":
		found := c.False // an item that settles it
		for _, it := range c.items(x) {
			c.where(it.when, func() {
				settles := c.truth(it.value)
				if name == "all" {
					settles = c.Not(settles)
				}
				found = c.Or(found, c.And(it.when, settles))
			})
		}
		if name == "all" {
			found = c.Not(found)
		}
		return c.boolean(found)
	}
	return c.each(x, func(a atom) value { return c.ofNumber(fn, a) })
}

func (c *compiler) ofNumber(fn *starlark.Builtin, a atom) value {
	x, counts := c.counted(a)
	_, isNumber := a.(number)
	floor := func(n node) node { return c.checked(c.Floor(n)) }
	negative := func(n node) node { return c.checked(c.Sub(c.False, n)) }
	magnitude := func() node { return c.Max(c.Max(x.n, negative(x.n)), c.False) }
	switch name := fn.Name(); {
	case !counts:
	case name == "float":
		return c.float(x.n)
	case name == "int":
		return c.int(c.Select(c.Less(x.n, c.False), negative(floor(negative(x.n))), floor(x.n)))
	case name == "round":
		down := floor(x.n)
		half, rest := c.Constant(0.5), c.Sub(x.n, down)
		odd := c.Less(c.Floor(c.Mul(down, half)), c.Mul(down, half))
		return c.int(c.checked(c.Add(down, c.Or(c.Less(half, rest), c.And(c.Equal(rest, half), odd)))))
	case name == "math.sqrt":
		return c.float(c.checked(c.Sqrt(x.n)))
	case name == "math.fabs":
		return c.float(magnitude())
	case strings.HasPrefix(name, "math.") && sandbox.Functions[name[len("math."):]].Arguments == 1:
		return c.function(name[len("math."):], x.n, c.False)
	case !isNumber:
	case name == "abs":
		return c.only(number{magnitude(), x.float})
	case name == "floor":
		return c.int(floor(x.n))
	case name == "ceil":
		return c.int(negative(floor(negative(x.n))))
	case name == "math.isqrt":
		return c.int(floor(c.checked(c.Sqrt(c.integer(c.only(x))))))
	case name == "math.factorial":
		most := c.whole(20) // Past it, none is exact.
		c.giveUpIf(c.Less(most, x.n))
		return c.ofInts(fn, number{c.Min(x.n, most), x.float})
	}
	return c.giveUp()
}

// function calls one of [sandbox.Functions].
func (c *compiler) function(name string, x, y node) value {
	c.spend(functionWork)
	if exponent, known := y.Constant(); name == "pow" && known && exponent == 2 {
		return c.float(c.checked(c.Mul(x, x)))
	} else if name == "pow" && known && exponent == 0.5 {
		return c.float(c.checked(c.Sqrt(x)))
	}
	return c.float(c.checked(c.Call(name, sandbox.Functions[name].Apply, x, y)))
}

func (c *compiler) ofTwo(fn *starlark.Builtin, left, right value) value {
	name := fn.Name()
	switch name {
	case "sum":
		return c.fold(syntax.PLUS, right, c.items(left))
	case "math.prod":
		return c.fold(syntax.STAR, right, c.items(left))
	case "divmod":
		return c.tuple(c.binary(syntax.SLASHSLASH, left, right), c.binary(syntax.PERCENT, left, right))
	case "enumerate":
		var pairs []item
		at := c.integer(right)
		for _, it := range c.items(left) {
			pairs = append(pairs, item{when: it.when, value: c.tuple(c.int(at), it.value)})
			at = c.checked(c.Add(at, it.when))
		}
		return c.collect(list, pairs)
	}
	return c.eachPair(left, right, func(a, b atom) value {
		x, leftIsNumber := a.(number)
		y, rightIsNumber := b.(number)
		switch {
		case !leftIsNumber || !rightIsNumber:
		case name == "pow":
			return c.choose(c.Or(c.Or(x.float, y.float), c.Less(y.n, c.False)), func() value { return c.function("pow", x.n, y.n) }, func() value {
				if y.n == c.whole(2) {
					return c.int(c.checked(c.Mul(x.n, x.n)))
				}
				return c.ofInts(fn, x, y)
			})
		case name == "round":
			places := c.integer(c.only(y))
			if n, known := places.Constant(); known && n >= 0 && n <= 100 {
				return c.choose(x.float, func() value { return c.float(c.checked(c.Call("round to", sandbox.RoundTo, x.n, places))) }, func() value { return c.int(x.n) })
			}
		case name == "math.gcd":
			return c.ofInts(fn, x, y)
		case name == "math.log":
			c.spend(functionWork)
			return c.float(c.checked(c.Call("log to base", sandbox.LogBase, x.n, y.n)))
		case strings.HasPrefix(name, "math.") && sandbox.Functions[name[len("math."):]].Arguments == 2:
			return c.function(name[len("math."):], x.n, y.n)
		}
		return c.giveUp()
	})
}

func (c *compiler) fold(op syntax.Token, total value, items []item) value {
	for _, it := range items {
		total = c.choose(it.when, func() value { return c.binary(op, total, it.value) }, func() value { return total })
	}
	return total
}

func (c *compiler) zip(sequences []value) value {
	var columns [][]item
	shortest := math.MaxInt
	for _, v := range sequences {
		column := c.compact(c.items(v))
		columns, shortest = append(columns, column), min(shortest, len(column))
	}
	rows := make([]item, shortest)
	for i := range rows {
		when, row := c.True, []value{}
		for _, column := range columns {
			when, row = c.And(when, column[i].when), append(row, column[i].value)
		}
		rows[i] = item{when: when, value: c.tuple(row...)}
	}
	return c.collect(list, rows)
}

// span is range, with every number that its ends could take in.
func (c *compiler) span(args []value) value {
	start, stop, step := c.False, c.integer(args[0]), 1.0
	if len(args) > 1 {
		start, stop = stop, c.integer(args[1])
	}
	if len(args) > 2 {
		var known bool
		if step, known = c.integer(args[2]).Constant(); !known || step == 0 {
			return c.giveUp()
		}
	}
	first, last, direction := start.Lo, stop.Hi, 1.0
	if step < 0 {
		first, last, direction = start.Hi, stop.Lo, -1
	}
	var items []item
	for i := first; i*direction < last*direction && !c.dead(); i += direction {
		c.spend(1)
		if when := c.within(c.Constant(i), start, stop, step); when != c.False {
			items = append(items, item{when: when, value: c.int(c.Constant(i))})
		}
	}
	return c.collect(span, items)
}

func callable(v value) bool {
	known, _ := single[opaque](v)
	_, ok := known.Value.(starlark.Callable)
	_, isClosure := single[*closure](v)
	_, isMethod := single[method](v)
	return ok || isClosure || isMethod
}

// ordering is min, max or sorted. An item's mapped holds what it is ordered by.
func (c *compiler) ordering(name string, args arguments) value {
	var key value
	descending := name == "max"
	for i, named := range args.names {
		if reverse, ok := c.lower(args.named[i], nil).(starlark.Bool); ok && named == "reverse" && name == "sorted" {
			descending = bool(reverse)
		} else if key = args.named[i]; named != "key" || !callable(key) {
			return c.giveUp()
		}
	}
	if len(args.positional) == 0 || len(args.positional) > 1 && name == "sorted" {
		return c.giveUp()
	}
	sequence := args.positional[0]
	if len(args.positional) > 1 {
		sequence = c.tuple(args.positional...)
	}
	defer c.lock(sequence)()
	var items []item
	for _, it := range c.items(sequence) {
		if it.mapped = it.value; key != nil {
			c.where(it.when, func() {
				it.mapped = c.each(key, func(fn atom) value { return c.call(fn, arguments{positional: []value{it.value}}) })
				c.weigh(it.mapped)
			})
		}
		items = append(items, it)
	}
	// inOrder puts an item that is there before one that is not, and keeps equals as they are.
	inOrder := func(a, b item) (first, second item) {
		swap := c.truth(c.choose(c.And(a.when, b.when), func() value {
			if descending {
				return c.boolean(c.less(a.mapped, b.mapped))
			}
			return c.boolean(c.less(b.mapped, a.mapped))
		}, func() value { return c.boolean(b.when) }))
		return item{c.Or(a.when, b.when), c.merge(swap, b.value, a.value), c.merge(swap, b.mapped, a.mapped)},
			item{c.And(a.when, b.when), c.merge(swap, a.value, b.value), c.merge(swap, a.mapped, b.mapped)}
	}
	if name != "sorted" {
		best := item{when: c.False}
		for _, it := range items {
			best, _ = inOrder(best, it)
		}
		c.giveUpIf(c.Not(best.when))
		return best.value
	}
	for i := range items {
		for j := i; j > 0; j-- {
			c.spend(1)
			items[j-1], items[j] = inOrder(items[j-1], items[j])
		}
	}
	return c.collect(list, items)
}

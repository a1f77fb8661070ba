package compile

import (
	"math"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"github.com/contender/contender/games/blotto/internal/script/sandbox"
	"github.com/contender/contender/games/blotto/internal/script/vector"
)

// A value is what an expression gives: one option, or several of different
// types. For any entries just one holds. It is nil on a path that was given up.
type value []option

type option struct {
	when node
	atom atom
}

// An atom is a value of one type. Atoms can be compared with ==.
type atom interface{ isAtom() }

type (
	// A number is an int or, where float holds, a float. Within ±[vector.Exact] their arithmetic agrees.
	number  struct{ n, float node }
	boolean struct{ n node }
	// An opaque is known, and cannot change: None, a string, a range, a huge number or a function.
	opaque struct{ starlark.Value }
	// someText is a string that depends on the entries, such as the reason that legal gives.
	someText struct{ longest int }
	// unbound is a variable that has no value yet.
	unbound struct{}
	// A method is one of a collection's.
	method struct {
		of   *collection
		name string
	}
	// A closure is one of the script's functions.
	closure struct {
		*resolve.Function
		// defaults has a value for each parameter, or nil.
		defaults []value
		// free reads each of the variables that belong to an outer function.
		free []func() value
	}
)

func (number) isAtom()      {}
func (boolean) isAtom()     {}
func (opaque) isAtom()      {}
func (someText) isAtom()    {}
func (unbound) isAtom()     {}
func (method) isAtom()      {}
func (*closure) isAtom()    {}
func (*collection) isAtom() {}

func (c *compiler) only(a atom) value    { return value{{c.True, a}} }
func (c *compiler) int(n node) value     { return c.only(number{n, c.False}) }
func (c *compiler) float(n node) value   { return c.only(number{n, c.True}) }
func (c *compiler) boolean(n node) value { return c.only(boolean{n}) }
func (c *compiler) none() value          { return c.only(opaque{starlark.None}) }
func (c *compiler) whole(n int) node     { return c.Constant(float64(n)) }

func isText(a atom) bool {
	known, ok := a.(opaque)
	_, unknown := a.(someText)
	return unknown || hasLetters(value{{atom: a}}) || ok && known.Type() == "string"
}

// each applies f to every option, and merges the results.
func (c *compiler) each(v value, f func(atom) value) value {
	if len(v) == 0 || c.dead() {
		return c.giveUp()
	} else if len(v) == 1 {
		return f(v[0].atom)
	}
	return c.choose(v[0].when, func() value { return f(v[0].atom) }, func() value { return c.each(v[1:], f) })
}

func (c *compiler) eachPair(a, b value, f func(x, y atom) value) value {
	return c.each(a, func(x atom) value { return c.each(b, func(y atom) value { return f(x, y) }) })
}

func same[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// merge returns a where a truth holds, and b elsewhere.
func (c *compiler) merge(when node, a, b value) value {
	if b == nil || same(a, b) || when == c.True && a != nil {
		return a
	} else if a == nil || when == c.False {
		return b
	}
	c.spend(1 + len(a)*len(b)/16)
	var merged value
	b = slices.Clone(b)
	for _, x := range a {
		o := option{c.And(when, x.when), x.atom}
		for i, y := range b {
			if both, ok := c.blend(when, x.atom, y.atom); ok {
				o, b = option{c.Select(when, x.when, y.when), both}, slices.Delete(b, i, i+1)
				break
			}
		}
		merged = append(merged, o)
	}
	for _, y := range b {
		merged = append(merged, option{c.And(c.Not(when), y.when), y.atom})
	}
	return merged
}

// blend merges two atoms into one, if it can. Two lists stay apart, since either may yet be changed.
func (c *compiler) blend(when node, a, b atom) (atom, bool) {
	if a == b {
		return a, true
	}
	switch x := a.(type) {
	case number:
		if y, ok := b.(number); ok {
			return number{c.Select(when, x.n, y.n), c.Select(when, x.float, y.float)}, true
		}
	case boolean:
		if y, ok := b.(boolean); ok {
			return boolean{c.Select(when, x.n, y.n)}, true
		}
	case someText:
		if y, ok := b.(someText); ok {
			return someText{max(x.longest, y.longest)}, true
		}
	case *collection:
		if y, ok := b.(*collection); ok && x.kind == y.kind && (x.kind == tuple || x.kind == letters) {
			return &collection{kind: x.kind, fixed: c.mergeItems(when, x.fixed, y.fixed)}, true
		}
	}
	return nil, false
}

// truth returns whether a value counts as true.
func (c *compiler) truth(v value) node {
	v = c.each(v, func(a atom) value {
		switch a := a.(type) {
		case boolean:
			return c.only(a)
		case number:
			return c.boolean(c.Not(c.Equal(a.n, c.False)))
		case *collection:
			return c.boolean(c.anyPresent(c.contents(a)))
		case opaque:
			return c.lift(a.Truth(), true)
		case someText:
			return c.giveUp()
		}
		return c.boolean(c.True)
	})
	if v == nil {
		return c.False
	}
	return v[0].atom.(boolean).n
}

// lift returns the value for one of the interpreter's.
func (c *compiler) lift(v starlark.Value, frozen bool) value {
	c.spend(1)
	var of kind
	switch v := v.(type) {
	case nil:
		return c.only(unbound{})
	case starlark.Bool:
		if v {
			return c.boolean(c.True)
		}
		return c.boolean(c.False)
	case starlark.Int:
		if x := float64(v.Float()); math.Abs(x) <= vector.Exact {
			return c.int(c.Constant(x))
		}
	case starlark.Float:
		if !math.IsNaN(float64(v)) {
			return c.float(c.Constant(float64(v)))
		}
	case starlark.Tuple:
		return c.collect(tuple, c.liftItems(v, frozen))
	case *starlark.List:
		of = list
	case *starlark.Dict:
		of = dict
	case *starlark.Set:
		of = set
	}
	if of == "" {
		return c.only(opaque{v})
	}
	if c.known[v] == nil {
		made := &collection{kind: of}
		if c.known[v] = made; frozen {
			made.original, made.fixed = v, c.liftItems(v.(starlark.Iterable), true)
		} else {
			c.allocate(made, c.liftItems(v.(starlark.Iterable), false))
		}
	}
	return c.only(c.known[v])
}

func (c *compiler) liftItems(v starlark.Iterable, frozen bool) (items []item) {
	for element := range starlark.Elements(v) {
		it := item{when: c.True, value: c.lift(element, frozen)}
		if d, ok := v.(*starlark.Dict); ok {
			mapped, _, _ := d.Get(element)
			it.mapped = c.lift(mapped, frozen)
		}
		items = append(items, it)
	}
	return items
}

// lower returns the interpreter's form of a value that has been weighed, or nil
// if it is not known. If standIns is not nil, an unknown number or string gives
// one that every format treats alike or refuses, and sets it.
func (c *compiler) lower(v value, standIns *bool) starlark.Value {
	if len(v) != 1 {
		return nil
	}
	var standIn starlark.Value
	switch a := v[0].atom.(type) {
	case number:
		x, known := a.n.Constant()
		if known && a.float == c.False {
			return starlark.MakeInt64(int64(x))
		} else if known && a.float == c.True && (x != 0 || standIns == nil) { // A zero may print as -0.0.
			return starlark.Float(x)
		} else if a.n.Lo >= -vector.Exact && a.n.Hi <= vector.Exact {
			standIn = starlark.Float(1)
		}
	case boolean:
		if x, known := a.n.Constant(); known {
			return starlark.Bool(x == 1)
		}
		standIn = starlark.True
	case someText:
		standIn = starlark.String("%z" + strings.Repeat("?", a.longest/digits))
	case opaque:
		if _, mayChangeLists := a.Value.(*starlark.Function); !mayChangeLists {
			return a.Value
		}
	case *collection:
		return c.lowerCollection(a, standIns)
	}
	if standIns != nil && standIn != nil {
		*standIns = true
		return standIn
	}
	return nil
}

func (c *compiler) lowerCollection(of *collection, standIns *bool) starlark.Value {
	if of.original != nil || of.kind != list && of.kind != tuple {
		return of.original
	}
	var elements starlark.Tuple
	for _, it := range c.contents(of) {
		element := c.lower(it.value, standIns)
		if element == nil || it.when != c.True && (standIns == nil || of.kind == tuple) {
			return nil
		} else if it.when != c.True {
			*standIns = true
		}
		elements = append(elements, element)
	}
	if of.kind == tuple {
		return elements
	}
	copied := starlark.NewList(elements)
	c.known[copied] = of
	return copied
}

// weigh spends what the interpreter would charge to visit all of some values.
func (c *compiler) weigh(values ...value) { c.weighAt(0, values...) }

func (c *compiler) weighAt(depth int, values ...value) {
	if depth > maxNesting {
		panic(tooLong{})
	}
	for _, v := range values {
		for _, o := range v {
			switch a := o.atom.(type) {
			case opaque:
				c.spend(sandbox.Size(a.Value))
			case someText:
				c.spend(a.longest / stepsPerWork)
			case *collection:
				for _, it := range c.contents(a) {
					c.spend(1)
					c.weighAt(depth+1, it.value, it.mapped)
				}
			}
		}
	}
}

const (
	// maxNesting bounds lists within lists, below the depth at which Starlark refuses to compare them.
	maxNesting = 6
	// digits is the most bytes in which a number prints, where its stand-in takes at least one.
	digits = 24
)

// interpret has the interpreter call a builtin, if the arguments are known. A
// builtin that formats may also be given unknown ones, and then returns someText.
func (c *compiler) interpret(fn *starlark.Builtin, args arguments, formats bool) (result value, done bool) {
	var unknown bool
	var standIns *bool
	if formats {
		standIns = &unknown
	}
	var positional starlark.Tuple
	var named []starlark.Tuple
	for i, arg := range args.all() {
		v := c.lower(arg, standIns)
		if v == nil {
			return nil, false
		} else if i < len(args.positional) {
			positional = append(positional, v)
		} else {
			named = append(named, starlark.Tuple{starlark.String(args.names[len(named)]), v})
		}
	}
	before := c.thread.Steps
	v, err := starlark.Call(c.thread, fn, positional, named)
	switch text, isString := v.(starlark.String); {
	case err != nil:
		return c.giveUp(), true
	case !unknown:
		return c.lift(v, false), true
	case !isString:
		return c.giveUp(), true
	default:
		c.spend(2 * int(c.thread.Steps-before))
		return c.only(someText{digits * len(text)}), true
	}
}

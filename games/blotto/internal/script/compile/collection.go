package compile

import (
	"iter"
	"slices"

	"go.starlark.net/starlark"
)

type kind string

const (
	list  kind = "list"
	tuple kind = "tuple"
	dict  kind = "dict"
	set   kind = "set"
	// A span is a range whose ends depend on the entries.
	span kind = "range"
	// letters are a string whose bytes depend on the entries.
	letters kind = "string"
)

// A collection is the items that it may have, in order.
type collection struct {
	kind kind
	// slot is the place of its items in the heap, or 0 if they are fixed.
	slot  int
	fixed []item
	// original is the top level's value, if it is one.
	original starlark.Value
	// loops counts the loops that are going through it, during which it may not change.
	loops int
}

// An item is in its collection only where when holds. A slice of items is never changed in place.
type item struct {
	when node
	// value is an element or a dict's key, and mapped is what the key maps to.
	value, mapped value
}

func (c *compiler) collect(of kind, items []item) value {
	if c.spend(len(items)); of == tuple || of == span || of == letters {
		return c.only(&collection{kind: of, fixed: items})
	}
	return c.only(c.allocate(&collection{kind: of}, items))
}

func (c *compiler) allocate(made *collection, items []item) *collection {
	c.made++
	made.slot = c.made
	c.store(made.slot, items)
	return made
}

func (c *compiler) store(slot int, items []item) {
	if slot >= len(c.heap) {
		c.heap = append(c.heap, make([][]item, slot+1-len(c.heap))...)
	}
	if c.heap[slot] = items; items == nil {
		c.heap[slot] = []item{}
	}
}

func (c *compiler) contents(of *collection) []item {
	if of.slot == 0 || of.slot >= len(c.heap) {
		return slices.Clip(of.fixed)
	}
	return slices.Clip(c.heap[of.slot])
}

// change replaces a collection's items, and returns None as most methods do.
func (c *compiler) change(of *collection, items []item) value {
	if c.spend(len(items) / 16); of.slot == 0 || of.loops > 0 {
		return c.giveUp()
	}
	c.store(of.slot, items)
	return c.none()
}

func (c *compiler) extend(of *collection, items ...item) value {
	return c.change(of, append(c.contents(of), items...))
}

// lock marks a value as being looped over, and returns the function that ends that.
func (c *compiler) lock(v value) (unlock func()) {
	add := func(n int) {
		for _, o := range v {
			if of, ok := o.atom.(*collection); ok {
				of.loops += n
			}
		}
	}
	add(1)
	return func() { add(-1) }
}

// mergeItems returns a where a truth holds, and b elsewhere.
func (c *compiler) mergeItems(when node, a, b []item) []item {
	if same(a, b) {
		return a
	}
	merged := make([]item, max(len(a), len(b)))
	c.spend(len(merged) / 16)
	for i := range merged {
		x, y := c.itemAt(a, i), c.itemAt(b, i)
		merged[i] = item{c.Select(when, x.when, y.when), c.merge(when, x.value, y.value), c.merge(when, x.mapped, y.mapped)}
	}
	return merged
}

func (c *compiler) itemAt(items []item, i int) item {
	if i < len(items) {
		return items[i]
	}
	return item{when: c.False}
}

// items returns what a loop over a value meets.
func (c *compiler) items(v value) []item {
	all, ok := single[*collection](c.each(v, func(a atom) value {
		switch a := a.(type) {
		case *collection:
			if a.kind != letters {
				return c.only(&collection{kind: tuple, fixed: c.contents(a)})
			}
		case opaque:
			if elements, ok := a.Value.(starlark.Iterable); ok {
				return c.collect(tuple, c.liftItems(elements, true))
			}
		}
		return c.giveUp()
	}))
	if !ok {
		return nil
	}
	return slices.Clip(all.fixed)
}

// iterate is items, but takes only as much of a long range as the loop needs.
func (c *compiler) iterate(v value) iter.Seq[item] {
	known, _ := single[opaque](v)
	elements, ok := known.Value.(starlark.Iterable)
	if !ok {
		return slices.Values(c.items(v))
	}
	return func(yield func(item) bool) {
		for element := range starlark.Elements(elements) {
			if !yield(item{when: c.True, value: c.lift(element, true)}) {
				return
			}
		}
	}
}

// compact closes the gaps, so that item i is the one at index i, and is there if the length is more than i.
func (c *compiler) compact(items []item) []item {
	first := slices.IndexFunc(items, func(it item) bool { return it.when != c.True })
	if first < 0 {
		return items
	}
	var rest []item
	for _, it := range slices.Backward(items[first:]) {
		if it.when != c.False {
			rest = c.mergeItems(it.when, append([]item{{c.True, it.value, it.mapped}}, rest...), rest)
		}
	}
	return slices.Concat(items[:first], rest)
}

// aligned returns two sequences' items, compact and padded to one length.
func (c *compiler) aligned(a, b atom) (xs, ys []item) {
	left, right := c.compact(c.contents(a.(*collection))), c.compact(c.contents(b.(*collection)))
	for i := range max(len(left), len(right)) {
		xs, ys = append(xs, c.itemAt(left, i)), append(ys, c.itemAt(right, i))
	}
	return xs, ys
}

func (c *compiler) length(items []item) node {
	c.spend(len(items) / 16)
	certain, n := 0, c.False
	for _, it := range items {
		if it.when == c.True {
			certain++
		} else {
			n = c.Add(n, it.when)
		}
	}
	return c.Add(n, c.whole(certain))
}

func (c *compiler) anyPresent(items []item) node {
	some := c.False
	for _, it := range items {
		some = c.Or(some, it.when)
	}
	return some
}

// commonSequence returns the kind of two values that can only be lists, only tuples or only letters, and otherwise "".
func commonSequence(a, b value) (common kind) {
	for _, o := range slices.Concat(a, b) {
		of, ok := o.atom.(*collection)
		if !ok || of.kind != list && of.kind != tuple && of.kind != letters || common != "" && common != of.kind {
			return ""
		}
		common = of.kind
	}
	return common
}

// repeat multiplies a list or a tuple.
func (c *compiler) repeat(a atom, times number) value {
	of := commonSequence(c.only(a), nil)
	if of == "" {
		return c.giveUp()
	}
	n := c.integer(c.only(times))
	var items []item
	for i := 0; float64(i) < n.Hi && !c.dead(); i++ {
		c.spend(1)
		c.weigh(c.only(a))
		for _, it := range c.items(c.only(a)) {
			items = append(items, item{when: c.And(it.when, c.Less(c.whole(i), n)), value: it.value})
		}
	}
	return c.collect(of, items)
}

package compile

import (
	"slices"
)

// position returns an index into compact items, counted from 0, and gives up where it is out of range.
func (c *compiler) position(items []item, index value) node {
	i, n := c.integer(index), c.length(items)
	i = c.Select(c.Less(i, c.False), c.checked(c.Add(i, n)), i)
	c.giveUpIf(c.Or(c.Less(i, c.False), c.Not(c.Less(i, n))))
	return i
}

// pick returns the item at a position that is in range.
func (c *compiler) pick(items []item, at node) (picked value) {
	if i, known := at.Constant(); known && !c.dead() && i >= 0 {
		return c.itemAt(items, int(i)).value
	}
	c.spend(len(items) / 16)
	var numbers, floats []float64
	for _, it := range items {
		if x, ok := single[number](it.value); ok && x.n.Lo == x.n.Hi && x.float.Lo == x.float.Hi {
			numbers, floats = append(numbers, x.n.Lo), append(floats, x.float.Lo)
		}
	}
	// Choosing among a few costs less than a lookup.
	if len(numbers) == len(items) && len(items) > 4 {
		return c.only(number{c.checked(c.Lookup(numbers, at)), c.Less(c.False, c.Lookup(floats, at))})
	}
	for i, it := range items {
		if here := c.Equal(at, c.whole(i)); here != c.False {
			picked = c.merge(here, it.value, picked)
		}
	}
	return picked
}

func (c *compiler) index(x, index value) value {
	return c.each(x, func(a atom) value {
		if of, ok := a.(*collection); ok && of.kind == dict {
			found, mapped := c.find(of, index)
			c.giveUpIf(c.Not(found))
			return mapped
		} else if ok && of.kind == set {
			return c.giveUp()
		}
		items, isString := c.asLetters(c.only(a))
		if known, ok := a.(opaque); ok && !isString && known.Type() != "range" {
			return c.giveUp()
		} else if !isString {
			items = c.items(c.only(a))
		}
		items = c.compact(items)
		return c.pick(items, c.position(items, index))
	})
}

func (c *compiler) setIndex(x, index, v value) {
	c.each(x, func(a atom) value {
		of, ok := a.(*collection)
		if ok && of.kind == dict {
			return c.put(of, index, v)
		} else if !ok || of.kind != list {
			return c.giveUp()
		}
		items := slices.Clone(c.compact(c.contents(of)))
		at := c.position(items, index)
		for i := range items {
			items[i].value = c.merge(c.Equal(at, c.whole(i)), v, items[i].value)
		}
		return c.change(of, items)
	})
}

func (c *compiler) slice(a atom, from, to, by value) value {
	of, isCollection := a.(*collection)
	if spelled, ok := c.asLetters(c.only(a)); ok {
		of, isCollection = &collection{kind: letters, fixed: spelled}, true
	}
	step, known := 1.0, true
	if !slices.Equal(by, c.none()) {
		step, known = c.integer(by).Constant()
	}
	if !isCollection || of.kind == dict || of.kind == set || !known || step == 0 {
		return c.giveUp()
	}
	c.weigh(c.only(of))
	items := c.compact(c.contents(of))
	// The ends lie from least to most, and a backward slice stops before index 0.
	n, least := c.length(items), c.Constant(min(max(step, -1), 0))
	most := c.Add(n, least)
	end := func(v value, otherwise node) node {
		if slices.Equal(v, c.none()) {
			return otherwise
		}
		i := c.integer(v)
		return c.Max(least, c.Min(most, c.Select(c.Less(i, c.False), c.checked(c.Add(i, n)), i)))
	}
	start, stop, order := end(from, least), end(to, most), slices.All(items)
	if step < 0 {
		start, stop, order = end(from, most), end(to, least), slices.Backward(items)
	}
	var taken []item
	for i, it := range order {
		if when := c.within(c.whole(i), start, stop, step); when != c.False {
			taken = append(taken, item{when: when, value: it.value})
		}
	}
	return c.collect(of.kind, taken)
}

// within returns whether i is in range(start, stop, step).
func (c *compiler) within(i, start, stop node, step float64) node {
	strides := c.Div(c.Sub(i, start), c.Constant(step))
	if step < 0 {
		return c.And(c.And(c.Not(c.Less(start, i)), c.Less(stop, i)), c.Equal(strides, c.Floor(strides)))
	}
	return c.And(c.And(c.Not(c.Less(i, start)), c.Less(i, stop)), c.Equal(strides, c.Floor(strides)))
}

// matches returns, for each item, whether it is there and equals a value.
func (c *compiler) matches(items []item, v value) []node {
	equal := make([]node, len(items))
	for i, it := range items {
		c.spend(1)
		equal[i] = c.False
		c.where(it.when, func() { equal[i] = c.And(it.when, c.equal(it.value, v)) })
	}
	return equal
}

func (c *compiler) contains(a atom, v value) value {
	if of, ok := a.(*collection); ok && (of.kind == dict || of.kind == set) {
		found, _ := c.find(of, v)
		return c.boolean(found)
	} else if ok && of.kind == letters {
		return c.boolean(c.Less(c.False, c.occurrences(of, v)))
	} else if known, isOpaque := a.(opaque); ok && of.kind == span || isOpaque && known.Type() == "range" {
		v = c.int(c.integer(v))
	} else if !ok {
		return c.giveUp()
	}
	found := c.False
	for _, match := range c.matches(c.items(c.only(a)), v) {
		found = c.Or(found, match)
	}
	return c.boolean(found)
}

// hashable gives up on what cannot be a key.
func (c *compiler) hashable(key value) {
	c.each(key, func(a atom) value {
		if of, ok := a.(*collection); ok && of.kind == tuple {
			for _, it := range of.fixed {
				c.where(it.when, func() { c.hashable(it.value) })
			}
		} else if ok || plainType(a) == "" {
			c.giveUp()
		}
		return nil
	})
}

// find returns whether a dict or a set has a key, and what a dict maps it to.
func (c *compiler) find(of *collection, key value) (found node, mapped value) {
	c.weigh(key)
	c.hashable(key)
	found = c.False
	items := c.contents(of)
	for i, match := range c.matches(items, key) {
		if match != c.False {
			found, mapped = c.Or(found, match), c.merge(match, items[i].mapped, mapped)
		}
	}
	return found, mapped
}

// put adds a key to a dict or a set, or maps it anew.
func (c *compiler) put(of *collection, key, mapped value) value {
	c.weigh(key)
	c.hashable(key)
	items, found := slices.Clone(c.contents(of)), c.False
	for i, match := range c.matches(items, key) {
		found, items[i].mapped = c.Or(found, match), c.merge(match, mapped, items[i].mapped)
	}
	if found != c.True {
		items = append(items, item{c.Not(found), key, mapped})
	}
	return c.change(of, items)
}

type methodName struct {
	of   kind
	name string
}

// A translation is a method that takes from least to most arguments.
type translation struct {
	least, most int
	run         func(c *compiler, of *collection, args []value) value
}

var methods map[methodName]translation

// The methods reach the table through the compiler, so it cannot be filled where it is declared.
func init() {
	view := func(show func(c *compiler, it item) value) translation {
		return translation{0, 0, func(c *compiler, of *collection, _ []value) value {
			var items []item
			for _, it := range c.contents(of) {
				items = append(items, item{when: it.when, value: show(c, it)})
			}
			return c.collect(list, items)
		}}
	}
	methods = map[methodName]translation{
		{list, "append"}: {1, 1, func(c *compiler, of *collection, args []value) value {
			return c.extend(of, item{when: c.True, value: args[0]})
		}},
		{list, "extend"}: {1, 1, func(c *compiler, of *collection, args []value) value { return c.extend(of, c.items(args[0])...) }},
		{list, "index"}: {1, 1, func(c *compiler, of *collection, args []value) value {
			_, at := c.first(of, args[0])
			return c.int(at)
		}},
		{list, "remove"}: {1, 1, func(c *compiler, of *collection, args []value) value {
			items, at := c.first(of, args[0])
			return c.change(of, c.without(items, at))
		}},
		{list, "pop"}: {0, 1, func(c *compiler, of *collection, args []value) value {
			items := c.compact(c.contents(of))
			at := c.position(items, append(slices.Clip(args), c.int(c.whole(-1)))[0])
			c.change(of, c.without(items, at))
			return c.pick(items, at)
		}},
		{list, "insert"}: {2, 2, func(c *compiler, of *collection, args []value) value {
			at := c.int(c.integer(args[0]))
			before, after := c.slice(of, c.none(), at, c.none()), c.slice(of, at, c.none(), c.none())
			return c.change(of, slices.Concat(c.items(before), []item{{when: c.True, value: args[1]}}, c.items(after)))
		}},
		{letters, "count"}: {1, 1, func(c *compiler, of *collection, args []value) value { return c.int(c.occurrences(of, args[0])) }},
		{set, "add"}:       {1, 1, func(c *compiler, of *collection, args []value) value { return c.put(of, args[0], nil) }},
		{dict, "get"}: {1, 2, func(c *compiler, of *collection, args []value) value {
			found, mapped := c.find(of, args[0])
			return c.merge(found, mapped, append(slices.Clip(args), c.none())[1])
		}},
		{dict, "keys"}:   view(func(_ *compiler, it item) value { return it.value }),
		{dict, "values"}: view(func(_ *compiler, it item) value { return it.mapped }),
		{dict, "items"}:  view(func(c *compiler, it item) value { return c.tuple(it.value, it.mapped) }),
	}
}

func (c *compiler) tuple(values ...value) value {
	items := make([]item, len(values))
	for i, v := range values {
		items[i] = item{when: c.True, value: v}
	}
	return c.collect(tuple, items)
}

// first returns a list's compact items and the first position of a value, and gives up where it has none.
func (c *compiler) first(of *collection, v value) (items []item, at node) {
	items = c.compact(c.contents(of))
	at = c.whole(len(items))
	for i, match := range slices.Backward(c.matches(items, v)) {
		at = c.Select(match, c.whole(i), at)
	}
	c.giveUpIf(c.Equal(at, c.whole(len(items))))
	return items, at
}

// without returns compact items, less the one at a position.
func (c *compiler) without(items []item, at node) (rest []item) {
	for i := 1; i < len(items); i++ {
		rest = append(rest, item{when: items[i].when, value: c.merge(c.Less(at, c.whole(i)), items[i].value, items[i-1].value)})
	}
	return rest
}

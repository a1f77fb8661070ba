package compile

import (
	"slices"

	"go.starlark.net/starlark"
)

// maxStrings is how many strings a value may be before it is kept as letters.
// Whole strings serve as labels and keys, but joining them multiplies their number.
const maxStrings = 16

// asLetters returns a value's letters, if it can only be a string whose letters are known.
func (c *compiler) asLetters(v value) (items []item, ok bool) {
	for i, o := range slices.Backward(v) {
		var these []item
		known, _ := o.atom.(opaque)
		if s, isString := known.Value.(starlark.String); isString {
			for at := range s.Len() {
				these = append(these, item{when: c.True, value: c.lift(s.Index(at), true)})
			}
		} else if of, ok := o.atom.(*collection); ok && of.kind == letters {
			these = slices.Clip(of.fixed)
		} else {
			return nil, false
		}
		if i < len(v)-1 {
			these = c.mergeItems(o.when, these, items)
		}
		items = these
	}
	return items, v != nil
}

func hasLetters(v value) bool {
	return slices.ContainsFunc(v, func(o option) bool {
		of, ok := o.atom.(*collection)
		return ok && of.kind == letters
	})
}

// spelled returns two operands as letters, if both are strings, and whole strings will not do.
func (c *compiler) spelled(left, right value) (value, value) {
	if hasLetters(left) || hasLetters(right) || len(left)*len(right) > maxStrings {
		if xs, ok := c.asLetters(left); ok {
			if ys, ok := c.asLetters(right); ok {
				return c.collect(letters, xs), c.collect(letters, ys)
			}
		}
	}
	return left, right
}

// joinLetters is separator.join(parts), if the letters are known.
func (c *compiler) joinLetters(separator, parts value) (value, bool) {
	between, _ := c.asLetters(separator)
	var joined []item
	started := c.False
	for _, part := range c.items(parts) {
		these, ok := c.asLetters(part.value)
		if !ok {
			return nil, false
		}
		for _, it := range between {
			joined = append(joined, item{when: c.And(started, part.when), value: it.value})
		}
		for _, it := range these {
			joined = append(joined, item{when: c.And(it.when, part.when), value: it.value})
		}
		started = c.Or(started, part.when)
	}
	return c.collect(letters, joined), true
}

// occurrences counts a known string within letters, without overlaps.
func (c *compiler) occurrences(within *collection, sought value) node {
	word, ok := c.asLetters(sought)
	if !ok || len(word) == 0 || slices.ContainsFunc(word, func(it item) bool { return it.when != c.True }) {
		c.giveUp()
		return c.False
	}
	items, count := c.compact(within.fixed), c.False
	var starts []node
	for at := 0; at+len(word) <= len(items); at++ {
		match := c.True
		for i, letter := range word {
			match = c.And(match, c.matches(items[at+i:at+i+1], letter.value)[0])
		}
		for _, earlier := range starts[max(at-len(word)+1, 0):] {
			match = c.And(match, c.Not(earlier))
		}
		starts, count = append(starts, match), c.Add(count, match)
	}
	return count
}

package grid

import (
	"encoding/json"
	"iter"
	"strings"
)

// A jsonValue is a piece of valid JSON, and its offset in the file. Walking the text
// in place keeps the order of keys, repeated keys, each number as it was written
// and each item's line, none of which survive json.Unmarshal.
type jsonValue struct {
	text   string
	offset int
}

func (v jsonValue) exists() bool   { return v.text != "" }
func (v jsonValue) isArray() bool  { return strings.HasPrefix(v.text, "[") }
func (v jsonValue) isObject() bool { return strings.HasPrefix(v.text, "{") }
func (v jsonValue) isString() bool { return strings.HasPrefix(v.text, `"`) }
func (v jsonValue) isScalar() bool { return !v.isArray() && !v.isObject() }

// members yields the keys and values of an object, or the items of an array with empty keys.
func (v jsonValue) members() iter.Seq2[string, jsonValue] {
	return func(yield func(string, jsonValue) bool) {
		if v.isScalar() {
			return
		}
		for at := 1; ; {
			var key, member jsonValue
			if v.isObject() {
				key, at = v.next(at)
			}
			if member, at = v.next(at); member.text == "" || !yield(key.cell(), member) {
				return
			}
		}
	}
}

// next returns the first value from a position within v on, and the position
// after it. Past the last, the value is empty.
func (v jsonValue) next(at int) (jsonValue, int) {
	text := v.text
	for at < len(text)-1 && strings.IndexByte(" \t\n,:", text[at]) >= 0 {
		at++
	}
	start := at
	for depth := 0; at < len(text)-1; at++ {
		switch text[at] {
		case '"':
			for at++; text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case ' ', '\t', '\n', ',', ':':
			if depth == 0 {
				return jsonValue{text[start:at], v.offset + start}, at
			}
		}
	}
	return jsonValue{text[start:at], v.offset + start}, at
}

// first returns the first member, which may not exist.
func (v jsonValue) first() jsonValue {
	for _, member := range v.members() {
		return member
	}
	return jsonValue{}
}

// get returns the member of an object with this key, in any case.
func (v jsonValue) get(key string) jsonValue {
	for k, member := range v.members() {
		if strings.EqualFold(k, key) {
			return member
		}
	}
	return jsonValue{}
}

// cell returns the value as the text of a cell. A list of scalars is joined with commas.
func (v jsonValue) cell() string {
	switch {
	case v.text == "" || v.text == "null":
		return ""
	case v.isString() && !strings.Contains(v.text, `\`):
		return v.text[1 : len(v.text)-1]
	case v.isString():
		var s string
		json.Unmarshal([]byte(v.text), &s) // valid JSON cannot fail
		return s
	case v.isArray():
		var joined strings.Builder
		for _, item := range v.members() {
			if !item.isScalar() {
				return v.text
			}
			joined.WriteString(item.cell())
			joined.WriteByte(',')
		}
		return strings.TrimSuffix(joined.String(), ",")
	}
	return v.text
}

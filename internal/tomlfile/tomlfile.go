// Package tomlfile reads a file of settings as flat lists of keys and values
// that remember their lines, which a decoder into structs forgets.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// A Table is the top of a file, or one element of an array of tables.
type Table struct {
	Name  string // empty for the top
	Line  int
	Pairs []Pair
}

// A Pair is a value under its whole dotted key, counted from its Table.
type Pair struct {
	Key  string
	Line int
	Value
}

// A Value is of one of the kinds.
type Value struct {
	Kind  Kind
	Text  string  // a number is in decimal, without underscores
	Items []Value // of a List
}

// A Kind is a type of value.
type Kind int

// The kinds. A Heading stands for a [table] or an inline one, before its pairs.
const (
	String Kind = iota
	Number
	Bool
	List
	Heading
)

// String returns the value as a flag would give it, a list joined by commas.
func (v Value) String() string {
	if v.Kind != List {
		return v.Text
	}
	parts := make([]string, len(v.Items))
	for i, item := range v.Items {
		parts[i] = item.String()
	}
	return strings.Join(parts, ",")
}

// An Error is a fault on a line.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// At places err on a line, unless it is nil or already has one.
func At(line int, err error) error {
	if _, placed := errors.AsType[*Error](err); placed || err == nil {
		return err
	}
	return &Error{line, err}
}

// In begins err, unless it is nil, with the name of its file.
func In(name string, err error) error {
	if err == nil {
		return nil
	}
	if fault, ok := errors.AsType[*Error](err); ok {
		return fmt.Errorf("%s: %w", text.Plain(name), fault)
	}
	return fmt.Errorf("%s: %w", text.Plain(name), err)
}

// ReadAll reads a file's bytes, and refuses more than the limit for settings.
func ReadAll(r io.Reader) ([]byte, error) {
	source, err := io.ReadAll(io.LimitReader(r, limit.SettingsBytes+1))
	if len(source) > limit.SettingsBytes {
		return nil, fmt.Errorf("the file is over %d bytes, the limit for settings", limit.SettingsBytes)
	}
	return source, err
}

// Bounds far above real use. The TOML decoder is quadratic in a table's keys.
const (
	deepest    = 8
	mostKeys   = 20_000
	longestKey = 200
)

// Parse returns a file's tables in order, the top first.
func Parse(source []byte) ([]Table, error) {
	// Windows PowerShell saves a command's output as UTF-16.
	source, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), source)
	if err != nil {
		return nil, err
	}
	r := reader{tables: []Table{{Line: 1}}}
	for i, b := range source {
		if b == '\n' {
			r.lineEnds = append(r.lineEnds, i)
		}
	}
	var parser unstable.Parser
	parser.Reset(source)
	for parser.NextExpression() {
		if err := r.expression(parser.Expression()); err != nil {
			return nil, err
		}
	}
	// Only the decoder finds keys that are set twice, and it places syntax errors too.
	var document map[string]any
	if err := toml.Unmarshal(source, &document); err != nil {
		return nil, explain(err, source)
	}
	return r.tables, nil
}

// slips are the usual ways in which a line fails to be TOML, each with its mend.
var slips = []struct{ pattern, mend string }{
	{`\r.`, "its lines end with carriage returns alone; save it with the usual line ends"},
	{"^\\s*```", "a code fence was pasted with it; delete the lines that start with ```"},
	{`^[^"'#]*[\x{a0}\x{2000}-\x{200b}\x{202f}\x{3000}]`, "it has a no-break or other special space; type a plain one in its place"},
	{`^[^"'#]*[“”‘’]`, `its quotes are curly; write them straight, as "text"`},
	{`^[^"'#]*= *\[? *(True|TRUE|False|FALSE|yes|no)\b`, "write true or false, in lower case"},
	{`^[^"'#]*[=\[,] *-?\.\d`, "a number needs a digit before its point, as 0.5"},
	{`^[^"'#]*= *\[? *[A-Za-z]`, `text goes in quotes, as "text"`},
	{`^\s*[\w.]+ *:`, "write key = value"},
}

// explain places the decoder's error, and names the slip behind it where the line shows one.
func explain(err error, source []byte) error {
	cause := text.Plain(strings.TrimPrefix(err.Error(), "toml: "))
	decoding, placed := errors.AsType[*toml.DecodeError](err)
	if !placed {
		return fmt.Errorf("not valid TOML: %s", cause)
	}
	line, _ := decoding.Position()
	written := bytes.Split(source, []byte("\n"))[line-1]
	// A line that is sound by itself clashes with another, as the decoder says.
	if toml.Unmarshal(written, new(map[string]any)) != nil {
		for _, slip := range slips {
			if regexp.MustCompile(slip.pattern).Match(written) {
				cause = slip.mend
				break
			}
		}
	}
	return At(line, fmt.Errorf("not valid TOML: %s", cause))
}

type reader struct {
	lineEnds []int
	tables   []Table
	keys     int
	table    int    // the one that pairs now go to
	prefix   string // of their keys
}

func (r *reader) expression(node *unstable.Node) error {
	key, line := r.key(node)
	switch node.Kind {
	case unstable.ArrayTable:
		r.table, r.prefix = len(r.tables), ""
		r.tables = append(r.tables, Table{Name: key, Line: line})
		return r.count(key, line)
	case unstable.Table:
		r.table = 0
		for i, table := range slices.Backward(r.tables) {
			if inner, ok := strings.CutPrefix(key, table.Name+"."); ok && i > 0 {
				r.table, key = i, inner
				break
			}
		}
		r.prefix = key + "."
		return r.add(r.table, Pair{key, line, Value{Kind: Heading}})
	}
	return r.pair(r.table, r.prefix, node)
}

func (r *reader) key(node *unstable.Node) (key string, line int) {
	var path []string
	for parts := node.Key(); parts.Next(); {
		path = append(path, string(parts.Node().Data))
		line = r.line(parts.Node())
	}
	if key = strings.Join(path, "."); key == "" {
		key = `""` // the empty name is the top's
	}
	return key, line
}

func (r *reader) line(node *unstable.Node) int {
	before, _ := slices.BinarySearch(r.lineEnds, int(node.Raw.Offset))
	return before + 1
}

func (r *reader) count(key string, line int) error {
	if len(key) > longestKey {
		return At(line, fmt.Errorf("the key %s is too long", text.Quote(key)))
	}
	if r.keys++; r.keys > mostKeys {
		return At(line, fmt.Errorf("a file may have at most %d keys", mostKeys))
	}
	return nil
}

func (r *reader) add(table int, pair Pair) error {
	r.tables[table].Pairs = append(r.tables[table].Pairs, pair)
	return r.count(pair.Key, pair.Line)
}

func (r *reader) pair(table int, prefix string, node *unstable.Node) error {
	key, line := r.key(node)
	key, node = prefix+key, node.Value()
	switch {
	case node.Kind == unstable.InlineTable:
		if err := r.add(table, Pair{key, line, Value{Kind: Heading}}); err != nil {
			return err
		}
		return r.inline(table, key+".", node)
	case table == 0 && node.Kind == unstable.Array && node.Child().Valid() && node.Child().Kind == unstable.InlineTable:
		return At(line, r.inlineTables(key, node))
	}
	value, err := valueOf(node, 0)
	if err != nil {
		return At(line, fmt.Errorf("%s: %w", text.Quote(key), err))
	}
	return r.add(table, Pair{key, line, value})
}

func (r *reader) inline(table int, prefix string, node *unstable.Node) error {
	for pairs := node.Children(); pairs.Next(); {
		if err := r.pair(table, prefix, pairs.Node()); err != nil {
			return err
		}
	}
	return nil
}

// inlineTables reads key = [{…}, {…}], the other spelling of [[key]].
func (r *reader) inlineTables(key string, list *unstable.Node) error {
	for items := list.Children(); items.Next(); {
		if items.Node().Kind != unstable.InlineTable {
			return fmt.Errorf("%s mixes tables with other values", text.Quote(key))
		}
		r.tables = append(r.tables, Table{Name: key, Line: r.line(items.Node())})
		if err := r.inline(len(r.tables)-1, "", items.Node()); err != nil {
			return err
		}
	}
	return nil
}

func valueOf(node *unstable.Node, depth int) (Value, error) {
	data := string(node.Data)
	switch node.Kind {
	case unstable.String:
		return Value{Kind: String, Text: data}, nil
	case unstable.Bool:
		return Value{Kind: Bool, Text: data}, nil
	case unstable.Integer, unstable.Float:
		if n, err := strconv.ParseInt(data, 0, 64); err == nil {
			data = strconv.FormatInt(n, 10)
		}
		return Value{Kind: Number, Text: strings.ReplaceAll(data, "_", "")}, nil
	case unstable.Array:
		if depth == deepest {
			return Value{}, errors.New("lists are nested too deeply")
		}
		list := Value{Kind: List}
		for items := node.Children(); items.Next(); {
			item, err := valueOf(items.Node(), depth+1)
			if err != nil {
				return Value{}, err
			}
			list.Items = append(list.Items, item)
		}
		return list, nil
	}
	return Value{}, errors.New("the value must be a number, text, true, false or a list of those")
}

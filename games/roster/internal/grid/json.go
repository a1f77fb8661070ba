package grid

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strings"

	"github.com/contender/contender/internal/limit"
)

// surelyJSON matches openings that a typed entry in brackets does not have.
var surelyJSON = regexp.MustCompile(`^(\{\s*"|\[\s*[\[{"])`)

// preamble matches the comments and the code fence that JSON may have been pasted with.
var preamble = regexp.MustCompile("^(\\s*(```|//|#).*\n)+")

// jsonSheets returns the lists of a JSON file, or nil if text is not JSON.
func jsonSheets(text string) ([]Sheet, error) {
	body := text
	if opening := preamble.FindString(text[:min(len(text), 4096)]); opening != "" {
		body = strings.Repeat("\n", strings.Count(opening, "\n")) + strings.TrimSuffix(Trim(text[len(opening):]), "```")
	}
	root := jsonValue{text: Trim(body)}
	if root.text == "" || root.isScalar() {
		return nil, nil
	}
	root.offset = strings.Index(body, root.text[:1])
	if json.Valid([]byte(root.text)) {
		return listsOf(body, root)
	}
	if !surelyJSON.MatchString(root.text[:min(len(root.text), 4096)]) {
		return nil, nil
	}
	if isJSONLines(root.text) {
		return listsOf(body, jsonValue{"[" + root.text + "]", root.offset - 1})
	}
	err := json.Unmarshal([]byte(root.text), new(json.RawMessage))
	line := 1
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line += strings.Count(body[:root.offset+max(int(syntax.Offset)-1, 0)], "\n")
	}
	return nil, fmt.Errorf("line %d: this is not valid JSON: %w", line, err)
}

func isJSONLines(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.Trim(line, " \t\n"); line != "" && !json.Valid([]byte(line)) {
			return false
		}
	}
	return true
}

// listsOf finds the lists that may hold entries.
func listsOf(text string, root jsonValue) ([]Sheet, error) {
	only := func(name string, items iter.Seq2[string, jsonValue]) ([]Sheet, error) {
		sheet, err := jsonSheet(text, name, items)
		return []Sheet{sheet}, err
	}
	lone := func(yield func(string, jsonValue) bool) { yield("", root) }
	if root.isArray() {
		if item := root.first(); item.exists() && item.isScalar() && !item.isString() {
			return only("", lone)
		}
		return only("", root.members())
	}
	// The results of contender's own commands hold other lists besides.
	for _, key := range []string{"standings", "best", "results", "mix"} {
		if list := root.get(key); isList(list) {
			sheets, err := only(key, splitTeams(list))
			if battles := root.get("battles"); err == nil && isList(battles) {
				var sheet Sheet
				sheet, err = jsonSheet(text, "battles", battles.members())
				sheet.Hidden = true
				sheets = append(sheets, sheet)
			}
			return sheets, err
		}
	}
	if entry := root.get("entry"); entry.exists() && !isList(entry) {
		root.text = fmt.Sprintf(`{"name":%s,"entry":%s}`, cmp.Or(root.get("name").text, "null"), entry.text)
		return only("", lone)
	}
	// As pandas and many databases export a table: the header, and then the rows.
	header := root.get("columns")
	for _, key := range []string{"data", "rows"} {
		if rows := root.get(key); header.isArray() && isList(rows) && header.offset < rows.offset {
			return only(key, underHeader(header, rows))
		}
	}
	var sheets []Sheet
	for key, member := range wrappedLists(root, 3) {
		sheet, err := jsonSheet(text, key, member.members())
		if err != nil {
			return nil, err
		}
		if sheets = append(sheets, sheet); len(sheets) == mostLists {
			break
		}
	}
	if len(sheets) == 0 || len(sheets) == mostLists {
		return only("", root.members()) // names and their entries
	}
	return sheets, nil
}

// underHeader yields a list's items, after the header if they are arrays, which have no keys of their own.
func underHeader(header, list jsonValue) iter.Seq2[string, jsonValue] {
	return func(yield func(string, jsonValue) bool) {
		if !list.first().isArray() || yield("", header) {
			list.members()(yield)
		}
	}
}

// splitTeams yields a list's items, and for a team's standing an item for each of its members.
func splitTeams(list jsonValue) iter.Seq2[string, jsonValue] {
	if item := list.first(); !item.get("members").exists() || !item.get("entries").exists() {
		return list.members()
	}
	return func(yield func(string, jsonValue) bool) {
		for _, item := range list.members() {
			team, names, at := item.get("name"), item.get("members"), 1
			for _, entry := range item.get("entries").members() {
				var name jsonValue
				if names.isArray() {
					name, at = names.next(at)
				}
				member := fmt.Sprintf(`{"team":%s,"name":%s,"entry":%s}`, cmp.Or(team.text, "null"), cmp.Or(name.text, "null"), entry.text)
				if !yield("", jsonValue{member, entry.offset}) {
					return
				}
			}
		}
	}
}

// An object with this many lists is taken to have one for each entrant.
const mostLists = 20

// isList reports whether v is an array of items, rather than the numbers of one entry.
func isList(v jsonValue) bool {
	item := v.first()
	return v.isArray() && (!item.isScalar() || item.isString() && strings.Trim(item.text, `"0123456789.`) != "")
}

// wrappedLists yields the lists in an object, looking inside the wrappers that exports put around them.
func wrappedLists(object jsonValue, depth int) iter.Seq2[string, jsonValue] {
	return func(yield func(string, jsonValue) bool) {
		for key, member := range object.members() {
			wrapper := member.isObject() && strings.Contains(" data entries entrants field players responses result ", " "+strings.ToLower(key)+" ")
			found := false
			if wrapper && depth > 0 {
				for key, list := range wrappedLists(member, depth-1) {
					if found = true; !yield(key, list) {
						return
					}
				}
			}
			if (isList(member) || wrapper && !found) && !yield(key, member) {
				return
			}
		}
	}
}

// A jsonList lays a list's items out as a table.
type jsonList struct {
	text     string
	items    iter.Seq2[string, jsonValue]
	headings []string
	columns  map[string]int
	// numbered is set if items share lines, so that rows go by their place in the list.
	numbered bool
}

func jsonSheet(text, name string, items iter.Seq2[string, jsonValue]) (Sheet, error) {
	list := &jsonList{text: text, items: items, columns: map[string]int{}}
	count, strung, previous := 0, 0, -1
	for key, item := range items {
		if count++; count > limit.Entries {
			return Sheet{}, ErrRows
		}
		list.numbered = list.numbered || previous >= 0 && !strings.Contains(text[previous:item.offset], "\n")
		previous = item.offset
		if key == "" && item.isString() {
			strung++
		}
		if key != "" || item.isObject() {
			fields(key, item, list.addHeading)
		}
	}
	table := Table{Form: "JSON", Rows: list.rows, Points: true, Exact: true, Whole: strung == count, Headed: len(list.headings) > 0}
	if list.numbered {
		table.Form = "JSON, each item counted as a line"
	}
	return Sheet{Name: name, Tables: []Table{table}}, nil
}

func (l *jsonList) addHeading(heading string, _ jsonValue) {
	if _, ok := l.columns[heading]; !ok && len(l.headings) < limit.Columns {
		l.columns[heading] = len(l.headings)
		l.headings = append(l.headings, heading)
	}
}

// fields visits an item's cells with their headings. An object within it is flattened.
func fields(key string, item jsonValue, visit func(heading string, cell jsonValue)) {
	if key != "" {
		quoted, _ := json.Marshal(key) // a string cannot fail
		visit("name", jsonValue{text: string(quoted)})
	}
	if !item.isObject() {
		visit("entry", item)
		return
	}
	for heading, member := range item.members() {
		if !member.isObject() {
			visit(heading, member)
			continue
		}
		for inner, cell := range member.members() {
			visit(heading+" "+inner, cell)
		}
	}
}

func (l *jsonList) rows(yield func(*Row) bool) {
	out := rowWriter{yield: yield}
	out.Cells = append(out.Cells, l.headings...)
	if !out.emit(0) {
		return
	}
	count, line, counted := 0, 1, 0
	for key, item := range l.items {
		line, counted = line+strings.Count(l.text[counted:item.offset], "\n"), item.offset
		if count++; l.numbered {
			line = count
		}
		out.Cells, out.Gap = l.cells(out.Cells, key, item), false
		if Trim(strings.Join(out.Cells, "")) == "" {
			out.Cells = append(out.Cells[:0], item.text) // an empty item is invalid, not a blank line
		}
		if !out.emit(line) {
			return
		}
	}
}

func (l *jsonList) cells(cells []string, key string, item jsonValue) []string {
	switch {
	case len(l.headings) > 0:
		cells = append(cells, make([]string, len(l.headings))...)
		fields(key, item, func(heading string, cell jsonValue) {
			if column, ok := l.columns[heading]; ok {
				cells[column] = cell.cell()
			}
		})
	case item.isArray():
		for _, member := range item.members() {
			if len(cells) < limit.Columns {
				cells = append(cells, member.cell())
			}
		}
	default:
		cells = append(cells, item.cell())
	}
	return cells
}

package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/contender/contender/games/roster/internal/celltext"
)

// A series is a set of headings that differ in a number, such as "Part 1" to "Part 10".
type series struct {
	stem    string // the letters before the number
	bare    bool   // the headings are numbers and nothing else
	members []member
}

type member struct{ number, column int }

// columns returns the series' columns, in the order of their numbers.
func (s *series) columns() []int {
	columns := make([]int, len(s.members))
	for i, m := range s.members {
		columns[i] = m.column
	}
	return columns
}

// fault says what keeps the numbers from being consecutive, if anything does.
func (s *series) fault() string {
	for i, m := range s.members[1:] {
		switch before := s.members[i].number; {
		case m.number == before:
			return fmt.Sprintf("has number %d twice", before)
		case m.number > before+1:
			return fmt.Sprintf("lacks number %d", before+1)
		}
	}
	return ""
}

// complete reports whether the numbers run from 0 or 1 without a fault.
func (s *series) complete() bool { return s.members[0].number <= 1 && s.fault() == "" }

// ascending reports whether the numbers rise from left to right.
func (s *series) ascending() bool { return slices.IsSorted(s.columns()) }

func (s *series) descending() bool {
	return slices.IsSortedFunc(s.columns(), func(a, b int) int { return b - a })
}

// generic reports whether the headings are ones that a program gives to any column.
func (s *series) generic() bool {
	return s.stem == "" || celltext.Among(s.stem, "q question column col v x var field unnamed")
}

var (
	digits      = celltext.Pattern(`[0-9]+`)
	numberWords = strings.Fields("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen")
)

// A numbering is a number in a heading, and the letters before it.
type numbering struct {
	stem   string
	number int
}

// numberings returns the first few numbers in a heading. "Part two" and "Part B" count as "Part 2".
func numberings(heading string) []numbering {
	if n, err := strconv.Atoi(heading); err == nil && celltext.IsDigits(heading) {
		return []numbering{{"", n}}
	}
	if len(heading) > 500 || celltext.IsTimestamp(heading) || isExportTag(heading) {
		return nil
	}
	heading = width.Fold.String(heading)
	var found []numbering
	for _, at := range digits().FindAllStringIndex(heading, 3) {
		if n, err := strconv.Atoi(heading[at[0]:at[1]]); err == nil {
			found = append(found, numbering{celltext.Letters(heading[:at[0]]), n})
		}
	}
	if list := celltext.Words(heading); len(found) == 0 && len(list) == 2 {
		if n := slices.Index(numberWords, list[1]); n >= 0 {
			found = append(found, numbering{list[0], n + 1})
		} else if len(list[1]) == 1 {
			found = append(found, numbering{list[0], int(list[1][0]-'a') + 1})
		}
	}
	return found
}

// findSeries returns the series among headings, longest first. No column is in two.
func (g *Game) findSeries(headings []string) []*series {
	type key struct {
		nth  int
		stem string
		bare bool
	}
	var all []*series
	byKey := map[key]*series{}
	numbers := make([][]numbering, len(headings))
	for column, heading := range headings {
		numbers[column] = numberings(heading)
		bare := celltext.IsNumber(heading)
		for nth, n := range numbers[column] {
			if bare && nth > 0 {
				break
			}
			k := key{nth, n.stem, bare}
			if byKey[k] == nil {
				byKey[k] = &series{stem: n.stem, bare: bare}
				all = append(all, byKey[k])
			}
			byKey[k].members = append(byKey[k].members, member{n.number, column})
		}
	}
	for _, s := range all {
		s.sort()
	}
	// Of "Q3. Part 1 (10 points)", the number that counts is the second.
	slices.SortStableFunc(all, func(a, b *series) int { return cmp.Compare(b.merit(), a.merit()) })
	taken := make([]bool, len(headings))
	all = slices.DeleteFunc(all, func(s *series) bool {
		if len(s.members) < 2 || s.members[0].number == s.members[len(s.members)-1].number ||
			slices.ContainsFunc(s.members, func(m member) bool { return taken[m.column] }) {
			return true
		}
		for _, m := range s.members {
			taken[m.column] = true
		}
		return false
	})
	slices.SortStableFunc(all, func(a, b *series) int { return len(b.members) - len(a.members) })
	if len(all) > 0 && len(all[0].members) > 2 {
		all[0].adoptStrays(g, headings, numbers, taken)
	}
	return all
}

func (s *series) sort() {
	slices.SortStableFunc(s.members, func(a, b member) int { return cmp.Compare(a.number, b.number) })
}

func (s *series) merit() int {
	merit := len(s.members)
	if !s.generic() && s.complete() {
		merit *= 2
	}
	return merit
}

// adoptStrays takes in headings beside the series that have a number it lacks, such as a misspelt "Prat 7".
func (s *series) adoptStrays(game *Game, headings []string, numbers [][]numbering, taken []bool) {
	has := func(match func(member) bool) bool { return slices.ContainsFunc(s.members, match) }
	for column, found := range numbers {
		if taken[column] || len(found) == 0 || s.bare && celltext.IsNumber(headings[column]) {
			continue
		}
		n := found[0].number
		if r, _ := game.classify(headings[column]); (r == unknownRole || r == entryRole) && n >= 1 && n <= s.members[len(s.members)-1].number+1 &&
			!has(func(m member) bool { return m.number == n }) &&
			has(func(m member) bool { return m.column == column-1 || m.column == column+1 }) {
			s.members = append(s.members, member{n, column})
			s.sort()
		}
	}
}

// spelledNumbers lists the ways to write 1, 2, 3 and so on without digits.
var spelledNumbers = [][]string{
	numberWords,
	strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth"),
	strings.Fields("i ii iii iv v vi vii viii ix x xi xii xiii xiv xv"),
	strings.Split("abcdefghijklmnopqrstuvwxyz", ""),
}

// inOrder sorts columns whose headings form no series, yet count from 1 all the
// same, as "Part IV", "Fourth part" and "Dale (4 points)" do. It leaves others as they are.
func (h *header) inOrder(columns []int) []int {
	orderBy := func(number func(word string) int) []int {
		ordered := slices.Repeat([]int{-1}, len(columns))
		for _, column := range columns {
			n := 0
			for _, word := range celltext.Words(width.Fold.String(h.Cell(column))) {
				n = cmp.Or(number(word), n)
			}
			if n < 1 || n > len(columns) || ordered[n-1] >= 0 {
				return nil
			}
			ordered[n-1] = column
		}
		return ordered
	}
	if ordered := orderBy(func(word string) int { return celltext.Atoi(digits().FindString(word)) }); ordered != nil {
		return ordered
	}
	for _, spelled := range spelledNumbers {
		if ordered := orderBy(func(word string) int { return slices.Index(spelled, word) + 1 }); ordered != nil {
			return ordered
		}
	}
	return columns
}

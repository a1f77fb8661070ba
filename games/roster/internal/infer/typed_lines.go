package infer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
)

var (
	// bullet matches what mail, lists and chat logs put before a line.
	bullet = celltext.Pattern(`(?i)^(>[> ]*|[-*•] +|\d+[.)] +|\[([\d/.-]+,? )?\d\d?:\d\d[^\]]*\] +|[\d/.-]{6,10},? \d\d?:\d\d(:\d\d)?(.?[ap]m)? - )+`)
	// remark matches a comment or a total after an entry.
	remark = celltext.Pattern(`[ \t,;]+(#|//|= *\d+$|\(\pL|(--?|–|—) \pL).*$`)
	// delimiter matches what may come between a name and an entry.
	delimiter = celltext.Pattern(`^[ \t]*(->|=>|[:：=→,;|])[ \t]*|^[ \t]+(--?|–|—)[ \t]+|^[ \t]+`)
	// trailingName matches numbers followed by a name.
	trailingName = celltext.Pattern(`^([^\pL]*[\d\])])[ \t,;:(–—-]+(\pL[^\d)]*)\)?$`)
)

// longestLine bounds what a person types. The patterns would be slow on what a program writes.
func (l *layout) longestLine() int { return 4096 + 32*l.game.Columns }

// takeLine reads a line such as "Ada: 3 5 8", in which the name is optional.
func (l *layout) takeLine(line string) (name string, err error) {
	if len(line) > l.longestLine() {
		return "", l.game.Parse(line)
	}
	if line[0] < 'A' || line[0] == '[' || line[0] >= utf8.RuneSelf {
		if bare := bullet().ReplaceAllString(line, ""); bare != "" {
			line = bare
		}
	}
	if hasFieldBeforeLabel(line) {
		name, entry, labelled := l.fields(line)
		err := l.parseOrdered(entry)
		if labelled && err != nil && l.parseOrdered(line[strings.Index(line, entry):]) == nil { // it has bars of its own
			return name, nil
		} else if labelled || err == nil {
			return name, err
		}
	}
	if name, ok := l.splitLine(line); ok {
		return name, nil
	}
	if l.game.Columns > 1 {
		if parts := trailingName().FindStringSubmatch(line); parts != nil && l.parseOrdered(parts[1]) == nil {
			return parts[2], nil
		}
	}
	if bare := remark().ReplaceAllString(line, ""); bare != line {
		if name, ok := l.splitLine(bare); ok {
			return name, nil
		}
	}
	if name, entry, _ := l.fields(line); entry != "" && name != "" && l.parseOrdered(entry) == nil {
		return name, nil
	}
	name, entry := l.guessParts(line)
	if err := l.parseOrdered(entry); err != nil {
		return name, err
	}
	return name, l.parse(line) // no split was safe, so the line stands or falls whole
}

var (
	// fieldStart matches a list of numbers in brackets, a label or a bar.
	fieldStart = celltext.Pattern(`[\[({][\d., ;]{3,}[\])}]|(?:[|,;\t] *(\pL[\pL ]*?)|(\pL+)) *[:=] *|\|`)
	// beforeName matches what comes before a name in a list of results.
	beforeName = celltext.Pattern(`(?i)^(\d+[.)]|(rank|place|#) ?\d+[.):]?|\d+(st|nd|rd|th)( place)?[.):]?|name:|player:) +`)
	// afterName matches what follows the name in a line of results.
	afterName = celltext.Pattern(`(?s)([,;:\t]| [-–—(]|  | \d+\.\d).*`)
)

// hasFieldBeforeLabel spares a plain line, such as "Ada: 1 2 3", the cost of [layout.fields].
func hasFieldBeforeLabel(line string) bool {
	before := line[:max(strings.LastIndexAny(line, ":="), 0)]
	return strings.ContainsAny(before, ":=|,;\t") || strings.Contains(before, " - ")
}

// fields finds the name and the entry in a line of several fields, such as
// "Ada | Score: 3 | Entry: [1, 2, 3]". It also says whether a label marks the entry.
func (l *layout) fields(line string) (name, entry string, labelled bool) {
	var values []string
	roles, start := []role{unknownRole}, 0
	for _, at := range fieldStart().FindAllStringSubmatchIndex(line, 32) {
		mark := line[at[0]:at[1]]
		r, _ := l.game.classify(strings.Trim(mark, "|,;:= \t"))
		switch isLabel := max(at[2], at[4]) >= 0; {
		case !isLabel && mark != "|":
			values, roles = append(values, line[start:at[0]], mark), append(roles, unknownRole, unknownRole)
			if grid.Trim(line[start:at[0]]) == "" { // it belongs to the label before it
				roles[len(roles)-2] = roles[len(roles)-3]
			}
		case isLabel && r == unknownRole && !strings.Contains(mark, ": "), r == lastPartRole:
			if mark[0] == '|' && r == unknownRole {
				values, roles, start = append(values, line[start:at[0]]), append(roles, r), at[0]+1
			}
			continue // the label is a part of the entry
		case isLabel && len(values) == 0 && r == unknownRole && mark[0] != '|': // the name's own colon
			values, roles = append(values, line[:at[1]]), append(roles, r)
		default:
			values, roles = append(values, line[start:at[0]]), append(roles, r)
		}
		start = at[1]
	}
	values = append(values, line[start:])
	most := l.game.Columns / 2
	for i, value := range values {
		value = strings.Trim(value, " \t,;-–—")
		numbers := len(digits().FindAllString(value, -1))
		switch r := roles[i]; {
		case value == "":
		case r == entryRole:
			entry, labelled = value, true
		case r == nameRole || r == personRole || name == "" && r == unknownRole && celltext.Letters(value) != "":
			if name = strings.TrimSuffix(beforeName().ReplaceAllString(value, ""), ":"); !strings.Contains(line, "|") {
				name = afterName().ReplaceAllString(name, "")
			}
		case r == commentRole, r == timeRole, labelled:
		case l.game.Columns > 1 && numbers > most:
			entry, most = value, numbers
		case l.game.Columns <= 1 && entry == "" && l.game.Parse(value) == nil:
			entry = value
		}
	}
	if own, isOwn := strings.CutSuffix(grid.Trim(values[0]), ":"); isOwn && entry != "" && strings.HasPrefix(grid.Trim(line[len(values[0]):]), entry) {
		name = own
	} else if name == "" && celltext.IsDigits(own) {
		name = own
	}
	return name, entry, labelled
}

// splitLine finds the shortest name that leaves an entry.
func (l *layout) splitLine(line string) (name string, ok bool) {
	const longestName, mostTries = 200, 16
	// The usual case, without the cost of the failures that would lead to it.
	if name, entry, found := strings.Cut(line, ": "); found && l.game.Columns > 1 && strings.Count(line, ":") == 1 {
		if l.game.Parse(line) == nil {
			return "", true
		}
		return name, l.parseOrdered(grid.Trim(entry)) == nil
	}
	if l.parseOrdered(line) == nil {
		return "", true
	}
	for at, tries := 1, 0; at < min(len(line), longestName) && tries < mostTries; at++ {
		if b := line[at]; b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z' {
			continue
		}
		between := delimiter().FindString(line[at:])
		if between == "" && line[at] != '[' && line[at] != '(' {
			continue
		}
		name, entry := line[:at], line[at+len(between):]
		if tries++; l.canSplit(name, between, entry) && l.parseOrdered(entry) == nil {
			return name, true
		}
		if strings.Contains(between, ":") && !celltext.IsDigits(name[len(name)-1:]) && !strings.ContainsFunc(entry, unicode.IsLetter) {
			break // all that follows the colon is the entry, right or wrong
		}
		at += max(len(between)-1, 0)
	}
	return "", false
}

// canSplit reports whether name is surely a name, and not the start of an entry that is too long.
func (l *layout) canSplit(name, between, entry string) bool {
	mark := grid.Trim(between)
	if mark == ":" && !strings.Contains(entry, ":") {
		return true
	}
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		return false
	}
	if l.game.Columns == 0 {
		foreign := func(r rune) bool { return !strings.ContainsRune(strings.ToLower(entry), r) }
		return mark == ":" || !strings.ContainsAny(name, ":=") && (mark != "" || strings.ContainsFunc(celltext.Letters(name), foreign))
	}
	list := celltext.Words(name)
	if !celltext.IsDigits(list[len(list)-1]) || between == "" || strings.ContainsAny(entry[:min(1, len(entry))], "[(") {
		return true
	}
	// A number at the end of a name is told from the entry's by what follows it, or by a word such as "Player".
	if len(list) > 1 && celltext.IsDigits(list[len(list)-2]) {
		return false
	}
	inner := delimiter().FindString(strings.TrimLeft(entry, "0123456789."))
	sameMark := grid.Trim(inner) == mark && strings.Contains(inner, "\t") == strings.Contains(between, "\t")
	return !strings.ContainsAny(name, ",;:") && (!sameMark || mark == "" && len(list) == 2 && celltext.Among(list[0], "player team entry entrant bot robot student"))
}

// guessParts splits a line that has no valid entry, so that the reason is about the entry and not the name.
func (l *layout) guessParts(line string) (name, entry string) {
	if len(line) <= l.longestLine() && hasFieldBeforeLabel(line) {
		if name, entry, labelled := l.fields(line); labelled {
			return name, entry
		}
	}
	if name, entry, ok := strings.Cut(line+" ", ": "); ok {
		return name, grid.Trim(entry)
	}
	if at := strings.IndexAny(line, " ,;:\t"); at > 0 && l.game.Columns > 1 && celltext.Letters(line[:at]) != "" {
		if start := strings.IndexAny(line[at:], "-0123456789[("); start >= 0 {
			return line[:at+start], line[at+start:]
		}
	}
	return "", line
}

// parseOrdered parses an entry, after putting its numbers in the order of the heading.
func (l *layout) parseOrdered(entry string) error {
	if l.order != nil {
		if list, ok := celltext.Relist(entry, len(l.order)); ok {
			numbers := strings.Split(list, ",")
			ordered := make([]string, len(numbers))
			for i, place := range l.order {
				ordered[i] = numbers[place]
			}
			entry = strings.Join(ordered, ",")
		}
	}
	return l.parse(entry)
}

var numberedWord = celltext.Pattern(`\pL+[ _]?\d+`)

// typedHeader returns the index of a line such as "name 10 9 8 …" among the first, or -1.
func typedHeader(rows []grid.Row, game *Game) int {
	count := game.Columns
	for i, row := range rows[:min(len(rows)-1, 10)] {
		list := strings.Fields(row.Cells[0])
		if count < 3 || len(list) < count || len(list) > count+1 {
			continue
		}
		h := game.newHeader(grid.Row{Cells: list})
		if len(h.series) == 0 || len(h.series[0].members) != count || !h.series[0].complete() {
			continue
		}
		// With no label it could be an entry, unless it is first and the next has a name.
		unlabelled := len(list) == count && i == 0 && h.counting() && celltext.Letters(rows[1].Cells[0]) != ""
		if unlabelled || game.isColumnWord(list[0]) || h.sure[0] == nameRole || h.sure[0] == personRole && !strings.HasSuffix(list[0], ":") {
			return i
		}
	}
	return -1
}

// typedOrder returns the place of each of an entry's numbers, if a line such as
// "Part 10 Part 9 …" above the entries gives them out of order.
func (s *sample) typedOrder() []int {
	count := s.game.Columns
	headings := [][]string{strings.Fields(s.header.Cell(0))}
	for _, row := range s.body[:min(len(s.body), 10)] {
		headings = append(headings, numberedWord().FindAllString(row.Cells[0], 2*count))
	}
	for _, line := range headings {
		for _, r := range s.game.findSeries(line) {
			if len(r.members) == count && r.complete() && !r.ascending() {
				order := r.columns()
				sorted := slices.Sorted(slices.Values(order))
				for i, column := range order {
					order[i], _ = slices.BinarySearch(sorted, column)
				}
				return order
			}
		}
	}
	return nil
}

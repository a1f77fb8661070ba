package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/text"
)

// A candidate is a layout, and what it makes of the sampled rows.
type candidate struct {
	*layout
	entries  []string // canonical, or empty for an invalid row
	valid    int
	alphabet map[rune]bool // the characters of those entries, in lower case
	// wordCounts has the numbers of words in the valid rows' first cells. It leaves
	// out typed lines, unless their entries may be words, as a title's are.
	wordCounts map[int]bool
	// joints has the marks between the valid rows' names and entries, with "" for a
	// space or a cell's edge. It is empty if the entries have no names before them.
	joints map[string]bool
	start  int // the line after the last blank one above the first valid row, or 0
}

func (s *sample) try(shape shape, columns ...int) candidate {
	return s.tryLayout(s.newLayout(shape, columns))
}

func (s *sample) tryLayout(l *layout) candidate {
	cand := candidate{layout: l, entries: make([]string, len(s.body)), alphabet: map[rune]bool{}, wordCounts: map[int]bool{}, joints: map[string]bool{}}
	for i, row := range s.body {
		if cand.valid == 0 && row.Gap {
			cand.start = row.Line
		}
		if name, err := l.take(&row); err == nil || err == errEitherMark {
			if _, rest, _ := strings.Cut(row.Cells[0], name); name != "" {
				cand.joints[grid.Trim(delimiter().FindString(rest))] = true
			} else if !slices.Contains(l.entry, 0) && celltext.Letters(row.Cells[0]) != "" {
				cand.joints[""] = true
			}
			cand.entries[i] = l.game.Current()
			if cand.valid++; l.shape != typedLine || l.game.Players != nil || !digits().MatchString(cand.entries[i]) {
				cand.wordCounts[len(strings.Fields(row.Cells[0]))] = true
			}
			for _, r := range strings.ToLower(cand.entries[i]) {
				cand.alphabet[r] = true
			}
		}
	}
	return cand
}

// agrees reports whether two candidates find the same entries, wherever both find one.
func (cand candidate) agrees(other candidate) bool {
	shared := false
	for i, entry := range cand.entries {
		if entry != "" && other.entries[i] != "" {
			if shared = true; entry != other.entries[i] {
				return false
			}
		}
	}
	return shared
}

// findEntries returns the layout that finds the most entries. With an error, it
// returns the best that there was, which may have no layout.
func (s *sample) findEntries() (candidate, error) {
	if s.options.Columns != "" {
		return s.chosenColumns()
	}
	if s.table.Whole {
		l := s.newLayout(typedLine, []int{0})
		l.order = s.typedOrder()
		return s.tryLayout(l), nil
	}
	candidates, complaint := s.inSeries()
	if len(candidates) == 0 && complaint == nil {
		candidates, complaint = s.inUnnumberedColumns()
	}
	candidates = append(s.inCells(false), candidates...)
	if !slices.ContainsFunc(candidates, func(cand candidate) bool { return cand.valid > 0 }) && complaint == nil && !s.header.has[entryRole] {
		candidates = append(candidates, s.inCells(true)...)
	}
	var best candidate
	for _, cand := range candidates {
		if best.layout == nil || cand.valid > best.valid || cand.valid == best.valid && s.likelihood(cand) > s.likelihood(best) {
			best = cand
		}
	}
	if complaint != nil && 2*best.valid < max(len(s.full), 1) {
		return candidate{}, complaint
	}
	for _, rival := range candidates {
		if rival.layout != best.layout && 2*rival.valid > best.valid && !rival.agrees(best) {
			return best, fmt.Errorf("the entries could be %s or %s; choose with Options.Columns=%s or Options.Columns=%s",
				best.describe(), rival.describe(), spell(best.entry), spell(rival.entry))
		}
	}
	return best, s.checkOrder(best)
}

// likelihood ranks layouts that find as many entries, which matters most when that
// is none: the rows' reasons should be about the likeliest columns.
func (s *sample) likelihood(cand candidate) int {
	first := cand.entry[0]
	switch {
	case s.header.roles[first] == entryRole && cand.shape == joinedCells && s.header.roles[cand.entry[1]] == lastPartRole:
		return 5
	case s.header.roles[first] == entryRole && cand.shape == oneCell:
		return 4
	case cand.shape == numberCells:
		return 3
	case cand.shape == oneCell && s.columns[first].lists > 0:
		return 2
	case cand.shape == oneCell && !s.couldBeNames(first), cand.shape == oneCell && first > 0:
		return 1
	}
	return 0
}

func (s *sample) chosenColumns() (candidate, error) {
	columns, err := s.selectColumns(s.options.Columns)
	switch count := s.game.Columns; {
	case err != nil:
		return candidate{}, fmt.Errorf("Options.Columns: %w", err)
	case len(columns) == 1:
		return s.try(oneCell, columns...), nil
	case len(columns) == count:
		return s.try(numberCells, columns...), nil
	case count > 0 && !slices.ContainsFunc(columns, func(c int) bool { return !s.isNumeric(c) }):
		return candidate{}, fmt.Errorf("Options.Columns lists %d columns, but an entry has %s", len(columns), text.Count(count, "number", "numbers"))
	}
	return s.try(joinedCells, columns...), nil
}

const otherRules = "is it another game's file, or for other rules (RuleChoice.Set, RuleChoice.Settings)? If not, name the entry's columns with Options.Columns"

// inSeries tries the numbered columns. If they hold numbers but cannot be an entry, it says why.
func (s *sample) inSeries() (candidates []candidate, complaint error) {
	count := s.game.Columns
	var all []int
	inOrder := true
	for _, r := range s.header.series[:min(len(s.header.series), mostCandidates)] {
		columns := r.columns()
		switch {
		case count == 0:
			candidates = append(candidates, s.withLastPart(columns)...)
			candidates = append(candidates, s.try(joinedCells, columns...))
		case len(columns) == count && (r.fault() == "" || r.bare && r.ascending()):
			if r.generic() { // "Q3: the 8-point part"
				columns = s.header.inOrder(columns)
			}
			candidates = append(candidates, s.try(numberCells, columns...))
		case s.holdsNumbers(r):
			all, inOrder = append(all, columns...), inOrder && r.ascending()
			if complaint == nil && !s.hasOtherEntries(r) {
				complaint = s.misfit(r)
			}
		default: // "Group 1" to "Group 3", each with several numbers
			if cand := s.try(joinedCells, columns...); cand.valid > 0 {
				candidates = append(candidates, cand)
			}
		}
	}
	// Several series can make one entry.
	if len(candidates) == 0 && len(all) == count && count > 0 && inOrder {
		candidates = append(candidates, s.try(numberCells, slices.Sorted(slices.Values(all))...))
	}
	if len(candidates) > 0 {
		return candidates, nil
	}
	return nil, complaint
}

// misfit says why a series of numbers cannot be an entry.
func (s *sample) misfit(r *series) error {
	columns := r.columns()
	span := s.header.label(columns[0]) + " to " + s.header.label(columns[len(columns)-1])
	if fault := r.fault(); fault != "" {
		return fmt.Errorf("line %d: the header runs from %s but %s; mend it, or name the entry's columns with Options.Columns", s.header.Line, span, fault)
	}
	return fmt.Errorf("the header numbers %d columns, %s, but an entry has %d numbers; %s", len(columns), span, s.game.Columns, otherRules)
}

// mostCandidates bounds each kind of layout that is tried, for very wide tables.
const mostCandidates = 24

// inUnnumberedColumns tries each stretch of numeric columns that is as long as an entry.
func (s *sample) inUnnumberedColumns() (candidates []candidate, complaint error) {
	count := s.game.Columns
	if count < 2 {
		return nil, nil
	}
	pool := s.numericColumns()
	wrongLength := fmt.Errorf("the rows have %d numbers, but an entry has %d; %s", len(pool), count, otherRules)
	switch {
	case len(pool) < 3 && len(pool) < count:
		return nil, nil
	case len(pool) < count:
		return nil, wrongLength
	case pool[0] > 0 && !s.header.exists() && slices.ContainsFunc(s.full, func(r grid.Row) bool { return namedNumber().MatchString(r.Cell(pool[0] - 1)) }):
		return nil, nil // "Ada: 3" is a name and the first number
	}
	for start := 0; start+count <= len(pool) && start < mostCandidates; start++ {
		cand := s.try(numberCells, s.header.inOrder(pool[start:start+count])...)
		if len(pool) == count || s.leavesNoPart(cand, slices.Concat(pool[:start], pool[start+count:])) {
			candidates = append(candidates, cand)
		}
	}
	if len(candidates) == 0 {
		return nil, wrongLength
	}
	return candidates, nil
}

var namedNumber = celltext.Pattern(`^[^:]*[^\d:]: *[\[(]?\d+$`)

// numericColumns returns the columns of numbers, less those that are shown to be ids, totals and the like.
func (s *sample) numericColumns() []int {
	var pool []int
	for column := range s.columns {
		switch r := s.header.roles[column]; {
		case !s.isNumeric(column):
		case r == unknownRole, r == entryRole, r == personRole && s.header.sure[column] == unknownRole:
			pool = append(pool, column)
		}
	}
	count := s.game.Columns
	if len(pool) > count && s.numbersRows(pool[0]) {
		pool = pool[1:]
	}
	if last := len(pool) - 1; last >= count && s.numbersRows(pool[last]) {
		pool = pool[:last]
	}
	if last := len(pool) - 1; last >= count && s.isTotal(pool[last], pool[last-count:last]) {
		pool = pool[:last]
	} else if last >= count && s.isTotal(pool[0], pool[1:count+1]) {
		pool = pool[1:]
	}
	return pool
}

// leavesNoPart reports whether the numbers that a candidate leaves out are surely not
// part of a longer entry, of which a piece could pass for a whole one.
func (s *sample) leavesNoPart(cand candidate, left []int) bool {
	if slices.ContainsFunc(left, func(c int) bool { return 2*s.columns[c].zeros >= s.columns[c].numbers }) {
		return false
	}
	return 2*cand.valid > len(s.full) && (cand.valid > 1 || s.header.exists())
}

// inCells tries each column as the whole entry: either those whose heading allows it, or the rest.
func (s *sample) inCells(againstHeading bool) []candidate {
	var candidates []candidate
	for column := range s.columns {
		r := s.header.roles[column]
		allowed := r == unknownRole || r == entryRole || s.game.Columns > 1 && (r == teamRole || r == linesRole)
		// A bare number is an entry only if the game's are, and no other column is headed as the entry.
		outranked := s.isNumeric(column) && r != entryRole && (s.game.Columns > 1 || s.header.has[entryRole])
		if allowed == againstHeading || outranked || len(candidates) >= 4*mostCandidates {
			continue
		}
		cand := s.try(oneCell, column)
		candidates = append(candidates, cand)
		if s.game.Columns == 0 && cand.valid < len(s.full) && s.isText(column) {
			candidates = append(candidates, s.withLastPart([]int{column})...)
		}
	}
	return candidates
}

// withLastPart tries columns with each number that could end their entry.
func (s *sample) withLastPart(columns []int) []candidate {
	var headed, plain []int
	used := setOf(columns)
	for column := range s.columns {
		switch r := s.header.roles[column]; {
		case used[column]:
		case r == lastPartRole:
			headed = append(headed, column)
		case r != unknownRole || !s.isNumeric(column):
		case column < columns[0] && s.numbersRows(column): // an id
		default:
			plain = append(plain, column)
		}
	}
	if len(headed) == 0 {
		headed = plain
	}
	var candidates []candidate
	for _, column := range headed[:min(len(headed), mostCandidates)] {
		candidates = append(candidates, s.try(joinedCells, append(slices.Clone(columns), column)...))
	}
	return candidates
}

// checkOrder refuses to order columns by the points in their headings when the
// rules give other values, since a column's points are then not its number.
func (s *sample) checkOrder(cand candidate) error {
	if cand.layout == nil || cand.shape != numberCells || slices.IsSorted(cand.entry) || !s.game.OwnValues {
		return nil
	}
	if s.headingSays(cand.entry[0], "point points pt pts value worth") {
		return fmt.Errorf("the headings give points, and the rules have values of their own; list the columns in the order of those values, as with Options.Columns=%s",
			spell(slices.Sorted(slices.Values(cand.entry))))
	}
	return nil
}

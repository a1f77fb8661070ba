package roster

import (
	"fmt"
	"slices"

	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/text"
)

// A trial is a layout, and what it makes of the sampled rows.
type trial struct {
	*layout
	entries []string // canonical, or empty for an invalid row
	valid   int
}

func (s *survey) try(shape shape, columns ...int) trial {
	return s.tryLayout(s.newLayout(shape, columns))
}

func (s *survey) tryLayout(l *layout) trial {
	t := trial{layout: l, entries: make([]string, len(s.body))}
	for i, row := range s.body {
		if _, err := l.take(&row); err == nil || err == errEitherMark {
			t.entries[i] = l.game.current()
			t.valid++
		}
	}
	return t
}

// agrees reports whether two trials find the same entries, wherever both find one.
func (t trial) agrees(other trial) bool {
	shared := false
	for i, entry := range t.entries {
		if entry != "" && other.entries[i] != "" {
			if shared = true; entry != other.entries[i] {
				return false
			}
		}
	}
	return shared
}

func anyValid(trials []trial) bool {
	return slices.ContainsFunc(trials, func(t trial) bool { return t.valid > 0 })
}

// findEntries returns the layout that finds the most entries. With an error, it
// returns the best that there was, which may have no layout.
func (s *survey) findEntries() (trial, error) {
	if s.options.Columns != "" {
		return s.chosenColumns()
	}
	if s.table.Whole {
		l := s.newLayout(typedLine, []int{0})
		l.order = s.typedOrder()
		return s.tryLayout(l), nil
	}
	trials, complaint := s.inSeries()
	if len(trials) == 0 && complaint == nil {
		trials, complaint = s.inUnnumberedColumns()
	}
	trials = append(s.inCells(false), trials...)
	if !anyValid(trials) && complaint == nil && !s.header.has(entryRole) {
		trials = append(trials, s.inCells(true)...)
	}
	var best trial
	for _, t := range trials {
		if best.layout == nil || t.valid > best.valid || t.valid == best.valid && s.promise(t) > s.promise(best) {
			best = t
		}
	}
	if complaint != nil && 2*best.valid < max(len(s.full), 1) {
		return trial{}, complaint
	}
	for _, rival := range trials {
		if rival.layout != best.layout && 2*rival.valid > best.valid && !rival.agrees(best) {
			return best, fmt.Errorf("the entries could be %s or %s; choose with --columns %s or --columns %s",
				best.describe(), rival.describe(), spell(best.entry), spell(rival.entry))
		}
	}
	return best, s.checkOrder(best)
}

// promise ranks layouts that find as many entries, which matters most when that
// is none: the rows' reasons should be about the likeliest columns.
func (s *survey) promise(t trial) int {
	first := t.entry[0]
	switch {
	case s.header.role(first) == entryRole && t.shape == joinedCells && s.header.role(t.entry[1]) == rangeRole:
		return 5
	case s.header.role(first) == entryRole && t.shape == oneCell:
		return 4
	case t.shape == numberCells:
		return 3
	case t.shape == oneCell && s.columns[first].lists > 0:
		return 2
	case t.shape == oneCell && !s.couldBeNames(first), t.shape == oneCell && first > 0:
		return 1
	}
	return 0
}

func (s *survey) chosenColumns() (trial, error) {
	columns, err := s.selectColumns(s.options.Columns)
	switch count := s.game.columns(); {
	case err != nil:
		return trial{}, fmt.Errorf("--columns: %w", err)
	case len(columns) == 1:
		return s.try(oneCell, columns...), nil
	case len(columns) == count:
		return s.try(numberCells, columns...), nil
	case count > 0 && !slices.ContainsFunc(columns, func(c int) bool { return !s.isNumeric(c) }):
		return trial{}, fmt.Errorf("--columns lists %d columns, but an entry has %s", len(columns), text.Count(count, "number", "numbers"))
	}
	return s.try(joinedCells, columns...), nil
}

const otherRules = "is it another game's file, or for other rules (--rules, --set)? If not, name the entry's columns with --columns"

// inSeries tries the numbered columns. If they hold numbers but cannot be an entry, it says why.
func (s *survey) inSeries() (trials []trial, complaint error) {
	count := s.game.columns()
	var all []int
	inOrder := true
	for _, r := range s.header.series[:min(len(s.header.series), mostCandidates)] {
		columns := r.columns()
		switch {
		case count == 0:
			trials = append(trials, s.withLastPart(columns)...)
			trials = append(trials, s.try(joinedCells, columns...))
		case len(columns) == count && r.fault() == "":
			if r.generic() { // "Q3: the 8-point town"
				columns = s.header.inOrder(columns)
			}
			trials = append(trials, s.try(numberCells, columns...))
		case s.holdsNumbers(r):
			all, inOrder = append(all, columns...), inOrder && r.ascending()
			if complaint == nil && !s.hasOtherEntries(r) {
				complaint = s.misfit(r)
			}
		default: // "Line 1" to "Line 3", each with several numbers
			if t := s.try(joinedCells, columns...); t.valid > 0 {
				trials = append(trials, t)
			}
		}
	}
	// Several series can make one entry, as forwards and defenders make a team.
	if len(trials) == 0 && len(all) == count && count > 0 && inOrder {
		trials = append(trials, s.try(numberCells, slices.Sorted(slices.Values(all))...))
	}
	if len(trials) > 0 {
		return trials, nil
	}
	return nil, complaint
}

func (s *survey) misfit(r *series) error {
	columns := r.columns()
	span := s.header.label(columns[0]) + " to " + s.header.label(columns[len(columns)-1])
	if fault := r.fault(); fault != "" {
		return fmt.Errorf("line %d: the header runs from %s but %s; mend it, or name the entry's columns with --columns", s.header.Line, span, fault)
	}
	return fmt.Errorf("the header numbers %d columns, %s, but an entry has %d numbers; %s", len(columns), span, s.game.columns(), otherRules)
}

// mostCandidates bounds each kind of layout that is tried, for very wide tables.
const mostCandidates = 24

// inUnnumberedColumns tries each stretch of numeric columns that is as long as an entry.
func (s *survey) inUnnumberedColumns() (trials []trial, complaint error) {
	count := s.game.columns()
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
		t := s.try(numberCells, s.header.inOrder(pool[start:start+count])...)
		if len(pool) == count || s.leavesNoTown(t, slices.Concat(pool[:start], pool[start+count:])) {
			trials = append(trials, t)
		}
	}
	if len(trials) == 0 {
		return nil, wrongLength
	}
	return trials, nil
}

var namedNumber = pattern(`^[^:]*[^\d:]: *[\[(]?\d+$`)

// numericColumns returns the columns of numbers, less those that are shown to be ids, totals and the like.
func (s *survey) numericColumns() []int {
	var pool []int
	for column := range s.columns {
		switch r := s.header.role(column); {
		case !s.isNumeric(column):
		case r == unknownRole, r == entryRole, r == personRole && !s.header.exact[column]:
			pool = append(pool, column)
		}
	}
	count := s.game.columns()
	if len(pool) > count && s.counts(pool[0]) {
		pool = pool[1:]
	}
	if last := len(pool) - 1; last >= count && s.counts(pool[last]) {
		pool = pool[:last]
	}
	if last := len(pool) - 1; last >= count && s.sums(pool[last], pool[last-count:last]) {
		pool = pool[:last]
	} else if last >= count && s.sums(pool[0], pool[1:count+1]) {
		pool = pool[1:]
	}
	return pool
}

// leavesNoTown reports whether the numbers that a trial leaves out are surely not
// part of a longer entry, of which a piece could pass for a whole one.
func (s *survey) leavesNoTown(t trial, left []int) bool {
	if slices.ContainsFunc(left, func(c int) bool { return 2*s.columns[c].zeros >= s.columns[c].numbers }) {
		return false
	}
	return 2*t.valid > len(s.full) && (t.valid > 1 || s.header.exists())
}

// inCells tries each column as the whole entry: either those whose heading allows it, or the rest.
func (s *survey) inCells(doubted bool) []trial {
	var trials []trial
	for column := range s.columns {
		r := s.header.role(column)
		allowed := r == unknownRole || r == entryRole || s.game.columns() > 1 && (r == teamRole || r == linesRole)
		// A bare number is an entry only if the game's are, and no other column is headed as the entry.
		outranked := s.isNumeric(column) && r != entryRole && (s.game.columns() > 1 || s.header.has(entryRole))
		if allowed == doubted || outranked || len(trials) >= 4*mostCandidates {
			continue
		}
		t := s.try(oneCell, column)
		trials = append(trials, t)
		if s.game.columns() == 0 && t.valid < len(s.full) && s.isText(column) {
			trials = append(trials, s.withLastPart([]int{column})...)
		}
	}
	return trials
}

// withLastPart tries columns with each number that could end their entry, as a range ends a gene.
func (s *survey) withLastPart(columns []int) []trial {
	var headed, plain []int
	used := s.mark(columns)
	for column := range s.columns {
		switch r := s.header.role(column); {
		case used[column]:
		case r == rangeRole:
			headed = append(headed, column)
		case r != unknownRole || !s.isNumeric(column):
		case column < columns[0] && s.counts(column): // an id
		default:
			plain = append(plain, column)
		}
	}
	if len(headed) == 0 {
		headed = plain
	}
	var trials []trial
	for _, column := range headed[:min(len(headed), mostCandidates)] {
		trials = append(trials, s.try(joinedCells, append(slices.Clone(columns), column)...))
	}
	return trials
}

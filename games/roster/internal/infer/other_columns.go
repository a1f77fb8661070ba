package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
)

// otherColumns are the columns that say more about an entrant. Each is -1 if there is none.
type otherColumns struct {
	name                         []int
	id, email, size, lines, team int
	// time has the timestamps, or their dates if clock has their times of day.
	time, clock int
}

// findOtherColumns finds them among the columns that the entry leaves.
func (s *sample) findOtherColumns(l *layout) (otherColumns, error) {
	used := setOf(l.entry)
	first := func(match func(column int) bool) int {
		for column := range s.columns {
			if !used[column] && match(column) {
				return column
			}
		}
		return -1
	}
	sure := func(r role) int { return first(func(c int) bool { return s.header.sure[c] == r }) }
	others := otherColumns{size: sure(sizeRole), lines: sure(linesRole), team: sure(teamRole)}
	others.email = first(func(c int) bool {
		p := s.columns[c]
		return s.header.roles[c] == emailRole && p.addresses > 0 || s.header.roles[c] != commentRole && 2*p.addresses > p.filled
	})
	others.time, others.clock = s.findTimes(first)
	if others.id = first(func(c int) bool {
		return s.header.sure[c] == personIDRole || celltext.Squash(s.header.Cell(c)) == "username"
	}); others.id < 0 && others.email < 0 {
		others.id = first(s.holdsPersonIDs)
	}

	switch chosen := s.options.NameColumn; {
	case strings.EqualFold(chosen, "none"):
	case chosen != "":
		var err error
		if others.name, err = s.selectColumns(chosen); err != nil {
			return others, fmt.Errorf("Options.NameColumn: %w", err)
		}
	default:
		if others.name = s.findNames(first); others.name == nil {
			if id := first(func(c int) bool { return c == others.id || others.id < 0 && celltext.Squash(s.header.Cell(c)) == "id" }); id >= 0 && s.columns[id].addresses == 0 {
				others.name = []int{id}
			}
		}
	}
	if slices.Contains(others.name, others.team) {
		others.team = -1
	}
	return others, nil
}

// holdsPersonIDs reports whether a column headed with "id" tells people apart. A form
// gives that heading to its responses too, which it counts from 1 or gives long codes.
func (s *sample) holdsPersonIDs(column int) bool {
	if !s.headingSays(column, "id") || s.headingSays(column, "response submission entry form row record session message team game round") {
		return false
	}
	seen, byForm := map[string]bool{}, false
	for i := range s.full {
		id := s.full[i].Cell(column)
		if seen[id] {
			return true
		}
		seen[id], byForm = id != "", byForm || len(id) > 14 || len(id) <= 2 && celltext.IsDigits(id)
	}
	return !byForm
}

// findTimes returns the columns that say when a row was sent.
func (s *sample) findTimes(first func(match func(column int) bool) int) (date, clock int) {
	timed := func(c int) bool {
		headed := s.header.roles[c] == timeRole && s.columns[c].filled > 0
		return (headed || 2*(s.columns[c].times+s.columns[c].serials) > len(s.full)) && !s.headingSays(c, "birth born dob taken spent duration")
	}
	ofDay := func(c int) bool {
		i := slices.IndexFunc(s.full, func(r grid.Row) bool { return r.Cell(c) != "" })
		_, ok := celltext.ParseClock(s.full[max(i, 0)].Cell(c))
		return ok
	}
	dated := func(c int) bool { return timed(c) && !ofDay(c) }
	date = first(func(c int) bool {
		return dated(c) && s.header.roles[c] == timeRole && !s.headingSays(c, "start started")
	})
	if date < 0 {
		date = first(dated)
	}
	clock = first(func(c int) bool { return timed(c) && ofDay(c) })
	if date < 0 {
		return clock, -1
	}
	return date, clock
}

// findNames returns the column of names, or those of given and family names.
func (s *sample) findNames(first func(match func(column int) bool) int) []int {
	h := &s.header
	usable := func(c int) bool {
		p := s.columns[c]
		return 2*p.addresses <= p.filled && p.filled > 0
	}
	sure := func(r role) func(int) bool { return func(c int) bool { return h.sure[c] == r && usable(c) } }
	loose := func(r role) func(int) bool {
		return func(c int) bool { return h.roles[c] == r && usable(c) && !s.isNumeric(c) }
	}

	given, family, name := first(sure(givenNameRole)), first(sure(familyNameRole)), first(sure(nameRole))
	switch {
	case given >= 0 && family >= 0 && name < 0:
		return []int{given, family}
	case family >= 0 && name >= 0 && given < 0:
		return []int{name, family}
	}
	// Results name their entrants under "name" or not at all.
	results := h.has[entryRole] && h.has[resultRole]
	for _, match := range []func(int) bool{
		sure(nameRole), sure(personRole), loose(nameRole), loose(personRole), sure(givenNameRole), sure(familyNameRole), sure(teamRole),
		func(c int) bool {
			r := h.roles[c]
			return !results && (r == unknownRole || r == entryRole) && !strings.Contains(h.Cell(c), "?") && s.couldBeNames(c) && !s.holdsEntries(c)
		},
		func(c int) bool { return (h.roles[c] == idRole || h.roles[c] == personIDRole) && s.isText(c) },
		func(c int) bool { return h.sure[c] == nameRole && s.columns[c].filled == 0 && len(s.body) > 50 }, // names may start below the sample
	} {
		if column := first(match); column >= 0 {
			return []int{column}
		}
	}
	return nil
}

// holdsEntries reports whether a column is another copy of the entries, or of a part of them.
func (s *sample) holdsEntries(column int) bool {
	return slices.ContainsFunc(s.header.series, func(r *series) bool { return slices.Contains(r.columns(), column) }) ||
		s.header.exists() && 2*s.try(oneCell, column).valid > len(s.full)
}

// headingSays reports whether a column's heading has one of a list of words.
func (s *sample) headingSays(column int, list string) bool {
	return slices.ContainsFunc(celltext.Words(s.header.Cell(column)), func(word string) bool { return celltext.Among(word, list) })
}

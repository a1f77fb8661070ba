package infer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/text"
)

// A header is a row of headings. The zero value stands for a table without one.
type header struct {
	grid.Row
	roles  map[int]role    // by column
	sure   map[int]role    // likewise, where the whole heading gives the role
	has    [roleCount]bool // whether some whole heading gives a role
	series []*series
}

func (g *Game) newHeader(row grid.Row) header {
	h := header{Row: row, roles: map[int]role{}, sure: map[int]role{}, series: g.findSeries(row.Cells)}
	for column, heading := range row.Cells {
		if r, exact := g.classify(heading); exact {
			h.roles[column], h.sure[column], h.has[r] = r, r, true
		} else if r != unknownRole {
			h.roles[column] = r
		}
	}
	return h
}

func (h *header) exists() bool { return len(h.Cells) > 0 }

// label names a column for a message: by its heading, or else by its number.
func (h *header) label(column int) string {
	if heading := h.Cell(column); heading != "" {
		return text.Quote(heading)
	}
	return "column " + strconv.Itoa(column+1)
}

// worded reports whether the row has a series such as "Part 1", "Part 2", which no row of entries has.
func (h *header) worded() bool {
	return len(h.series) > 0 && !h.series[0].bare && len(h.series[0].members) > 2
}

// counting reports whether the row's numbers count up or down from 0 or 1, as a header's might.
func (h *header) counting() bool {
	if len(h.series) == 0 {
		return false
	}
	s := h.series[0]
	return s.bare && s.complete() && (s.ascending() || s.descending()) && len(s.members) > 2
}

// findHeader returns the header among a table's first rows, and the rows after it.
func findHeader(table grid.Table, rows []grid.Row, game *Game, options Options) (header, []grid.Row, error) {
	chosen := -1
	switch {
	case len(rows) == 0:
	case table.Headed:
		chosen = 0
	case strings.EqualFold(options.Header, "none"):
	case options.Header != "":
		line, err := strconv.Atoi(options.Header)
		if chosen = slices.IndexFunc(rows, func(r grid.Row) bool { return r.Line == line }); err != nil || chosen < 0 {
			return header{}, nil, fmt.Errorf("Options.Header %s is neither none nor the line of one of the first rows", text.Quote(options.Header))
		}
	case !table.Whole:
		chosen = likeliestHeader(rows, game, options)
	case strings.EqualFold(rows[0].Cells[0], "entry"):
		chosen = 0
	default:
		chosen = typedHeader(rows, game)
	}
	if chosen < 0 {
		return header{}, rows, nil
	}
	h := game.newHeader(withUpperHeadings(rows, chosen, game))
	if len(h.series) > 0 || table.Exact {
		return h, rows[chosen+1:], nil
	}
	// A header of two rows has the columns' numbers in one, and words in the other.
	for _, other := range []int{chosen + 1, chosen - 1} {
		if other < 0 || other >= len(rows) {
			continue
		}
		if row, ok := h.numberedBy(rows[other], game); ok {
			last := max(chosen, other)
			row.Line = rows[last].Line
			return game.newHeader(row), rows[last+1:], nil
		}
	}
	return h, rows[chosen+1:], nil
}

// numberedBy returns the header with another row's numbered headings, if that row has nothing else but a label.
func (h *header) numberedBy(row grid.Row, game *Game) (grid.Row, bool) {
	other := game.newHeader(row)
	if len(other.series) == 0 || !other.series[0].complete() {
		return row, false
	}
	columns := other.series[0].columns()
	labelled := row.Filled() == len(columns)+1 && (game.isValues(&row) || game.isColumnWord(row.Cells[0]))
	fits := len(columns) > 2 && (game.Columns == 0 || len(columns) == game.Columns) && slices.Max(columns) < len(h.Cells)
	// The words are one for each number, or one that is merged over them all.
	covered := fits && (h.Filled() > len(columns) || row.Cell(0) == "" && h.Cell(columns[1]) == "")
	if !fits || !labelled && (row.Filled() > len(columns) || !covered) {
		return row, false
	}
	merged := h.Row
	merged.Cells = slices.Clone(h.Cells)
	for _, column := range columns {
		merged.Cells[column] = row.Cells[column]
	}
	return merged, true
}

// withUpperHeadings fills a header's gaps from the row above, where cells that are merged over both keep their text.
func withUpperHeadings(rows []grid.Row, chosen int, game *Game) grid.Row {
	row := rows[chosen]
	if chosen == 0 || row.Gap || rows[chosen-1].Filled() < 2 {
		return row
	}
	row.Cells = slices.Clone(row.Cells)
	for column, upper := range rows[chosen-1].Cells {
		if _, exact := game.classify(upper); exact && row.Cell(column) == "" {
			row.Cells = append(row.Cells, make([]string, max(column+1-len(row.Cells), 0))...)
			row.Cells[column] = upper
		}
	}
	return row
}

// likeliestHeader returns the index of the header in rows, or -1.
func likeliestHeader(rows []grid.Row, game *Game, options Options) int {
	// A few rows of numbers may come above a plain header: the columns' values, or an example.
	const mostAbove = 3
	best, bestScore, seen := -1, 0, 0
	for i := 0; i < len(rows) && seen <= mostAbove; i++ {
		if cells := rows[i].Cells; seen > 0 && len(cells) > game.Columns && !slices.ContainsFunc(cells, func(cell string) bool { return !celltext.IsDigits(cell) }) {
			seen++ // only the first row of numbers can be a header, and a wide one is slow to examine
			continue
		}
		h := game.newHeader(rows[i])
		score := h.score(rows[i+1:], game, options)
		plain := h.worded() || h.has[entryRole] && h.Filled() > 1
		switch {
		case seen == 0 && h.isBare(rows[i+1:], game):
			if score = 2; best >= 0 && 2*rows[best].Filled() <= h.Filled() {
				score = bestScore // the row above only groups these headings
			}
		case holdsEntry(&rows[i], game) && !(h.has[entryRole] && h.has[nameRole]):
			seen++
			continue
		case seen > 0 && (!plain || best >= 0 && score <= bestScore):
			continue
		}
		if score > 0 && score >= bestScore && (h.isAsWideAs(rows[i+1:], game) || slices.Contains(slices.Collect(maps.Values(h.roles)), entryRole)) {
			best, bestScore = i, score
		}
	}
	return best
}

// score weighs the evidence that a row is a header. It is 0 if there is too little.
func (h *header) score(below []grid.Row, game *Game, options Options) int {
	score, numbers, words := 0, 0, map[string]bool{}
	named := append(strings.Split(options.Columns, ","), options.Columns, options.NameColumn)
	for column, heading := range h.Cells {
		switch {
		case heading == "":
		case celltext.IsNumber(heading) || celltext.IsTimestamp(heading):
			numbers++
		case h.sure[column] != unknownRole, slices.ContainsFunc(named, func(n string) bool { return strings.EqualFold(grid.Trim(n), heading) }):
			score += 2
		case h.roles[column] == entryRole && len(digits().FindAllString(heading, 3)) == 2, countdown(heading, game.Columns) != nil:
			score += 2
		case h.roles[column] != unknownRole:
			score++
		case h.isWordOver(column, below, celltext.IsTimestamp), h.isWordOver(column, below, celltext.HasAddress):
			score += 2
		}
		if 2*len(celltext.Letters(heading)) > len(celltext.Squash(heading)) || celltext.Letters(heading) != "" && heading[0] > '9' {
			words[heading] = true
		}
	}
	switch {
	case len(h.series) > 0 && !h.series[0].bare && (h.series[0].stem != "" || h.series[0].complete()):
		return score + 2*len(h.series[0].members)
	case numbers > 0:
		return 0
	case game.Columns > 1 && len(words) >= game.Columns:
		return score + 2 // a word for each of an entry's numbers, in any language
	case score < 2:
		return 0
	}
	return score
}

// isWordOver reports whether a column has a word in this row, and in most of the next rows something of another kind.
func (h *header) isWordOver(column int, below []grid.Row, is func(cell string) bool) bool {
	matches, filled := 0, 0
	for _, row := range below[:min(len(below), 5)] {
		if cell := row.Cell(column); cell != "" {
			if filled++; is(cell) {
				matches++
			}
		}
	}
	return matches > 0 && 2*matches >= filled && !celltext.IsDigits(h.Cells[column][:1]) && celltext.Letters(h.Cells[column]) != ""
}

// isBare reports whether the row is a header that numbers its columns with no word, as
// "name,1,2,3" and "1,2,3,total" do. Numbers that only rise, as values may, need a known heading.
func (h *header) isBare(below []grid.Row, game *Game) bool {
	if len(h.series) == 0 || !h.series[0].bare || len(below) == 0 {
		return false
	}
	r := h.series[0]
	numbered, others := setOf(r.columns()), 0
	rising := len(r.members) > 2 && r.ascending()
	for column, heading := range h.Cells {
		if numbered[column] || heading == "" {
			continue
		}
		others++
		overData := len(r.members) > 2 && h.isWordOver(column, below, func(cell string) bool { return celltext.IsNumber(cell) || celltext.IsTimestamp(cell) })
		labels := h.sure[column] != unknownRole || game.isColumnWord(heading) || celltext.Among(celltext.Squash(heading), "value values worth") ||
			h.counting() && h.roles[column] == totalRole
		if r.complete() && (labels || overData) || rising && (h.sure[column] == nameRole || overData && h.roles[column] != unknownRole) {
			return true
		}
	}
	if !h.counting() || others > 0 {
		// With no game, the one label may be any game's word for a column.
		return h.counting() && others == 1 && game.Current == nil && len(below[0].Cells) <= len(h.Cells)
	}
	emptyCorner := h.Cells[0] == "" && below[0].Cell(0) != ""
	return emptyCorner || game.Parse(strings.Join(h.Cells[slices.Min(r.columns()):], ",")) != nil
}

// isAsWideAs reports whether the row is about as wide as the entries below it, as a title or a note is not.
func (h *header) isAsWideAs(below []grid.Row, game *Game) bool {
	for i := range below[:min(len(below), 20)] {
		if holdsEntry(&below[i], game) {
			return 2*h.Filled() > below[i].Filled()
		}
	}
	return len(below) == 0 || 2*h.Filled() > below[len(below)/2].Filled()
}

// holdsEntry reports whether a row has an entry in it somewhere, or nearly one, or enough numbers for one.
func holdsEntry(row *grid.Row, game *Game) bool {
	numbers := 0
	for column, cell := range row.Cells {
		switch {
		case cell == "":
		case celltext.IsNumber(cell) && game.Columns != 1:
			numbers++
		case game.Parse(cell) == nil || game.isNearlyEntry(cell):
			if _, heading := game.classify(cell); !heading {
				return true
			}
		case game.Columns == 0 && celltext.IsNumber(row.Cell(column+1)) && game.Parse(cell+","+row.Cells[column+1]) == nil:
			return true
		}
	}
	return numbers > max(game.Columns/2, 1)
}

package infer

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
)

// This file tells filler, such as titles and totals, from attempts at an entry.
// In doubt it says an attempt, since those are reported one by one.

var setting = celltext.Pattern(`\pL=\w`)

// isNearlyEntry reports whether a text is surely meant as an entry. It is a slip
// for a built-in player, or most of an entry's numbers, or a long code in a few letters.
func (g *Game) isNearlyEntry(entry string) bool {
	entry = strings.ToLower(entry[:min(len(entry), 200+8*g.Columns)])
	typed, _, _ := strings.Cut(strings.Trim(entry, `"`), ":")
	for _, player := range g.Players {
		if player, _, _ = strings.Cut(player, ":"); 4*levenshtein.ComputeDistance(typed, player) <= len(player) {
			return true
		}
	}
	letters := []rune(celltext.Letters(entry))
	if g.Columns > 1 {
		numbers := len(digits().FindAllString(entry, g.Columns))
		return 4*numbers >= 3*g.Columns && 2*len(letters) <= numbers && !celltext.IsTimestamp(entry)
	}
	const leastLetters, mostKinds = 15, 7 // which no prose fits
	slices.Sort(letters)
	return len(letters) >= leastLetters && len(slices.Compact(letters)) <= mostKinds || g.Players != nil && setting().MatchString(entry)
}

// hasNearlyEntry reports whether a row has such a text where its entry should be, however it is named.
func (cand candidate) hasNearlyEntry(row *grid.Row) bool {
	cells := make([]string, len(cand.entry))
	for i, column := range cand.entry {
		cells[i] = row.Cell(column)
	}
	entry := strings.Join(cells, " ")
	if cand.shape == typedLine || row.Filled() == 1 {
		_, entry = cand.guessParts(typedText(row))
	}
	entry = grid.Trim(entry)
	return cand.game.isNearlyEntry(entry) || cand.game.isNearlyEntry(entry[strings.LastIndexAny(entry, " \t,;")+1:])
}

// resembles reports whether an invalid row looks like an attempt at an entry:
// it nearly has one, or has the shape or the spelling of the rows that do.
func (cand candidate) resembles(row *grid.Row) bool {
	if cand.hasNearlyEntry(row) {
		return true
	}
	if _, heading := cand.game.classify(row.Cells[0]); isDetail(row) || heading && len(row.Cells) == 1 {
		return false
	}
	if line := row.Cells[0]; cand.shape == typedLine {
		name, entry := cand.guessParts(line)
		_, heading := cand.game.classify(name)
		labelled := name != "" && entry != "" && strings.HasPrefix(line, name+":") && len(celltext.Words(name)) <= 3
		shaped := cand.wordCounts[len(strings.Fields(line))] && !strings.ContainsAny(line[len(line)-1:], ":,.!")
		last := entry[strings.LastIndex(entry, " ")+1:]
		spelled := cand.spelledLikeEntry(entry) || cand.game.Players == nil && len(celltext.Letters(last)) > 3 && cand.spelledLikeEntry(last)
		return (labelled && !heading || shaped) && !row.Hashed || spelled
	}
	numbers, filled := 0, 0
	for _, cell := range row.Cells {
		if celltext.IsNumber(cell) {
			numbers++
		}
	}
	for _, column := range cand.entry {
		if cell := row.Cell(column); cand.spelledLikeEntry(cell) && !celltext.IsNumber(cell) {
			return true
		} else if cell != "" {
			filled++
		}
	}
	return numbers > 1 || row.Filled() > 1 && (2*filled >= len(cand.entry) || filled > 0 && cand.wordCounts[len(strings.Fields(row.Cells[0]))])
}

var (
	// titleWords are what titles and greetings have, and names do not. Those on the second line may be part of a longer word.
	titleWords = celltext.Pattern(`(?i)\b(20\d\d|hi|hello|hey|dear|cup|pool|open|round|week|class|group|final|season|game|list|field|contest|challenge|league|liga|copa|coupe)\b|` +
		`results|entries|standings|tourn|torneo|turnier|competition|championship|runde\b|pokal\b|турнир|大会|比赛|대회`)
	// oneNumber matches "Round 2" or "March 2026", which is far from a list of numbers.
	oneNumber = celltext.Pattern(`^[\pL ]+ \d+:?$`)
)

// isTitle reports whether an invalid row above the first entry is a title or a note. Unless a
// blank line, its punctuation or its words show that, it is not one if it could be somebody's row.
func (cand candidate) isTitle(row *grid.Row) bool {
	const mostWords, mostInName = 6, 3 // more would make invalid rows of more titles
	line := typedText(row)
	if cand.resembles(row) {
		return cand.game.Columns > 1 && oneNumber().MatchString(line) && titleWords().MatchString(line)
	}
	name := line
	for joint := range cand.joints {
		if joint != "" {
			name, _, _ = strings.Cut(name, joint)
		}
	}
	words := strings.Fields(line)
	if role, _ := cand.game.classify(name); role != unknownRole || row.Line < cand.start || len(words) == 0 || len(words) > mostWords || isDetail(row) ||
		strings.ContainsAny(line[len(line)-1:], ",.!?") || titleWords().MatchString(name) || slices.Contains(celltext.Words(name), cand.game.Name) {
		return true
	}
	numbered := digits().MatchString(line)
	lower := func(word string) bool { return unicode.IsLower([]rune(word)[0]) }
	nameAlone := len(cand.joints) > 0 && !numbered && (len(words) == 1 || len(words) <= mostInName && !slices.ContainsFunc(words, lower))
	// Where only spaces part a name from an entry that is no list of numbers, any few words could be both.
	unmarked := cand.shape == typedLine && cand.game.Columns == 0 && (len(cand.joints) == 0 || cand.joints[""]) && (numbered || cand.game.Players != nil)
	return name == line && !nameAlone && !unmarked
}

// spelledLikeEntry reports whether most of a text's letters and digits are those that entries have.
func (cand candidate) spelledLikeEntry(text string) bool {
	known, all := 0, 0
	for _, r := range strings.ToLower(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			if all++; r >= '0' && r <= '9' || cand.alphabet[r] {
				known++
			}
		}
	}
	return all > 0 && 4*known >= 3*all && !celltext.IsTimestamp(text)
}

// label returns the words of a row's first cell that is not empty, up to any colon.
func label(row *grid.Row) []string {
	first := row.Cells[slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" })]
	first, _, _ = strings.Cut(first[:min(len(first), 200)], ":")
	return celltext.Words(first)
}

var telephone = celltext.Pattern(`^\+\d{1,3}([ ()-]+\d{2,}){1,5}$`)

// isDetail reports whether a row is one that mail or an export adds, such as "Subject: entries".
func isDetail(row *grid.Row) bool {
	if strings.HasPrefix(row.Cells[0], "+") && telephone().MatchString(row.Cells[0]) {
		return true
	}
	list := label(row)
	return len(list) > 0 && row.Filled() <= 3 &&
		celltext.Among(list[0], "from to cc subject date sent tel phone mobile exported generated created printed downloaded updated source page report")
}

// isValues reports whether a row gives what each column is worth, and is not an entry by Max Points.
func (g *Game) isValues(row *grid.Row) bool {
	list := label(row)
	return len(list) > 0 && len(list) <= 2 && celltext.Among(list[len(list)-1], "points value values worth weight weights") &&
		slices.ContainsFunc(g.findSeries(row.Cells), func(s *series) bool {
			return s.bare && len(s.members) > 2 && (len(list) == 1 || s.complete() || g.isColumnWord(list[0]) || list[0] == "point")
		})
}

// isRule reports whether a row is only a line across the page, or a code fence.
func isRule(row *grid.Row) bool {
	all := strings.Join(row.Cells, "")
	return len(all) >= 3 && strings.Trim(all, "-=_+*|:~ ") == "" || strings.HasPrefix(all, "```") || all == "--"
}

// isUnits reports whether a row has no name, and only dashes or one word under every heading of the entry.
func (cand candidate) isUnits(row *grid.Row) bool {
	unit := row.Cell(cand.entry[0])
	first, _ := utf8.DecodeRuneInString(row.Cell(0))
	named := row.Cell(0) != unit && unicode.IsLetter(first) && !unicode.IsLower(first) && !celltext.Among(celltext.Squash(row.Cell(0)), "unit units name text")
	return celltext.Squash(strings.Join(row.Cells, "")) == "" && row.Cell(0) == "" ||
		cand.shape == numberCells && !named && celltext.Letters(unit) != "" && !strings.HasPrefix(unit, "#") && len(unit) > 1 &&
			!slices.ContainsFunc(cand.entry, func(c int) bool { return row.Cell(c) != unit })
}

// isRemark reports whether a row that starts with # is a comment, and not an entry by "#1 fan".
func isRemark(row *grid.Row) bool {
	if !row.Hashed {
		return false
	}
	rest := strings.TrimLeft(row.Cells[0], "#/")
	return rest == "" || rest[0] == ' '
}

// isFooter reports whether an invalid row would be filler, were no entry to follow it.
func (cand candidate) isFooter(row *grid.Row, apart bool) bool {
	if summary := cand.game.isSummary(row); summary && cand.shape == numberCells || cand.isUnused(row) || (summary || isDetail(row)) && !cand.hasNearlyEntry(row) {
		return true
	}
	prose := cand.shape != typedLine && row.Filled() == 1 && len(celltext.Words(strings.Join(row.Cells, " "))) > 3 && cand.header.Filled() > 1
	return (apart && (row.Filled() == 1 || !cand.header.exists()) || prose) && !cand.resembles(row)
}

// isUnused reports whether a row is a template's, which nobody has filled in: it has only its number and its formulas' zeros.
func (cand candidate) isUnused(row *grid.Row) bool {
	for column, cell := range row.Cells {
		role := cand.header.roles[column]
		if cell != "" && (!celltext.IsNumber(cell) || role != idRole && role != totalRole) {
			return false
		}
	}
	return true
}

// isSummary reports whether a row is labelled as a total or an average.
func (g *Game) isSummary(row *grid.Row) bool {
	list := label(row)
	if len(list) > 1 && celltext.Among(list[0], "grand column") {
		list = list[1:]
	}
	if len(list) > 1 && !celltext.IsDigits(list[1]) && !celltext.Among(list[1], "per of by entries") && !slices.Contains(g.Headings.Entry, list[1]) {
		return false
	}
	return len(list) > 0 && celltext.Among(list[0], "total totals sum subtotal average averages avg mean median count minimum maximum "+
		"summe gesamt mittelwert durchschnitt somme moyenne suma promedio totale totaal 合計 合计 总计 平均 итого")
}

// Summarises reports whether an entry's numbers are the means or medians of those before it.
func Summarises(entry string, before []string) bool {
	rows := make([]grid.Row, len(before))
	for i := range rows {
		rows[i].Cells = strings.Split(before[i], ",")
	}
	n := len(rows)
	means, medians := n > 1, n > 1
	for c, cell := range strings.Split(entry, ",") {
		x, ok := celltext.Number(cell)
		if !ok || !means && !medians {
			return false
		}
		column, sum := make([]float64, n), 0.0
		for i := range rows {
			column[i], _ = celltext.Number(rows[i].Cell(c))
			sum += column[i]
		}
		slices.Sort(column)
		// A sheet may show them rounded to whole numbers.
		means = means && math.Abs(x-sum/float64(n)) <= 0.5
		medians = medians && math.Abs(x-float64((column[(n-1)/2]+column[n/2])/2)) <= 0.5
	}
	return means || medians
}

// isExportTag reports whether a cell is one of those that Qualtrics puts under its header.
func isExportTag(cell string) bool { return strings.HasPrefix(cell, `{"ImportId"`) }

// NamedLikeSummary reports whether a valid row with this name could be a row of averages.
func (p Plan) NamedLikeSummary(name string) bool {
	return name != "" && p.candidate.shape == numberCells && p.game.isSummary(&grid.Row{Cells: []string{name}})
}

package roster

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/contender/contender/games/roster/internal/grid"
)

// A sieve tells filler, such as titles and totals, from attempts at an entry.
// In doubt it says an attempt, since those are reported one by one.
type sieve struct {
	layout *layout
	// alphabet has the letters and digits of the sample's valid entries.
	alphabet string
}

func newSieve(t trial) sieve {
	var alphabet []rune
	for _, entry := range t.entries {
		for _, r := range strings.ToLower(entry) {
			if !slices.Contains(alphabet, r) {
				alphabet = append(alphabet, r)
			}
		}
	}
	return sieve{t.layout, string(alphabet) + "0123456789"}
}

// resembles reports whether an invalid row looks like an attempt at an entry.
func (s sieve) resembles(row *grid.Row) bool {
	if _, heading := classify(row.Cells[0]); isDetail(row) || heading && len(row.Cells) == 1 {
		return false
	}
	if s.layout.shape == typedLine {
		name, entry := s.layout.guessParts(row.Cells[0])
		_, heading := classify(name)
		labelled := name != "" && entry != "" && strings.HasPrefix(row.Cells[0], name+":") && len(words(name)) <= 3
		return labelled && !heading && !row.Hashed || s.spelledLikeEntry(entry)
	}
	numbers := 0
	for _, cell := range row.Cells {
		if isNumber(cell) {
			numbers++
		}
	}
	return numbers > 1 || slices.ContainsFunc(s.layout.entry, func(c int) bool { return s.spelledLikeEntry(row.Cell(c)) && !isNumber(row.Cell(c)) })
}

// spelledLikeEntry reports whether most of a text's letters and digits are those that entries have.
func (s sieve) spelledLikeEntry(text string) bool {
	known, all := 0, 0
	for _, r := range strings.ToLower(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			if all++; strings.ContainsRune(s.alphabet, r) {
				known++
			}
		}
	}
	return all > 0 && 4*known >= 3*all && !isTimestamp(text)
}

// label returns the words of a row's first cell that is not empty, up to any colon.
func label(row *grid.Row) []string {
	first := row.Cells[slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" })]
	first, _, _ = strings.Cut(first[:min(len(first), 200)], ":")
	return words(first)
}

var telephone = pattern(`^\+\d{1,3}([ ()-]+\d{2,}){1,5}$`)

// isDetail reports whether a row is one that mail or an export adds, such as "Subject: entries".
func isDetail(row *grid.Row) bool {
	if strings.HasPrefix(row.Cells[0], "+") && telephone().MatchString(row.Cells[0]) {
		return true
	}
	list := label(row)
	return len(list) > 0 && row.Filled() <= 3 &&
		among(list[0], "from to cc subject date sent tel phone mobile exported generated created printed downloaded updated source page report")
}

// isValues reports whether a row gives what each town is worth.
func isValues(row *grid.Row) bool {
	list := label(row)
	return len(list) > 0 && len(list) <= 2 && among(list[len(list)-1], "points value values worth weight weights") &&
		slices.ContainsFunc(findSeries(row.Cells), func(s *series) bool { return s.bare && len(s.members) > 2 })
}

// isRule reports whether a row is only a line across the page, or a code fence.
func isRule(row *grid.Row) bool {
	all := strings.Join(row.Cells, "")
	return len(all) >= 3 && strings.Trim(all, "-=_+*|:~ ") == "" || strings.HasPrefix(all, "```") || all == "--"
}

// isUnits reports whether a row has one word under every heading of the entry.
func (s sieve) isUnits(row *grid.Row) bool {
	unit := row.Cell(s.layout.entry[0])
	return s.layout.shape == numberCells && letters(unit) != "" && !strings.HasPrefix(unit, "#") && len(unit) > 1 &&
		!slices.ContainsFunc(s.layout.entry, func(c int) bool { return row.Cell(c) != unit })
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
func (s sieve) isFooter(row *grid.Row, apart bool) bool {
	if isSummary(row) || isDetail(row) || s.isUnused(row) {
		return true
	}
	prose := s.layout.shape != typedLine && row.Filled() == 1 && len(words(strings.Join(row.Cells, " "))) > 3 && s.layout.header.Filled() > 1
	return (apart && (row.Filled() == 1 || !s.layout.header.exists()) || prose) && !s.resembles(row)
}

// isUnused reports whether a row is a template's, which nobody has filled in: it has only its number and its formulas' zeros.
func (s sieve) isUnused(row *grid.Row) bool {
	for column, cell := range row.Cells {
		role := s.layout.header.role(column)
		if cell != "" && (!isNumber(cell) || role != idRole && role != totalRole) {
			return false
		}
	}
	return true
}

// isSummary reports whether a row is labelled as a total or an average.
func isSummary(row *grid.Row) bool {
	list := label(row)
	if len(list) > 1 && among(list[0], "grand column") {
		list = list[1:]
	}
	if len(list) > 1 && !isDigits(list[1]) && !among(list[1], "per of by soldiers troops entries") {
		return false
	}
	return len(list) > 0 && among(list[0], "total totals sum subtotal average averages avg mean median count minimum maximum "+
		"summe gesamt mittelwert durchschnitt somme moyenne suma promedio totale totaal 合計 合计 总计 平均 итого")
}

// summarises reports whether an entry's numbers are the means or medians of those before it.
func summarises(entry string, before []string) bool {
	if len(before) < 2 {
		return false
	}
	numbers := strings.Split(entry, ",")
	columns := make([][]float64, len(numbers))
	for _, other := range before {
		for i, cell := range strings.SplitN(other, ",", len(numbers)) {
			x, _ := numberIn(cell)
			columns[i] = append(columns[i], x)
		}
	}
	means, medians := true, true
	for i, column := range columns {
		x, ok := numberIn(numbers[i])
		if !ok || len(column) == 0 {
			return false
		}
		sum := 0.0
		for _, y := range column {
			sum += y
		}
		slices.Sort(column)
		n := len(column)
		// A sheet may show them rounded to whole numbers.
		means = means && math.Abs(x-sum/float64(n)) <= 0.5
		medians = medians && math.Abs(x-float64((column[(n-1)/2]+column[n/2])/2)) <= 0.5
	}
	return means || medians
}

// isExportTag reports whether a cell is one of those that Qualtrics puts under its header.
func isExportTag(cell string) bool { return strings.HasPrefix(cell, `{"ImportId"`) }

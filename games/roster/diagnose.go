package roster

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/contender/contender/internal/text"
)

var errNoRows = errors.New("there are no entries in it, only a header or notes")

// hopeless is how many rows may be invalid, with none valid, before the rest go unread.
const hopeless = 20_000

// checkRejected fails a file that has too many invalid rows to be what the user meant.
func (r *reader[E]) checkRejected() error {
	invalid := len(r.Rejected)
	rows := invalid + len(r.Entrants)
	switch {
	case rows == 0:
		return errNoRows
	case 10*invalid > 9*rows:
		verdict := fmt.Sprintf("%d of its %d rows are not valid %s entries", invalid, rows, r.game.info.Name)
		if invalid == rows {
			verdict = fmt.Sprintf("no valid %s entry in %s", r.game.info.Name, text.Count(rows, "row", "rows"))
		}
		if invalid == rows && rows == hopeless {
			verdict = fmt.Sprintf("no valid %s entry in the first %d rows", r.game.info.Name, rows)
		}
		example := commonest(r.Rejected)
		return fmt.Errorf("%s, read %s (line %d: %s); %s", verdict, r.layout.describe(), example.Line, example.Reason, r.likelyCause())
	case invalid > 0 && r.file.options.Strict:
		return fmt.Errorf("line %d: %s (%s; without --strict they are skipped)",
			r.Rejected[0].Line, r.Rejected[0].Reason, text.Count(invalid, "invalid row", "invalid rows"))
	}
	return nil
}

// commonest returns the first rejection with the commonest reason, taking reasons that differ only in numbers as one.
func commonest(rejected []Rejection) Rejection {
	counts, firsts := map[string]int{}, map[string]Rejection{}
	best := ""
	for _, r := range rejected[:min(len(rejected), 1000)] {
		kind := digits().ReplaceAllString(r.Reason, "")
		if counts[kind]++; counts[kind] == 1 {
			firsts[kind] = r
		}
		if counts[kind] > counts[best] {
			best = kind
		}
	}
	return firsts[best]
}

func (r *reader[E]) likelyCause() string {
	if total, ok := r.plan.sharedTotal(r.layout); ok {
		return "most rows add up to " + total + ", so the file is probably for other rules: see --rules and --set"
	}
	return otherRules
}

// sharedTotal returns what most rows of numbers add up to, if they agree.
func (s *survey) sharedTotal(l *layout) (string, bool) {
	if l.shape != numberCells {
		return "", false
	}
	counts := map[string]int{}
	for i := range s.full {
		sum := 0.0
		for _, column := range l.entry {
			x, _ := numberIn(s.full[i].Cell(column))
			sum += x
		}
		total := strconv.FormatFloat(sum, 'g', 12, 64)
		if counts[total]++; 2*counts[total] > len(s.full) {
			return total, sum > 0
		}
	}
	return "", false
}

package roster

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/contender/contender/games/roster/internal/infer"
	"github.com/contender/contender/internal/text"
)

// checkRejected fails a file that has too many invalid rows to be what the user meant.
func (r *reader[E]) checkRejected() error {
	invalid := len(r.Rejected)
	rows := invalid + len(r.Entrants)
	switch {
	case rows == 0:
		return infer.ErrNoRows
	case 10*invalid > 9*rows:
		verdict := fmt.Sprintf("%d of its %d rows are not valid %s entries", invalid, rows, r.game.Info.Name)
		if invalid == rows {
			verdict = fmt.Sprintf("no valid %s entry in %s", r.game.Info.Name, text.Count(rows, "row", "rows"))
		}
		if invalid == rows && rows == infer.Hopeless {
			verdict = fmt.Sprintf("no valid %s entry in the first %d rows", r.game.Info.Name, rows)
		}
		example := commonest(r.Rejected)
		return tooFewValid{fmt.Errorf("%s, read %s (line %d: %s); %s", verdict, r.plan.Where(), example.Line, example.Reason, r.plan.LikelyCause())}
	case invalid > 0 && r.file.options.Strict:
		return tooFewValid{fmt.Errorf("line %d: %s (%s; without Options.Strict they are skipped)",
			r.Rejected[0].Line, r.Rejected[0].Reason, text.Count(invalid, "invalid row", "invalid rows"))}
	}
	return nil
}

// commonest returns the first rejection with the commonest reason, taking reasons that differ only in numbers as one.
func commonest(rejected []Rejection) Rejection {
	counts, firsts := map[string]int{}, map[string]Rejection{}
	best := ""
	for _, r := range rejected[:min(len(rejected), 1000)] {
		kind := strings.Join(strings.FieldsFunc(r.Reason, unicode.IsDigit), "")
		if counts[kind]++; counts[kind] == 1 {
			firsts[kind] = r
		}
		if counts[kind] > counts[best] {
			best = kind
		}
	}
	return firsts[best]
}

package roster

import (
	"slices"
	"strings"
	"unicode"

	"github.com/contender/contender/internal/text"
)

// hideEntries takes out of the names and reasons whatever may be from an entry.
func (r *reader[E]) hideEntries() {
	for i, e := range r.Entrants {
		// A person may be called what a built-in player is, and play something else.
		if named, err := r.game.Parse(e.Name); isNumbers(e.Name) || err == nil && r.game.Format(named) == r.game.Format(e.Entry) {
			r.Entrants[i].Name = ""
		}
	}
	for i := range r.Rejected {
		row := &r.Rejected[i]
		row.Reason = text.Withhold(row.Reason, func(quotation string) bool { return !slices.Contains(r.plan.Headings(), quotation) })
		if r.isLikeEntry(row.Name) {
			row.Name = ""
		}
	}
}

// isLikeEntry reports whether some words are an entry, or nearly. In a game that takes any words, none stand out.
func (r *reader[E]) isLikeEntry(words string) bool {
	parses := func(words string) bool {
		_, err := r.game.Parse(words)
		return err == nil
	}
	return isNumbers(words) || parses(words) && !parses("Anyone's name")
}

// isNumbers reports whether some words hold more numbers than a name or a date would.
func isNumbers(words string) bool {
	return len(strings.FieldsFunc(words, func(r rune) bool { return !unicode.IsDigit(r) })) > 3
}

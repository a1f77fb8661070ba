package roster

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/contender/contender/games/roster/internal/grid"
)

// captions follow a file in which each name is on a line of its own, above its entry.
type captions struct {
	// labelled is set if those lines are such as "From: Ada", with any prose between them and the entries.
	labelled bool
	waiting  string // the name that has no entry yet
	line     int    // where it is, or 0 if there is none
}

// findCaptions returns nil unless most of the sampled entries are under a name and have none beside them.
func (p plan) findCaptions(s sieve) *captions {
	if p.header.exists() || p.table.Exact {
		return nil
	}
	var labelled, bare int
	var afterLabel, afterName bool
	for i, row := range p.body {
		if p.trial.entries[i] == "" {
			role, _ := splitLabel(&row)
			afterLabel, afterName = afterLabel || role == nameRole, s.couldBeName(&row)
			continue
		}
		if name, _ := s.layout.take(&row); isAnonymous(name) && afterLabel {
			labelled++
		} else if isAnonymous(name) && afterName {
			bare++
		}
		afterLabel, afterName = false, false
	}
	if most := max(labelled, bare); most < 2 || 4*most < 3*p.trial.valid {
		return nil
	}
	return &captions{labelled: labelled >= bare}
}

// isAnonymous reports whether what is typed before an entry is nothing, or a label such as "My entry".
func isAnonymous(name string) bool {
	role, _ := classify(name)
	return name == "" || role == entryRole && !strings.ContainsAny(name, "0123456789")
}

// typedText returns a row as a line, without any marks of quoted mail.
func typedText(row *grid.Row) string {
	return bullet().ReplaceAllString(strings.Join(row.Cells, ", "), "")
}

// quotedOn matches the time in "On 5 May at 10:00, Ada wrote:".
var quotedOn = pattern(`^On .*\d:\d\d(.?[AaPp][Mm]\b)?,? *`)

// splitLabel returns the role and the value of a row such as "Name: Ada". A mail's sender is a name.
func splitLabel(row *grid.Row) (role, string) {
	line := typedText(row)
	if strings.HasSuffix(line, " wrote:") {
		return nameRole, quotedOn().ReplaceAllString(strings.TrimSuffix(line, " wrote:"), "")
	}
	label, value, found := strings.Cut(line, ":")
	r, exact := classify(label)
	switch {
	case !found || grid.Trim(value) == "":
		return unknownRole, ""
	case among(squash(label), "from von de da van"), exact && r == personRole:
		r = nameRole
	case !exact:
		r = unknownRole
	}
	return r, grid.Trim(value)
}

// couldBeName reports whether an invalid row is a few short words, and no comment or attempt at an entry.
func (s sieve) couldBeName(row *grid.Row) bool {
	const mostWords, longestWord = 5, 18
	name, _ := splitAddress(strings.TrimSuffix(typedText(row), ":"))
	list := words(name)
	long := func(word string) bool { return utf8.RuneCountInString(word) > longestWord }
	if len(list) > mostWords || slices.ContainsFunc(list, long) || strings.Contains(name, ":") {
		return false
	}
	return !isRemark(row) && !isRule(row) && !s.isAttempt(row)
}

// isAttempt reports whether an invalid row of a captioned file is meant as an entry.
func (s sieve) isAttempt(row *grid.Row) bool {
	if role, _ := splitLabel(row); role != unknownRole {
		return role == entryRole
	}
	// A name as short as "Mel" can be spelled like an entry.
	line := typedText(row)
	return !isDetail(row) && s.spelledLikeEntry(line) && (len(line) > 10 || letters(line) == "")
}

// name returns the name of an entry's row: what was typed beside it, or else above it. The receiver may be nil.
func (c *captions) name(typed string) string {
	if c == nil {
		return typed
	}
	above := c.waiting
	if c.waiting, c.line = "", 0; isAnonymous(typed) {
		return above
	}
	if c.labelled { // a line such as "Here is mine: …"
		return cmp.Or(above, typed)
	}
	return typed
}

// readCaption takes in an invalid row that is a name or, in mail, prose. It returns false for any other.
func (r *reader[E]) readCaption(row *grid.Row) bool {
	c := r.captions
	if c == nil || r.sieve.isAttempt(row) {
		return false
	}
	switch role, value := splitLabel(row); {
	case c.labelled && role == nameRole:
		r.dropCaption(true)
		c.waiting, c.line = value, row.Line
	case c.labelled && role == emailRole && c.line > 0 && holdsAddress(value):
		c.waiting += " " + value
	case c.labelled, isRule(row):
		r.skip(row)
	default:
		r.dropCaption(!r.atStart())
		if !r.sieve.couldBeName(row) {
			return false
		}
		c.waiting, c.line = strings.TrimSuffix(typedText(row), ":"), row.Line
	}
	return true
}

// dropCaption gives up on the waiting name. It is rejected if it surely is one, and otherwise passed over.
func (r *reader[E]) dropCaption(sure bool) {
	c := r.captions
	switch {
	case c.line == 0:
	case sure:
		r.Rejected, r.footer = append(r.Rejected, Rejection{c.line, "no entry follows this name"}), 0
	default:
		r.skipped = append(r.skipped, c.line)
	}
	c.waiting, c.line = "", 0
}

func (r *reader[E]) endCaptions() {
	if r.captions != nil {
		r.dropCaption(r.captions.labelled)
	}
}

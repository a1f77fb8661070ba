package infer

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/contender/contender/games/roster/internal/celltext"
	"github.com/contender/contender/games/roster/internal/grid"
)

// namesAbove follows a file in which each name is on a line of its own, above its entry.
type namesAbove struct {
	game *Game
	// labelled is set if those lines are such as "From: Ada", with any prose between them and the entries.
	labelled bool
	waiting  string // the name that has no entry yet
	line     int    // where it is, or 0 if there is none
}

// findNamesAbove returns nil unless most of the sampled entries are under a name and have none beside them.
func (p Plan) findNamesAbove() *namesAbove {
	if p.header.exists() || p.table.Exact {
		return nil
	}
	var labelled, bare int
	var afterLabel, afterName bool
	for i, row := range p.body {
		if p.candidate.entries[i] == "" {
			role, _ := p.game.splitLabel(&row)
			afterLabel, afterName = afterLabel || role == nameRole, p.candidate.couldBeName(&row)
			continue
		}
		if name, _ := p.candidate.take(&row); p.game.isAnonymous(name) && afterLabel {
			labelled++
		} else if p.game.isAnonymous(name) && afterName {
			bare++
		}
		afterLabel, afterName = false, false
	}
	if most := max(labelled, bare); most < 2 || 4*most < 3*p.candidate.valid {
		return nil
	}
	return &namesAbove{game: p.game, labelled: labelled >= bare}
}

// isAnonymous reports whether what is typed before an entry is nothing, or a label such as "My entry".
func (g *Game) isAnonymous(name string) bool {
	role, _ := g.classify(name)
	return name == "" || role == entryRole && !strings.ContainsAny(name, "0123456789")
}

// typedText returns a row as a line, without any marks of quoted mail.
func typedText(row *grid.Row) string {
	return bullet().ReplaceAllString(strings.Join(row.Cells, ", "), "")
}

// quotedOn matches the time in "On 5 May at 10:00, Ada wrote:".
var quotedOn = celltext.Pattern(`^On .*\d:\d\d(.?[AaPp][Mm]\b)?,? *`)

// splitLabel returns the role and the value of a row such as "Name: Ada". A mail's sender is a name.
func (g *Game) splitLabel(row *grid.Row) (role, string) {
	line := typedText(row)
	if strings.HasSuffix(line, " wrote:") {
		return nameRole, quotedOn().ReplaceAllString(strings.TrimSuffix(line, " wrote:"), "")
	}
	label, value, found := strings.Cut(line, ":")
	r, exact := g.classify(label)
	switch {
	case !found || grid.Trim(value) == "":
		return unknownRole, ""
	case celltext.Among(celltext.Squash(label), "from von de da van"), exact && r == personRole:
		r = nameRole
	case !exact:
		r = unknownRole
	}
	return r, grid.Trim(value)
}

// couldBeName reports whether an invalid row is a few short words, and no comment or attempt at an entry.
func (cand candidate) couldBeName(row *grid.Row) bool {
	const mostWords, longestWord = 5, 18
	name, _ := celltext.SplitAddress(strings.TrimSuffix(typedText(row), ":"))
	list := celltext.Words(name)
	long := func(word string) bool { return utf8.RuneCountInString(word) > longestWord }
	if len(list) > mostWords || slices.ContainsFunc(list, long) || strings.Contains(name, ":") {
		return false
	}
	return !isRemark(row) && !isRule(row) && !cand.isAttempt(row)
}

// isAttempt reports whether an invalid row among lines of names is meant as an entry.
func (cand candidate) isAttempt(row *grid.Row) bool {
	if role, _ := cand.game.splitLabel(row); role != unknownRole {
		return role == entryRole
	}
	// A name as short as "Mel" can be spelled like an entry.
	line := typedText(row)
	return cand.hasNearlyEntry(row) || !isDetail(row) && cand.spelledLikeEntry(line) && (len(line) > 10 || celltext.Letters(line) == "")
}

// name returns the name of an entry's row: what was typed beside it, or else above it. The receiver may be nil.
func (n *namesAbove) name(typed string) string {
	if n == nil {
		return typed
	}
	above := n.waiting
	if n.waiting, n.line = "", 0; n.game.isAnonymous(typed) {
		return above
	}
	if n.labelled { // a line such as "Here is mine: …"
		return cmp.Or(above, typed)
	}
	return typed
}

// readNameLine takes in an invalid row that is a name or, in mail, prose. It returns false for any other.
func (r *scanner) readNameLine(row *grid.Row) bool {
	n := r.namesAbove
	if n == nil || r.plan.candidate.isAttempt(row) {
		return false
	}
	switch role, value := r.game.splitLabel(row); {
	case n.labelled && role == nameRole:
		r.dropWaitingName(true)
		n.waiting, n.line = value, row.Line
	case n.labelled && role == emailRole && n.line > 0 && celltext.HasAddress(value):
		n.waiting += " " + value
	case n.labelled, isRule(row):
		r.PassOver(row.Line)
	default:
		r.dropWaitingName(!r.atStart())
		if !r.plan.candidate.couldBeName(row) {
			return false
		}
		n.waiting, n.line = strings.TrimSuffix(typedText(row), ":"), row.Line
	}
	return true
}

// dropWaitingName gives up on the waiting name. It is rejected if it surely is one, and otherwise passed over.
func (r *scanner) dropWaitingName(sure bool) {
	n := r.namesAbove
	switch {
	case n.line == 0:
	case sure:
		name, _ := celltext.CleanName(n.waiting)
		r.Rejected, r.footer = append(r.Rejected, Rejection{n.line, name, "no entry follows this name"}), 0
	default:
		r.PassOver(n.line)
	}
	n.waiting, n.line = "", 0
}

// Package celltext recognises what a cell's text is: a number, a timestamp, an
// e-mail address, a name or words. It knows nothing of tables or games.
package celltext

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/contender/contender/games/roster/internal/grid"
	"github.com/contender/contender/internal/text"
)

// Pattern compiles an expression when it is first needed. Most files need few
// of them, and compiling all would add milliseconds to the start of every command.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Words returns the words and numbers of a text, in lower case.
func Words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFC.String(s)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Squash returns a text's words run together, so that "Score A" is "score_a".
func Squash(s string) string { return strings.Join(Words(s), "") }

func Letters(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, s)
}

var noBreakSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ")

// CleanName returns a name fit to be published, and any address that was in it.
func CleanName(typed string) (name, email string) {
	if isSimple(typed) {
		return typed, ""
	}
	name, email = SplitAddress(typed)
	return grid.Trim(text.Plain(norm.NFC.String(noBreakSpaces.Replace(name)))), email
}

// isSimple reports whether s is printable ASCII with no address and no space at its end.
func isSimple(s string) bool {
	return text.IsASCII(s) && !strings.Contains(s, "@") && !strings.HasSuffix(s, " ")
}

// NeedsGuard reports whether a cell looks like a formula, or like a guarded one.
func NeedsGuard(cell string) bool {
	bare := strings.TrimLeft(cell, "' ")
	if bare == "" || !strings.Contains("=+-@", bare[:1]) {
		return false
	}
	return cell[0] != '-' || !decimalNumber().MatchString(cell)
}

// Unguard undoes the guard that WriteCSV, like other careful programs, puts on a cell.
func Unguard(cell string) string {
	if strings.HasPrefix(cell, "'") && NeedsGuard(cell) {
		return cell[1:]
	}
	return cell
}

// Among reports whether word is in a list of words with a space between each.
func Among(word, list string) bool {
	return word != "" && strings.Contains(" "+list+" ", " "+word+" ")
}

package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// FoldName returns a name without the differences that one person might make in
// typing it twice: case, width, spacing, invisible marks and a full stop at the end.
func FoldName(name string) string {
	if IsASCII(name) {
		name = strings.ToLower(name)
	} else {
		name = strings.Join(strings.FieldsFunc(name, func(r rune) bool { return unicode.Is(unicode.Cf, r) }), "")
		name = strings.ReplaceAll(cases.Fold().String(norm.NFKC.String(name)), "’", "'")
	}
	return strings.TrimRight(strings.Join(strings.Fields(name), " "), ".。,; ")
}

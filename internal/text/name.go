package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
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

// NameWords are a name's words and numbers, without case, accents or punctuation.
type NameWords []string

// WordsOf returns a name's.
func WordsOf(name string) NameWords {
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || r == '\'' {
			return -1
		}
		return r
	}, norm.NFD.String(FoldName(name)))
	return strings.FieldsFunc(bare, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// NearlyMatch allows a slip or two, words in another order, and words that are left out or cut short. Numbers must agree.
func (a NameWords) NearlyMatch(b NameWords) bool {
	x, y := strings.Join(a, ""), strings.Join(b, "")
	digits := func(s string) string {
		return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsDigit(r) }), "")
	}
	if x == "" || y == "" || digits(x) != digits(y) {
		return false
	}
	m, n := utf8.RuneCountInString(x), utf8.RuneCountInString(y)
	if slips := min(max(m, n)/4, 1+max(m, n)/10, 2); max(m-n, n-m) <= slips && m < 200 && levenshtein.ComputeDistance(x, y) <= slips {
		return true
	}
	if len(a) > len(b) {
		a, b = b, a
	}
	whole, unused := false, slices.Clone(b)
	for _, word := range a {
		i := slices.Index(unused, word)
		if whole = whole || i >= 0; i < 0 {
			i = slices.IndexFunc(unused, func(other string) bool { return strings.HasPrefix(other, word) || strings.HasPrefix(word, other) })
		}
		if i < 0 {
			return false
		}
		unused = slices.Delete(unused, i, i+1)
	}
	return whole
}

// Package text shapes words and numbers for people: safe on a terminal,
// aligned in tables, and helpful about typing slips.
package text

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Plain returns s as one harmless line. Line breaks and tabs become spaces.
// Other control characters, and those that reorder the text around them, are
// spelled out, as \x1b.
func Plain(s string) string {
	if IsASCII(s) || utf8.ValidString(s) && !strings.ContainsFunc(s, harmful) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case !harmful(r):
			b.WriteRune(r)
		case unicode.IsSpace(r):
			b.WriteByte(' ')
		case r < 0x100:
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

// IsASCII reports whether s is all printable ASCII, and so is harmless and as wide as it is long.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i]-' ' > '~'-' ' {
			return false
		}
	}
	return true
}

func harmful(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) || r == 0xfffe || r == 0xffff
}

// Quote returns a user's text for a message: in quotes, harmless, and cut short if it is long.
func Quote(s string) string {
	const most = 60
	count := 0
	for i := range s {
		if count++; count > most {
			s = s[:i] + "…"
			break
		}
	}
	return `"` + Plain(s) + `"`
}

// quoted matches what Quote has put in a message. That may hold quotation marks itself, so it ends only at one that ends a word.
var quoted = regexp.MustCompile(`"(.*?)"($|, |[ ;:?).])`)

// Withhold returns a message with "…" for each quotation that is secret.
func Withhold(message string, secret func(quotation string) bool) string {
	return quoted.ReplaceAllStringFunc(message, func(match string) string {
		if parts := quoted.FindStringSubmatch(match); secret(parts[1]) {
			return `"…"` + parts[2]
		}
		return match
	})
}

// Nearest returns the name that word is most likely a slip for, or false if none is close.
func Nearest(word string, names []string) (string, bool) {
	word = strings.ToLower(word)
	letters := len([]rune(word))
	best, least := "", min(letters/3+2, letters)
	if len(word) > 200 {
		return "", false
	}
	for _, name := range names {
		lower := strings.ToLower(name)
		distance := levenshtein.ComputeDistance(word, lower)
		if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(word))), slices.Sorted(slices.Values([]rune(lower)))) {
			distance = 1 // two letters changed places, which is one slip
		}
		if len(word) >= 3 && strings.HasPrefix(lower, word) {
			distance = min(distance, 2)
		}
		if distance < least {
			best, least = name, distance
		}
	}
	return best, best != ""
}

// Unknown returns the error for a word that is none of the names. It suggests
// the nearest, or else lists them.
func Unknown(what, word string, names []string) error {
	if name, ok := Nearest(word, names); ok {
		return fmt.Errorf("unknown %s %s; did you mean %s?", what, Quote(word), Quote(name))
	}
	if len(names) == 0 {
		return fmt.Errorf("unknown %s %s; there are none", what, Quote(word))
	}
	return fmt.Errorf("unknown %s %s; choose from %s", what, Quote(word), Plain(strings.Join(names, ", ")))
}

// Number returns x with at most the given decimals and no trailing zeros.
func Number(x float64, decimals int) string {
	if n := int64(x); float64(n) == x && math.Abs(x) < 1e15 {
		return strconv.FormatInt(n, 10)
	}
	s := strconv.FormatFloat(x, 'f', decimals, 64)
	if strings.Contains(s, ".") {
		s = strings.TrimSuffix(strings.TrimRight(s, "0"), ".")
	}
	if s == "-0" {
		return "0"
	}
	return s
}

// Percent returns a share as a whole percentage.
func Percent(share float64) string { return Number(100*share, 0) + "%" }

// Chance is [Percent] for a sampled chance, which is never known to be 0 or 1.
func Chance(chance float64) string {
	switch {
	case chance < 0.005:
		return "under 1%"
	case chance >= 0.995:
		return "over 99%"
	}
	return Percent(chance)
}

// WithMargin returns a number to so many decimals or, if it has an interval, to two digits of that.
func WithMargin(x, margin float64, decimals int) string {
	if margin > 0 {
		decimals = max(1-int(math.Floor(math.Log10(margin))), 0)
		return strconv.FormatFloat(x, 'f', decimals, 64) + " ± " + strconv.FormatFloat(margin, 'f', decimals, 64)
	}
	return Number(x, decimals)
}

// Fitness returns a mean score per match as tables show it, with its margin if it has one.
func Fitness(x, margin float64) string {
	if margin > 0 {
		return WithMargin(x, margin, 0)
	}
	return strconv.FormatFloat(x, 'f', 4, 64)
}

// Count returns "1 entry" or "2 entries".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// List returns "a", "a or b" or "a, b or c", with the given conjunction.
func List(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Command joins words into a line that a POSIX shell splits back into them.
func Command(words ...string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+=.,/:@%", r)
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		if word == "" || strings.ContainsFunc(word, special) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		quoted[i] = word
	}
	return strings.Join(quoted, " ")
}

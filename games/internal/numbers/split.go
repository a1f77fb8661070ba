// Package numbers holds what games share whose entries are rows of numbers:
// how people type one, and the changes that keep its total.
package numbers

import (
	"strings"
	"unicode"
)

// unwrap removes spaces, and pairs of brackets or quotes, from around a line.
func unwrap(line string) string {
	const opening, closing = `[({<"'`, `])}>"'`
	for {
		line = strings.TrimSpace(line)
		if len(line) < 2 {
			return line
		}
		kind := strings.IndexByte(opening, line[0])
		if kind < 0 || line[len(line)-1] != closing[kind] {
			return line
		}
		line = line[1 : len(line)-1]
	}
}

// Split appends a line's words, one per number, with or without brackets around them all. A line
// has only one kind of separator, so that "7-15" or "1/2" among commas is an error and not two numbers.
func Split(words []string, line string) []string {
	line = unwrap(line)
	for _, separator := range [...]string{";", ",", "|", "/", "，"} {
		if strings.Contains(line, separator) {
			for word := range strings.SplitSeq(strings.TrimSuffix(line, separator), separator) {
				words = append(words, strings.TrimSpace(word))
			}
			return words
		}
	}
	line = strings.ReplaceAll(line, "–", "-")
	start := 0
	for i := range len(line) {
		if line[i] == '-' && dashSeparates(line[start:i], line[i+1:]) {
			words = append(words, strings.TrimSpace(line[start:i]))
			start = i + 1
		}
	}
	if start == 0 {
		return append(words, strings.Fields(line)...)
	}
	return append(words, strings.TrimSpace(line[start:]))
}

// dashSeparates tells the dashes of "5-10" and "5 - 10" from the minus signs of
// "5 -10" and "1e-5".
func dashSeparates(before, after string) bool {
	number := strings.TrimRightFunc(before, unicode.IsSpace)
	if number == "" || number[len(number)-1]-'0' > 9 {
		return false
	}
	return number == before || strings.TrimLeftFunc(after, unicode.IsSpace) != after
}

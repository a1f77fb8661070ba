package flagvalue

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// ExpandWildcards does for paths what a Unix shell does, and Windows' shells
// leave to the program. Only * and ? are wild, since a name there may hold
// brackets, and letters match in either case. A hidden name must be matched by
// its dot, and a pattern that matches nothing stays as it is.
func ExpandWildcards(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		var matches []string
		if volume := filepath.VolumeName(pattern); strings.ContainsAny(pattern[len(volume):], "*?") {
			matches, _ = filepath.Glob(volume + asGlob(pattern[len(volume):])) // asGlob's patterns are well formed
		}
		if !isHidden(pattern) {
			matches = slices.DeleteFunc(matches, isHidden)
		}
		if len(matches) == 0 {
			matches = []string{pattern}
		}
		paths = append(paths, matches...)
	}
	return paths
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

func asGlob(pattern string) string {
	names := strings.Split(filepath.ToSlash(filepath.Clean(pattern)), "/")
	for i, name := range names {
		var glob strings.Builder
		wild := strings.ContainsAny(name, "*?")
		for _, r := range name {
			if r == '[' {
				glob.WriteString("[[]")
			} else if wild && unicode.IsLetter(r) {
				glob.WriteString(string([]rune{'[', unicode.ToLower(r), unicode.ToUpper(r), ']'}))
			} else {
				glob.WriteRune(r)
			}
		}
		names[i] = glob.String()
	}
	return filepath.FromSlash(strings.Join(names, "/"))
}

package main_test

import (
	"regexp"
	"strings"
	"testing"
)

func TestReleasedCommandsAndFlagsRemain(t *testing.T) {
	eachRelease(t, "flags.txtar", func(t *testing.T, path string) {
		eachCase(t, path, usage, func(t *testing.T, line, want string) { wantLines(t, usage(t, line), want) })
	})
}

var (
	usageLine = regexp.MustCompile(`(?m)^Usage:\n  (contender(?: [a-z]+)*)`)
	// One space parts a flag from its value's name, and more part it from its meaning.
	flagLine = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)( \S)?`)
)

// usage lists, from a command's help, its name and every way to write each of its flags.
func usage(t *testing.T, line string) string {
	help := string(output(t, t.TempDir(), line))
	name := usageLine.FindStringSubmatch(help)
	if name == nil {
		t.Fatalf("no usage line in:\n%s", help)
	}
	list := name[1] + "\n"
	_, flags, _ := strings.Cut(help, "\nFlags:\n")
	for _, match := range flagLine.FindAllStringSubmatch(flags, -1) {
		short, long := match[1], match[2]
		if match[3] != "" {
			long += " VALUE"
		}
		list += long + "\n"
		if short != "" {
			list += short + " is " + long + "\n"
		}
	}
	return list
}

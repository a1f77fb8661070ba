package console

import (
	"strings"
	"testing"
)

func TestBarLeavesNothingOnTheLine(t *testing.T) {
	var terminal strings.Builder
	// showing plays the output on a terminal that knows nothing but the carriage return.
	showing := func() string {
		var line []rune
		for _, pass := range strings.Split(terminal.String(), "\r") {
			over := []rune(pass)
			line = append(over, line[min(len(over), len(line)):]...)
		}
		return strings.TrimSpace(string(line))
	}
	bar := newBar(&terminal, "playing")
	bar.draw(0.5)
	if got := showing(); !strings.HasPrefix(got, "playing") || !strings.Contains(got, "%") {
		t.Errorf("the bar is %q", got)
	}
	bar.show("short")
	if got := showing(); got != "short" {
		t.Errorf("a shorter line leaves %q", got)
	}
	if bar.erase(); showing() != "" {
		t.Errorf("erasing leaves %q", showing())
	}
}

package roster

import (
	"regexp"
	"sync"
)

// pattern compiles an expression when it is first needed. Most files need few
// of them, and compiling all would add milliseconds to the start of every command.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

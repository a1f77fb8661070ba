// Package heap spares a command the garbage collections that would free little.
// It leaves the collector alone until [Own] is called, so a library's user keeps their own settings.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	usualPercent = 100
	usualBytes   = 4 << 20 // at which Go first collects, and about what starting up leaves live
	// leastBytes lets a short command end with no collection. More would cost longer ones memory, and time to map it.
	leastBytes = 16 << 20
	// mostBytes bounds what a wrong guess wastes. Work that needs more dwarfs its collections.
	mostBytes = 256 << 20
)

var owned bool

// Own is for the start of a main function. It does nothing if the user has set GOGC.
func Own() {
	owned = os.Getenv("GOGC") == ""
	Expect(leastBytes)
}

// Expect puts off the next collection until the heap has about so many bytes, or
// nears GOMEMLIMIT. Later ones come as usual. It is for use before any long work.
func Expect(bytes int64) {
	if owned && bytes >= leastBytes {
		debug.SetGCPercent(int(usualPercent * min(bytes, mostBytes) / usualBytes))
		runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
	}
}

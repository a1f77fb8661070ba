// Package heap spares a command the garbage collections that would free little, and page
// faults. It leaves the runtime alone until [Own] is called, so a library's user keeps their settings.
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
	// hugeBytes is about where huge pages repay the collection that it takes to get them.
	hugeBytes = 48 << 20
	// mostBytes bounds what a wrong guess wastes. Work that needs more dwarfs its collections.
	mostBytes = 256 << 20
)

var (
	owned   bool
	restore runtime.Cleanup // of the usual percentage, after the next collection
)

// Own is for the start of a main function. It does nothing if the user has set GOGC.
func Own() {
	owned = os.Getenv("GOGC") == ""
	Expect(0)
}

// Expect puts off the next collection until the heap has room for so many bytes beyond a short
// command's, or nears GOMEMLIMIT. Later ones come as usual. It is for the main goroutine, before any long work.
func Expect(bytes int64) {
	if !owned {
		return
	}
	bytes = min(leastBytes+bytes, mostBytes)
	restore.Stop()
	if bytes >= hugeBytes && os.Getenv("GOMEMLIMIT") == "" {
		preferHugePages(bytes)
	}
	debug.SetGCPercent(int(usualPercent * bytes / usualBytes))
	restore = runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
}

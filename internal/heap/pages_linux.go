package heap

import (
	"runtime"
	"runtime/debug"
	"syscall"
)

// preferHugePages asks that the next so many bytes of the heap come in huge pages. Faulting
// them in 4 KB at a time takes a tenth of a large tournament, and more cores help little.
// The advice stays with the addresses, which the runtime uses again once they are collected.
func preferHugePages(bytes int64) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))                // or there would be two collections
	_ = syscall.Madvise(make([]byte, bytes), syscall.MADV_HUGEPAGE) // a kernel without them refuses
	runtime.GC()
}

// Package frame begins a kernel, loads its arguments, and ends it.
package frame

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

// Begin starts a kernel that keeps none of its pointers. Any doc goes on from its name.
func Begin(name, signature string, doc ...string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
	for _, rest := range doc {
		build.Doc(name + " " + rest)
	}
}

// Param loads an argument of one word.
func Param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// Base loads the address of a slice.
func Base(slice string) reg.Register { return build.Load(build.Param(slice).Base(), build.GP64()) }

// Length loads the length of a slice.
func Length(slice string) reg.Register { return build.Load(build.Param(slice).Len(), build.GP64()) }

// Finish returns from a kernel that has used wide vectors.
func Finish() {
	build.VZEROUPPER()
	build.RET()
}

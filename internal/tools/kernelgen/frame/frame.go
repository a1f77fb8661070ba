// Package frame begins a kernel, loads its arguments, and ends it.
package frame

import (
	"log"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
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

// Address returns where an argument, or a field that one points to, lies in memory.
func Address(c gotypes.Component) operand.Mem {
	resolved, err := c.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return resolved.Addr
}

// Indexed returns an element of a slice whose elements have so many bytes.
func Indexed(base, index reg.Register, bytes uint8) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: bytes}
}

// Finish returns from a kernel that has used wide vectors.
func Finish() {
	build.VZEROUPPER()
	build.RET()
}

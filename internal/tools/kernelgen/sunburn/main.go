// Command sunburn writes the AVX2 kernels of games/sunburn, or with -pkg odds that
// of its internal/odds. Their contracts are those of their plain twins there.
package main

import (
	"errors"
	"log"
	"os"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

func main() {
	folder, kernels := "../../../games/sunburn", waveKernels
	// Parsing the flags would empty the stubs file before its package was loaded.
	if slices.Contains(os.Args, "odds") {
		folder, kernels = folder+"/internal/odds", scatter
	}
	if err := loadTypes(folder); err != nil {
		log.Fatal(err)
	}
	build.ConstraintExpr("!purego")
	kernels()
	build.Generate()
}

// loadTypes lets signatures name a package's types. It reads the plain Go build,
// which needs no kernels, from the main module.
func loadTypes(folder string) error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	if err := errors.Join(os.Setenv("GOFLAGS", "-tags=purego"), os.Chdir(folder)); err != nil {
		return err
	}
	build.Package(".")
	return os.Chdir(here)
}

func function(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func base(slice string) reg.Register { return build.Load(build.Param(slice).Base(), build.GP64()) }

func length(slice string) reg.Register { return build.Load(build.Param(slice).Len(), build.GP64()) }

// apply returns a new vector holding the result of an instruction. As in Go's
// assembler, the operands of a subtraction or comparison come right one first.
func apply(instruction func(...operand.Op), operands ...operand.Op) reg.VecVirtual {
	y := build.YMM()
	instruction(append(operands, y)...)
	return y
}

func and(x, y operand.Op) reg.VecVirtual    { return bitwise(build.VPAND, x, y) }
func andNot(x, y operand.Op) reg.VecVirtual { return bitwise(build.VPANDN, x, y) }
func or(x, y operand.Op) reg.VecVirtual     { return bitwise(build.VPOR, x, y) }
func xor(x, y operand.Op) reg.VecVirtual    { return bitwise(build.VPXOR, x, y) }

func bitwise(instruction func(x, y, result operand.Op), x, y operand.Op) reg.VecVirtual {
	result := build.YMM()
	instruction(x, y, result)
	return result
}

func load(from operand.Op) reg.VecVirtual {
	y := build.YMM()
	build.VMOVDQU(from, y)
	return y
}

func zeros() reg.VecVirtual {
	y := build.YMM()
	build.VPXOR(y, y, y)
	return y
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

// Command simulators writes the vector kernels of the package that -pkg names: sunburn,
// its odds, or hockey's coach. Their contracts are those of their plain twins there.
package main

import (
	"errors"
	"log"
	"os"
	"slices"

	"github.com/mmcloughlin/avo/build"
)

const vectorBytes = 32

func main() {
	folder, kernels := "../../../games/sunburn", waveKernels
	// Parsing the flags would empty the stubs file before its package was loaded.
	if slices.Contains(os.Args, "odds") {
		folder, kernels = folder+"/internal/odds", oddsKernels
	} else if slices.Contains(os.Args, "coach") {
		folder, kernels = "../../../games/hockey/internal/coach", coachKernels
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

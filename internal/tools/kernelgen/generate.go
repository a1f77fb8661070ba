// Package kernelgen writes the assembly kernels with avo, from a program
// for each package. It is a module of its own so that contender does not depend on
// avo. Run "go generate" in this folder to write them all.
package kernelgen

//go:generate go run ./blotto -out ../../../games/blotto/internal/kernel/kernel_amd64.s -stubs ../../../games/blotto/internal/kernel/kernel_amd64.go -pkg kernel
//go:generate go run ./simulators -out ../../../games/sunburn/kernel_amd64.s -stubs ../../../games/sunburn/kernel_amd64.go -pkg sunburn
//go:generate go run ./simulators -out ../../../games/sunburn/internal/odds/kernel_amd64.s -stubs ../../../games/sunburn/internal/odds/kernel_amd64.go -pkg odds
//go:generate go run ./simulators -out ../../../games/hockey/internal/coach/kernel_amd64.s -stubs ../../../games/hockey/internal/coach/kernel_amd64.go -pkg coach
//go:generate go run ./matrixgame -out ../../matrixgame/kernel_amd64.s -stubs ../../matrixgame/kernel_amd64.go -pkg matrixgame
//go:generate go run ./script -out ../../../games/blotto/internal/script/vector/kernel_amd64.s -stubs ../../../games/blotto/internal/script/vector/kernel_amd64.go -pkg vector

//go:build !amd64 || purego

package vector

func run(code []instruction, registers []Block) int { return plainRun(code, registers) }

//go:build !purego

package vector

import "golang.org/x/sys/cpu"

func run(code []instruction, registers []Block) int {
	if !cpu.X86.HasAVX2 {
		return plainRun(code, registers)
	}
	return runAVX2((*int32)(&code[0].op), len(code), &registers[0][0])
}

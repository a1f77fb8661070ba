package main

import (
	"bufio"
	"bytes"
	"cmp"
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// arm64 counts the instructions that Blotto's kernels take for a match, since an
// emulator's times mean nothing. One pass of BenchmarkBatch plays the same
// matches by each kernel, and qemu logs each of their instructions with its function.
func (b *bench) arm64() {
	const matches = 256 * 4096
	tests := filepath.Join(b.scratch, "blotto-arm64.test")
	b.run("env", "GOARCH=arm64", "go", "test", "-trimpath", "-c", "-o", tests, "./games/blotto")
	qemu := exec.Command("qemu-aarch64", "-d", "exec,nochain", "-dfilter", b.kernelAddresses(tests), tests,
		"-test.run=^$", "-test.bench=^BenchmarkBatch$/^default$", "-test.benchtime=1x")
	// The setting has another name from qemu 8.1 on.
	qemu.Env = append(os.Environ(), "QEMU_SINGLESTEP=1", "QEMU_ONE_INSN_PER_TB=1")
	trace, err := qemu.StderrPipe()
	if b.fail(cmp.Or(err, qemu.Start())); b.err != nil {
		return
	}
	var neon, plain float64
	lines := bufio.NewScanner(trace)
	for lines.Scan() {
		if bytes.HasSuffix(lines.Bytes(), []byte(".abi0")) { // as the linker marks assembly
			neon++
		} else {
			plain++
		}
	}
	b.fail(cmp.Or(lines.Err(), qemu.Wait()))
	b.row("Blotto on arm64: instructions per match, the plain Go kernel's over the NEON kernel's",
		times(plain/neon), fmt.Sprintf("%.2f against %.1f, counted under qemu", neon/matches, plain/matches))
}

var kernelFunction = regexp.MustCompile(`/blotto/internal/kernel\.(Layout\.plain\w+|\w+\.abi0)$`)

// kernelAddresses lists the ranges that both kinds of kernel take up in a program.
func (b *bench) kernelAddresses(program string) string {
	file, err := elf.Open(program)
	if b.fail(err); err != nil {
		return ""
	}
	defer file.Close()
	symbols, err := file.Symbols()
	b.fail(err)
	var ranges []string
	for _, symbol := range symbols {
		if kernelFunction.MatchString(symbol.Name) {
			ranges = append(ranges, fmt.Sprintf("%#x+%#x", symbol.Value, symbol.Size))
		}
	}
	return strings.Join(ranges, ",")
}

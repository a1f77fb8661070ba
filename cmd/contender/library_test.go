package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestLibraryGuideRunsInItsOwnModule builds the guide's Go blocks, from which
// nothing under internal can be reached, and checks the output that it quotes.
func TestLibraryGuideRunsInItsOwnModule(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(repository, "docs", "library.md"))
	if err != nil {
		t.Fatal(err)
	}
	top, err := filepath.Abs(repository)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	write := func(name, contents string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(contents), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("go.mod", "module dice\n\ngo 1.26.0\n")
	write("go.work", fmt.Sprintf("go 1.26.0\n\nuse .\nuse %q\n", top))
	var sources []string
	quoted := ""
	for _, block := range fence.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1) {
		switch block[1] {
		case "go":
			sources = append(sources, block[2])
		case "text":
			quoted = block[2]
		}
	}
	if len(sources) != 2 || quoted == "" || strings.Count(sources[0], "\n") >= 80 {
		t.Fatal("want a game of under 80 lines, a program, and its output")
	}
	write("dice.go", sources[0])
	write("main.go", sources[1])

	program := exec.CommandContext(t.Context(), "go", "run", ".")
	program.Dir = folder
	program.Env = append(program.Environ(), "GOWORK="+filepath.Join(folder, "go.work"))
	output, err := program.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	checkQuoted(t, quoted, string(output))
	for _, name := range []string{"run/fitness.png", "run/report.html", "run/best.csv", "edge.png"} {
		if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
			t.Error(err)
		}
	}
}

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func readGuide(t *testing.T) string {
	page, err := os.ReadFile(filepath.Join(repository, "docs", "library.md"))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

// TestLibraryGuideRunsInItsOwnModule follows the guide in a module from which
// nothing under internal can be reached, and checks the output that it quotes.
func TestLibraryGuideRunsInItsOwnModule(t *testing.T) {
	blocks := map[string][]string{}
	for _, block := range fence.FindAllStringSubmatch(readGuide(t), -1) {
		blocks[block[1]] = append(blocks[block[1]], block[2])
	}
	if len(blocks["go"]) != 4 || len(blocks["shell"]) != 2 || len(blocks["text"]) != 2 {
		t.Fatal("want two games and two programs, commands to set up and to run, and two outputs")
	}
	dice, commandLine, essays, calls := blocks["go"][0], blocks["go"][1], blocks["go"][2], blocks["go"][3]
	if strings.Count(dice, "\n") >= 30 || strings.Count(commandLine[strings.Index(commandLine, "func main"):], "\n") != 3 {
		t.Error("want a game of under 30 lines, and a main of three")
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
	follow := func(commands string) (printed string) {
		for line := range strings.Lines(commands) {
			line, file, redirected := strings.Cut(strings.TrimSpace(line), " > ")
			words := strings.Fields(line)
			for i, word := range words {
				words[i] = strings.NewReplacer("../contender", top, "./dice", filepath.Join(folder, "dice")).Replace(word)
			}
			command := exec.CommandContext(t.Context(), words[0], words[1:]...)
			command.Dir = folder
			command.Env = append(command.Environ(), "GOWORK=")
			output, err := command.CombinedOutput()
			if err != nil {
				t.Fatalf("%s: %v\n%s", line, err, output)
			} else if redirected {
				write(file, string(output))
			}
			printed += string(output)
		}
		return printed
	}

	follow(blocks["shell"][0])
	write("dice.go", dice)
	write("essays.go", essays)
	write("main.go", commandLine)
	printed := follow(blocks["shell"][1])
	checkQuoted(t, blocks["text"][0], printed)
	if !strings.Contains(printed, "100 matches per pair") {
		t.Errorf("no tournament in:\n%s", printed)
	}

	write("main.go", calls)
	checkQuoted(t, blocks["text"][1], follow("go run ."))
	for _, name := range []string{"first/report.html", "run/fitness.png", "run/report.html", "run/best.csv", "edge.png"} {
		if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
			t.Error(err)
		}
	}
}

func TestLibraryGuideNamesEveryInterfaceOfTheContract(t *testing.T) {
	guide := readGuide(t)
	sources, _ := filepath.Glob(filepath.Join(repository, "games", "*.go"))
	found := 0
	for _, path := range sources {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range regexp.MustCompile(`(?m)^type ([A-Z]\w*)\S*(?: any\])? interface`).FindAllStringSubmatch(string(source), -1) {
			if found++; !strings.Contains(guide, "`"+name[1]+"`") && !strings.Contains(guide, "`games."+name[1]+"`") {
				t.Errorf("the guide does not mention %s", name[1])
			}
		}
	}
	if found < 20 {
		t.Errorf("found only %d interfaces", found)
	}
}

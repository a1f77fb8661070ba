package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

// The manual's code blocks are tests. In a block marked sh, each contender
// command is run, in a folder that the page shares and that holds
// docs/examples. A block marked text straight after it quotes their output; a
// line may end early with "…". In a block marked shell, commands are too slow
// or need other files, so only their flags are checked.

var (
	fence       = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```\n+")
	commandLine = regexp.MustCompile(`(?m)^(?:go run \./cmd/)?(contender .*)$`)
	link        = regexp.MustCompile(`\]\(([^)#:]+)(?:#[^)]*)?\)`)
)

// eachPage runs check on the README and on every page under docs, in parallel.
func eachPage(t *testing.T, check func(t *testing.T, path, page string)) {
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/*/*.md"} {
		paths, err := filepath.Glob(filepath.Join(repository, pattern))
		if err != nil || len(paths) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				page, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				check(t, path, strings.NewReplacer("\r\n", "\n", "\\\n", " ").Replace(string(page)))
			})
		}
	}
}

func TestManualCommandsRun(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the manual's commands need sh")
	}
	eachPage(t, func(t *testing.T, _, page string) {
		if strings.Contains(page, `"python3"`) && exec.Command("python3", "--version").Run() != nil {
			t.Skip("this page's game needs python3")
		}
		folder := t.TempDir()
		if err := os.CopyFS(filepath.Join(folder, "docs", "examples"), os.DirFS(filepath.Join(repository, "docs", "examples"))); err != nil {
			t.Fatal(err)
		}
		output, outputEnd := "", -1
		for _, at := range fence.FindAllStringSubmatchIndex(page, -1) {
			language, body := page[at[2]:at[3]], page[at[4]:at[5]]
			switch {
			case language == "sh":
				output, outputEnd = runCommands(t, folder, body), at[1]
			case language == "text" && at[0] == outputEnd:
				checkQuoted(t, body, output)
			}
		}
	})
}

func runCommands(t *testing.T, folder, block string) (output string) {
	for _, line := range commandLine.FindAllStringSubmatch(block, -1) {
		shell := exec.CommandContext(t.Context(), "sh", "-c", line[1])
		shell.Dir = folder
		out, err := shell.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line[1], err, out)
		}
		output += string(out)
	}
	return output
}

func checkQuoted(t *testing.T, quoted, output string) {
	fold := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	var printed []string
	for line := range strings.Lines(output) {
		printed = append(printed, fold(line))
	}
	for line := range strings.Lines(quoted) {
		want, _, cut := strings.Cut(fold(line), "…")
		if want != "" && !slices.ContainsFunc(printed, func(got string) bool { return got == want || cut && strings.HasPrefix(got, want) }) {
			t.Errorf("the page quotes %q, but the output is:\n%s", want, output)
			return
		}
	}
}

func TestGuidesQuoteTheirShortExamplesWhole(t *testing.T) {
	for name, guide := range map[string]string{"spring-cup.star": "twists.md", "dilemma.py": "programs.md", "dilemma.toml": "programs.md"} {
		page, pageErr := os.ReadFile(filepath.Join(repository, "docs", guide))
		example, err := os.ReadFile(filepath.Join(repository, "docs", "examples", name))
		if err != nil || pageErr != nil || !strings.Contains(string(page), string(example)) {
			t.Errorf("docs/%s does not quote %s as it is: %v, %v", guide, name, pageErr, err)
		}
		if lines := strings.Count(string(example), "\n"); lines >= 30 {
			t.Errorf("%s has %d lines; want under 30", name, lines)
		}
	}
}

// helps holds the help of each command, by its path, as in "contender experiment run".
var helps = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	var walk func(path string)
	walk = func(path string) {
		words := strings.Fields(path)
		help, _ := exec.Command(words[0], append(words[1:], "--help")...).Output()
		all[path] = string(help)
		for _, list := range commandList.FindAllString(string(help), -1) {
			for _, name := range listedName.FindAllStringSubmatch(list, -1) {
				walk(path + " " + name[1])
			}
		}
	}
	walk("contender")
	return all
})

var (
	commandList = regexp.MustCompile(`(?m)^[A-Z].*:\n(?:  [a-z]+  +[A-Z].*\n|  [a-z]+ [A-Z].*\n)+`)
	listedName  = regexp.MustCompile(`(?m)^  ([a-z]+) `)
)

// checkFlags fails unless each contender command in the text exists and has the flags given to it.
func checkFlags(t *testing.T, text string) {
	for _, line := range commandLine.FindAllStringSubmatch(text, -1) {
		first, _, _ := strings.Cut(line[1], " | ")
		words := strings.Fields(first)
		depth := 1
		for depth < len(words) && helps()[strings.Join(words[:depth+1], " ")] != "" {
			depth++
		}
		if depth == 1 {
			t.Errorf("%s: no such command", line[1])
			continue
		}
		_, flags, _ := strings.Cut(helps()[strings.Join(words[:depth], " ")], "\nFlags:\n")
		for _, word := range words {
			if name, _, _ := strings.Cut(word, "="); strings.HasPrefix(name, "--") && name != "--" && !strings.Contains(flags, " "+name+" ") {
				t.Errorf("%s: no flag %s", line[1], name)
			}
		}
	}
}

func TestManualNamesRealFlagsAndFiles(t *testing.T) {
	eachPage(t, func(t *testing.T, path, page string) {
		for _, block := range fence.FindAllStringSubmatch(page, -1) {
			if block[1] == "shell" {
				checkFlags(t, block[2])
			}
		}
		for _, target := range link.FindAllStringSubmatch(fence.ReplaceAllString(page, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), target[1])); err != nil {
				t.Errorf("broken link: %v", err)
			}
		}
	})
}

func TestEveryCommandHasExamplesWithRealFlags(t *testing.T) {
	if helps()["contender experiment run"] == "" {
		t.Fatal("the walk missed a command")
	}
	for path, help := range helps() {
		_, examples, ok := strings.Cut(help, "\nExamples:")
		if !ok && !strings.HasPrefix(path, "contender completion") && path != "contender help" {
			t.Errorf("%s has no example", path)
		}
		examples, _, _ = strings.Cut(examples, "\n\n")
		checkFlags(t, strings.ReplaceAll(examples, "\n  ", "\n"))
	}
}

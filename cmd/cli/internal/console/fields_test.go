package console

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestFieldsShowAsFlags(t *testing.T) {
	for message, want := range map[string]string{
		"give Options.Keep=last, or Options.NameColumn": "give --keep last, or --name-column",
		`"Options.Keep" is not in Options.Sheet`:        `"Options.Keep" is not in --sheet`,
	} {
		if got := AsFlags(message); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLibraryStringsNameFieldsThatHaveFlags(t *testing.T) {
	const top = "../../../.."
	flag, field := regexp.MustCompile(`(^|[\s("'])--[a-z]`), regexp.MustCompile(`\bOptions\.([A-Z]\w*)`)
	fields := 0
	err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		} else if slices.Contains([]string{"cmd", "tools", "testdata", ".git"}, entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		} else if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		pkg := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(path)), top+"/")
		ast.Inspect(file, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				text, _ := strconv.Unquote(literal.Value)
				if flag.MatchString(text) && !slices.Contains(storedCommands[pkg], text) {
					t.Errorf("%s: %.80q mentions a flag", positions.Position(node.Pos()), text)
				}
				for _, name := range field.FindAllStringSubmatch(text, -1) {
					if fields++; flagOfField[name[1]] == "" {
						t.Errorf("%s: %s has no row in flagOfField", positions.Position(node.Pos()), name[0])
					}
				}
			}
			return true
		})
		return nil
	})
	if err != nil || fields == 0 {
		t.Fatalf("found %d fields: %v", fields, err)
	}
}

// storedCommands gives, for each package that completes a command line which
// folders of the first release keep only in part, the words that it adds.
var storedCommands = map[string][]string{
	"evolve/internal/rundir":     {"--generations"},
	"experiments/internal/store": {"--seed", "--runs"},
}

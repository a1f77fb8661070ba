package experiments

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

//go:embed builtin/*.toml
var builtinFiles embed.FS

// A Builtin is an experiment that comes with this package.
type Builtin struct {
	Name     string `json:"name"`
	Game     string `json:"game"`
	Question string `json:"question"`
	// Text is its file, commented to serve as a starting point.
	Text string `json:"-"`
}

// Builtins returns the built-in experiments in order of name.
func Builtins() []Builtin {
	// The files are part of the program, and its tests open each of them.
	files, _ := fs.Glob(builtinFiles, "builtin/*.toml")
	list := make([]Builtin, len(files))
	for i, file := range files {
		source, _ := builtinFiles.ReadFile(file)
		var h spec.Heading
		if tables, err := tomlfile.Parse(source); err == nil {
			_, _ = h.Take(tables[0].Pairs)
		}
		list[i] = Builtin{strings.TrimSuffix(path.Base(file), ".toml"), h.Game, h.Question, string(source)}
	}
	return list
}

// FindBuiltin returns the built-in experiment of that name.
func FindBuiltin(name string) (Builtin, error) { return findBuiltin(name, Builtins()) }

func findBuiltin(name string, among []Builtin) (Builtin, error) {
	var names []string
	for _, builtin := range among {
		if builtin.Name == name {
			return builtin, nil
		}
		names = append(names, builtin.Name)
	}
	if i := slices.IndexFunc(names, func(full string) bool { return strings.HasSuffix(full, "-"+name) }); i >= 0 {
		return Builtin{}, fmt.Errorf("unknown experiment %s; did you mean %s?", text.Quote(name), text.Quote(names[i]))
	}
	return Builtin{}, text.Unknown("experiment", name, names)
}

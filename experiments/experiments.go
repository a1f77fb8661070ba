// Package experiments runs evolution many times over and judges claims by the results.
//
// An experiment is a TOML file: a game, the arms to compare, what to measure
// and the claims to check. [Open] reads a file or a built-in experiment and
// validates all of it. [Experiment.Run] fills a folder with one file a run, then
// tidy CSV, charts and a report. Runs may be shared among machines with a
// [Shard] each, and joined by [Merge].
//
// One seed gives one result, whatever the workers, shards and interruptions.
package experiments

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// An Experiment is a validated experiment file, ready to run.
type Experiment struct {
	heading
	name   string // labels results and folders
	origin string // what a command line calls it
	source []byte

	arms     []*arm
	swept    []string // the keys of the sweep
	fields   []*field
	measures []*measure
	claims   []*claim
	charts   []*chart

	// design is a hash of all that decides a run's result, but for the seed.
	design string

	layouts, warnings []string
	// rejection is the first invalid row of a field's file, if there is one.
	rejection error
}

// Notes says how the files of its fields were read, and warns of what was skipped.
func (e *Experiment) Notes() (layouts, warnings []string) { return e.layouts, e.warnings }

// FieldFiles returns the paths of the files that its fields were read from.
func (e *Experiment) FieldFiles() (paths []string) {
	for _, f := range e.fields {
		if f.path != "" {
			paths = append(paths, f.path)
		}
	}
	return paths
}

//go:embed builtin/*.toml
var builtinFiles embed.FS

// A Builtin is an experiment that comes with contender.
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
		var h heading
		if tables, err := tomlfile.Parse(source); err == nil {
			_, _ = h.take(tables[0].Pairs)
		}
		list[i] = Builtin{strings.TrimSuffix(path.Base(file), ".toml"), h.game, h.question, string(source)}
	}
	return list
}

// FindBuiltin returns the built-in experiment of that name.
func FindBuiltin(name string) (Builtin, error) {
	var names []string
	for _, builtin := range Builtins() {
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

// Open reads the built-in experiment of that name, or else the file. The file's
// game must be among known, and its fields' files are found from its folder.
func Open(name string, known []Game) (*Experiment, error) {
	builtin, unknown := FindBuiltin(name)
	if unknown == nil {
		return readFile(name, strings.NewReader(builtin.Text), known)
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) && filepath.Ext(name) != ".toml" && filepath.Base(name) == name {
		return nil, fmt.Errorf("there is no such file, and it is an %w", unknown)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not an experiment file; to carry on an experiment there, use resume", text.Plain(name))
	}
	return readFile(name, file, known)
}

// Read is [Open] for the text of a file. Errors begin with name, and with a line where there is one.
func Read(name string, r io.Reader, known []Game) (*Experiment, error) {
	e, err := readFile(name, r, known)
	if err == nil {
		e.origin = standardInput
	}
	return e, err
}

// standardInput is the origin of an experiment that no command line can name.
const standardInput = "-"

func readFile(name string, r io.Reader, known []Game) (*Experiment, error) {
	e, err := read(r, known, func(f *field) string {
		if filepath.IsAbs(f.file) {
			return f.file
		}
		return filepath.Join(filepath.Dir(name), f.file)
	})
	if err != nil {
		return nil, tomlfile.In(name, err)
	}
	e.origin, e.name = name, strings.TrimSuffix(filepath.Base(name), ".toml")
	return e, nil
}

// read parses and validates an experiment. Locate gives the path of a field's file.
func read(r io.Reader, known []Game, locate func(*field) string) (e *Experiment, err error) {
	defer parallel.Recover(&err)
	e = new(Experiment)
	if e.source, err = tomlfile.ReadAll(r); err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(e.source)) == 0 {
		return nil, errors.New(`the file is empty; "contender experiment show" prints one to start from`)
	}
	tables, err := tomlfile.Parse(e.source)
	if err != nil {
		return nil, err
	}
	game, err := e.parse(tables, known)
	if err != nil {
		return nil, err
	}
	for _, f := range e.fields {
		if err := f.load(locate); err != nil {
			return nil, err
		}
	}
	e.design = e.hashDesign()
	return e, e.bind(game)
}

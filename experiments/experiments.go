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
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contender/contender/experiments/internal/runner"
	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/rulefile"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// A Game is a game that an experiment file can name. [NewGame] makes one.
type Game interface{ kind() runner.Kind }

type hiddenGame runner.Kind

func (g hiddenGame) kind() runner.Kind { return runner.Kind(g) }

// NewGame hides a kind of game's entry type, so that different games fit in one list.
func NewGame[E any](kind games.Kind[E]) Game { return hiddenGame(runner.NewKind(kind)) }

func findGame(name string, known []Game) (runner.Kind, error) {
	var names []string
	for _, game := range known {
		if names = append(names, game.kind().Name); strings.EqualFold(game.kind().Name, name) {
			return game.kind(), nil
		}
	}
	return runner.Kind{}, text.Unknown("game", name, names)
}

// An Experiment is a validated experiment file, ready to run. It holds no game
// open: each function here closes the games that it opens.
type Experiment struct {
	name     string // labels results and folders
	origin   string // what was given to Open, or "-"
	file     *spec.File
	game     runner.Kind
	gameFile string // the path that the game was read from, if any

	layouts, warnings []string
}

// Notes says how the files of its fields were read, and warns of what was skipped.
func (e *Experiment) Notes() (layouts, warnings []string) { return e.layouts, e.warnings }

// FieldFiles returns the paths of the files that its fields were read from.
func (e *Experiment) FieldFiles() (paths []string) {
	if e.file == nil {
		return nil
	}
	for _, f := range e.file.Fields {
		if f.Path != "" {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

// Open reads the built-in experiment of that name, or else the file. Its game
// must be among known, and the files that it names are found from its folder.
func Open(name string, known []Game) (*Experiment, error) { return open(name, known, false) }

func open(name string, known []Game, trusted bool) (*Experiment, error) {
	builtin, unknown := findBuiltin(name, slices.DeleteFunc(Builtins(), func(b Builtin) bool {
		_, err := findGame(b.Game, known)
		return err != nil
	}))
	if unknown == nil {
		return read(name, name, strings.NewReader(builtin.Text), known, false)
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) && stem(name) == name {
		return nil, fmt.Errorf("there is no such file, and it is an %w", unknown)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not an experiment file; to carry on the experiment there, resume it", text.Plain(name))
	}
	return read(name, name, file, known, trusted)
}

// stem returns a path's last part without ".toml", in whatever case.
func stem(path string) string {
	name := filepath.Base(path)
	if extension := filepath.Ext(name); strings.EqualFold(extension, ".toml") {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// Read is [Open] for the text of a file. Errors begin with name, and with a line where there is one.
func Read(name string, r io.Reader, known []Game) (*Experiment, error) {
	return read(name, "-", r, known, false)
}

func read(name, origin string, r io.Reader, known []Game, trusted bool) (_ *Experiment, err error) {
	defer func() { err = tomlfile.In(name, err) }()
	defer parallel.Recover(&err)
	parameters := func(game string) []string {
		kind, _ := findGame(game, known) // an unknown game is reported below
		return kind.Parameters
	}
	file, err := spec.Parse(r, parameters, spec.Locator{
		Field:  func(f *spec.Field) string { return rulefile.Locate(filepath.Dir(name), f.FileName) },
		Script: func(_ int, script string) string { return rulefile.Locate(filepath.Dir(name), script) },
	})
	if err != nil {
		return nil, err
	}
	game, err := namedGame(file.Game, name, known, trusted)
	if err != nil {
		return nil, spec.At(file.Top, "game", err)
	}
	checked, err := runner.Open(file, game)
	if err != nil {
		return nil, err
	}
	return &Experiment{stem(name), origin, file, game, checked.File.Arms[0].Rules.GameFile.Name, checked.Layouts, checked.Warnings}, checked.Close()
}

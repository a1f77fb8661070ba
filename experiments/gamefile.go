package experiments

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/contender/contender/experiments/internal/runner"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/games/program"
	"github.com/contender/contender/internal/rulefile"
)

// A game file runs code. Only two paths are ever read as one: that in an
// experiment file given to OpenTrusted, and Options.GameFile.

// OpenTrusted is [Open] for a file that the user has chosen to run. Its game may also be
// the path of a game file, as package program reads, and its runs then start that program.
func OpenTrusted(name string, known []Game) (*Experiment, error) { return open(name, known, true) }

// GameFile returns the path of the experiment's game file, or "" if it has none.
func (e *Experiment) GameFile() string { return e.gameFile }

// namedGame returns the game that the experiment file at a path names.
func namedGame(game, path string, known []Game, trusted bool) (runner.Kind, error) {
	kind, err := findGame(game, known)
	switch {
	case err == nil || !program.NamesFile(game):
		return kind, err
	case !trusted:
		return kind, errors.New("a game file starts a program, so only an experiment that is run by its file's name may name one")
	}
	return readGameFile(rulefile.Locate(filepath.Dir(path), game))
}

func readGameFile(path string) (runner.Kind, error) {
	file, err := program.Read(path)
	if err != nil {
		return runner.Kind{}, err
	}
	return runner.NewKind(file.Kind()), nil
}

// describedGame returns a folder's game, for work that plays no match.
func describedGame(folder *store.Folder, known []Game) (kind runner.Kind, err error) {
	if stored := folder.GameFile(); stored.Text == "" {
		kind, err = findGame(folder.Game, known)
	} else if described, storedErr := program.Stored(stored); storedErr == nil {
		kind = runner.NewKind(described)
	} else {
		err = storedErr
	}
	if err != nil {
		return kind, fmt.Errorf("%s: %w", folder.Path, err)
	}
	return kind, nil
}

// resumedGame returns a folder's game, to do more runs with.
func resumedGame(folder *store.Folder, known []Game, gameFile string) (runner.Kind, error) {
	if err := rulefile.CheckGameFileNamed(folder.Path, folder.GameFile(), gameFile); err != nil {
		return runner.Kind{}, err
	} else if gameFile != "" {
		return readGameFile(gameFile)
	}
	return describedGame(folder, known)
}

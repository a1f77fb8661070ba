package cli

import (
	"fmt"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/games/program"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/parallel"
)

// A game file runs code. So these are for words of the command line alone,
// and a name that comes from a folder goes to findGame.

// typedGame returns the game that an argument names: one of the program's own, or a game file's.
func (a *app) typedGame(word string) (Game, error) {
	g, err := a.findGame(word)
	switch {
	case err == nil:
		return g, nil
	case program.NamesFile(word):
		return a.readGameFile(word)
	case outdir.Exists(word + ".toml"):
		err = fmt.Errorf("%w; for a game file, give its whole name, %s.toml", err, word)
	case outdir.Exists(word):
		err = fmt.Errorf("%w; a game file's name ends in .toml", err)
	}
	return nil, console.Misuse(err)
}

// A fileGame is the game of a game file.
type fileGame struct {
	bound[program.Entry]
	file *program.File
}

func (a *app) readGameFile(path string) (Game, error) {
	file, err := parallel.Await(a.ctx, func() (*program.File, error) { return program.Read(path) }) // a named pipe may wait
	if err != nil {
		return nil, err
	}
	a.gameFile = path
	return fileGame{bound[program.Entry]{file.Kind()}, file}, nil
}

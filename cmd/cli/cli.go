// Package cli is the command line, for any games. A whole program is:
//
//	func main() { cli.Main("dice", cli.Bind(kind)) }
//
// It has every command of contender, with help and messages in its own name and
// about its own games.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// Exit statuses, besides 0 for success.
const (
	exitFailure   = 1
	exitUsage     = 2
	exitInterrupt = 130
)

// Main carries out the command in [os.Args], and exits. The name is what users
// type to run the program. It and the games' names are each one word.
func Main(name string, games ...Game) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C kills at once
	os.Exit(newApp(ctx, name, games, os.Stdin, os.Stdout, os.Stderr).run(os.Args[1:]))
}

// An app is one run of the program: its games, its streams, and the flags that commands share.
type app struct {
	*console.Console
	ctx    context.Context // ends on Ctrl-C
	games  []Game
	loader *load.Loader
	// gameFile is the path of the game file in use, as the user can type it again.
	gameFile string

	samples   []sample // of the games, once help has needed them
	helpSteps map[*cobra.Command][]func()

	expandsWildcards bool // the shell has left them in the arguments

	chosenSeed *games.Seed // nil until --seed gives one or seed picks one
	workers    int
	repeats    int
	timeLimit  time.Duration
}

func newApp(ctx context.Context, name string, games []Game, stdin io.Reader, stdout, stderr io.Writer) *app {
	c := &console.Console{Program: name, Stdin: stdin, Stdout: bufio.NewWriterSize(stdout, 64<<10), Stderr: stderr}
	var kinds []load.Kind
	for _, g := range games {
		kinds = append(kinds, g.describe())
	}
	a := &app{
		Console: c, ctx: ctx, games: games,
		helpSteps: map[*cobra.Command][]func(){}, expandsWildcards: runtime.GOOS == "windows",
	}
	a.loader = load.New(ctx, c, kinds, &a.workers)
	return a
}

// run carries out one command line and returns its exit status.
func (a *app) run(args []string) int {
	var command *cobra.Command
	err := a.checkNames()
	if err == nil {
		root := a.rootCommand()
		root.SetArgs(append([]string{}, args...)) // cobra takes nil for os.Args
		err = parallel.Guard(func() (err error) {
			command, err = root.ExecuteC()
			return err
		})
	}
	if flushErr := a.Stdout.Flush(); flushErr != nil {
		err = fmt.Errorf("cannot write the results: %w", flushErr)
	}
	status := exitFailure
	if a.ctx.Err() != nil {
		if status = exitInterrupt; err == nil || errors.Is(err, context.Canceled) {
			err = errors.New("interrupted")
		}
	} else if console.IsMisuse(err) {
		status = exitUsage
	}
	if err = errors.Join(err, a.loader.Close()); err == nil {
		return 0
	}
	if a.Fail(err); status == exitUsage && command != nil {
		a.Warn("Run '%s --help' for usage.", command.CommandPath())
	}
	return status
}

// seed returns --seed, or picks one. A result that depends on it must show it.
func (a *app) seed() games.Seed {
	if a.chosenSeed == nil {
		a.chosenSeed = new(games.Seed(1 + rand.N(999_999_999)))
	}
	return *a.chosenSeed
}

// arenaOptions returns how to play matches under the shared flags.
func (a *app) arenaOptions(progress func(share float64)) arena.Options {
	return arena.Options{Seed: a.seed(), Repeats: a.repeats, Workers: a.workers, Progress: progress}
}

// timed returns a context that also ends after so long, unless that is 0.
func (a *app) timed(limit time.Duration) (context.Context, context.CancelFunc) {
	if limit > 0 {
		return context.WithTimeout(a.ctx, limit)
	}
	return context.WithCancel(a.ctx)
}

// printJSON prints a command's result for --json.
func printJSON[T any](a *app, result T) error { return text.WriteJSON(a.Stdout, result) }

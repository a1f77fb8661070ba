// Package cli is the command line, for any games.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/contender/contender/internal/text"
)

// Exit statuses, besides 0 for success.
const (
	exitFailure   = 1
	exitUsage     = 2
	exitInterrupt = 130
)

// Main runs the program, which has that name and those games, and exits.
func Main(name string, games ...Game) {
	catalogue = games
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C kills at once
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run carries out one command line and returns its exit status. Ending ctx interrupts it.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{ctx: ctx, stdin: stdin, stdout: bufio.NewWriterSize(stdout, 64<<10), stderr: stderr}
	root := a.rootCommand()
	root.SetArgs(args)
	command, err := root.ExecuteC()
	if flushErr := a.stdout.Flush(); flushErr != nil {
		err = fmt.Errorf("cannot write the results: %w", flushErr)
	}

	switch _, misused := errors.AsType[usageError](err); {
	case ctx.Err() != nil:
		if err == nil || errors.Is(err, context.Canceled) {
			err = errors.New("interrupted")
		}
		a.fail(err)
		return exitInterrupt
	case misused:
		a.fail(err)
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command.CommandPath())
		return exitUsage
	case err != nil:
		a.fail(err)
		return exitFailure
	}
	return 0
}

func (a *app) fail(err error) {
	prefix := "contender: "
	for line := range strings.SplitSeq(asFlags(err.Error()), "\n") {
		fmt.Fprintln(a.stderr, prefix+text.Plain(line))
		prefix = ""
	}
}

// A usageError is a fault in the command line itself, not in a file or an entry.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// misuse marks an error as a usageError. It keeps nil.
func misuse(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func misusef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

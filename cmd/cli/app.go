package cli

import (
	"bufio"
	"context"
	"io"
	"math/rand/v2"
	"time"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
)

// An app is one run of the program: its streams, and the flags that commands share.
type app struct {
	ctx    context.Context // ends on Ctrl-C
	stdin  io.Reader
	stdout *bufio.Writer // a failed write is reported once, on exit
	stderr io.Writer

	json, quiet bool
	seedFlag    seedFlag
	workers     int
	repeats     int
	timeLimit   time.Duration
	rules       ruleFlags
	input       inputFlags
}

// seed returns --seed, or picks one. A result that depends on it must show it.
func (a *app) seed() games.Seed {
	if !a.seedFlag.known {
		a.seedFlag = seedFlag{games.Seed(1 + rand.N(999_999_999)), true}
	}
	return a.seedFlag.seed
}

// arenaOptions returns how to play matches under the shared flags.
func (a *app) arenaOptions(progress func(share float64)) arena.Options {
	return arena.Options{Seed: a.seed(), Repeats: a.repeats, Workers: a.workers, Progress: progress}
}

// timed returns a context that also ends when --time is up.
func (a *app) timed() (context.Context, context.CancelFunc) {
	if a.timeLimit > 0 {
		return context.WithTimeout(a.ctx, a.timeLimit)
	}
	return context.WithCancel(a.ctx)
}

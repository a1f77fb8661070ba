package evolve

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/contender/contender/games"
)

func TestAGameThatFailsLeavesItsLastGeneration(t *testing.T) {
	failing, opts := noisyHill, smallRun()
	opts.Folder = t.TempDir()
	var broken atomic.Bool
	opts.Observe = func(r Record, _ []int) bool { broken.Store(r.Generation == 3); return true }
	failing.Match = func(a, b int, seed games.Seed) games.Outcome {
		if broken.Load() { // and so it cannot play the checkpoint's probes either
			games.Fail(fs.ErrExist)
		}
		return noisyHill.Match(a, b, seed)
	}
	if _, err := Run(t.Context(), failing, opts); !errors.Is(err, fs.ErrExist) || !errors.Is(err, ErrResumable) {
		t.Errorf("got %v, want the game's error, marked as resumable", err)
	}
	if rows := strings.Count(contents(t, opts.Folder)[historyFile], "\n"); rows != 5 {
		t.Errorf("the history has %d rows, want a header and generations 0 to 3", rows)
	}
}

// hanging is played elsewhere, and once it has called stop it answers no more.
type hanging struct {
	hill
	hung *atomic.Bool
	stop func()
}

func (g hanging) PlayAll(ctx context.Context, matches []games.Match[int]) {
	if g.hung.Load() {
		g.stop()
		<-ctx.Done()
		games.Fail(context.Cause(ctx))
	}
	for i, m := range matches {
		matches[i].Outcome = g.Play(m.A, m.B, m.Seed)
	}
}

func TestAGameThatHangsIsStoppedWithItsLastGeneration(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	game, opts := hanging{noisyHill, new(atomic.Bool), cancel}, smallRun()
	opts.Folder = t.TempDir()
	opts.Observe = func(r Record, _ []int) bool { game.hung.Store(r.Generation == 3); return true }
	if _, err := Run(ctx, game, opts); !errors.Is(err, context.Canceled) || !errors.Is(err, ErrResumable) {
		t.Errorf("got %v, want the stop, marked as resumable", err)
	}
	if rows := strings.Count(contents(t, opts.Folder)[historyFile], "\n"); rows != 5 {
		t.Errorf("the history has %d rows, want a header and generations 0 to 3", rows)
	}
}

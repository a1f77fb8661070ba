package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/contender/contender/experiments/internal/runner"
	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/progress"
	"github.com/contender/contender/internal/tomlfile"
)

// Options say where and how to run an experiment. The zero value runs it as its file says.
type Options struct {
	// Folder is where the results go. It must be new, empty or the same
	// experiment's. The default is one under "runs" that is named after the
	// experiment, its seed and its runs, so that a rerun finds it again.
	Folder string
	// Seed overrides the file's. Without either, the folder's is used, or else one is picked.
	Seed *games.Seed
	// Runs overrides the file's number of runs per arm.
	Runs int
	// Shard is the share of the runs to do.
	Shard Shard
	// Strict makes an invalid row in a field's file an error.
	Strict bool
	// Command, if not nil, returns a command line that repeats the whole
	// experiment. The folder keeps it, and the report shows it.
	Command func(seed games.Seed, runs int) string

	// GameFile is for [Resume]: the path of the game file, if the experiment was begun
	// with one. A folder never chooses which program is started.
	GameFile string

	// Workers is the goroutines to use, by default one per core. It changes no result.
	Workers int
	// Progress, if not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Progress func(share float64)
}

// A StoppedError says how far an experiment got. Its finished runs are saved, and [Resume] does the rest.
type StoppedError struct {
	Folder      string
	Done, Total int
	Cause       error
}

func (e *StoppedError) Error() string {
	return fmt.Sprintf("%v; %d of %d runs are saved in %s", e.Cause, e.Done, e.Total, e.Folder)
}

// Unwrap returns the cause.
func (e *StoppedError) Unwrap() error { return e.Cause }

// Run does those of the experiment's runs that its folder lacks. Unless it is
// one shard of several, it then writes the tables, charts and report. Once work
// has begun, an error is a [*StoppedError].
func (e *Experiment) Run(ctx context.Context, opts Options) (result *Result, err error) {
	defer parallel.Recover(&err)
	if e.file == nil {
		return nil, errors.New("the experiment is empty; Open and Read make one")
	}
	folder, err := e.folder(opts)
	if err != nil {
		return nil, err
	}
	r, err := openUnlessStopped(ctx, func() (*runner.Runner, error) { return runner.Open(folder.File, e.game) })
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, r.Close()) }()
	if opts.Strict && r.Rejection != nil {
		return nil, r.Rejection
	}
	if err := folder.SetFile(r.File); err != nil {
		return nil, err
	}
	return finish(ctx, folder, r, opts)
}

// Resume carries on the experiment in a folder, or returns its result if it is
// finished. Of the options, it uses GameFile, Workers and Progress.
func Resume(ctx context.Context, path string, known []Game, opts Options) (result *Result, err error) {
	defer parallel.Recover(&err)
	folder, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := openUnlessStopped(ctx, func() (*runner.Runner, error) {
		game, err := resumedGame(folder, known, opts.GameFile)
		if err != nil {
			return nil, err
		}
		return openGame(folder, game)
	})
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, r.Close()) }()
	return finish(ctx, folder, r, opts)
}

// openUnlessStopped waits at most a second past the end of ctx, since checking an
// arm's settings may take a long search for a legal entry.
func openUnlessStopped(ctx context.Context, open func() (*runner.Runner, error)) (*runner.Runner, error) {
	ctx, cancel := parallel.Linger(ctx, time.Second)
	defer cancel()
	opened := make(chan *runner.Runner, 1)
	r, err := parallel.Await(ctx, func() (r *runner.Runner, err error) {
		defer func() { opened <- r }()
		return open()
	})
	if parallel.Stopped(ctx, err) {
		go func() {
			if late := <-opened; late != nil {
				_ = late.Close() // no one is left to tell
			}
		}()
	}
	return r, err
}

// IsFolder reports whether path is a folder that an experiment was run into.
func IsFolder(path string) bool { return store.IsFolder(path) }

// folder settles the runs, the seed and the path.
func (e *Experiment) folder(opts Options) (f *store.Folder, err error) {
	f = &store.Folder{Path: opts.Folder, File: e.file.Clone(), Manifest: store.Manifest{
		Format: spec.Format, Program: store.ProgramVersion(), Name: e.name, Origin: e.origin,
		Design: e.file.Hash(), Runs: cmp.Or(opts.Runs, e.file.DefaultRuns), Command: new(""),
	}}
	if err := cmp.Or(f.CheckRuns(f.Runs), store.Shard(opts.Shard).Check()); err != nil {
		return nil, err
	}
	if opts.Shard.Count > 1 {
		f.Shard = store.Shard(opts.Shard)
	}
	if f.Seed, err = e.chooseSeed(opts); err != nil {
		return nil, err
	}
	if opts.Command != nil {
		f.Command = new(opts.Command(f.Seed, f.Runs))
	}
	f.Path = cmp.Or(f.Path, f.DefaultPath())
	// New runs must be like those already there. Claim reports a manifest that is damaged or another experiment's.
	if there, err := store.ReadManifest(f.Path); err == nil && there.Design == f.Design {
		f.InForce, f.ByLead = there.InForce, there.KeepsLeads
	}
	return f, nil
}

func (e *Experiment) chooseSeed(opts Options) (games.Seed, error) {
	switch {
	case opts.Seed != nil:
		return *opts.Seed, nil
	case e.file.DefaultSeed != spec.NoSeed:
		return games.Seed(e.file.DefaultSeed), nil
	case opts.Folder != "" && IsFolder(opts.Folder):
		there, err := store.ReadManifest(opts.Folder)
		return there.Seed, err
	case opts.Shard.Count > 1:
		return 0, errors.New("shards must agree on a seed; put one in the file, or give each the same Options.Seed")
	}
	return games.Seed(1 + rand.N(999_999_999)), nil
}

// openGame opens the game of a stored experiment, and fills in the folder's file from it.
func openGame(folder *store.Folder, game runner.Kind) (*runner.Runner, error) {
	r, err := runner.Open(folder.File, game)
	if err != nil {
		return nil, tomlfile.In(folder.SourcePath(), err)
	}
	if err := folder.SetFile(r.File); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// finish does the runs that a folder lacks, and publishes its results.
func finish(ctx context.Context, folder *store.Folder, r *runner.Runner, opts Options) (*Result, error) {
	release, err := folder.Claim()
	if err != nil {
		return nil, err
	}
	defer release()
	pending, notes, err := folder.Pending(ctx)
	if err != nil {
		return nil, err
	}
	// Arms take turns, so that the share done foretells the time left.
	slices.SortFunc(pending, func(a, b store.Job) int { return cmp.Or(a.Run-b.Run, a.Arm-b.Arm) })
	// Cores that no run would occupy work inside the runs.
	inner := max(1, parallel.Workers(opts.Workers)/max(len(pending), 1))
	var done atomic.Int64
	count := progress.Func(opts.Progress).Counter(len(pending))
	err = parallel.Do(ctx, opts.Workers, len(pending), func(i int) error {
		record, err := r.Run(ctx, folder.Seed, pending[i], inner)
		if err == nil {
			err = folder.Save(pending[i], record)
		}
		if err == nil {
			done.Add(1)
			count(1)
		}
		return err
	})
	var result *Result
	if err == nil {
		result, err = publish(ctx, folder, opts.Workers, notes)
	}
	total := len(folder.Jobs())
	if err != nil {
		return nil, &StoppedError{folder.Path, total - len(pending) + int(done.Load()), total, cmp.Or(context.Cause(ctx), err)}
	}
	result.Skipped = total - len(pending)
	return result, nil
}

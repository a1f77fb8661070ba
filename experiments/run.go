package experiments

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
)

// Options say where and how to run an experiment. The zero value runs it as its file says.
type Options struct {
	// Folder is where the results go. It must be new, empty or the same
	// experiment's. The default is one under "runs" that is named after the
	// experiment, its seed and its runs, so that a rerun finds it again.
	Folder string
	// Seed overrides the file's. Without either, the folder's is used, or else one is picked.
	Seed *games.Seed
	// Runs overrides the file's number of runs an arm.
	Runs int
	// Shard is the share of the runs to do.
	Shard Shard
	// Strict makes an invalid row in a field's file an error.
	Strict bool

	// Workers is the goroutines to use, by default one a core. It changes no result.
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
	if len(e.arms) == 0 {
		return nil, errors.New("the experiment is empty; Open and Read make one")
	}
	f := &store{path: opts.Folder, Experiment: e, manifest: manifest{
		Format: format, Program: programVersion(), Name: e.name, Origin: e.origin, Design: e.design, Runs: cmp.Or(opts.Runs, e.runs),
	}}
	if err := cmp.Or(e.checkRuns(f.Runs), opts.Shard.check()); err != nil {
		return nil, err
	}
	if opts.Strict && e.rejection != nil {
		return nil, e.rejection
	}
	if opts.Shard.Count > 1 {
		f.Shard = opts.Shard
	}
	if f.Seed, err = f.chooseSeed(opts.Seed); err != nil {
		return nil, err
	}
	f.path = cmp.Or(f.path, f.usualPath())
	return f.finish(ctx, opts)
}

// Resume carries on the experiment in a folder, or returns its result if it is
// finished. Of the options, it uses Workers and Progress.
func Resume(ctx context.Context, path string, known []Game, opts Options) (result *Result, err error) {
	defer parallel.Recover(&err)
	f, err := openStore(path, known)
	if err != nil {
		return nil, err
	}
	return f.finish(ctx, opts)
}

func (f *store) chooseSeed(given *games.Seed) (games.Seed, error) {
	switch {
	case given != nil:
		return *given, nil
	case f.seed != noSeed:
		return games.Seed(f.seed), nil
	case f.path != "" && IsFolder(f.path):
		there, err := readManifest(f.path)
		return there.Seed, err
	case f.Shard != Shard{}:
		return 0, errors.New("shards must agree on a seed; put one in the file, or give each the same --seed")
	}
	return games.Seed(1 + rand.N(999_999_999)), nil
}

func (f *store) usualPath() string {
	safe := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>| `, r) || r < ' ' {
			return '-'
		}
		return r
	}, f.name)
	hash := sha256.Sum256(fmt.Append(nil, f.Design, f.Seed, f.Runs))
	name := fmt.Sprintf("%s-%x", safe, hash[:3])
	if f.Shard != (Shard{}) {
		name += fmt.Sprintf("-shard-%d-of-%d", f.Shard.Number, f.Shard.Count)
	}
	return filepath.Join("runs", name)
}

func (f *store) finish(ctx context.Context, opts Options) (*Result, error) {
	unlock, err := f.occupy()
	if err != nil {
		return nil, err
	}
	defer unlock()
	jobs := f.jobs()
	pending, notes, err := f.pending(jobs)
	if err != nil {
		return nil, err
	}
	// Arms take turns, so that the share done foretells the time left.
	slices.SortFunc(pending, func(a, b job) int { return cmp.Or(a.run-b.run, a.arm-b.arm) })
	done := newMeter(len(pending), opts.Progress)
	// Cores that no run would occupy work inside the runs.
	inner := max(1, parallel.Workers(opts.Workers)/max(len(pending), 1))
	err = parallel.Do(ctx, opts.Workers, len(pending), func(i int) error {
		if err := f.carryOut(ctx, pending[i], inner); err != nil {
			return err
		}
		done.add()
		return nil
	})
	var result *Result
	if err == nil {
		result, err = f.publish(ctx, opts.Workers)
	}
	if err != nil {
		return nil, &StoppedError{f.path, len(jobs) - len(pending) + done.count, len(jobs), cmp.Or(context.Cause(ctx), err)}
	}
	result.Skipped, result.Notes = len(jobs)-len(pending), notes
	return result, nil
}

// pending returns the jobs that have no sound record, and a note for each damaged one.
func (f *store) pending(jobs []job) (pending []job, notes []string, err error) {
	if _, err := os.Stat(f.file(runsFolder)); errors.Is(err, fs.ErrNotExist) {
		return slices.Clone(jobs), nil, nil // looking for each of a million would take seconds
	}
	for _, j := range jobs {
		_, err := f.load(j)
		if errors.Is(err, errDamaged) {
			notes = append(notes, fmt.Sprintf("%v, so that run was done again", err))
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, nil, err
		}
		if err != nil {
			pending = append(pending, j)
		}
	}
	return pending, notes, nil
}

// carryOut does one run. Its luck is keyed by the arm's name, so arms are
// independent, and adding one changes no other.
func (f *store) carryOut(ctx context.Context, j job, workers int) error {
	a := f.arms[j.arm]
	r, err := a.lab.run(ctx, seeds{own: f.Seed.For("arm").For(a.name).Key(j.run), shared: f.Seed}, workers)
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		return f.inArm(a, fmt.Errorf("run %d: %w", j.run+1, err))
	}
	if j.run > 0 {
		r.Champions, r.Sections = nil, nil // only the first run's are shown
	}
	return f.save(j, r)
}

// A meter counts finished jobs from many goroutines.
type meter struct {
	mu           sync.Mutex
	count, total int
	progress     func(share float64)
}

func newMeter(total int, progress func(share float64)) *meter {
	return &meter{total: total, progress: progress}
}

func (m *meter) add() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.count++; m.progress != nil {
		m.progress(float64(m.count) / float64(m.total))
	}
}

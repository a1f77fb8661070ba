package experiments

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// A Shard is one of Count equal shares of an experiment's runs, numbered from 1.
// The zero value is all of them.
type Shard struct {
	Number int `json:"number"`
	Count  int `json:"count"`
}

// ParseShard reads a shard as [Shard.String] writes it.
func ParseShard(s string) (Shard, error) {
	number, count, _ := strings.Cut(s, "/")
	i, numberErr := strconv.Atoi(number)
	n, countErr := strconv.Atoi(count)
	if numberErr != nil || countErr != nil || n < 1 {
		return Shard{}, errors.New("a shard is written I/N, as 2/8 for the second of eight")
	}
	return Shard{i, n}, Shard{i, n}.check()
}

// String returns the shard as "2/8".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", max(s.Number, 1), max(s.Count, 1)) }

func (s Shard) check() error {
	if s == (Shard{}) {
		return nil
	}
	return cmp.Or(limit.Check("the count of shards", s.Count, 1, limit.Runs), limit.Check("the shard's number", s.Number, 1, s.Count))
}

func (s Shard) describe() string {
	if s == (Shard{}) {
		return "the whole experiment"
	}
	return "shard " + s.String()
}

// jobs returns the folder's share of the runs, arm by arm. All arms' first runs
// are dealt out, then their second, so more runs leave the earlier ones where
// they were. Each round starts with another arm, so that a slow one is shared.
func (f *store) jobs() []job {
	arms := len(f.arms)
	var jobs []job
	for i := max(f.Shard.Number, 1) - 1; i < arms*f.Runs; i += max(f.Shard.Count, 1) {
		jobs = append(jobs, job{arm: (i + i/arms) % arms, run: i / arms})
	}
	slices.SortFunc(jobs, func(a, b job) int { return cmp.Or(a.arm-b.arm, a.run-b.run) })
	return jobs
}

// Merge joins the folders of all of an experiment's shards into a folder with
// the same files as one process would have written. It refuses shards that are
// missing, doubled, unfinished or of different experiments. Of the options, it
// uses Folder, Workers and Progress.
func Merge(ctx context.Context, paths []string, known []Game, opts Options) (result *Result, err error) {
	defer parallel.Recover(&err)
	shards, err := openShards(paths, known)
	if err != nil {
		return nil, err
	}
	whole := *shards[0]
	whole.Shard = Shard{}
	whole.path = cmp.Or(opts.Folder, whole.usualPath())
	// The first pass writes nothing, so that a refusal leaves no folder behind.
	if err := eachRecord(ctx, shards, opts.Workers, func(job, *record) error { return nil }); err != nil {
		return nil, err
	}
	unlock, err := whole.occupy()
	if err != nil {
		return nil, err
	}
	defer unlock()
	done := newMeter(whole.Runs*len(whole.arms), opts.Progress)
	err = eachRecord(ctx, shards, opts.Workers, func(j job, r *record) error {
		defer done.add()
		return whole.save(j, r)
	})
	if err != nil {
		return nil, err
	}
	return whole.publish(ctx, opts.Workers)
}

func eachRecord(ctx context.Context, shards []*store, workers int, use func(job, *record) error) error {
	for _, shard := range shards {
		jobs := shard.jobs()
		err := parallel.Do(ctx, workers, len(jobs), func(i int) error {
			r, err := shard.loadFinished(jobs[i])
			if err != nil {
				return err
			}
			return use(jobs[i], r)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// openShards returns a complete set of shards, in order.
func openShards(paths []string, known []Game) ([]*store, error) {
	if len(paths) == 0 {
		return nil, errors.New("there are no shards to merge")
	}
	first, err := openStore(paths[0], known)
	if err != nil {
		return nil, err
	}
	shards := make([]*store, max(first.Shard.Count, 1))
	for _, path := range paths {
		shard := &store{path: path, Experiment: first.Experiment}
		if shard.manifest, err = readManifest(path); err != nil {
			return nil, err
		}
		if err := first.checkSibling(shard); err != nil {
			return nil, fmt.Errorf("%s and %s do not match: %w", first.path, path, err)
		}
		place := &shards[max(shard.Shard.Number, 1)-1]
		if *place != nil {
			return nil, fmt.Errorf("%s is given twice, as %s and as %s", shard.Shard.describe(), (*place).path, path)
		}
		*place = shard
	}
	if slices.Contains(shards, nil) {
		return nil, missingShards(shards)
	}
	return shards, nil
}

func (f *store) checkSibling(other *store) error {
	switch {
	case other.Design != f.Design:
		return errors.New("they are of different experiments")
	case other.Seed != f.Seed:
		return fmt.Errorf("their seeds are %d and %d", f.Seed, other.Seed)
	case other.Runs != f.Runs:
		return fmt.Errorf("they are shares of %d runs and of %d", f.Runs, other.Runs)
	case other.Shard.Count != f.Shard.Count:
		return fmt.Errorf("they are %s and %s", f.Shard.describe(), other.Shard.describe())
	case other.Program != f.Program:
		return fmt.Errorf("they were run by the versions %s and %s of contender", text.Quote(f.Program), text.Quote(other.Program))
	}
	// A shard that lacks the file was stopped at its start, which its missing runs will show.
	if source, err := readAtMost(other.file(sourceFile), limit.SettingsBytes); err == nil && !bytes.Equal(source, f.source) {
		return errors.New("their experiment files differ, though not in what is run; run each shard again with the same file, which keeps its finished runs")
	}
	return nil
}

func missingShards(shards []*store) error {
	const shown = 10
	var missing []string
	for i, shard := range shards {
		if shard == nil {
			missing = append(missing, Shard{i + 1, len(shards)}.String())
		}
	}
	count := len(missing)
	if count > shown {
		missing = append(missing[:shown], "…")
	}
	return fmt.Errorf("%s missing: %s; give the folder of every shard", text.Count(count, "shard is", "shards are"), strings.Join(missing, ", "))
}

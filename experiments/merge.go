package experiments

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/progress"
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
	return Shard{i, n}, store.Shard{Number: i, Count: n}.Check()
}

// String returns the shard as "2/8".
func (s Shard) String() string { return store.Shard(s).String() }

// Merge joins the folders of all of an experiment's shards into a folder with
// the same files as one process would have written. It refuses shards that are
// missing, doubled, unfinished or of different experiments. Of the options, it
// uses Folder, Workers and Progress.
func Merge(ctx context.Context, paths []string, known []Game, opts Options) (result *Result, err error) {
	defer parallel.Recover(&err)
	shards, err := store.OpenShards(paths)
	if err != nil {
		return nil, err
	}
	whole := *shards[0]
	if err := describeArms(&whole, known); err != nil {
		return nil, err
	}
	whole.Shard = store.Shard{}
	whole.Path = cmp.Or(opts.Folder, whole.DefaultPath())
	// The first pass writes nothing, so that a refusal leaves no folder behind.
	for _, shard := range shards {
		if err := shard.EachRecord(ctx, opts.Workers, func(store.Job, *store.Record) error { return nil }); err != nil {
			return nil, err
		}
	}
	release, err := whole.Claim()
	if err != nil {
		return nil, err
	}
	defer release()
	count := progress.Func(opts.Progress).Counter(whole.Runs * len(whole.Arms))
	for _, shard := range shards {
		err := shard.EachRecord(ctx, opts.Workers, func(j store.Job, r *store.Record) error {
			defer count(1)
			return whole.Save(j, r)
		})
		if err != nil {
			return nil, err
		}
	}
	return publish(ctx, &whole, opts.Workers, nil)
}

// describeArms is openGame for work that plays no match.
func describeArms(folder *store.Folder, known []Game) error {
	game, err := describedGame(folder, known)
	if err != nil {
		return err
	}
	r, err := openGame(folder, game)
	if err != nil {
		return err
	}
	return r.Close()
}

package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// A Shard is one of Count equal shares of an experiment's runs, numbered from 1.
// The zero value is all of them.
type Shard struct {
	Number int `json:"number"`
	Count  int `json:"count"`
}

// String returns the shard as "2/8".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", max(s.Number, 1), max(s.Count, 1)) }

func (s Shard) Check() error {
	if s == (Shard{}) {
		return nil
	}
	return cmp.Or(limit.Check("the count of shards", s.Count, 1, limit.Runs), limit.Check("the shard's number", s.Number, 1, s.Count))
}

func (s Shard) Describe() string {
	if s == (Shard{}) {
		return "the whole experiment"
	}
	return "shard " + s.String()
}

// Jobs returns the folder's share of the runs, arm by arm. All arms' first runs
// are dealt out, then their second, so more runs leave the earlier ones where
// they were. Each round starts with another arm, so that a slow one is shared.
func (f *Folder) Jobs() []Job {
	arms := len(f.Arms)
	var jobs []Job
	for i := max(f.Shard.Number, 1) - 1; i < arms*f.Runs; i += max(f.Shard.Count, 1) {
		jobs = append(jobs, Job{Arm: (i + i/arms) % arms, Run: i / arms})
	}
	slices.SortFunc(jobs, func(a, b Job) int { return cmp.Or(a.Arm-b.Arm, a.Run-b.Run) })
	return jobs
}

// OpenShards returns a complete set of shards, in order, which share the first folder's file.
func OpenShards(paths []string) ([]*Folder, error) {
	if len(paths) == 0 {
		return nil, errors.New("there are no shards to merge")
	}
	first, err := Open(paths[0])
	if err != nil {
		return nil, err
	}
	shards := make([]*Folder, max(first.Shard.Count, 1))
	for _, path := range paths {
		shard := &Folder{Path: path, File: first.File}
		if shard.Manifest, err = ReadManifest(path); err != nil {
			return nil, err
		}
		if err := first.checkSibling(shard); err != nil {
			return nil, fmt.Errorf("%s and %s do not match: %w", first.Path, path, err)
		}
		place := &shards[max(shard.Shard.Number, 1)-1]
		if *place != nil {
			return nil, fmt.Errorf("%s is given twice, as %s and as %s", shard.Shard.Describe(), (*place).Path, path)
		}
		*place = shard
	}
	if slices.Contains(shards, nil) {
		return nil, missingShards(shards)
	}
	return shards, nil
}

func (f *Folder) checkSibling(other *Folder) error {
	switch {
	case other.Design != f.Design:
		return errors.New("they are of different experiments")
	case other.Seed != f.Seed:
		return fmt.Errorf("their seeds are %d and %d", f.Seed, other.Seed)
	case other.Runs != f.Runs:
		return fmt.Errorf("they are shares of %d runs and of %d", f.Runs, other.Runs)
	case other.Shard.Count != f.Shard.Count:
		return fmt.Errorf("they are %s and %s", f.Shard.Describe(), other.Shard.Describe())
	case other.Program != f.Program:
		return fmt.Errorf("they were run by the versions %s and %s of the program", text.Quote(f.Program), text.Quote(other.Program))
	}
	if err := checkParameters(f.InForce, other.InForce); err != nil {
		return err
	}
	if f.KeepsLeads != other.KeepsLeads && slices.ContainsFunc(f.Measures, (*spec.Measure).GoesByRanking) {
		return errors.New("they were begun by versions of the program that measure replies and champions differently")
	}
	// A shard that lacks the file was stopped at its start, which its missing runs will show.
	if source, err := readAtMost(other.PathOf(sourceFile), limit.SettingsBytes); err == nil && !bytes.Equal(source, f.Text) {
		return errors.New("their experiment files differ, though not in what is run; run each shard again with the same file, which keeps its finished runs")
	}
	return nil
}

func missingShards(shards []*Folder) error {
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

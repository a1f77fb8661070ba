package store

import (
	"testing"

	"github.com/contender/contender/experiments/internal/spec"
)

func TestShardsAreEven(t *testing.T) {
	e := &spec.File{Arms: make([]*spec.Arm, 4)}
	for number := 1; number <= 8; number++ {
		jobs := (&Folder{File: e, Manifest: Manifest{Runs: 10, Shard: Shard{number, 8}}}).Jobs()
		if len(jobs) != 5 || jobs[0].Arm == jobs[4].Arm {
			t.Errorf("shard %d of 8 has %v of 40 runs", number, jobs)
		}
	}
}

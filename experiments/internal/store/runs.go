package store

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// A Job is one run of one arm, both counted from 0.
type Job struct{ Arm, Run int }

func (f *Folder) recordPath(j Job) string {
	return filepath.Join(f.Path, runsFolder, fmt.Sprintf("arm-%03d", j.Arm+1), fmt.Sprintf("run-%04d.json", j.Run+1))
}

// A runFile is the file of a finished run.
type runFile struct {
	// Checksum is a hash of the record and of whose it is, which shows up both damage and a file from another run.
	Checksum string          `json:"seal"`
	Record   json.RawMessage `json:"record"`
}

func (f *Folder) checksum(j Job, record []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s %d %d %d %s", f.Design, f.Seed, j.Arm, j.Run, record)))
}

func (f *Folder) Save(j Job, r *Record) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return writeBelow(f.recordPath(j), fmt.Appendf(nil, "{\"seal\":%q,\"record\":%s}\n", f.checksum(j, data), data))
}

var (
	errDamaged = errors.New("is damaged")
	errForeign = fmt.Errorf("%w, or belongs to another run", errDamaged) // it is whole, but its checksum is wrong
)

// read returns a finished run. The error is fs.ErrNotExist if there is none.
func (f *Folder) read(j Job) (*Record, error) {
	data, err := readAtMost(f.recordPath(j), limit.FileBytes)
	if err != nil {
		return nil, err
	}
	var file runFile
	r := new(Record)
	if json.Unmarshal(data, &file) != nil || json.Unmarshal(file.Record, r) != nil {
		return nil, fmt.Errorf("%s %w", f.recordPath(j), errDamaged)
	}
	if file.Checksum != f.checksum(j, file.Record) {
		return nil, fmt.Errorf("%s %w", f.recordPath(j), errForeign)
	}
	return r, nil
}

// Load is read for a run that should be there, and says what to do if it is not.
func (f *Folder) Load(j Job) (*Record, error) {
	r, err := f.read(j)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s is unfinished: run %d of the arm %s is missing", f.Path, j.Run+1, text.Quote(f.Arms[j.Arm].Name))
	} else if !errors.Is(err, errDamaged) {
		return r, err
	}
	return nil, fmt.Errorf("%w; resume the experiment to finish it", err)
}

// hasOwnRun reports whether the folder has the first of its runs, under this experiment's checksum.
func (f *Folder) hasOwnRun() bool {
	jobs := f.Jobs()
	if len(jobs) == 0 {
		return false
	}
	_, err := f.read(jobs[0])
	return err == nil
}

// allRunsAreForeign reports whether the folder's runs are several and whole, yet all
// under other checksums. The fault is then the manifest's, and redoing them would lose them.
func (f *Folder) allRunsAreForeign() bool {
	foreign := 0
	for _, j := range f.Jobs() {
		if _, err := f.read(j); !errors.Is(err, errForeign) {
			return foreign > 1 && errors.Is(err, fs.ErrNotExist)
		}
		foreign++
	}
	return foreign > 1
}

// Pending returns the jobs that have no sound record, and a note for each damaged one.
// Once ctx has ended it reads no more, and counts any run that has a file as done.
func (f *Folder) Pending(ctx context.Context) (pending []Job, notes []string, err error) {
	if _, err := os.Stat(f.PathOf(runsFolder)); errors.Is(err, fs.ErrNotExist) {
		return f.Jobs(), nil, nil // looking for each of a million would take seconds
	}
	for _, j := range f.Jobs() {
		var err error
		if ctx.Err() == nil {
			_, err = f.read(j)
		} else {
			_, err = os.Stat(f.recordPath(j))
		}
		switch {
		case errors.Is(err, errDamaged):
			pending, notes = append(pending, j), append(notes, fmt.Sprintf("%v, so that run was done again", err))
		case errors.Is(err, fs.ErrNotExist):
			pending = append(pending, j)
		case err != nil:
			return nil, nil, err
		}
	}
	return pending, notes, nil
}

// EachRecord shows all of the folder's runs to use, from many goroutines.
func (f *Folder) EachRecord(ctx context.Context, workers int, use func(Job, *Record) error) error {
	jobs := f.Jobs()
	return parallel.Do(ctx, workers, len(jobs), func(i int) error {
		r, err := f.Load(jobs[i])
		if err != nil {
			return err
		}
		return use(jobs[i], r)
	})
}

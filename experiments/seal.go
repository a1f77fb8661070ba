package experiments

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// A job is one run of one arm, both counted from 0.
type job struct{ arm, run int }

func (f *store) recordPath(j job) string {
	return filepath.Join(f.path, runsFolder, fmt.Sprintf("arm-%03d", j.arm+1), fmt.Sprintf("run-%04d.json", j.run+1))
}

// A sealedRecord is the file of a finished run.
type sealedRecord struct {
	// Seal is a hash of the record and of whose it is, which shows up both damage and a stray file.
	Seal   string          `json:"seal"`
	Record json.RawMessage `json:"record"`
}

func (f *store) seal(j job, record []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s %d %d %d %s", f.Design, f.Seed, j.arm, j.run, record)))
}

func (f *store) save(j job, r *record) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return writeBelow(f.recordPath(j), fmt.Appendf(nil, "{\"seal\":%q,\"record\":%s}\n", f.seal(j, data), data))
}

var (
	errDamaged = errors.New("is damaged")
	errStray   = fmt.Errorf("%w, or belongs to another run", errDamaged) // it is whole, but its seal is wrong
)

// load returns a finished run. The error is fs.ErrNotExist if there is none.
func (f *store) load(j job) (*record, error) {
	data, err := readAtMost(f.recordPath(j), limit.FileBytes)
	if err != nil {
		return nil, err
	}
	var sealed sealedRecord
	r := new(record)
	if json.Unmarshal(data, &sealed) != nil || json.Unmarshal(sealed.Record, r) != nil {
		return nil, fmt.Errorf("%s %w", f.recordPath(j), errDamaged)
	}
	if sealed.Seal != f.seal(j, sealed.Record) {
		return nil, fmt.Errorf("%s %w", f.recordPath(j), errStray)
	}
	return r, nil
}

// loadFinished is load for a run that should be there, and says what to do if it is not.
func (f *store) loadFinished(j job) (*record, error) {
	r, err := f.load(j)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s is unfinished: run %d of the arm %s is missing", f.path, j.run+1, text.Quote(f.arms[j.arm].name))
	} else if !errors.Is(err, errDamaged) {
		return r, err
	}
	return nil, fmt.Errorf("%w; finish it with: %s", err, text.Command("contender", "resume", f.path))
}

// hasOwnRun reports whether the folder has the first of its runs, under this experiment's seal.
func (f *store) hasOwnRun() bool {
	jobs := f.jobs()
	if len(jobs) == 0 {
		return false
	}
	_, err := f.load(jobs[0])
	return err == nil
}

// hasOnlyStrays reports whether the folder's runs are several and whole, yet all
// under other seals. The fault is then the manifest's, and redoing them would lose them.
func (f *store) hasOnlyStrays() bool {
	strays := 0
	for _, j := range f.jobs() {
		if _, err := f.load(j); !errors.Is(err, errStray) {
			return strays > 1 && errors.Is(err, fs.ErrNotExist)
		}
		strays++
	}
	return strays > 1
}

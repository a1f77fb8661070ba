package evolve

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/contender/contender/internal/safefile"
)

// The files of a run folder, besides its charts.
const (
	manifestFile   = "run.json"
	fieldFile      = "field.json"
	startFile      = "start.json"
	checkpointFile = "checkpoint"
	historyFile    = "history.csv"
	bestFile       = "best.csv"
	opponentsFile  = "opponents.csv"
	reportFile     = "report.html"
	lockFile       = ".lock"
)

// A document is a file's name and contents.
type document struct {
	name     string
	contents []byte
}

// isIn reports whether the folder holds this very document.
func (d document) isIn(folder string) bool {
	path := filepath.Join(folder, d.name)
	if info, err := os.Stat(path); err != nil || info.Size() != int64(len(d.contents)) {
		return false
	}
	contents, err := os.ReadFile(path)
	return err == nil && bytes.Equal(contents, d.contents)
}

func writeAll(folder string, documents ...document) error {
	for _, d := range documents {
		if err := safefile.WriteBytes(filepath.Join(folder, d.name), d.contents); err != nil {
			return err
		}
	}
	return nil
}

func exists(folder, name string) bool {
	_, err := os.Lstat(filepath.Join(folder, name))
	return err == nil
}

// taken returns the error for a folder that cannot be written because of what it holds.
func taken(why string) error { return mark(fs.ErrExist, errors.New(why)) }

// lock keeps other processes from writing a folder until unlock is called or
// this process ends, however it ends. It clears away what a killed one left.
func lock(folder string) (unlock func(), err error) {
	file := flock.New(filepath.Join(folder, lockFile), flock.SetPermissions(0o666))
	locked, err := file.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", folder, cause(err))
	} else if !locked {
		return nil, taken(folder + " is in use: another process has it locked; wait for that to end, or stop it")
	}
	// Litter that cannot be listed or removed does no harm.
	litter, _ := fs.Glob(os.DirFS(folder), safefile.Partial)
	for _, name := range litter {
		_ = os.Remove(filepath.Join(folder, name))
	}
	return func() { _ = file.Unlock() }, nil
}

// cause strips the path from an error, for a message that names a better one.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// found starts a run folder with its first documents, the manifest last, and locks it.
func found(folder string, documents []document) (unlock func(), err error) {
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		if err := foundWhole(filepath.Clean(folder), documents); err == nil {
			return lock(folder)
		} else if !exists(folder, "") {
			return nil, fmt.Errorf("cannot make the run folder %s: %w", folder, cause(err))
		}
		// Another process made it first.
	}
	if err := checkVacant(folder, documents); err != nil {
		return nil, err
	}
	if unlock, err = lock(folder); err != nil {
		return nil, err
	}
	// Until it was locked, another run could have moved in.
	if err = checkVacant(folder, documents); err == nil {
		err = writeAll(folder, documents...)
	}
	if err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// foundWhole fills a folder under another name and renames it, so that from the
// moment it exists it can be resumed.
func foundWhole(folder string, documents []document) error {
	staging := filepath.Join(filepath.Dir(folder), fmt.Sprintf(".%016x.founding", rand.Uint64()))
	if err := os.MkdirAll(staging, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := writeAll(staging, documents...); err != nil {
		return errors.Unwrap(err) // without the staging folder's name
	}
	return os.Rename(staging, folder)
}

// checkVacant makes sure that a run would replace nothing in a folder.
func checkVacant(folder string, documents []document) error {
	if info, err := os.Stat(folder); err != nil {
		return fmt.Errorf("cannot make the run folder %s: %w", folder, cause(err))
	} else if !info.IsDir() {
		return taken(folder + " is a file, and a run needs a folder")
	} else if exists(folder, manifestFile) {
		return taken(folder + " already holds a run; resume it, or choose another folder")
	}
	names := []string{checkpointFile, historyFile, bestFile, opponentsFile, reportFile}
	for _, chart := range chartNames {
		names = append(names, chart+".png")
	}
	for _, d := range documents {
		// An equal copy is what a run killed in its first moments leaves.
		if !d.isIn(folder) {
			names = append(names, d.name)
		}
	}
	for _, name := range names {
		if exists(folder, name) {
			return taken(fmt.Sprintf("%s already holds %s, which the run would replace; choose another folder", folder, name))
		}
	}
	return nil
}

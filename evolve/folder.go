package evolve

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/contender/contender/internal/folder"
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
)

// A document is a file's name and contents.
type document struct {
	name     string
	contents []byte
}

// isIn reports whether the folder holds this very document.
func (d document) isIn(dir string) bool {
	path := filepath.Join(dir, d.name)
	if info, err := os.Stat(path); err != nil || info.Size() != int64(len(d.contents)) {
		return false
	}
	contents, err := os.ReadFile(path)
	return err == nil && bytes.Equal(contents, d.contents)
}

func writeAll(dir string, documents ...document) error {
	for _, d := range documents {
		if err := safefile.WriteBytes(filepath.Join(dir, d.name), d.contents); err != nil {
			return err
		}
	}
	return nil
}

func exists(dir, name string) bool { return folder.Exists(filepath.Join(dir, name)) }

// taken returns the error for a folder that cannot be written because of what it holds.
func taken(why string) error { return mark(fs.ErrExist, errors.New(why)) }

// found starts a run folder with its first documents, the manifest last, and locks it.
func found(dir string, documents []document) (unlock func(), err error) {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		if err := foundWhole(filepath.Clean(dir), documents); err == nil {
			return folder.Lock(dir)
		} else if !exists(dir, "") {
			return nil, fmt.Errorf("cannot make the run folder %s: %w", dir, folder.Cause(err))
		}
		// Another process made it first.
	}
	if err := checkVacant(dir, documents); err != nil {
		return nil, err
	}
	if unlock, err = folder.Lock(dir); err != nil {
		return nil, err
	}
	// Until it was locked, another run could have moved in.
	if err = checkVacant(dir, documents); err == nil {
		err = writeAll(dir, documents...)
	}
	if err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// foundWhole fills a folder under another name and renames it, so that from the
// moment it exists it can be resumed.
func foundWhole(dir string, documents []document) error {
	staging := filepath.Join(filepath.Dir(dir), fmt.Sprintf(".%016x.founding", rand.Uint64()))
	if err := os.MkdirAll(staging, 0o777); err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := writeAll(staging, documents...); err != nil {
		return errors.Unwrap(err) // without the staging dir's name
	}
	return os.Rename(staging, dir)
}

// checkVacant makes sure that a run would replace nothing in a folder.
func checkVacant(dir string, documents []document) error {
	if info, err := os.Stat(dir); err != nil {
		return fmt.Errorf("cannot make the run folder %s: %w", dir, folder.Cause(err))
	} else if !info.IsDir() {
		return taken(dir + " is a file, and a run needs a folder")
	} else if exists(dir, manifestFile) {
		return taken(dir + " already holds a run; resume it, or choose another folder")
	}
	names := []string{checkpointFile, historyFile, bestFile, opponentsFile, reportFile}
	for _, chart := range chartNames {
		names = append(names, chart+".png")
	}
	for _, d := range documents {
		// An equal copy is what a run killed in its first moments leaves.
		if !d.isIn(dir) {
			names = append(names, d.name)
		}
	}
	for _, name := range names {
		if exists(dir, name) {
			return taken(fmt.Sprintf("%s already holds %s, which the run would replace; choose another folder", dir, name))
		}
	}
	return nil
}

// Package folder names and guards the folders that results are kept in.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/contender/contender/internal/safefile"
)

// LockFile is the file in a folder that Lock holds.
const LockFile = ".lock"

// ErrLocked is matched by the error that Lock returns while another process has the folder.
var ErrLocked = errors.New("another process has it locked; wait for that to end, or stop it")

// Exists reports whether anything is at a path, even a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Unused returns a path under runs where nothing is: stem, or else stem-2 and so on.
func Unused(stem string) string {
	for n := 1; ; n++ {
		path := filepath.Join("runs", stem)
		if n > 1 {
			path = fmt.Sprintf("%s-%d", path, n)
		}
		if !Exists(path) {
			return path
		}
	}
}

// Fresh makes an empty folder at the path that Unused gives.
func Fresh(stem string) (string, error) {
	for {
		path := Unused(stem)
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			if err = os.Mkdir(path, 0o777); err == nil {
				return path, nil
			} else if errors.Is(err, fs.ErrExist) {
				continue // another process took it
			}
		}
		return "", fmt.Errorf("cannot make %s: %w; choose another place with --out", path, Cause(err))
	}
}

// Lock keeps other processes from writing a folder until unlock is called or
// this process ends, however it ends. It clears away what a killed one left.
func Lock(path string) (unlock func(), err error) {
	file := flock.New(filepath.Join(path, LockFile), flock.SetPermissions(0o666))
	locked, err := file.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", path, Cause(err))
	} else if !locked {
		return nil, fmt.Errorf("%s is in use: %w", path, ErrLocked)
	}
	Sweep(path)
	return func() { _ = file.Unlock() }, nil
}

// Sweep clears away what killed writes left in a folder that no one is writing.
func Sweep(path string) {
	// Litter that cannot be listed or removed does no harm.
	litter, _ := fs.Glob(os.DirFS(path), safefile.Partial)
	for _, name := range litter {
		_ = os.Remove(filepath.Join(path, name))
	}
}

// Vacant reports whether a folder is absent, or holds only what Lock and killed writes leave.
func Vacant(path string) bool {
	files, _ := os.ReadDir(path) // whoever goes on to write there meets the same error
	for _, file := range files {
		if litter, _ := filepath.Match(safefile.Partial, file.Name()); !litter && file.Name() != LockFile {
			return false
		}
	}
	return true
}

// Same reports whether two paths lead to one folder.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Cause strips the path from an error, for a message that names a better one.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

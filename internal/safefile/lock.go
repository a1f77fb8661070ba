package safefile

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const lockName = ".lock"

// Lock makes a folder if need be, keeps other processes from locking it until
// unlock is called or this one ends, and clears away what killed writes left there.
func Lock(folder string) (unlock func(), err error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder: %w", err)
	}
	lock := flock.New(filepath.Join(folder, lockName), flock.SetPermissions(0o666))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("cannot write in %s: %w", folder, err)
	case !locked:
		return nil, fmt.Errorf("%s is in use by another process; wait for it to end, or choose another folder", folder)
	}
	Sweep(folder)
	return func() { _ = lock.Unlock() }, nil // the lock ends with the process anyway
}

// Sweep clears away what killed writes left in a folder that no one is writing.
// What it cannot remove does no harm.
func Sweep(folder string) {
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		if partial, _ := filepath.Match(Partial, file.Name()); partial {
			_ = os.Remove(filepath.Join(folder, file.Name()))
		}
	}
}

// Vacant reports whether a folder is absent, or holds only what Lock and killed writes leave.
func Vacant(folder string) bool {
	files, _ := os.ReadDir(folder) // whoever goes on to write there meets the same error
	for _, file := range files {
		if partial, _ := filepath.Match(Partial, file.Name()); !partial && file.Name() != lockName {
			return false
		}
	}
	return true
}

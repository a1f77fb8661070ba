package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/gofrs/flock"
)

const lockFile = ".lock"

// ErrLocked is matched by the error for a folder that another process is writing.
var ErrLocked = errors.New("another process has it locked; wait for that to end, or stop it")

func inUse(dir string) error { return fmt.Errorf("%s is in use: %w", dir, ErrLocked) }

// Lock keeps other processes from writing a folder until unlock is called or
// this process ends, however it ends. It clears away what a killed one left.
// On a file system without locks it goes on without one; see [LockWarning].
func Lock(dir string) (unlock func(), err error) {
	file := openLock(filepath.Join(dir, lockFile))
	switch locked, err := tryLock(file); {
	case unsupported(err):
		return func() {}, nil // what looks like litter may be another process's work
	case err != nil:
		return nil, fmt.Errorf("cannot write in %s: %w", dir, cause(err))
	case !locked:
		return nil, inUse(dir)
	}
	Sweep(dir)
	return func() { _ = file.Unlock() }, nil
}

// LockWarning returns what to tell the user if a folder, which need not exist
// yet, is on a file system without locks. Otherwise it returns "".
func LockWarning(dir string) string {
	probe := openLock(partialIn(nearest(dir)))
	defer os.Remove(probe.Path())
	defer probe.Close()
	if _, err := tryLock(probe); unsupported(err) {
		return fmt.Sprintf("%s cannot be locked (%v); going on without a lock, so let no other process write there", dir, cause(err))
	}
	return ""
}

// openLock makes a lock file, which NFS locks only if it is open for writing.
// One that cannot be written is opened for reading, which is enough elsewhere.
func openLock(path string) *flock.Flock {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return flock.New(path)
	}
	_ = file.Close() // nothing was written
	return flock.New(path, flock.SetFlag(os.O_RDWR))
}

// tryLock is a variable so that tests can stand in for other file systems.
var tryLock = (*flock.Flock).TryLock

// unsupported reports whether an error says that the file system has no locks.
// NFS without its lock service says ENOLCK.
func unsupported(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK)
}

// isLocked reports whether some process has a folder locked.
func isLocked(dir string) bool {
	file := flock.New(filepath.Join(dir, lockFile), flock.SetFlag(os.O_RDONLY))
	defer file.Close()
	free, err := file.TryRLock()
	return err == nil && !free
}

// Sweep clears away what killed writes left in a folder that no one is writing.
func Sweep(dir string) {
	// Litter that cannot be listed or removed does no harm.
	litter, _ := fs.Glob(os.DirFS(dir), partial)
	for _, name := range litter {
		_ = os.Remove(filepath.Join(dir, name))
	}
}

package outdir

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// partial matches, as filepath.Match does, the files that a killed Write leaves behind.
const partial = ".*.partial"

func partialIn(dir string) string {
	return filepath.Join(dir, fmt.Sprintf(".%016x.partial", rand.Uint64()))
}

// Write has fill write a file beside path, then renames it into place. On any
// failure, what was at path stays as it was. It does not ask whether it may.
func Write(path string, fill func(io.Writer) error) error {
	if err := write(path, fill); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	return nil
}

// WriteBytes is Write for contents that are already in memory.
func WriteBytes(path string, contents []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(contents)
		return err
	})
}

// Save is [Write] for a file that the user named. It makes the file's folder, and
// asks [CheckFile] again, since much may have changed while the results were worked out.
func Save(path string, fill func(io.Writer) error) error {
	if err := CheckFile(path); err != nil {
		return err
	}
	if err := MakeDir(filepath.Dir(path)); err != nil {
		return err
	}
	return Write(filepath.Clean(path), fill)
}

// MakeDir makes a folder and those above it.
func MakeDir(dir string) error {
	if err := os.MkdirAll(filepath.Clean(dir), 0o777); err != nil {
		return cannotMake(dir, err)
	}
	return nil
}

func cannotMake(dir string, err error) error {
	return fmt.Errorf("cannot make the folder %s: %w", dir, cause(err))
}

func write(path string, fill func(io.Writer) error) error {
	// os.CreateTemp would ignore the user's umask and make results private.
	name := partialIn(filepath.Dir(path))
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(name)
	defer file.Close()
	buffer := bufio.NewWriterSize(file, 64<<10)
	if err := fill(buffer); err != nil {
		return err
	}
	for _, step := range []func() error{buffer.Flush, file.Sync, file.Close} {
		if err := step(); err != nil {
			return err
		}
	}
	return rename(name, path)
}

func rename(from, to string) error {
	return retry(runtime.GOOS, time.Sleep, func() error { return os.Rename(from, to) })
}

// retry repeats an operation that Windows refuses while a scanner or a
// spreadsheet has the file open, as Go's cmd/internal/robustio does.
func retry(system string, sleep func(time.Duration), operation func() error) error {
	// Longer would outlast a slower scanner, and delay the report of a real refusal.
	const patience = 2 * time.Second
	// ERROR_FILE_NOT_FOUND, ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION.
	passing := []syscall.Errno{2, 5, 32}
	for pause := time.Millisecond; ; pause *= 2 {
		err := operation()
		errno, _ := errors.AsType[syscall.Errno](err)
		if system != "windows" || !slices.Contains(passing, errno) || pause > patience {
			return err // the pauses so far add up to pause
		}
		sleep(pause)
	}
}

// cause strips the path from an error, for a message that names a better one.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

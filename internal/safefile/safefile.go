// Package safefile writes files whole or not at all.
package safefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Partial matches, as filepath.Match does, the files that a killed Write leaves behind.
const Partial = ".*.partial"

// Write has fill write a file beside path, then renames it into place. On any
// failure, what was at path stays as it was.
func Write(path string, fill func(io.Writer) error) error {
	if err := write(path, fill); err != nil {
		// The temporary name would only confuse.
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
			err = linkErr.Err
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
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

func write(path string, fill func(io.Writer) error) error {
	// os.CreateTemp would ignore the user's umask and make results private.
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".%016x.partial", rand.Uint64()))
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
	return os.Rename(name, path)
}

package outdir

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "best.csv")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	full := errors.New("disk full")
	err := Write(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, full)
	})
	contents, _ := os.ReadFile(path)
	files, _ := os.ReadDir(folder)
	if !errors.Is(err, full) || string(contents) != "old" || len(files) != 1 {
		t.Errorf("got %v, %.9q and %d files", err, contents, len(files))
	}
}

func TestErrorsNameTheRealFile(t *testing.T) {
	err := WriteBytes(filepath.Join(t.TempDir(), "missing", "best.csv"), nil)
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "best.csv") || strings.Contains(err.Error(), "partial") {
		t.Errorf("got %v", err)
	}
}

func TestARenameIsRetriedOnlyWhileWindowsHoldsTheFile(t *testing.T) {
	const sharingViolation, diskFull = syscall.Errno(32), syscall.Errno(112)
	for _, c := range []struct {
		system          string
		errno           syscall.Errno
		failures, tries int
	}{
		{"windows", sharingViolation, 3, 4},
		{"windows", sharingViolation, 1000, 12},
		{"windows", diskFull, 3, 1},
		{"linux", sharingViolation, 3, 1},
	} {
		tries, slept := 0, time.Duration(0)
		err := retry(c.system, func(d time.Duration) { slept += d }, func() error {
			if tries++; tries > c.failures {
				return nil
			}
			return &os.LinkError{Op: "rename", Err: c.errno}
		})
		if tries != c.tries || errors.Is(err, c.errno) != (tries <= c.failures) || slept > 3*time.Second {
			t.Errorf("%+v: got %v after %d tries and %v", c, err, tries, slept)
		}
	}
}

package outdir

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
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

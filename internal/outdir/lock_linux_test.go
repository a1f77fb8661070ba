package outdir

import (
	"os"
	"path/filepath"
	"testing"
)

// NFS refuses to lock a file that is open only for reading.
func TestTheLockFileIsOpenForWriting(t *testing.T) {
	dir := t.TempDir()
	unlock, err := Lock(dir)
	must(t, err)
	defer unlock()
	descriptors, _ := filepath.Glob("/proc/self/fd/*")
	if len(descriptors) == 0 {
		t.Skip("there is no /proc")
	}
	for _, descriptor := range descriptors {
		// The link's permissions are those that the file was opened with.
		if link, err := os.Lstat(descriptor); err == nil && Same(descriptor, filepath.Join(dir, lockFile)) && link.Mode()&0o200 != 0 {
			return
		}
	}
	t.Error("it is not")
}

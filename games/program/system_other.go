//go:build !linux

package program

import (
	"io"
	"os"
	"syscall"
	"time"
)

func outputPipe() (ours io.ReadCloser, theirs *os.File, err error) { return os.Pipe() }

// pause does nothing, since a short sleep may last far too long here.
func pause(time.Duration) {}

// dieWithParent can do nothing here. If contender is killed outright, the program sees the end of its input.
func dieWithParent(*syscall.SysProcAttr) {}

func widen(*os.File) {}

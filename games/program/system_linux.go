package program

import (
	"io"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// outputPipe returns a pipe that Go's poller does not watch. It would wake a thread
// for every answer, even during a pause, and that costs more than a quick match.
func outputPipe() (ours io.ReadCloser, theirs *os.File, err error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return nil, nil, os.NewSyscallError("pipe", err)
	}
	return unwatched{os.NewFile(uintptr(ends[0]), "output")}, os.NewFile(uintptr(ends[1]), "output"), nil
}

// widen lets a pipe hold a whole batch of requests, so that the program's reading wakes nobody. If it may not, the pipe is only slower.
func widen(pipe *os.File) {
	const bytes = 512 << 10
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, bytes) })
	}
}

// An unwatched pipe's Read also ends soon after Close, whoever holds its other end.
type unwatched struct{ *os.File }

func (u unwatched) Read(p []byte) (int, error) {
	raw, err := u.SyscallConn()
	for ready := 0; err == nil && ready <= 0; {
		const milliseconds = 100
		err = raw.Control(func(fd uintptr) { // which fails once the file is closed
			ready, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, milliseconds)
		})
	}
	if err != nil {
		return 0, err
	}
	return u.File.Read(p)
}

// pause sleeps for a time that may be far shorter than time.Sleep can.
func pause(d time.Duration) { _ = unix.Nanosleep(new(unix.NsecToTimespec(int64(d))), nil) }

// dieWithParent ends even a program that hangs, if contender is killed outright.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

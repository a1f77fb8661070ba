//go:build unix

package program

import (
	"os/exec"
	"syscall"
)

// startApart starts a command in a process group of its own, and returns a function that kills the group.
// A terminal's Ctrl-C then reaches only contender, which may need a few more matches to save a run.
func startApart(command *exec.Cmd) (kill func(), err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(command.SysProcAttr)
	return func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // they may all have ended
		_ = command.Process.Kill()                              // it may have left the group
	}, command.Start()
}
